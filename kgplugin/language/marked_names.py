"""Names that their setting marks off, so that they stay whole whatever words they hold and however they parse."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kgplugin.language.english import is_ordinary, word_set, zipf
from kgplugin.language.modifiers import EMPTY_MODIFIERS
from kgplugin.language.regions import REGIONS
from kgplugin.language.words import ARTICLES, Words

type Extent = tuple[int, int]  # of words

LONGEST_NAME = 14
PREPOSITIONS = word_set("of for in on at to with from by against without under over into upon than")
CLITICS = word_set("'s ’s n't n’t 'm ’m 're ’re 'll ’ll 've ’ve 'd ’d")
PARTICLES = word_set(
    """de del della delle dei degli di da das do dos du des la le les los las el al alla van von der den ten ter
    zu und et y e en bin ibn bint ben af av na ni no sur am im à & + v. ap"""
)
NAME_SUFFIXES = word_set("Jr. Sr. Inc. Ltd. Jr Sr Inc Ltd")
YEAR = re.compile(r"(?:1[5-9]|20)\d\d(?:[–/-]\d+)?")

_SMALL_WORDS = ARTICLES | PREPOSITIONS | CLITICS | PARTICLES | {"and"}
_COPULAS = word_set("is was are were")
_ENSEMBLES = word_set("duo band partnership firm company")
_TWO_NAMES = re.compile(r"(?<![CJ])C\.C(?![CJ])")
_QUOTES = {'"': '"', "“": "”"}
_SETTING_WORDS = word_set(
    "today nowadays now modern ancient medieval contemporary although while if when because since"
)
_LATIN_EPITHET = re.compile(r"[a-z]{2,}(?:a|ae|us|um|is|i|ens|ans|es|or|ex|ix|ax|er|on|os|ys|ps|e|o)")


def marked_names(words: Words) -> Iterator[Extent]:
    """The surest first. They may overlap."""
    yield from _defined_names(words)
    if not _QUOTES.keys().isdisjoint(words.written):
        yield from _quoted_titles(words)
    if "(" in words.written:
        yield from _dated_titles(words)
    if "C.C" in words.classes:
        yield from _joint_names(words)
        yield from _listed_names(words)


def is_binomial(words: Words, start: int) -> bool:
    """'Gavia pacifica' or 'E. coli': a rare capitalised word before a rare one with a Latin ending."""
    genus, epithet = words.written[start], words.written[start + 1]
    if not (genus.istitle() and _LATIN_EPITHET.fullmatch(epithet)):
        return False
    if genus.endswith("."):
        return len(genus) == 2 and zipf(epithet) < 3.7
    rarity = zipf(genus.lower()), zipf(epithet)
    return not is_ordinary(genus) and not is_ordinary(epithet) and (max(rarity) < 3.3 or rarity[1] < 1.5)


def _defined_names(words: Words) -> Iterator[Extent]:
    """'Gone with the Wind is a novel', 'Jan van Eyck (born ...': all that stands before the verb or the bracket."""
    written = words.written
    for start, limit in pairwise([*words.sentence_starts, len(written) - 1]):
        window = range(start + 1, min(start + LONGEST_NAME, limit))
        end = next((i for i in window if written[i] in _COPULAS or _opens_aside(words, i)), start)
        first = start + (written[start] == "The")
        if first >= end:
            continue
        verb = next((i for i in range(end, limit) if written[i] in _COPULAS), limit)
        # The parser often ends a sentence inside the brackets that follow a paragraph's first words.
        defined = written[verb + 1].lower() in (*ARTICLES, "one") if verb < limit else start == 0
        if defined and _reads_as_name(words, first, end, plural=written[verb] in ("are", "were"), opening=start == 0):
            yield first, end


def _opens_aside(words: Words, index: int) -> bool:
    text = words.written[index]
    if text == ",":
        return words.written[index + 1] in ("also", "or", "formerly", "officially", "known")
    return text[0] in "([/" and bool(words.spaces[index - 1]) and (text != "/" or not words.spaces[index])


def _reads_as_name(words: Words, start: int, end: int, *, plural: bool, opening: bool) -> bool:
    written = words.written[start:end]
    if len(written) == 1:
        return False
    if is_binomial(words, start) and all(zipf(word) < 3.5 for word in written[1:]):
        return True
    if "," in written and not (written[-2] == "," and written[-1] in NAME_SUFFIXES):
        return False
    if written[0].islower() or ("and" in written and plural) or not _QUOTES.keys().isdisjoint(written):
        return False
    if len(written) > 2 and written[-2] == "in" and written[-1] in REGIONS and not is_ordinary(written[-3]):
        return False  # "Addis Ababa in Ethiopia"
    if written[-1].islower():  # "The 1982 Miami Dolphins season" is one season
        dated = words.written[start - 1] == "The" and YEAR.fullmatch(written[0]) and written[1][0].isupper()
        return bool(dated) and not set(written) & _SMALL_WORDS
    if not (written[-1][0].isalnum() or written[-1] in "!?.'"):
        return False
    small = [word for word in written if word.islower() and word not in PARTICLES and zipf(word) > 3]
    if words.classes[start] not in "CJ9" and not _opens_title(words, start, opening=opening):
        return False
    return _SMALL_WORDS.issuperset(small) if opening else not small


def _opens_title(words: Words, start: int, *, opening: bool) -> bool:
    """'No Parking Hare is a film', unlike 'In 1990 Bonn was a capital' or 'Modern Berlin is a city'."""
    first, second = words.written[start].lower(), words.written[start + 1]
    judges = first in EMPTY_MODIFIERS and words.tags[start] == "JJ"
    if judges or first in _SETTING_WORDS or words.tags[start] in ("CC", "WRB"):
        return False
    if words.tags[start] in ("IN", "RB", "DT"):
        return opening and second.isalpha() and is_ordinary(second) and not second.isupper()
    return opening or second in PARTICLES


def _quoted_titles(words: Words) -> Iterator[Extent]:
    """'the song "Smoke on the water"' needs a second capital, or it could be any quotation."""
    written = words.written
    for index, mark in enumerate(written):
        if mark in _QUOTES and not words.spaces[index]:
            inside = written[index + 1 : index + LONGEST_NAME]
            if _QUOTES[mark] not in inside:
                continue
            inside = inside[: inside.index(_QUOTES[mark])]
            inside = inside[:-1] if inside and inside[-1] in ",.;" else inside
            capitals = sum(word[0].isupper() for word in inside if word != "I")
            if capitals > 1 and inside[0][0].isupper() and not any(len(w) > 5 and w.islower() for w in inside):
                yield index + 1, index + 1 + len(inside)


def _dated_titles(words: Words) -> Iterator[Extent]:
    """'... and Tea for the Tillerman (1970)': works are cited with their year."""
    written = words.written
    for end, text in enumerate(written):
        if text == "(" and YEAR.fullmatch(written[end + 1]) and written[end + 2] == ")" and _is_capital(words, end - 1):
            start = end - 1
            for index in range(end - 2, max(end - LONGEST_NAME, -1), -1):
                if _is_capital(words, index):
                    start = index
                elif written[index] not in _SMALL_WORDS - {"and", "by"} or words.tags[index] == "POS":
                    break
            if is_ordinary(written[start]):
                yield start, end


def _joint_names(words: Words) -> Iterator[Extent]:
    """'the duo Hall and Oates', 'Hall and Oates are a duo': two names that the sentence counts as one thing."""
    written = words.written
    for found in _TWO_NAMES.finditer(words.classes):
        start, end = found.span()
        if written[start + 1] == "and":
            introduced = written[start - 1] in _ENSEMBLES
            described = written[end] in (*_COPULAS, ",") and written[end + 1] in ("a", "an")
            if introduced or (described and not _ENSEMBLES.isdisjoint(written[end + 2 : end + 7])):
                yield start, end


def _listed_names(words: Words) -> Iterator[Extent]:
    """'Blondie, Siouxsie and the Banshees, Devo': in the middle of a list of names, the commas bound each."""
    written = words.written
    commas = [index for index, text in enumerate(written) if text == ","]
    for before, end in pairwise(commas):
        start = before + 1 + (written[before + 1] == "the")
        if not 3 <= end - start <= LONGEST_NAME or not _is_capital(words, before - 1):
            continue
        if not all(_is_capital(words, index) for index in (start, end - 1, end + 1)):
            continue
        small = [word for word in written[start:end] if not word[0].isupper()]
        if small and _SMALL_WORDS.issuperset(small) and not {"of", "by", "'s", "’s"} & set(small):
            goes_on = not {",", "and"}.isdisjoint(written[end + 2 : end + 4])
            closes_list = small == ["and"] and (end - start > 3 or not goes_on)
            if not closes_list and REGIONS.isdisjoint((written[start], written[end - 1])):
                yield start, end


def _is_capital(words: Words, index: int) -> bool:
    return words.classes[index] in "CJ"
