"""spaCy's tokenizer, with its long regular expressions tried only where they can match."""

from collections.abc import Iterable
from re import Match
from string import ascii_letters
from typing import Any

from spacy.tokenizer import Tokenizer

LONGEST_WORD = 250  # a longer run without a space is one token: the time to take it apart grows with its square
_CACHED_WORDS = 200_000


def with_shortcuts(stock: Any) -> Tokenizer:
    """In the English rules only a currency ("US$") and a unit after a digit ("5km") begin with a letter."""

    def prefix(text: str) -> Match[str] | None:
        is_plain = text[:1].isalnum() and text.isascii() and "$" not in text
        return None if is_plain or len(text) > LONGEST_WORD else stock.prefix_search(text)

    def suffix(text: str) -> Match[str] | None:
        start = _first_mark(text)
        return None if start is None else stock.suffix_search(text, start)

    def infixes(text: str) -> Iterable[Match[str]]:
        start = _first_mark(text)
        return () if start is None else stock.infix_finditer(text, start)

    def address(text: str) -> Match[str] | None:
        return stock.url_match(text) if "." in text and len(text) <= LONGEST_WORD else None

    tokenizer: Any = Tokenizer(stock.vocab, stock.rules, prefix, suffix, infixes, url_match=address)
    tokenizer.max_cache_size = _CACHED_WORDS
    return tokenizer


def _first_mark(text: str) -> int | None:
    """Where the first character stands that is not a plain letter, if the word may be split."""
    rest = text.lstrip(ascii_letters)
    return len(text) - len(rest) if rest and len(text) <= LONGEST_WORD else None
