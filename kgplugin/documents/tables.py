"""CSV and TSV files as spreadsheets save them, and as they can safely open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kgplugin.documents.limits import COLUMNS, TEXT_BYTES, Unreadable, check_limit
from kgplugin.documents.text import clean, clean_characters, read_text

_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_LINES_ABOVE_HEADER = 50
_HEADER_CHARACTERS = 50_000
_FORMULA = re.compile(r"['\s]*[=+\-@]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # every column asked for; "" where the cell or an optional column is missing


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def read_table(path: str | Path, columns: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows below the first line that names all `columns`, in any order and case."""
    path = Path(path)
    if path.suffix.lower() in _SPREADSHEETS:
        raise Unreadable('a spreadsheet. Save it as "CSV UTF-8".', path)
    lines = io.StringIO(read_text(path)).readlines()
    header = _find_header(path, lines, columns)
    wanted = {column: _column_name(column) for column in (*columns, *optional)}
    for column, name in wanted.items():
        if header.names.count(name) > 1:
            raise Unreadable(f'two columns are named "{column}". Rename one.', path, header.line)
    positions = {column: header.names.index(name) for column, name in wanted.items() if name in header.names}
    rows = []
    for line, cells in _rows_below(path, lines, header):
        found = {column: _unguard(cells[position]) for column, position in positions.items() if position < len(cells)}
        rows.append(Row(line, dict.fromkeys(wanted, "") | found))
    return rows


def _find_header(path: Path, lines: list[str], columns: Sequence[str]) -> _Header:
    delimiters = "\t,;|" if ".tsv" in path.name.lower() else ",;\t|"  # the first wins where there is one column
    needed = {_column_name(column) for column in columns}
    for number, line in enumerate(lines[:_LINES_ABOVE_HEADER], 1):
        readings = []
        for delimiter in delimiters:
            with suppress(csv.Error):
                cells = next(csv.reader([line[:_HEADER_CHARACTERS]], delimiter=delimiter, skipinitialspace=True))
                readings.append(_Header(number, delimiter, [_column_name(cell) for cell in cells]))
        if fitting := [header for header in readings if needed.issubset(header.names)]:
            return max(fitting, key=lambda header: len(header.names))
    wording = " and ".join(f'"{column}"' for column in columns)
    raise Unreadable(f"no header row names the column{'s' * (len(columns) > 1)} {wording}. Add one at the top.", path)


def _rows_below(path: Path, lines: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(TEXT_BYTES)
    reader = csv.reader(
        islice(lines, header.line, None), delimiter=header.delimiter, skipinitialspace=True, strict=True
    )
    line = header.line + 1
    try:
        for row in reader:
            check_limit(len(row), COLUMNS, "columns", path)
            cells = [clean_characters(cell).strip() for cell in row] if any(row) else []
            if any(cells[len(header.names) :]):
                problem = f"more cells than the header has. Put quotes around a cell that holds {header.delimiter!r}."
                raise Unreadable(problem, path, line)
            if any(cells) and cells != ["```"] and not _repeats(header, cells):  # the fence of a pasted table
                yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        problem = 'a quoted cell does not end at its closing quote. Close it, and write "" for a quote inside it.'
        raise Unreadable(problem, path, line) from error


def _repeats(header: _Header, cells: list[str]) -> bool:
    """Files that were joined end to end have the header again."""
    return len(cells) == len(header.names) and all(
        _column_name(cell) == name for cell, name in zip(cells, header.names, strict=True)
    )


def _column_name(cell: str) -> str:
    return keyword(cell.replace("_", " "))


def keyword(cell: str) -> str:
    """The same however a word was typed: in any case, in full-width letters, or with a full stop after it."""
    return unicodedata.normalize("NFKC", clean(cell)).casefold().rstrip(".")


def table_text(header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe, which `read_table` removes."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(_guard, header))
    writer.writerows(map(_guard, row) for row in rows)
    return text.getvalue()


def _guard(value: object) -> str:
    cell = "" if value is None else clean_characters(str(value)).replace("\r\n", "\n").replace("\r", "\n")
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:].lstrip() if cell.startswith("'") and _FORMULA.match(cell) else cell
