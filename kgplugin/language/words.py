"""A parsed text as written words, each with a one-letter class, so that phrases can be found as patterns of letters.

    C  a word of a name             N  a common noun                       9  a number
    J  a capitalised adjective      A  an adjective or participle          .  anything else

A hyphenated compound is one word, however many tokens the parser made of it.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from kgplugin.language.english import (
    has_common_ending,
    is_countable,
    is_nationality,
    is_ordinary,
    singular,
    word_set,
    zipf,
)
from kgplugin.language.modifiers import EMPTY_MODIFIERS
from kgplugin.language.tree import words_of
from kgplugin.language.wording import is_acronym

if TYPE_CHECKING:
    from spacy.tokens import Doc

ARTICLES = word_set("the a an")
NOMINAL_ROLES = word_set("nsubj nsubjpass dobj pobj attr dative appos oprd poss")
_MODIFIER_ROLES = word_set("amod compound nmod")
_ADJECTIVE_ROLES = word_set("amod nmod acomp advmod")
_HYPHENS = word_set("- – ‐ ‑ /")
_OPENERS = word_set('" “ ‘ : • * – —')
_ENUMERATOR = re.compile(r"[a-h]|[ivx]{1,3}|\d")
_CONTENT_TAGS = ("NN", "JJ", "FW", "VBN", "VBG")
_ADJECTIVE_ENDINGS = tuple(word_set("ble ar ary ory ant ent less ful like oid ile ize ise fy s"))
_PREFIXES = ("Co-", "Anti-", "Non-", "Re-", "Vice-", "Inter-", "Sub-")
_ABSTRACT_ENDINGS = ("tion", "ology", "ism", "ness", "graphy", "metry", "bility", "onics")
_NO_WORD = re.compile(
    r"[=<>{}\[\]|\\^_@~*%$€£°§©±×→\"()]|://|^www\.|\.(?:com|org|net|html?|pdf|jpe?g|png|svg)\b|^\W|-$|[^\W\d]\.?[,;:]"
)
# Beyond Latin and Greek letters and the marks inside words: pronunciations, other scripts, formulas, coordinates.
_FOREIGN_SIGN = re.compile(r"[^ -~µÀ-ɏə\u0300-\u03ffḀ-ỿ₀-₉²³ʻʼ‐‑–‘’\u00ad\u200b-\u200f]")
_NUMBER = re.compile(r"[\d.,:/–-]+(?:s|st|nd|rd|th)?")
_MEASURE = re.compile(r"[\d.,/–-]+-?[a-zµμ]{1,3}|(?:[\d.,/–]+|\w+teen|\w+ty)-(?:year|day|month|week|hour|minute).*")
# Units with a capital, which would otherwise pass for names. Without a prefix, A, B, F and H are more often labels.
_UNIT = re.compile(
    r"[pnµμumkKMGT]?(?:V(?:AC|DC|A)?|Wh?|Ah|[Hh]z|[ΩΩ]|eV|Pa|J)|[pnµμumk][AFH]|[kKMGT]B|dB[a-zA-Z]?"
    r"|(?:Volt|Watt|Amp|Ampere|Ohm|Joule|Farad|Kelvin)s?|Hertz"
)
_NUMBER_WITH_UNIT = re.compile(rf"\d[\d.,/–-]*(?:{_UNIT.pattern})\.?|\d+\.\d+[AFH]")
_YEAR = re.compile(r"1[6-9]\d\d|20[0-4]\d")
_ABBREVIATIONS = word_set(
    "e.g. i.e. e.g i.e etc etc. et al al. cf. vs vs. pp pp. p. ibid ibid. ca. c. no. vol. eds ed."
)


@dataclass(frozen=True, slots=True)
class Words:
    """Parallel lists with one entry a word, closed by an empty word so that looking one ahead or back is safe."""

    texts: list[str]  # in lower case where the capital comes from the position
    written: list[str]
    spaces: list[str]
    tags: list[str]
    roles: list[str]
    starts: list[int]  # index of the first token
    sentence_starts: list[int]
    classes: str

    def join(self, texts: list[str], start: int, end: int) -> str:
        if end - start == 1:
            return texts[start]
        return "".join([texts[i] + self.spaces[i] for i in range(start, end - 1)]) + texts[end - 1]


def read_words(doc: Doc, *, heading: bool) -> Words:
    tokens = words_of(doc)
    written = [token.text for token in tokens] + [""]
    spaces = [" " if token.space else "" for token in tokens] + [""]
    tags = [token.tag for token in tokens] + [""]
    roles = [token.dep for token in tokens] + [""]
    starts = list(range(len(written)))
    for index in reversed([i for i, text in enumerate(written) if text in _HYPHENS or text.isspace()]):
        if index and written[index].isspace():
            spaces[index - 1], end = " ", index + 1
        elif index and not (spaces[index - 1] or spaces[index]) and _joins(*written[index - 1 : index + 2]):
            before, after = index - 1, index + 1
            written[before], spaces[before] = "".join(written[before : after + 1]), spaces[after]
            tags[before], roles[before] = _compound_tag(tags[after], roles[after], roles[before])
            end = after + 1
        else:
            continue
        for column in (written, spaces, tags, roles, starts):
            del column[index:end]
    openings = (doc.to_array("SENT_START") == 1).nonzero()[0].tolist()
    sentence_starts = sorted({0, *(bisect_left(starts, token) for token in openings)} - {len(starts) - 1})

    classes = list(map(_word_class, written, tags, roles, strict=True))
    for index in [i for i, text in enumerate(written) if text in ("example", "instance")]:
        if written[index - 1] in ("for", "For"):
            classes[index] = "."
    for index in [i for i, mark in enumerate(classes) if mark == "9"]:
        if _UNIT.fullmatch(written[index + 1]) and not _YEAR.fullmatch(written[index]):  # "a 7 V zener diode"
            classes[index + 1] = "."
    for index in [i for i, text in enumerate(written) if text == "The"]:
        if written[index + 1].islower() or is_acronym(written[index + 1]):  # a sentence that follows a run-in heading
            classes[index] = "."
    texts = written.copy()
    for index in _positional_capitals(written, tags, classes, sentence_starts, heading):
        texts[index] = written[index].lower()
        classes[index] = _word_class(texts[index], tags[index], roles[index])
    return Words(texts, written, spaces, tags, roles, starts, sentence_starts, "".join(classes))


def _joins(left: str, mark: str, right: str) -> bool:
    if not (left[-1].isalnum() and right[:1].isalnum()):
        return False
    return mark != "/" or not (left[-1].islower() and len(right) > 1)  # "I/O" and "km/h", not "input/output"


def _compound_tag(tag: str, role: str, earlier_role: str) -> tuple[str, str]:
    """The last part decides ("p-type"), unless the parser hung the word on an earlier one ("trade-off")."""
    if earlier_role in ("nmod", "prep") and role in ("pobj", "prep"):  # "on-chip", "state-of-the-art"
        return "JJ", "amod" if earlier_role == "nmod" else "prep"
    if earlier_role in NOMINAL_ROLES and role not in NOMINAL_ROLES:
        return (tag if tag.startswith("NN") else "NN"), earlier_role
    if tag.startswith(("NN", "JJ")):
        return tag, role
    return ("JJ", "amod") if {role, earlier_role} & _MODIFIER_ROLES else (tag, role)


@lru_cache(maxsize=1 << 18)
def _word_class(text: str, tag: str, role: str) -> str:
    if not text or len(text) > 45 or text in _ABBREVIATIONS or (text == "I" and tag == "PRP"):
        return "."
    if not (text.isascii() and text.isalpha()):
        if _NO_WORD.search(text) or _FOREIGN_SIGN.search(text):
            return "."
        if _NUMBER.fullmatch(text):
            return "9"
        if _MEASURE.fullmatch(text) or _NUMBER_WITH_UNIT.fullmatch(text):
            return "."
    if text != text.lower():
        last = re.split("[-–]", text)[-1]
        if (
            last.islower() and len(last) > 3 and is_ordinary(last) and not text.startswith(_PREFIXES)
        ):  # "X-rays", "Berlin-based"
            return "N" if tag.startswith("NN") else "A"
        return "J" if tag.startswith("JJ") else "C"
    if role in _ADJECTIVE_ROLES and "-" in text:  # "long-term", "state-of-the-art"
        return "A"
    if tag.startswith("NN") or tag == "FW":
        return "N"
    if _is_mistagged_noun(text, tag, role):
        return "N"
    return "A" if tag.startswith("JJ") or (tag.startswith("VB") and role in _MODIFIER_ROLES) else "."


def _is_mistagged_noun(text: str, tag: str, role: str) -> bool:
    """The tagger guesses at rare words. It takes "jellyfish" for an adjective and "mariachi" for a verb."""
    if tag == "CD" or role == "oprd" or not text.replace("-", "").isalpha():
        return False
    if role in NOMINAL_ROLES:
        nominal = role == "nsubj" or (role == "attr" and is_countable(text))  # "is a mammal"
        if text.endswith(("al", "ous", "ic", "ive", "ete", *_ADJECTIVE_ENDINGS)) and not nominal:
            return False
        return zipf(text) < (3.7 if tag == "JJ" else 2.5) and "-" not in text
    unknown = zipf(text) < 3.2 and not _looks_common(text) and not text.endswith(_ADJECTIVE_ENDINGS)
    return unknown and role in ("conj", "ROOT", "dep") and len(text) > 3


def _positional_capitals(
    written: list[str], tags: list[str], classes: list[str], sentence_starts: list[int], heading: bool
) -> list[int]:
    """The words whose capitals come from opening a sentence, from a heading's title case or from shouting."""
    found = []
    first_words = []
    for start, end in zip(sentence_starts, [*sentence_starts[1:], len(written) - 1], strict=False):
        sentence = written[start:end]
        if _is_shouted(sentence):
            found += [i for i in range(start, end) if zipf(written[i].lower()) > 3.5 or len(written[i]) > 5]
        elif heading and _is_title_case(sentence):
            found += [i for i in range(start, end) if _is_plain(written[i]) and _looks_common(written[i])]
        else:
            first_words.append(next((i for i in range(start, end) if written[i][0].isalpha()), start))
    if not _OPENERS.isdisjoint(written):
        first_words += [i + 1 for i, text in enumerate(written) if text in _OPENERS and classes[i + 2 : i + 3] != ["C"]]
    if ")" in written:  # "(a) Forward bias, (b) Reverse bias"
        marks = [i for i, text in enumerate(written) if text == ")" and _ENUMERATOR.fullmatch(written[i - 1])]
        first_words += [i + 1 for i in marks if written[i - 2] == "(" and classes[i + 2 : i + 3] != ["C"]]
    openers = {i for i in first_words if _is_plain(written[i]) and not written[i - 1].isdigit()}
    # A word after an article says nothing of the same word without one: "Turkey" and "a turkey".
    wanted = {form for i in openers for form in (written[i], written[i].lower())}
    elsewhere = {
        text
        for i, text in enumerate(written)
        if text in wanted and i not in openers and not (text.islower() and written[i - 1].lower() in ARTICLES)
    }
    return found + [
        i for i in sorted(openers) if not _opens_with_name(written[i], tags[i : i + 2], classes[i + 1], elsewhere)
    ]


def _is_plain(text: str) -> bool:
    return text == "A" or (text[:1].isupper() and text[1:].islower())


def _is_shouted(sentence: list[str]) -> bool:
    return (
        not any(map(str.islower, sentence))
        and "".join(sentence).isupper()
        and any(len(word) > 5 and is_ordinary(word) for word in sentence)
    )


def _is_title_case(sentence: list[str]) -> bool:
    return not any(len(word) > 4 and word.islower() for word in sentence)


def _looks_common(text: str) -> bool:
    return is_ordinary(text) or has_common_ending(text)


def _opens_with_name(text: str, tags: list[str], next_class: str, elsewhere: set[str]) -> bool:
    """The tagger takes many first words for names, so other signs come first."""
    lower, (tag, next_tag) = text.lower(), tags
    kind_in_plural = next_tag == "VBP" and singular(lower) != lower and not is_nationality(text[:-1])  # "Geese fly"
    common = lower in elsewhere or kind_in_plural or lower in EMPTY_MODIFIERS or lower.endswith(_ABSTRACT_ENDINGS)
    if common and text not in elsewhere:
        return tag.startswith("NNP") and next_class in "CJ9"
    if tag.startswith("NNP") or (tag == "JJ" and is_nationality(text)):
        return True
    if text in elsewhere and tag.startswith(_CONTENT_TAGS):
        return True
    if next_class == "C":
        return not _looks_common(text) and (tag.startswith(_CONTENT_TAGS) or zipf(lower) < 3.5)
    if not text.isascii() and tag.startswith("NN") and not is_ordinary(text):  # "Reykjavík"
        return True
    return zipf(lower) < 1.5 and "-" not in text and not _looks_common(text)
