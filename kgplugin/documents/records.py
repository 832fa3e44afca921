"""Files that hold many documents: JSON Lines, and tables with a text column."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kgplugin.documents.limits import SENTENCE_CHARACTERS, Unreadable
from kgplugin.documents.tables import read_table
from kgplugin.documents.text import clean, read_text

_FIELDS = ("id", "text", "title", "terms")


class Record(NamedTuple):
    line: int
    id: str  # "" in a table without ids
    title: str = ""
    text: str = ""
    terms: tuple[str, ...] = ()


def read_json_lines(path: Path) -> list[Record]:
    lines = enumerate(read_text(path).split("\n"), 1)
    return list(_distinct(_record(number, line) for number, line in lines if line.strip()))


def read_table_records(path: Path) -> list[Record]:
    rows = read_table(path, ["text"], optional=["id", "title"])
    return list(_distinct(Record(line, clean(cells["id"]), cells["title"], cells["text"]) for line, cells in rows))


def _distinct(records: Iterable[Record]) -> Iterator[Record]:
    lines: dict[str, int] = {}
    for record in records:
        if record.id and (first := lines.setdefault(record.id, record.line)) != record.line:
            problem = f'the id "{record.id}" is also on line {first}. Give each record its own.'
            raise Unreadable(problem, line=record.line)
        yield record


def _record(number: int, line: str) -> Record:
    try:
        return _checked(number, json.loads(line.strip().lstrip("\ufeff"), object_pairs_hook=_fields, strict=False))
    except json.JSONDecodeError as error:
        problem = f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno}). Put one record a line."
    except RecursionError:
        problem = "JSON that is nested too deeply. Keep only id, title, text and terms."
    except ValueError as error:
        problem = str(error)
    raise Unreadable(problem, line=number)


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for key, value in pairs:
        if (name := key.strip().lower()) in _FIELDS:
            if name in fields:
                raise ValueError(f'"{name}" is given twice. Keep one.')
            fields[name] = value
    return fields


def _checked(line: int, fields: object) -> Record:
    if not isinstance(fields, dict):
        raise ValueError('not a record. Write one object a line, such as {"id": "d1", "text": "..."}.')
    identifier, title = fields.get("id"), fields.get("title") or ""
    text, terms = fields.get("text") or "", fields.get("terms") or []
    if type(identifier) not in (str, int) or not clean(str(identifier)):
        raise ValueError('the record needs an "id" that is a string or a whole number.')
    if ("text" not in fields and "terms" not in fields) or (text and terms):
        raise ValueError('the record needs either "text" or "terms", and not both.')
    if not (isinstance(text, str) and isinstance(title, str)):
        raise ValueError('"text" and "title" must be strings.')
    if not (isinstance(terms, list) and all(isinstance(term, str) for term in terms)):
        raise ValueError('"terms" must be a list of strings.')
    if max(map(len, terms), default=0) > SENTENCE_CHARACTERS:
        raise ValueError(f"a term is over the limit of {SENTENCE_CHARACTERS:,} characters.")
    return Record(line, clean(str(identifier)), title, text, tuple(filter(None, map(clean, terms))))
