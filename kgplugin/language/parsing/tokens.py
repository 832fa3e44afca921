"""spaCy's tokenizer, with its long regular expressions tried only where they can match."""

from string import ascii_letters
from typing import Any

from spacy.tokenizer import Tokenizer

_CACHED_WORDS = 1_000_000


def with_shortcuts(stock: Any) -> Tokenizer:
    """Gives the same tokens. In the English rules only a currency ("US$") or a unit ("5km") begins with a letter."""
    prefix, suffix, infixes, url = stock.prefix_search, stock.suffix_search, stock.infix_finditer, stock.url_match

    def letters(text: str) -> int:
        return len(text) - len(text.lstrip(ascii_letters))

    tokenizer = Tokenizer(
        stock.vocab,
        stock.rules,
        prefix_search=lambda text: None if text[:1].isalnum() and text.isascii() and "$" not in text else prefix(text),
        suffix_search=lambda text: None if (start := letters(text)) == len(text) else suffix(text, start),
        infix_finditer=lambda text: () if (start := letters(text)) == len(text) else infixes(text, start),
        url_match=lambda text: url(text) if "." in text else None,
    )
    tokenizer.max_cache_size = _CACHED_WORDS  # type: ignore[attr-defined]
    return tokenizer
