"""Tables and trees that print as text and show as HTML in a notebook."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any, overload

from kgplugin.errors import KgError
from kgplugin.files import atomic_write
from kgplugin.store.names import shortened

_ROWS_IN_A_NOTEBOOK = 200


class Printed:
    """A result that a Python prompt shows as `print` does. A dataclass needs `repr=False` to inherit that."""

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Table:
    """Iterating gives a dict for each row, so `pandas.DataFrame(table)` works.

    `table[0]` is a row, `table[:5]` a table and `table["name"]` a column.
    """

    columns: tuple[str, ...]
    rows: list[tuple[object, ...]]

    def __iter__(self) -> Iterator[dict[str, object]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, key: int) -> dict[str, object]: ...
    @overload
    def __getitem__(self, key: slice) -> Table: ...
    @overload
    def __getitem__(self, key: str) -> list[object]: ...
    def __getitem__(self, key: int | slice | str) -> object:
        if isinstance(key, str):
            return self.column(key)
        if isinstance(key, slice):
            return Table(self.columns, self.rows[key])
        return dict(zip(self.columns, self.rows[key], strict=True))

    def column(self, name: str) -> list[object]:
        if name not in self.columns:
            raise KgError(f'There is no column "{name}". The columns are: {", ".join(self.columns)}.')
        position = self.columns.index(name)
        return [row[position] for row in self.rows]

    def cells(self) -> list[list[str]]:
        """The rows as text, with nothing for an unbound value."""
        return [[_cell(value) for value in row] for row in self.rows]

    def save(self, path: str | PathLike[str]) -> None:
        """As CSV, or as TSV if the name ends so. A cell that a spreadsheet would run as a formula stays text."""
        from kgplugin.documents.tables import table_text

        text = table_text(self.columns, self.cells(), "\t" if Path(path).suffix.lower() == ".tsv" else ",")
        with atomic_write(Path(path)) as file:
            file.write(text.encode("utf-8-sig"))  # Excel needs the byte-order mark to read UTF-8

    def formatted(self, style: str) -> str:
        """As "table", "csv" or "json"."""
        if style == "csv":
            from kgplugin.documents.tables import table_text

            return table_text(self.columns, self.cells()).rstrip("\r\n")
        return json.dumps(list(self), ensure_ascii=False, indent=1, default=str) if style == "json" else str(self)

    def __str__(self) -> str:
        lines = [list(self.columns), *([_one_line(shortened(cell)) for cell in row] for row in self.cells())]
        widths = [min(max(map(len, column)), 60) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        return "\n".join("  ".join(map(str.ljust, line, widths, strict=True)).rstrip() for line in lines)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"{self[:_ROWS_IN_A_NOTEBOOK]}\n{self._extent()}".rstrip())

    def _extent(self) -> str:
        if len(self) > _ROWS_IN_A_NOTEBOOK:
            return f"The first {_ROWS_IN_A_NOTEBOOK} of {len(self):,} rows."
        return "" if self.rows else "No rows."

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[str]) -> str:
            return (
                "<tr>" + "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in cells) + "</tr>"
            )

        body = "".join(row("td", map(shortened, cells)) for cells in self[:_ROWS_IN_A_NOTEBOOK].cells())
        more = f"<p>{self._extent()}</p>" if self._extent() else ""
        return f"<table><thead>{row('th', self.columns)}</thead><tbody>{body}</tbody></table>{more}"


@dataclass(frozen=True)
class Tree:
    """Larger branches come first."""

    label: str
    children: list[Tree] = field(default_factory=list)
    size: int = 0  # the nodes below it

    def outline(self, depth: int | None = None, width: int | None = None) -> str:
        """As indented text, at most `depth` levels deep and with at most `width` children of each node."""
        return "\n".join([self.label, *self._lines("", depth, width)])

    def _lines(self, indent: str, depth: int | None, width: int | None) -> Iterator[str]:
        if depth == 0:
            return
        shown = self.children[:width]
        hidden = len(self.children) - len(shown)
        for number, child in enumerate(shown, 1):
            last = number == len(shown) and not hidden
            yield f"{indent}{'└─' if last else '├─'} {_one_line(child.label)}" + f" ({child.size})" * bool(child.size)
            yield from child._lines(indent + ("   " if last else "│  "), depth and depth - 1, width)
        if hidden:
            yield f"{indent}└─ ... {hidden} more"

    def __str__(self) -> str:
        return self.outline()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.outline(depth=2, width=10))

    def _repr_html_(self) -> str:
        return self.html(unfolded=True)

    def html(self, *, unfolded: bool = False) -> str:
        if not self.children:
            return f'<div style="margin-left:2em">{escape(self.label)}</div>'
        inner = "".join(child.html() for child in self.children)
        summary = f"<summary>{escape(self.label)} ({self.size})</summary>"
        return f'<details style="margin-left:1em"{" open" * unfolded}>{summary}{inner}</details>'


def build_tree(title: str, labels: Mapping[str, str], edges: Iterable[tuple[str, str]], root: str = "") -> Tree:
    """From labels by IRI and (child, parent) pairs: all nodes under `title`, or those under the node `root`."""
    children: defaultdict[str, list[str]] = defaultdict(list)
    placed = set()
    for child, parent in edges:
        if child in labels and parent in labels:
            children[parent].append(child)
            placed.add(child)
    children[""] = [iri for iri in labels if iri not in placed]

    def grow(iri: str, above: frozenset[str]) -> Tree:
        below = [grow(child, above | {iri}) for child in children[iri] if child not in above]
        below.sort(key=lambda tree: (-tree.size, tree.label))
        return Tree(labels.get(iri, title), below, sum(tree.size + 1 for tree in below))

    return grow(root, frozenset())


def _cell(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _one_line(text: str) -> str:
    """Control characters in users' text must not reach a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
