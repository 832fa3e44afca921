"""Gets the whole answer to a SELECT from a server that gives only so many rows at a time."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from kgplugin.store.queries import tokens

type Row = tuple[Any, ...]


class Page(NamedTuple):
    variables: tuple[str, ...]
    rows: list[Row]
    capped: bool  # the server said that it reached its limit


type Fetch = Callable[[str], Page]


class CutOffError(Exception):
    """The server's limit cannot be got round for this query."""


class _Select:
    """A query taken apart, so that it can stand inside another."""

    def __init__(self, text: str, variables: tuple[str, ...]) -> None:
        self.variables = [f"?{name}" for name in variables]
        found = list(tokens(text))
        start = next(token.start() for token in found if token[0].upper() == "SELECT")
        self.prologue, self.dataset, self.body = text[:start], "", text[start:]
        depth, outer = 0, []
        for token in found:
            depth += (token[0] == "{") - (token[0] == "}")
            if not depth:
                outer.append(token)
        words = [token[0].upper() for token in outer]
        self.ordered = "ORDER" in words
        self.limit = int(words[words.index("LIMIT") + 1]) if "LIMIT" in words else None
        if clauses := [place for place, word in enumerate(words) if word == "FROM"]:
            first = outer[clauses[0]].start()
            end = outer[clauses[-1] + 1 + (words[clauses[-1] + 1] == "NAMED")].end()
            self.dataset, self.body = text[first:end], text[start:first] + text[end:]

    def around(self, modifiers: str, extra: str = "", pattern: str = "") -> str:
        columns = " ".join(self.variables)
        head = f"{self.prologue}SELECT {columns} {extra} {self.dataset}"
        return f"{head} WHERE {{ {{ {self.body}\n}} {pattern} }} {modifiers}"


def all_rows(fetch: Fetch, text: str) -> Page:
    first = fetch(text)
    size = len(first.rows)
    # Not every server says when it cuts an answer, but limits are round numbers.
    if not first.capped and (not size or size % 100):
        return first
    select = _Select(text, first.variables)
    if size == select.limit or not (first.capped or fetch(select.around(f"OFFSET {size} LIMIT 1")).rows):
        return first
    if size < 2:
        raise CutOffError
    rows = _by_position(fetch, select, size)
    if rows is None or len(set(rows)) < len(rows):
        keyed = _by_key(fetch, select, size)
        if not select.ordered:
            rows = keyed
        elif rows is None or Counter(rows) != Counter(keyed):
            raise CutOffError
    return Page(first.variables, rows, False)


def _by_position(fetch: Fetch, select: _Select, size: int) -> list[Row] | None:
    """Needs no sorting, but holds only if the order stays put: so pages overlap by a row, and None says it moved."""
    rows: list[Row] = []
    while True:
        overlap = rows[-1:]
        page = fetch(select.around(f"OFFSET {len(rows) - len(overlap)} LIMIT {size}"))
        if page.rows[: len(overlap)] != overlap:
            return None
        rows += page.rows[len(overlap) :]
        if len(page.rows) < size:
            return None if page.capped else rows


def _by_key(fetch: Fetch, select: _Select, size: int) -> list[Row]:
    """Holds in any order and under others' writes. The key is a hash, which every server sorts in the same way."""
    parts = ', " ", '.join(f'COALESCE(STR({variable}), "")' for variable in select.variables)
    rows: list[Row] = []
    lowest = ""
    while True:
        pattern = f'BIND (MD5(CONCAT("", {parts})) AS ?pagingKey) FILTER (?pagingKey >= "{lowest}")'
        page = fetch(select.around(f"ORDER BY ?pagingKey LIMIT {size}", "?pagingKey", pattern))
        if len(page.rows) < size and not page.capped:
            return rows + [row[:-1] for row in page.rows]
        # Rows with the last key may go on, so the next page starts with them.
        last = page.rows[-1][-1]
        whole = [row[:-1] for row in page.rows if row[-1] != last]
        lowest = last if isinstance(last, str) else last[1]
        if not whole or not lowest.isalnum():
            raise CutOffError
        rows += whole
