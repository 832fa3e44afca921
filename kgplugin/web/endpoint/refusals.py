"""Refuses the queries that would make a store call another address."""

import re
import sys

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.store.names import PREFIXES
from kgplugin.store.queries import syntax_checked
from kgplugin.web.errors import HttpError

_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})|\\U([0-9A-Fa-f]{8})")
_GAP = r"(?:\s|\#[^\r\n]*+)*+"
_NAME = r"[\w.\x80-\U0010ffff-]"
# The grammar has one way to call a service: the keyword, perhaps SILENT, a variable or an IRI, and a brace. That shape
# is sought everywhere, also inside strings, comments and longer words, because a lexer cannot tell where those end as
# the parser does: `<` opens an IRI or compares, and no space is needed in `1SERVICE:x{`. Only a variable's name, as in
# `SELECT ?service ?n {`, is passed over.
_SERVICE_CALL = re.compile(
    rf"""[?$] (?!true|false) [a-z_]++
    | (?P<call> service {_GAP} (?:silent {_GAP})?
        (?: [?$]{_NAME}++ | <[^>]*+> | {_NAME}*+ : (?:{_NAME}|[:%]|\\.)*+ ) {_GAP} \{{ )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII | re.DOTALL,
)


def refuse_service(text: str) -> None:
    """Some parsers read \\u escapes first and others only within strings and IRIs, so both readings are checked."""
    for reading in (text, _ESCAPE.sub(_character, text)):
        if call := next((found for found in _SERVICE_CALL.finditer(reading) if found["call"]), None):
            line = reading.count("\n", 0, call.start()) + 1
            raise HttpError(
                f"SERVICE is refused: a query here cannot reach the network. If line {line} only looks like such a "
                "call, reword it, or put a full stop or WHERE before the brace.",
                403,
            )


def refuse_extensions(text: str) -> None:
    """A server's own syntax and functions may fetch addresses or write, so it gets standard SPARQL only.

    Call `refuse_service` first: this runs the query on an empty store.
    """
    try:
        with syntax_checked(text):
            ox.Store().query(text, prefixes=PREFIXES)
    except RuntimeError as error:
        raise KgError(f"Only standard SPARQL is passed on to a remote store. {error}") from None


def _character(escape: re.Match[str]) -> str:
    return chr(min(int(escape[1] or escape[2], 16), sys.maxunicode))
