"""The noun phrases of a parsed text, each with the term that it stands for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from kgplugin.language.english import is_nationality, is_ordinary, singular, word_set, zipf
from kgplugin.language.generic import GENERIC_NOUNS, TRANSPARENT_NOUNS
from kgplugin.language.marked_names import Extent
from kgplugin.language.modifiers import (
    CLASSIFYING_COMPARATIVES,
    CLASSIFYING_POSSESSORS,
    EMPTY_MODIFIERS,
    LOOSE_MODIFIERS,
    NAMED_AFTER_PERSONS,
    NAMED_FINDINGS,
    PERSONAL_TITLES,
    RANKED_NOUNS,
    ROYAL_TITLES,
    TITLE_QUALIFIERS,
    UNIT_WORD,
)
from kgplugin.language.names import find_names
from kgplugin.language.regions import COUNTRY_OF, REGIONS
from kgplugin.language.tree import Word, words_of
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
_HAS_WORD = re.compile(r"[^\W_]{2}|\w[.&/-]\w|\w[+#]")  # unlike initials and variables: "J. M.", "U R"
_FULL_STOP = re.compile(r"(?<=\w[A-Z])\.$|(?<= [A-Z])\.$")  # the tokeniser leaves it on "MeV." and "World War I."
_ORDINAL = re.compile(r"first|second|third|(?:four|fif|six|seven|eigh|nin|ten|[a-z]+teen|twentie)th|\d+(?:st|nd|rd|th)")
_NOT_IN_PERSONS = word_set("'s ’s for For in at and General Designate Elect Pro-Tem")
_FUNCTION_TAGS = word_set("PRP PRP$ DT IN CC TO WDT WP WRB EX MD")
_LIST_MARKS = word_set(", ; and or")
_UNDIVIDED = word_set("N AN AAN [ [] []]")  # the commonest groups, which hold one noun or name
_LONGEST_TERM = 6


class Phrase(NamedTuple):
    term: str
    root: Word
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

    def __iter__(self) -> Iterator[Phrase]:
        return iter(self._phrases)

    def of(self, token: Token | Word) -> Phrase | None:
        index = bisect_right(self._starts, token.i) - 1
        return self._phrases[index] if index >= 0 and token.i < self._phrases[index].end else None

    def within(self, span: Span) -> list[Phrase]:
        """The phrases that begin in the span."""
        return self._phrases[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]

    def terms(self, span: Span) -> list[str]:
        """Every term that the span mentions, each once."""
        return list(dict.fromkeys(term for phrase in self.within(span) for term in (phrase.term, *phrase.related)))


def find_phrases(doc: Doc, *, heading: bool = False) -> Phrases:
    """In a heading, title case marks no name."""
    return Phrases(_Finder(doc, read_words(doc, heading=heading)).phrases() if len(doc) else [])


class _Finder:
    def __init__(self, doc: Doc, words: Words) -> None:
        self.words = words
        self.name_ends = dict(find_names(words))
        classes = list(words.classes.replace("C", "."))
        for start, end in self.name_ends.items():
            classes[start:end] = "[" + "]" * (end - start - 1)
        if "POS" in words.tags:
            for index, tag in enumerate(words.tags):
                if tag == "POS" and classes[index] == "." and self._classifies(index):
                    classes[index] = "A"
        self.classes = "".join(classes)
        self.sentence_starts = set(words.sentence_starts)
        self.tokens = words_of(doc)

    def _classifies(self, possessive: int) -> bool:
        """Whether a possessive is part of a term: "Ohm's law", "women's football", "Ross's gull"."""
        words = self.words
        if words.classes[possessive + 1] not in "NA":
            return False
        if words.texts[possessive - 1] in CLASSIFYING_POSSESSORS:
            return True
        if words.classes[possessive - 1] != "C":
            return False
        if singular(words.texts[possessive + 1]) in NAMED_FINDINGS:
            return True
        end = len(words.classes) - len(words.classes[possessive + 1 :].lstrip("NA"))
        latin_follows = words.texts[end] == "(" and words.classes[end + 1 : end + 3] == "CN"
        return possessive <= 2 and (latin_follows or words.texts[end : end + 3] == ["is", "a", "species"])

    def phrases(self) -> list[Phrase]:
        found: list[Phrase] = []
        for group in _NOUN_GROUP.finditer(self.classes):
            for start, end in [group.span()] if group[0] in _UNDIVIDED else self._pieces(*group.span()):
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

    def _common_phrase(self, opening: int, end: int) -> Iterator[Phrase]:
        words = self.words
        start = self._first_kept_word(opening, end) if end - opening > 1 else opening
        noun = words.texts[end - 1]
        if end - start == 1 and (noun in _PRONOUNS or len(noun) < 2 or (len(noun) == 2 and zipf(noun) < 3.5)):
            return
        term = _common_term(words.join(words.texts, start, end))
        related = (
            tuple(self._related(term, opening, start, end)) if end - opening > 1 or words.texts[end] == "of" else ()
        )
        yield self._phrase(term, start, end, is_name=False, related=related)

    def _related(self, term: str, opening: int, start: int, end: int) -> Iterator[str]:
        """One sentence cannot tell whether these are terms; their frequency in the corpus can."""
        texts, tags = self.words.texts, self.words.tags
        for index in range(start, end - 1):
            if self.name_ends.get(index, 0) > index + 1:
                yield self._name(index, self.name_ends[index])
        if term in GENERIC_NOUNS:
            return
        if start > opening and end - start == 1 and texts[start - 1] in LOOSE_MODIFIERS and texts[start - 2] == "the":
            yield f"{texts[start - 1]} {term}"  # "the leading edge"
        if texts[end] == "of" and term.rpartition(" ")[2] not in TRANSPARENT_NOUNS:
            bare = tags[end + 1] == "NN" and self.classes[end + 1] == "N" and self.classes[end + 2] != "N"
            if bare and end - start == 1:
                yield f"{term} of {texts[end + 1]}"

    def _first_kept_word(self, start: int, end: int) -> int:
        for index in range(end - 2, start - 1, -1):
            if self.classes[index] not in "[]" and (end - index > _LONGEST_TERM or self._is_empty(index, end)):
                return index + 1 + (self.words.tags[index + 1] == "POS")
        return start

    def _is_empty(self, index: int, end: int) -> bool:
        """Whether a modifier, and with it all before it, is left out of the term."""
        words = self.words
        text, tag = words.texts[index], words.tags[index]
        if text in LOOSE_MODIFIERS:
            return not self._names_kind(index, end)
        if UNIT_WORD.fullmatch(text) and words.texts[index - 1][-1:].isdigit():  # "10 nm devices"
            return True
        if tag == "NN":  # the first word of "third generation chip" or "larger value capacitor" takes its noun with it
            ranked = text in RANKED_NOUNS and bool(_ORDINAL.fullmatch(words.texts[index - 1]))
            return ranked or (text in GENERIC_NOUNS and words.tags[index - 1] == "JJR")
        if tag in ("JJR", "JJS"):
            return text not in CLASSIFYING_COMPARATIVES
        if tag == "VBG" and words.tags[index + 1] == "JJ":  # more often a verb with its object
            return True
        graded = self.classes[index] == "A" and words.roles[index - 1] == "advmod" and words.tags[index - 1][:2] == "RB"
        superlative = "most-" in text or (words.texts[index - 1] in ("most", "least") and tag == "VBN")
        return text in EMPTY_MODIFIERS or superlative or (graded and not self._opens_clause(index - 1))

    def _opens_clause(self, adverb: int) -> bool:
        """Whether the adverb belongs to something further on, as in 'Today electric cars are ...'."""
        token = self.tokens[self.words.starts[adverb]]
        return token.head.i != token.i + 1

    def _names_kind(self, index: int, end: int) -> bool:
        """'The common loon dives' and 'stored in main memory', unlike 'a common metal' and 'small birds'."""
        words = self.words
        if words.tags[end - 1] != "NN" or words.texts[end - 1] in GENERIC_NOUNS:
            return False
        if words.texts[index - 1] == "the":
            return words.roles[end - 1].startswith("nsubj") and words.texts[end] != "of"
        return words.tags[index - 1] == "IN" or index in self.sentence_starts

    def _name_phrase(self, start: int, end: int, previous: Phrase | None) -> Iterator[Phrase]:
        words = self.words
        start = self.classes.rindex("[", start, end)
        if words.written[start] == "The" and end - start > 1 and not self._is_mid_sentence(start):
            start += 1
        start += self._opens_with_origin(start, end)
        title, first = self._personal_title(start, end)
        # The name under which a text introduces someone keeps its title: "Emperor Suizei was the second emperor".
        introduced = start == 0 and words.texts[end] in ("(", "is", "was")
        # So does a first name, which alone tells nobody apart, and may be none: "Queen Anne", "King Crimson".
        if title in ROYAL_TITLES and end - first == 1:
            first -= 1
        term = self._name(start if introduced else first, end)
        if not _HAS_WORD.search(term):
            return
        plural = singular_ending(term) if term[-2].isupper() else term
        phrase = self._phrase(plural + self._region(start, end), start, end, is_name=plural == term, title=title)
        if previous and not title and not previous.is_name and previous.end == phrase.start:
            apposed = phrase.root.dep == "appos" and phrase.root.head.i == previous.root.i
            if apposed or previous.root.dep in ("compound", "nmod"):
                phrase = phrase._replace(title=previous.term)
        if words.tags[start] not in _FUNCTION_TAGS or end - start > 1 or term.isupper():
            yield phrase

    def _opens_with_origin(self, start: int, end: int) -> bool:
        """'Chicago-born Ann Lee' and 'American George Winkler', unlike 'American Football League'."""
        first, *rest = self.words.written[start:end]
        if first.endswith(("-born", "-based")):
            return bool(rest)
        adjective = self.words.tags[start] == "JJ" or first.endswith(("ican", "ese"))  # not "Brian" or "Norman"
        national = len(rest) > 1 and adjective and is_nationality(first)
        return national and all(word.istitle() and not is_ordinary(word) for word in rest)

    def _is_mid_sentence(self, index: int) -> bool:
        before = self.words.written[index - 1]
        return index not in self.sentence_starts and (before.islower() or before in (",", '"', "“"))

    def _name(self, start: int, end: int) -> str:
        return _wording(self.words.join(self.words.written, start, end))

    def _personal_title(self, start: int, end: int) -> tuple[str, int]:
        """'Prime Minister Mark Rutte' as its title and the first word of the name."""
        written = self.words.written
        if PERSONAL_TITLES.isdisjoint(written[start : end - 1]):
            return "", start
        index = max(i for i in range(start, end - 1) if written[i] in PERSONAL_TITLES)
        name = written[index + 1 : end]
        if not (NAMED_AFTER_PERSONS.isdisjoint(name) and _NOT_IN_PERSONS.isdisjoint(name) and name[0][0].isupper()):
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
        if not (after := self._end_of_region(start, end)):
            return ""
        region = self._name(end + 1, after)
        list_goes_on = words.texts[after] in (",", "and", "or") and "[" in self.classes[after + 1 : after + 3]
        listed = words.texts[start - 1] == "," or (list_goes_on and region not in COUNTRY_OF)
        if (listed and not self._is_among_pairs(start, after)) or words.tags[after] == "POS":
            return ""
        return "" if self.classes[after] in "NA" or end - start > 3 else f", {region}"

    def _end_of_region(self, start: int, end: int) -> int:
        """Where the region ends that follows this name after a comma, or 0."""
        if self.words.texts[end] != "," or end + 1 not in self.name_ends:
            return 0
        after = self.name_ends[end + 1]
        region = self._name(end + 1, after)
        return after if region in REGIONS and (region == "D.C." or self._name(start, end) not in REGIONS) else 0

    def _is_among_pairs(self, start: int, after: int) -> bool:
        """'Vienna, Austria, and Munich, Germany' lists two cities: the next or the previous item has a region too."""
        for other, end in self.name_ends.items():
            if other != start and abs(other - start) < 12 and (beyond := self._end_of_region(other, end)):
                between = self.words.texts[after:other] if other > start else self.words.texts[beyond:start]
                if between and _LIST_MARKS.issuperset(between):
                    return True
        return False

    def _phrase(
        self, term: str, start: int, end: int, *, is_name: bool, title: str = "", related: tuple[str, ...] = ()
    ) -> Phrase:
        first, last = self.words.starts[start], self.words.starts[end]
        while self.tokens[last - 1].text.isspace():
            last -= 1
        root = first if last - first == 1 else _root(self.tokens[first:last])
        return Phrase(term, self.tokens[root], first, last, is_name, title, related)


@lru_cache(maxsize=1 << 16)
def _common_term(text: str) -> str:
    return singular_ending(_wording(text))


def _wording(text: str) -> str:
    return tidy(_FULL_STOP.sub("", text) if text[-1] == "." else text)


def _root(tokens: list[Word]) -> int:
    """The token that joins a phrase to its sentence. Where a stumbling parser gives several, the likeliest."""
    first, last = tokens[0].i, tokens[-1].i
    outer = [token for token in reversed(tokens) if token.head is token or not first <= token.head.i <= last]
    return next((token for token in outer if token.dep in NOMINAL_ROLES), outer[0]).i
