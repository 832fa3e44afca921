"""Where names begin and end, from capitals and the small words that English allows inside a name."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kgplugin.language.english import is_ordinary, word_set, zipf
from kgplugin.language.regions import REGIONS
from kgplugin.language.words import Words

Extent = tuple[int, int]  # of words

CALENDAR = word_set(
    """January February March April May June July August September October November December Jan. Feb. Aug. Sept. Oct.
    Nov. Dec. Monday Tuesday Wednesday Thursday Friday Saturday Sunday BC AD BCE CE"""
)
_PARTICLES = word_set(
    """de del della delle dei degli di da das do dos du des la le les el al van von der den ten ter zu und et y e en bin
    ibn bint ben af av na ni no sur am im à & + v. ap"""
)
_ARTICLES = word_set("the a an")
_PREPOSITIONS = word_set("of for in on at to with from by against without under over into upon")
_POSSESSIVES = word_set("'s ’s ' ’")
_CLITICS = word_set("'s ’s n't n’t 'm ’m 're ’re 'll ’ll 've ’ve 'd ’d")
_SINGULAR_COPULAS = word_set("is was")
_COPULAS = word_set("is was are were")
_QUOTES = {'"': '"', "“": "”"}
_CAPITALS = re.compile("[CJ]+")
_YEAR_OR_ORDINAL = re.compile(r"(?:1[5-9]|20)\d\d(?:[–/-]\d+)?|\d+(?:st|nd|rd|th)")
_LATIN_EPITHET = re.compile(r"[a-z]{2,}(?:a|ae|us|um|is|i|ens|ans|es|or|ex|ix|ax|er|on|os|ys|ps|e|o)")
_LONGEST_NAME = 14


def find_names(words: Words) -> list[Extent]:
    """In order and without overlap. A name that its setting marks off wins over one that is pieced together."""
    marked = [*_subject_names(words), *_quoted_titles(words)]
    classes = words.classes
    kept = []
    for start, end in marked:
        if "#" not in classes[start:end]:
            classes = classes[:start] + "#" * (end - start) + classes[end:]
            kept.append((start, end))
    return sorted([*kept, *_pieced_names(words, classes)])


def _subject_names(words: Words) -> Iterator[Extent]:
    """'Gone with the Wind is a novel', 'Jan van Eyck (born ...': all that stands before the verb or the bracket."""
    written = words.written
    for start, limit in pairwise([*words.sentence_starts, len(written) - 1]):
        window = range(start + 1, min(start + _LONGEST_NAME, limit))
        end = next((i for i in window if written[i] in _COPULAS or written[i] == "("), None)
        if end is None:
            continue
        verb = end
        while written[verb] == "(" and ")" in written[verb:limit]:
            verb = written.index(")", verb) + 1
        defined = written[verb] in _COPULAS and written[verb + 1] in (*_ARTICLES, "one")
        first = start + (written[start] == "The")
        if defined and first < end and _reads_as_name(words, first, end, written[verb], opening=start == 0):
            yield first, end


def _reads_as_name(words: Words, start: int, end: int, verb: str, *, opening: bool) -> bool:
    written = words.written[start:end]
    if len(written) == 1:
        return written[0].istitle() and not is_ordinary(written[0]) and verb == "was"
    if _is_binomial(words, start) and all(zipf(word) < 3.5 for word in written[1:]):
        return True
    if written[0].islower() or written[-1].islower() or not (written[-1][0].isalnum() or written[-1] in "!?."):
        return False
    if "," in written and not (written[-2] == "," and written[-1] in ("Jr.", "Sr.", "Inc.", "Ltd.")):
        return False
    if ("and" in written and verb not in _SINGULAR_COPULAS) or not _QUOTES.keys().isdisjoint(written):
        return False
    if words.classes[start] not in "CJ9" and not (opening and _opens_title(words, start)):
        return False
    small = [word for word in written if word.islower() and word not in _PARTICLES and zipf(word) > 3]
    if not opening:
        return not small
    return all(word in _PREPOSITIONS or word in _ARTICLES or word in _CLITICS or word == "and" for word in small)


def _opens_title(words: Words, start: int) -> bool:
    """'No Parking Hare is a film', unlike 'In 1990 Bonn was a capital' or 'Modern Berlin is a city'."""
    if words.tags[start] in ("IN", "RB", "CC", "WRB") or words.written[start + 1] in ("of", "in"):
        return False
    following = words.written[start + 1]
    return is_ordinary(following) and (words.written[start] not in ("A", "An") or words.classes[start + 2] != ".")


def _quoted_titles(words: Words) -> Iterator[Extent]:
    """'the song "Smoke on the water"' needs a second capital, or it could be any quotation."""
    written = words.written
    if _QUOTES.keys().isdisjoint(written):
        return
    for index, mark in enumerate(written):
        if mark in _QUOTES and not words.spaces[index]:
            inside = written[index + 1 : index + _LONGEST_NAME]
            if _QUOTES[mark] not in inside:
                continue
            inside = inside[: inside.index(_QUOTES[mark])]
            inside = inside[:-1] if inside and inside[-1] in ",." else inside
            capitals = sum(word[0].isupper() for word in inside)
            if capitals > 1 and not inside[0].islower() and not any(len(w) > 4 and w.islower() for w in inside):
                yield index + 1, index + 1 + len(inside)


def _pieced_names(words: Words, classes: str) -> Iterator[Extent]:
    runs = [run for found in _CAPITALS.finditer(classes) for run in _runs(words, classes, *found.span())]
    index = 0
    while index < len(runs):
        start, end = runs[index]
        while index + 1 < len(runs) and runs[index + 1][1] - start <= _LONGEST_NAME:
            if not _continues(words, start, runs[index], runs[index + 1]):
                break
            index += 1
            end = runs[index][1]
        index += 1
        if "C" in classes[start:end] or end - start > 2 or is_ordinary_title(words, start, end):
            yield start, end


def is_ordinary_title(words: Words, start: int, end: int) -> bool:
    """A capitalised adjective that modifies nothing is a name: 'the album Dangerous'."""
    return words.classes[end] not in "NAC" and words.roles[end - 1] not in ("amod", "acomp", "conj")


def _runs(words: Words, classes: str, start: int, end: int) -> Iterator[Extent]:
    """A run of capitalised words, with the numbers that belong to it and cut where a sentence ends. Dates are none."""
    texts = words.texts
    for cut in range(start + 1, end):
        if texts[cut - 1] in CALENDAR and cut == start + 1 and classes[start - 1] == "9":
            start = cut
    if all(text in CALENDAR for text in texts[start:end]):
        return
    if end - start == 1 and classes[end] == "N" and _is_binomial(words, start):
        yield start, end + 1
        return
    if texts[start - 2].lower() == "the" and _YEAR_OR_ORDINAL.fullmatch(texts[start - 1]) and classes[end] not in "NA":
        start -= classes[start - 1] == "9"
    if classes[end] == "9" and _is_numbered(words, end):
        end += 1
    yield start, end


def _is_numbered(words: Words, number: int) -> bool:
    """'Apollo 11', unlike 'gave Berlin 300 buses' and 'on Monday 3 May'."""
    following = words.classes[number + 1]
    if words.texts[number + 1] in CALENDAR or words.texts[number - 1] in CALENDAR or words.texts[number + 1] == "%":
        return False
    return words.texts[number].replace(".", "").isdigit() and following not in "NA9" and bool(words.spaces[number - 1])


def _is_binomial(words: Words, start: int) -> bool:
    """'Gavia pacifica' or 'E. coli': a rare capitalised word before a rare one with a Latin ending."""
    genus, epithet = words.written[start], words.written[start + 1]
    if not (genus.istitle() and _LATIN_EPITHET.fullmatch(epithet)):
        return False
    if genus.endswith("."):
        return len(genus) == 2 and zipf(epithet) < 3.7
    rarity = zipf(genus.lower()), zipf(epithet)
    return not is_ordinary(genus) and not is_ordinary(epithet) and (max(rarity) < 3.3 or rarity[1] < 1.5)


def _continues(words: Words, start: int, left: Extent, right: Extent) -> bool:
    """Whether the small words between two runs of capitals stand inside one name, which began at `start`."""
    texts = words.texts
    if right[0] - left[1] > 2:
        return False
    link = texts[left[1] : right[0]]
    if all(word in _PARTICLES for word in link):
        return right[0] not in words.sentence_starts
    before, after = texts[left[0] : left[1]], texts[right[0] : right[1]]
    if link == [","]:
        return after[0] in ("Jr.", "Sr.", "Inc.", "Ltd.", "Jr", "Inc", "Ltd")
    if link[-1] in _ARTICLES and len(link) == 2:
        link = link[:1]
    if len(link) > 1 or (words.classes[right[0] : right[1]] == "J" and words.classes[right[1]] in "NA"):
        return False
    word = link[0]
    if word == "of":
        return is_ordinary(before[-1]) or (len(before) == 1 and not before[0].isupper())
    if word in _ARTICLES:  # "Alexander the Great", "Rage Against the Machine"
        return before[-1].lower() in _PREPOSITIONS or (is_ordinary(after[0]) and words.roles[left[1] - 1] != "pobj")
    if word in _CLITICS or word in _POSSESSIVES:  # "People's Republic", "St. Mary's Church"
        return before[0] in ("St.", "St", "Saint") or word not in _POSSESSIVES or _all_ordinary(before[-1:] + after[:1])
    if not _all_ordinary(before[-1:] + after[:1]) or " ".join(after) in REGIONS or " ".join(before) in REGIONS:
        return False
    if word == "and":  # "Rock and Roll Hall of Fame", "Ministry of Trade and Industry"
        return (len(before) == 1 and texts[left[0] - 1] != ",") or (start < left[0] and len(after) == 1)
    if word == "for":
        return True
    return word in _PREPOSITIONS and word != "by" and 1 in (len(before), len(after)) and _all_ordinary(after)


def _all_ordinary(texts: list[str]) -> bool:
    return all(map(is_ordinary, texts))
