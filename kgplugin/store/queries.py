"""Loads the queries in sparql/, binds their parameters and tells what a query's text asks for."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.resources import QUERIES

type Parameter = ox.NamedNode | ox.Literal | Sequence[ox.NamedNode | ox.Literal]

_SLOT = re.compile(r"VALUES\s+\?(\w+)\s*\{\s*UNDEF\s*\}")
_TOKEN = re.compile(
    r"""\#[^\n\r]*
    | \"\"\"(?:\\.|[^\\])*?\"\"\" | '''(?:\\.|[^\\])*?''' | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | <[^<>"{}|^`\x00-\x20]*>
    | [?$@][\w-]+
    | (?:[^\W\d][\w.-]*)?:(?:[\w:%-]|\\.|\.+(?=[\w:%\\-]))*
    | \w+ | \S""",
    re.VERBOSE | re.DOTALL,
)


@cache
def query_text(name: str) -> str:
    """The text of sparql/<name>.rq."""
    return (QUERIES / f"{name}.rq").read_text(encoding="utf-8")


def bind(text: str, parameters: Mapping[str, Parameter]) -> str:
    """Fills each parameter's `VALUES ?name { UNDEF }` with its terms."""
    slots = _SLOT.findall(text)
    for name in parameters:
        if name not in slots:
            raise KgError(f'The query has no parameter "{name}". It would need a line: VALUES ?{name} {{ UNDEF }}')

    def filled(slot: re.Match[str]) -> str:
        if slot[1] not in parameters:
            return slot[0]
        given = parameters[slot[1]]
        terms = given if isinstance(given, Sequence) else [given]
        if not all(isinstance(term, ox.NamedNode | ox.Literal) for term in terms):
            raise TypeError(f"?{slot[1]} takes pyoxigraph's NamedNode or Literal")
        return f"VALUES ?{slot[1]} {{ {' '.join(map(str, terms))} }}"

    return _SLOT.sub(filled, text)


def tokens(text: str) -> Iterator[re.Match[str]]:
    """Keywords, names, IRIs, strings and punctuation, without the comments."""
    return (token for token in _TOKEN.finditer(text) if not token[0].startswith("#"))


def keywords(text: str) -> set[str]:
    """The bare words of a query in capitals: none from its strings, IRIs, names or comments."""
    return {token[0].upper() for token in tokens(text) if token[0].isalpha()}


def query_form(text: str) -> str:
    """SELECT, ASK, CONSTRUCT or DESCRIBE. Anything else is refused."""
    words = (token[0].upper() for token in tokens(text) if token[0].isalpha())
    form = next((word for word in words if word not in ("PREFIX", "BASE")), "")
    if form in ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE"):
        return form
    if form in ("INSERT", "DELETE", "WITH", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY"):
        raise KgError("This is an update. Only SELECT, ASK, CONSTRUCT and DESCRIBE queries can be run.")
    raise KgError("The query is not valid SPARQL: after its prefixes, SELECT, ASK, CONSTRUCT or DESCRIBE must come.")


def csv_table(content: bytes) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The variables and rows of SPARQL results in CSV."""
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    records = csv.reader(io.StringIO(content.decode(), newline=""))
    return tuple(next(records, ())), [tuple(record) or ("",) for record in records]


@contextmanager
def syntax_checked(text: str) -> Iterator[None]:
    """Turns pyoxigraph's refusal of this text into a message."""
    try:
        yield
    except SyntaxError as error:
        raise _malformed(error, text) from None


def _malformed(error: SyntaxError, text: str) -> KgError:
    """The parser's complaint, with the line that it is about."""
    found = re.match(r"error at (\d+):(\d+): (.*)", error.msg, re.DOTALL)
    if not found:
        return KgError(f"The query is not valid SPARQL: {error.msg}")
    line, column = int(found[1]), int(found[2])
    # The parser's longer lists of what it expected are character classes, which help nobody.
    reason = f": {found[3]}" if len(found[3]) < 80 else ""
    shown = text.split("\n")[line - 1].rstrip()[max(column - 60, 0) : column + 40]
    return KgError(f"The query is not valid SPARQL at line {line}, column {column}{reason}\n    {shown.strip()}")


def parameter_names(text: str) -> list[str]:
    """In the order in which the query first has them."""
    return list(dict.fromkeys(_SLOT.findall(text)))
