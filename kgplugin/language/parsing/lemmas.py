"""Parts of speech and lemmas by the rules of spaCy's attribute ruler and lemmatizer, each answer worked out once."""

import re
import struct
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import DEP, LEMMA, ORTH, POS, TAG
from spacy.language import Language
from spacy.tokens import Doc, MorphAnalysis

_COLUMNS = [TAG, DEP, POS, LEMMA]
_as_row = struct.Struct(f"{len(_COLUMNS)}Q").pack


class _Token(NamedTuple):
    """All that the lemmatizer reads of a token."""

    text: str
    orth: int
    pos: int
    pos_: str
    morph: MorphAnalysis


class Lemmas:
    """The ruler's patterns are one or two tokens long. A set of patterns or conditions is the bits of an integer."""

    def __init__(self, pipeline: Language) -> None:
        ruler: Any = pipeline.get_pipe("attribute_ruler")
        lemmatizer: Any = pipeline.get_pipe("lemmatizer")
        self._lemmas_of = lemmatizer.lemmatize
        index = lemmatizer.lookups.get_table("lemma_index")
        for pos, words in list(index.items()):
            index[pos] = frozenset(words)  # they come as lists, which the lemmatizer would search from end to end
        self._vocab, self._strings = pipeline.vocab, pipeline.vocab.strings
        rules = [(pattern, rule) for rule in ruler.patterns for pattern in rule["patterns"]]
        self._effects = [rule["attrs"] for _, rule in rules]
        self._singles = _bits(len(pattern) == 1 for pattern, _ in rules)
        self._pairs = _bits(len(pattern) == 2 for pattern, _ in rules)
        # Each pattern's condition on the token that it changes; then on the token before; then on the token after.
        self._conditions = [
            dict(enumerate(pattern, -rule["index"])).get(offset) for offset in (0, -1, 1) for pattern, rule in rules
        ]
        words = [condition["LOWER"] for condition in self._conditions if condition and "LOWER" in condition]
        self._is_named = re.compile("|".join(map(_as_expression, words))).match
        self._met_by = cache(self._conditions_met)
        self._word = cache(self._read_word)
        self._patterns = cache(self._match)
        self._outcome = cache(self._apply)
        self._lemma = cache(self._lemmatize)
        self._reading = cache(self._read)

    def annotate(self, doc: Doc) -> None:
        """The document must be tagged, parsed and not empty."""
        keys = doc.to_array([ORTH, TAG, DEP]).T.tolist()
        readings = list(map(self._reading, *keys, strict=True))
        rows = [reading[0] for reading in readings]
        for i in [i for i, reading in enumerate(readings) if reading[1]]:
            _, pairs, met = readings[i]
            before = readings[i - 1][2] >> len(self._effects) if i else 0
            after = readings[i + 1][2] >> 2 * len(self._effects) if i + 1 < len(doc) else 0
            if matched := pairs & (before | after):
                rows[i] = self._row(keys[0][i], keys[1][i], keys[2][i], met & self._singles | matched)
        columns: Any = np.frombuffer(b"".join(rows), np.uint64).reshape(-1, len(_COLUMNS))
        doc.from_array(_COLUMNS, columns)

    def _read(self, orth: int, tag: int, dep: int) -> tuple[bytes, int, int]:
        """A token's row if no neighbour matters, the pairs that could change it, and all conditions that it meets."""
        singles, pairs, met = self._patterns(self._word(orth), tag, dep)
        return self._row(orth, tag, dep, singles), pairs, met

    def _match(self, word: int, tag: int, dep: int) -> tuple[int, int, int]:
        met = word & self._met_by("TAG", tag) & self._met_by("DEP", dep)
        return met & self._singles, met & self._pairs, met

    def _read_word(self, orth: int) -> int:
        word = self._strings[orth].lower()
        return self._met_by("LOWER", word if self._is_named(word) else "") & self._met_by("IS_SPACE", word.isspace())

    def _conditions_met(self, attribute: str, value: str | int | bool) -> int:
        text = self._strings[value] if attribute in ("TAG", "DEP") else value
        return _bits(
            condition is not None and _holds(condition.get(attribute, text), text) for condition in self._conditions
        )

    def _row(self, orth: int, tag: int, dep: int, patterns: int) -> bytes:
        new_tag, new_dep, pos, lemma, morph = self._outcome(patterns)
        return _as_row(new_tag or tag, new_dep or dep, pos, lemma or self._lemma(orth, pos, morph))

    def _apply(self, patterns: int) -> tuple[int, int, int, int, MorphAnalysis]:
        """What the patterns set, with 0 for what they leave. Later ones prevail."""
        values: dict[str, str] = {}
        for index, effect in enumerate(self._effects):
            if patterns >> index & 1:
                values |= effect
        tag, dep, pos, lemma = (self._strings.add(values.get(name, "")) for name in ("TAG", "DEP", "POS", "LEMMA"))
        return tag, dep, pos, lemma, MorphAnalysis(self._vocab, values.get("MORPH", "_"))

    def _lemmatize(self, orth: int, pos: int, morph: MorphAnalysis) -> int:
        token = _Token(self._strings[orth], orth, pos, self._strings[pos], morph)
        return self._strings.add(self._lemmas_of(token)[0])


def _bits(flags: Iterable[bool]) -> int:
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def _holds(test: Any, value: Any) -> bool:
    match test:
        case {"IN": values}:
            return value in values
        case {"NOT_IN": values}:
            return value not in values
        case {"REGEX": expression}:
            return bool(re.search(expression, value))
    return bool(test == value)


def _as_expression(test: Any) -> str:
    match test:
        case {"IN": words}:
            return "|".join(map(_as_expression, words))
        case {"REGEX": expression}:
            return str(expression)
    return re.escape(test) + "$"
