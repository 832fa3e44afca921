"""A parsed text as written words, each with a one-letter class, so that phrases can be found as patterns of letters.

    C  a word of a name             N  a common noun                       9  a number
    J  a capitalised adjective      A  an adjective or participle          .  anything else

A hyphenated compound is one word, however many tokens the parser made of it.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from kgplugin.language.english import has_common_ending, is_nationality, is_ordinary, word_set, zipf

if TYPE_CHECKING:
    from spacy.tokens import Doc

NOMINAL_ROLES = word_set("nsubj nsubjpass dobj pobj attr dative appos oprd poss")
_MODIFIER_ROLES = word_set("amod compound nmod")
_HYPHENS = word_set("- – ‐ ‑ /")
_OPENERS = word_set('" “ ‘ : • * – —')
_CONTENT_TAGS = ("NN", "JJ", "FW", "VBN", "VBG")
_ADJECTIVE_ENDINGS = (
    "ble",
    "ar",
    "ary",
    "ory",
    "ant",
    "ent",
    "less",
    "ful",
    "like",
    "oid",
    "ile",
    "ize",
    "ise",
    "fy",
    "s",
)
_NO_WORD = re.compile(
    r"[=<>{}\[\]|\\^_@~*%$€£°§©±×→\"()]|://|^www\.|\.(?:com|org|net|html?|pdf|jpe?g|png|svg)\b|^\W|-$|[ɐ-˿]"
)
_NUMBER = re.compile(r"[\d.,:/–-]+(?:s|st|nd|rd|th)?")
_MEASURE = re.compile(r"[\d.,/–-]+-?[a-zµμ]{1,3}|(?:[\d.,/–]+|\w+teen|\w+ty)-(?:year|day|month|week|hour|minute).*")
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


def read_words(doc: "Doc", *, heading: bool) -> Words:
    written, spaces, tags, roles, starts, sentence_starts = _written_words(doc)
    classes = list(map(_word_class, written, tags, roles))
    texts = written.copy()
    for index in _positional_capitals(written, tags, classes, sentence_starts, heading):
        texts[index] = written[index].lower()
        classes[index] = _word_class(texts[index], tags[index], roles[index])
    return Words(texts, written, spaces, tags, roles, starts, sentence_starts, "".join(classes))


def _written_words(doc: "Doc") -> tuple[list[str], list[str], list[str], list[str], list[int], list[int]]:
    strings = doc.vocab.strings
    *columns, spaced, opens = doc.to_array(["ORTH", "TAG", "DEP", "SPACY", "SENT_START"]).T.tolist()
    decoded = {key: strings[key] for key in set().union(*columns)}
    written: list[str] = []
    spaces: list[str] = []
    tags: list[str] = []
    roles: list[str] = []
    starts: list[int] = []
    sentence_starts: list[int] = []
    tokens, token_tags, token_roles = ([decoded[key] for key in column] for column in columns)
    tokens.append("")
    joining = False
    for index, (text, tag, role) in enumerate(zip(tokens, token_tags, token_roles, strict=False)):
        space = " " if spaced[index] else ""
        if joining:
            written[-1] += text
            spaces[-1], joining = space, False
            tags[-1], roles[-1] = _compound_tag(tag, role, roles[-1])
        elif (
            text in _HYPHENS and written and not (space or spaces[-1]) and _joins(written[-1], text, tokens[index + 1])
        ):
            written[-1] += text
            joining = True
        elif text.isspace() and written and opens[index] != 1:
            spaces[-1] = " "
        else:
            if opens[index] == 1 or not written:
                sentence_starts.append(len(written))
            written.append(text)
            spaces.append(space)
            tags.append(tag)
            roles.append(role)
            starts.append(index)
    return [*written, ""], [*spaces, ""], [*tags, ""], [*roles, ""], [*starts, len(doc)], sentence_starts


def _joins(left: str, mark: str, right: str) -> bool:
    if not (left[-1].isalnum() and right[:1].isalnum()):
        return False
    return mark != "/" or not (left[-1].islower() and len(right) > 1)  # "I/O" and "km/h", not "input/output"


def _compound_tag(tag: str, role: str, earlier_role: str) -> tuple[str, str]:
    """The last part decides ("p-type"), unless the parser hung the word on an earlier one ("trade-off")."""
    if earlier_role in NOMINAL_ROLES and role not in NOMINAL_ROLES:
        return (tag if tag.startswith("NN") else "NN"), earlier_role
    if tag.startswith(("NN", "JJ")):
        return tag, role
    return ("JJ", "amod") if {role, earlier_role} & _MODIFIER_ROLES else (tag, role)


@lru_cache(maxsize=1 << 18)
def _word_class(text: str, tag: str, role: str) -> str:
    if not text or len(text) > 45 or _NO_WORD.search(text) or text in _ABBREVIATIONS:
        return "."
    if _NUMBER.fullmatch(text):
        return "9"
    if _MEASURE.fullmatch(text) or (text == "I" and tag == "PRP"):
        return "."
    if text != text.lower():
        last = re.split("[-–]", text)[-1]
        if last.islower() and len(last) > 3 and is_ordinary(last):  # "X-rays", "Berlin-based"
            return "N" if tag.startswith("NN") else "A"
        return "J" if tag.startswith("JJ") else "C"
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
    openers = {i for i in first_words if _is_plain(written[i]) and not written[i - 1].isdigit()}
    elsewhere = {text for i, text in enumerate(written) if i not in openers}
    return found + [i for i in sorted(openers) if not _opens_with_name(written[i], tags[i], classes[i + 1], elsewhere)]


def _is_plain(text: str) -> bool:
    return text == "A" or (text[:1].isupper() and text[1:].islower())


def _is_shouted(sentence: list[str]) -> bool:
    text = "".join(sentence)
    return text.isupper() and any(len(word) > 5 and is_ordinary(word) for word in sentence)


def _is_title_case(sentence: list[str]) -> bool:
    return not any(len(word) > 4 and word.islower() for word in sentence)


def _looks_common(text: str) -> bool:
    return is_ordinary(text.rpartition("-")[2]) or has_common_ending(text)


def _opens_with_name(text: str, tag: str, next_class: str, elsewhere: set[str]) -> bool:
    lower = text.lower()
    if lower in elsewhere and text not in elsewhere:
        return tag.startswith("NNP") and next_class in "CJ9"
    if tag.startswith("NNP") or (tag == "JJ" and is_nationality(text)):
        return True
    if text in elsewhere and tag.startswith(_CONTENT_TAGS):
        return True
    if next_class == "C":
        return not _looks_common(text) and (tag.startswith(_CONTENT_TAGS) or zipf(lower) < 3.5)
    return zipf(lower) < 1.5 and "-" not in text and not _looks_common(text)
