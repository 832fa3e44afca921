"""Where names begin and end, from capitals and the small words that English allows inside a name."""

import re
from collections.abc import Iterator

from kgplugin.language.english import has_common_ending, is_nationality, is_ordinary, word_set
from kgplugin.language.marked_names import (
    CLITICS,
    LONGEST_NAME,
    NAME_SUFFIXES,
    PARTICLES,
    PREPOSITIONS,
    YEAR,
    Extent,
    is_binomial,
    marked_names,
)
from kgplugin.language.modifiers import CROSS_REFERENCES
from kgplugin.language.regions import REGIONS
from kgplugin.language.words import ARTICLES, Words

_CALENDAR = word_set(
    """January February March April May June July August September October November December Jan. Feb. Aug. Sept. Oct.
    Nov. Dec. Monday Tuesday Wednesday Thursday Friday Saturday Sunday BC AD BCE CE"""
)
# Their possessive classifies ("People's Republic"), where another's tells the owner ("Dylan's Desire").
_PATRONS = word_set("St. St Saint People Women Men Children Workers King Queen Ladies")
_STREETS = word_set("Street Road Avenue Square Place Lane Boulevard Drive")
_SCALES = word_set("Kelvin Celsius Fahrenheit Hertz Volt Watt Tesla Euro")
_PRESENT = word_set("Modern Contemporary Today Nowadays")
_TITLE_LINKS = (["of"], ["of", "the"], ["and", "the"])
_CAPITALS = re.compile("[CJ]+")
_LABEL = re.compile(r"[\d:(]|[A-Z]\b|[A-Z]\d|[IVX]+$|\.$|above$|below$")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")


def find_names(words: Words) -> list[Extent]:
    """In order and without overlap. A name that its setting marks off wins over one that is pieced together."""
    classes = words.classes
    kept = []
    for start, end in marked_names(words):
        if "#" not in classes[start:end] and not _points_into_document(words, start, end):
            classes = classes[:start] + "#" * (end - start) + classes[end:]
            kept.append((start, end))
    return sorted([*kept, *_pieced_names(words, classes)])


def _pieced_names(words: Words, classes: str) -> Iterator[Extent]:
    runs = [run for found in _CAPITALS.finditer(classes) if (run := _run(words, classes, *found.span()))]
    index = 0
    while index < len(runs):
        start, end = runs[index]
        index += 1
        while index < len(runs) and _continues(words, start, runs[index - 1], runs[index]):
            end = runs[index][1]
            index += 1
        if _points_into_document(words, start, end):
            continue
        if "C" in classes[start:end] or end - start > 2 or _stands_alone(words, end - 1):
            yield start, end


def _points_into_document(words: Words, start: int, end: int) -> bool:
    if end - start > 2 or words.written[start].rstrip("s.") not in CROSS_REFERENCES:
        return False
    return bool(_LABEL.match(words.texts[start + 1]))


def _stands_alone(words: Words, adjective: int) -> bool:
    """A capitalised adjective that modifies nothing is a name: 'the album Dangerous'."""
    return words.classes[adjective + 1] not in "NAC" and words.roles[adjective] not in ("amod", "acomp", "conj")


def _run(words: Words, classes: str, start: int, end: int) -> Extent | None:
    """A run of capitalised words with the numbers that belong to it. A date is none."""
    texts = words.texts
    if texts[start] in _CALENDAR:
        if _CALENDAR.issuperset(texts[start:end]):
            return None
        start += classes[start - 1] == "9"
    if texts[start] in _PRESENT and start in words.sentence_starts and end - start == 2:  # "Modern London lies ..."
        start += not (_is_english(texts[start + 1]) or is_nationality(texts[start + 1]))
    if end - start == 1 and classes[end] == "N" and is_binomial(words, start):
        return start, end + 1
    if classes[start - 1] == "9" and classes[end] not in "NA":
        start -= _numbers_edition(words, start - 1) or _numbers_one(words, start - 1, end)
    return start, end + (classes[end] == "9" and _numbers_member(words, end))


def _numbers_edition(words: Words, number: int) -> bool:
    """'the 2003 World Championships' and '21st Century Fox', unlike 'in 2003 Berlin grew'."""
    text, before = words.texts[number], words.texts[number - 1]
    if words.classes[number - 1] in "CJ":
        return False
    return bool(_ORDINAL.fullmatch(text) or (YEAR.fullmatch(text) and before in ("the", "The", "and")))


def _numbers_one(words: Words, number: int, end: int) -> bool:
    """'10 Downing Street' and '433 Eros', unlike '20 Germans', '300 Kelvin' and 'in 476 Rome fell'."""
    text, before, name = words.texts[number], words.texts[number - 1].lower(), words.texts[number + 1 : end]
    if not text.isdigit() or len(text) < 2 or words.classes[number - 1] in "CJ" or not _CALENDAR.isdisjoint(name):
        return False
    if name[-1] in _STREETS:
        return len(name) > 1 and not YEAR.fullmatch(text)
    introduced = number in words.sentence_starts or before in ("the", "of", "called", "named")
    unit = len(name[0]) < 4 or not name[0].istitle() or name[0] in _SCALES
    return introduced and len(name) == 1 and words.tags[end - 1] == "NNP" and not (unit or YEAR.fullmatch(text))


def _numbers_member(words: Words, number: int) -> bool:
    """'Apollo 11', unlike 'gave Berlin 300 buses' and 'left Rome 3 May'."""
    before, text, after = words.texts[number - 1 : number + 2]
    if after in _CALENDAR or before in _CALENDAR or after == "%" or not words.spaces[number - 1]:
        return False
    counts_noun = words.classes[number + 1] in "A9" or words.tags[number + 1] == "NNS"
    return text.replace(".", "").isdigit() and not counts_noun


def _continues(words: Words, start: int, left: Extent, right: Extent) -> bool:
    """Whether the small words between two runs of capitals stand inside one name, which began at `start`."""
    texts = words.texts
    if right[0] - left[1] > 2 or right[1] - start > LONGEST_NAME:
        return False
    link = texts[left[1] : right[0]]
    if PARTICLES.issuperset(link):
        return right[0] not in words.sentence_starts
    before, after = texts[left[0] : left[1]], texts[right[0] : right[1]]
    if link == [","]:
        return after[0] in NAME_SUFFIXES
    if len(link) == 2 and link[1] not in ARTICLES:
        return False
    if words.classes[right[0] : right[1]] == "J" and words.classes[right[1]] in "NA":  # "Society of French poets"
        return False
    word = link[0]
    if texts[start] == "The" and start not in words.sentence_starts and link in _TITLE_LINKS:
        return not {" ".join(after), after[0]} & {"The", *REGIONS}  # "the novel The Old Man and the Sea"
    if word == "of":
        return _takes_of(before)
    if word in ARTICLES:  # "Alexander the Great", "Rage Against the Machine"
        return before[-1].lower() in PREPOSITIONS or (is_ordinary(after[0]) and words.roles[left[1] - 1] != "pobj")
    if word in CLITICS or words.tags[left[1]] == "POS":
        # "Seven Years' War" and "the Farmers' Union", unlike "the Giants' Barry Bonds".
        classifies = len(after) == 1 and len(word) == 1 and is_ordinary(before[-1]) and is_ordinary(after[0])
        return words.tags[left[1]] != "POS" or classifies or before[0] in _PATRONS or before[-1] in _PATRONS
    if not (is_ordinary(before[-1]) and _is_english(after[0])) or {" ".join(before), " ".join(after)} & REGIONS:
        return False
    if word == "and":  # "Rock and Roll Hall of Fame", "Ministry of Trade and Industry"
        opens = len(before) == 1 < len(after) and texts[left[0] - 1] != ","
        return len(link) == 1 and (opens or (start < left[0] and len(after) == 1))
    if word == "for":  # a second "for" tells what the prize was given for
        return "for" not in texts[start : left[1]] and "of" not in texts[start : left[1]]
    return word in PREPOSITIONS and word != "by" and 1 in (len(before), len(after)) and all(map(is_ordinary, after))


def _is_english(word: str) -> bool:
    return is_ordinary(word) or has_common_ending(word)


def _takes_of(before: list[str]) -> bool:
    """'Royal Bank of Scotland' and 'Joan of Arc', unlike 'John Lennon of the Beatles' and 'CEO of Intel'."""
    return not before[0].isupper() if len(before) == 1 else is_ordinary(before[-1]) and len(before[-2].rstrip(".")) > 1
