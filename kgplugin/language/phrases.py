"""The noun phrases of a parsed text, each with the term that it stands for."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from kgplugin.language.english import is_ordinary, word_set, zipf
from kgplugin.language.marked_names import Extent
from kgplugin.language.modifiers import (
    CLASSIFYING_COMPARATIVES,
    EMPTY_MODIFIERS,
    LOOSE_MODIFIERS,
    NAMED_AFTER_PERSONS,
    PERSONAL_TITLES,
    TITLE_QUALIFIERS,
)
from kgplugin.language.names import find_names
from kgplugin.language.regions import REGIONS
from kgplugin.language.wording import is_acronym, singular_ending, tidy
from kgplugin.language.words import NOMINAL_ROLES, Words, read_words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

# Over the word classes, with "[" for the first word of a name and "]" for its others.
_NOUN_GROUP = re.compile(r"(?:[NAJ]|\[\]*)+")
_PRONOUNS = word_set(
    """something anything nothing everything someone anyone everyone somebody anybody nobody everybody none one ones
    other others today yesterday tomorrow"""
)
_PHRASE_ENDS = NOMINAL_ROLES - {"poss", "appos"} | {"npadvmod"}
_LONGEST_TERM = 6


class Phrase(NamedTuple):
    term: str
    root: "Token"
    start: int  # token indices in the Doc
    end: int
    is_name: bool
    title: str = ""  # the kind that introduces a name: "queen" in "Queen Elizabeth", "band" in "the band Queen"
    related: tuple[str, ...] = ()  # terms that overlap it: "New Zealand" in "New Zealand falcon", "angle of attack"


class Phrases:
    """In reading order and without overlap."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self._phrases = phrases
        self._starts = [phrase.start for phrase in phrases]
        self._by_token = {index: phrase for phrase in phrases for index in range(phrase.start, phrase.end)}

    def __iter__(self) -> Iterator[Phrase]:
        return iter(self._phrases)

    def of(self, token: "Token") -> Phrase | None:
        return self._by_token.get(token.i)

    def within(self, span: "Span") -> list[Phrase]:
        """The phrases that begin in the span."""
        return self._phrases[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]

    def terms(self, span: "Span") -> list[str]:
        """Every term that the span mentions, each once."""
        return list(dict.fromkeys(term for phrase in self.within(span) for term in (phrase.term, *phrase.related)))


def find_phrases(doc: "Doc", *, heading: bool = False) -> Phrases:
    """In a heading, title case marks no name."""
    return Phrases(_Finder(doc, read_words(doc, heading=heading)).phrases() if len(doc) else [])


class _Finder:
    def __init__(self, doc: "Doc", words: Words) -> None:
        self.doc = doc
        self.words = words
        self.name_ends = dict(find_names(words))
        classes = list(words.classes.replace("C", "."))
        for start, end in self.name_ends.items():
            classes[start:end] = "[" + "]" * (end - start - 1)
        self.classes = "".join(classes)
        self.sentence_starts = set(words.sentence_starts)
        self.offsets = doc.to_array("HEAD").astype("int64").tolist()

    def phrases(self) -> list[Phrase]:
        found: list[Phrase] = []
        for group in _NOUN_GROUP.finditer(self.classes):
            for start, end in self._pieces(*group.span()):
                if self.classes[end - 1] == "N" or self._ends_in_symbol(start, end):
                    found += self._common_phrase(start, end)
                else:
                    found += self._name_phrase(start, end, found[-1] if found else None)
        return found

    def _pieces(self, start: int, end: int) -> Iterator[Extent]:
        """A run of nouns, adjectives and names, cut into stretches that each end in a noun or in a name."""
        classes, roles = self.classes, self.words.roles
        last = start  # where the latest noun or name ended
        index = start
        while index < end:
            following = self.name_ends.get(index, index + 1)
            if last == index > start and (
                index in self.sentence_starts
                or (roles[index - 1] in _PHRASE_ENDS and (classes[index] != "N" or roles[index] in NOMINAL_ROLES))
                or (classes[index] == "[" and not self._ends_in_symbol(start, following))
                or self._introduces_name(index, end)
            ):
                yield start, index
                start = index
            if classes[index] in "N[":
                last = following
            index = following
        if last > start:
            yield start, last

    def _introduces_name(self, index: int, end: int) -> bool:
        """In 'the John Lennon song Imagine', the first name is no part of the noun's term."""
        return self.classes[index - 1] in "[]" and "[" in self.classes[index:end]

    def _ends_in_symbol(self, start: int, end: int) -> bool:
        """'vitamin C' and 'blue LED' are common nouns."""
        if end - start < 2 or self.classes[end - 1] != "[":
            return False
        last = self.words.texts[end - 1]
        if self.classes[end - 2] == "N":
            return len(last) == 1 or (last.endswith("s") and is_acronym(last[:-1]))
        return self.classes[end - 2] == "A" and is_acronym(singular_ending(last))

    def _common_phrase(self, start: int, end: int) -> Iterator[Phrase]:
        words = self.words
        start = self._first_kept_word(start, end)
        noun = words.texts[end - 1]
        if end - start == 1 and (noun in _PRONOUNS or len(noun) < 2 or (len(noun) == 2 and zipf(noun) < 3.5)):
            return
        term = tidy(words.join(words.texts, start, end))
        related = [self._name(i, self.name_ends[i]) for i in range(start, end - 1) if self.name_ends.get(i, 0) > i + 1]
        if words.tags[end - 1] != "NN" or words.roles[end - 1] != "compound":
            term = singular_ending(term)
        if words.texts[end] == "of" and self._is_bare_noun(end + 1):
            related.append(f"{term} of {words.texts[end + 1]}")
        yield self._phrase(term, start, end, is_name=False, related=tuple(related))

    def _is_bare_noun(self, index: int) -> bool:
        return self.words.tags[index] == "NN" and self.classes[index] == "N" and self.classes[index + 1] != "N"

    def _first_kept_word(self, start: int, end: int) -> int:
        words = self.words
        for index in range(end - 2, start - 1, -1):
            text, tag = words.texts[index], words.tags[index]
            if self.classes[index] in "[]":
                continue
            if (
                end - index > _LONGEST_TERM
                or (text in EMPTY_MODIFIERS and tag != "NN")
                or (tag in ("JJR", "JJS") and text not in CLASSIFYING_COMPARATIVES)
                or (text in LOOSE_MODIFIERS and not self._names_kind(index, end))
                or (self.classes[index] == "A" and words.roles[index - 1] == "advmod" and words.tags[index - 1] == "RB")
            ):
                return index + 1
        return start

    def _names_kind(self, index: int, end: int) -> bool:
        return self.words.texts[index - 1] == "the" and self.words.roles[end - 1].startswith("nsubj")

    def _name_phrase(self, start: int, end: int, previous: Phrase | None) -> Iterator[Phrase]:
        words = self.words
        start = self.classes.rindex("[", start, end)
        title, first = self._personal_title(start, end)
        # The name under which a text introduces someone keeps its title: "Emperor Suizei was the second emperor".
        introduced = start == 0 and words.texts[end] in ("(", "is", "was")
        term = self._name(start if introduced else first, end)
        if len(term) < 2:
            return
        plural = singular_ending(term) if term[-2].isupper() else term
        phrase = self._phrase(plural + self._region(start, end), start, end, is_name=plural == term, title=title)
        if previous and not title and not previous.is_name and previous.end == phrase.start:
            apposed = phrase.root.dep_ == "appos" and phrase.root.head.i == previous.root.i
            if apposed or previous.root.dep_ in ("compound", "nmod"):
                phrase = phrase._replace(title=previous.term)
        if words.tags[first] != "PRP" or end - start > 1:
            yield phrase

    def _name(self, start: int, end: int) -> str:
        return tidy(self.words.join(self.words.written, start, end))

    def _personal_title(self, start: int, end: int) -> tuple[str, int]:
        """'Prime Minister Mark Rutte' as its title and the first word of the name."""
        written = self.words.written
        index = next((i for i in range(end - 2, start - 1, -1) if written[i] in PERSONAL_TITLES), None)
        if index is None or written[end - 1] in NAMED_AFTER_PERSONS or not written[index + 1][0].isupper():
            return "", start
        first = index - (index > start and written[index - 1] in TITLE_QUALIFIERS)
        after_first_name = first > start and self.words.classes[first - 1] == "C" and not written[first - 1].isupper()
        if after_first_name or (
            end - index == 2 and is_ordinary(written[end - 1]) and zipf(written[end - 1].lower()) > 5
        ):
            return "", start
        return " ".join(written[first : index + 1]).lower(), index + 1

    def _region(self, start: int, end: int) -> str:
        """', Georgia' after 'Albany', unless the two are items of a list."""
        words = self.words
        if words.texts[end] != "," or end + 1 not in self.name_ends:
            return ""
        after = self.name_ends[end + 1]
        region, name = self._name(end + 1, after), self._name(start, end)
        listed = words.texts[start - 1] == "," or (words.texts[after] in ("and", "or") and name in REGIONS)
        if region not in REGIONS or name in REGIONS - {"Washington"} or listed or words.tags[after] == "POS":
            return ""
        return "" if self.classes[after] in "NA" or end - start > 3 else f", {region}"

    def _phrase(
        self, term: str, start: int, end: int, *, is_name: bool, title: str = "", related: tuple[str, ...] = ()
    ) -> Phrase:
        first, last = self.words.starts[start], self.words.starts[end]
        root = first
        if last - first > 1:
            while self.doc[last - 1].is_space:
                last -= 1
            # A stumbling parser hangs several of a name's words on the rest of the sentence.
            outer = [i for i in range(last - 1, first - 1, -1) if not first <= i + self.offsets[i] < last]
            root = outer[0] if outer else next(i for i in range(first, last) if not self.offsets[i])
            if len(outer) > 1:
                root = next((i for i in outer if self.doc[i].dep_ in NOMINAL_ROLES), root)
        return Phrase(term, self.doc[root], first, last, is_name, title, related)
