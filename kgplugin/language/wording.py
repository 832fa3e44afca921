"""What a term's wording alone tells. Importing this does not load spaCy."""

import re
import unicodedata
from functools import lru_cache

from kgplugin.language.english import american, singular, word_set

_ARTICLE = re.compile(r"^(?:the|an?) (?=\S)")
_AFTER_HEAD = re.compile(r",| (?:\(|(?:of|for|in|on|at|to|with|from|by|de|against|per) )")
_ACRONYM = re.compile(r"(?=(?:[^A-Z]*[A-Z]){2})[a-z]?[A-Z0-9][A-Z0-9&./-]*(?:[a-z][A-Z][A-Z0-9]*)?")
_ACRONYM_PLURAL = re.compile(r"(?<=[A-Z0-9][A-Z])'?s$")
_DATED_NAME = re.compile(r"\d{4}\S* [A-Z]")
_INNER_CAPITAL = re.compile(r"(?:[a-z\d]+|[ae]l-|[dl]')[A-ZÀ-Þ][a-zà-ÿ]{2}")  # "easyJet", "al-Rashid"
_LAST_WORD = re.compile(r"(?<![^\s/-])[a-zà-ÿ]+$")
# Signs that tell terms apart stay: C, C++ and C#; 1.5 and 15.
_FOLDED_WORD = re.compile(r"[^\W_]+(?:(?<=\d)\.\d+)?[+#]*")
_PLAIN = re.compile(r"[A-Za-z][a-z]*(?: [A-Za-z][a-z]*)*")
_PLURAL_MODIFIERS = word_set(
    """sports arts materials systems communications telecommunications operations sales rights affairs relations
    services standards resources weapons emissions numbers parts games drugs skills records accounts securities sciences
    studies antiques women children"""
)
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "‐": "-", "‑": "-"} | dict.fromkeys("\u00ad\u200b\u200e\u200f\ufeff"))


def tidy(text: str) -> str:
    """One way to write spaces, apostrophes, hyphens and accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))
    return " ".join(text.split())


def normalise(text: str) -> str:
    """A phrase without its sentence as a term: "the integrated circuits" is "integrated circuit". Capitals stay."""
    front, rest = _split_after_head(_ARTICLE.sub("", tidy(text)))
    return singular_ending(front) + rest


@lru_cache(maxsize=1 << 17)
def singular_ending(text: str) -> str:
    """The text with its last word in the singular, unless that is a name."""
    return _LAST_WORD.sub(lambda found: singular(found[0]), _ACRONYM_PLURAL.sub("", text))


@lru_cache(maxsize=1 << 18)
def fold(term: str) -> str:
    """A key that ignores case, accents, punctuation, a leading article, plurals and British spelling.

    Terms with one key are candidates for merging, no more: "Turkey" and "turkey" share theirs.
    """
    plain = term.lower()
    if _PLAIN.fullmatch(term) and not plain.startswith(("the ", "a ", "an ")):  # most are, and need no more
        return " ".join(map(_folded_word, plain.split()))
    plain = _ACRONYM_PLURAL.sub("", tidy(term))
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    plain = _ARTICLE.sub("", plain.casefold()).replace("&", " and ").replace("'", "")
    plain = re.sub(r"(?<=\b[a-z])\.(?=[a-z]\b)", "", plain)
    return " ".join(map(_folded_word, _FOLDED_WORD.findall(plain))) or term


@lru_cache(maxsize=1 << 17)
def _folded_word(word: str) -> str:
    return american(singular(word))


def head(term: str) -> str:
    """The word that says what sort of thing a term is: "circuit" in "integrated circuit", "bird" in "bird of prey"."""
    return _split_after_head(term)[0].rpartition(" ")[2]


def is_run_on(term: str) -> bool:
    """A noun inside a compound is singular, so a plural there is as a rule a verb or another phrase's end."""
    modifiers = _split_after_head(term)[0].split()[:-1]
    return any(word.islower() and singular(word) != word and word not in _PLURAL_MODIFIERS for word in modifiers)


def is_acronym(term: str) -> bool:
    return len(term) <= 10 and bool(_ACRONYM.fullmatch(term))


@lru_cache(maxsize=1 << 17)
def is_name(term: str) -> bool:
    """True of "Berlin" and "Apollo 11", not of "Schottky diode" or "vitamin C".

    A bare acronym is no name, since its wording cannot tell "NASA" from "LED".
    """
    words = _split_after_head(term)[0].split()
    if not words or is_acronym(term):
        return False
    if _DATED_NAME.match(term):
        return True
    last = words[-1]
    if is_acronym(last) or len(last) == 1 or last == last.upper():  # a code or a number: the word before it decides
        return words[0][0].isupper() and not (len(words) > 1 and words[-2].islower())
    return last[0].isupper() or bool(_INNER_CAPITAL.match(last))


def _split_after_head(term: str) -> tuple[str, str]:
    found = _AFTER_HEAD.search(term, 1)
    return (term[: found.start()], term[found.start() :]) if found else (term, "")
