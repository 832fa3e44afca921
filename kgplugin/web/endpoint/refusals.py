"""Refuses the queries that would make a store call another address."""

import re
import sys
from contextlib import suppress
from itertools import pairwise

import pyoxigraph as ox

from kgplugin.store.names import PREFIXES, XSD
from kgplugin.store.queries import syntax_checked
from kgplugin.web.errors import HttpError

_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})|\\U([0-9A-Fa-f]{8})")
_GAP = r"(?:\s|\#[^\r\n]*+)*+"
_NAME = r"[\w.\x80-\U0010ffff-]"
_LOCAL = rf"(?:{_NAME}|[:%]|\\.)*+"
# The grammar has one way to call a service: the keyword, perhaps SILENT, a variable or an IRI, and a brace. That shape
# is sought everywhere, also inside strings, comments and longer words, because a lexer cannot tell where those end as
# the parser does: `<` opens an IRI or compares, and no space is needed in `1SERVICE:x{`. Only a variable's name, as in
# `SELECT ?service ?n {`, is passed over.
_SERVICE_CALL = re.compile(
    rf"""[?$] (?!true|false) [a-z_]++
    | (?P<call> service {_GAP} (?:silent {_GAP})?
        (?: [?$]{_NAME}++ | <[^>]*+> | {_NAME}*+ : {_LOCAL} ) {_GAP} \{{ )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII | re.DOTALL,
)
# Wherever an IRI or prefixed name comes before a parenthesis. Matches may overlap, so that none hides another.
_POSSIBLE_CALL = re.compile(
    rf"(?= (?P<name> <[^<>\s]*+> | (?<!{_NAME}) {_NAME}*+ : {_LOCAL} ) {_GAP} (?P<opening> \( ) )",
    re.VERBOSE | re.ASCII | re.DOTALL,
)
_OTHER_XSD = re.compile(rf"xsd:{_GAP}<(?!{re.escape(XSD)}>)")


def refuse_service(text: str) -> None:
    for reading in _readings(text):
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
    for reading in _readings(text):
        with syntax_checked(reading):
            _parse(reading)
        try:
            _parse(_with_calls_broken(reading))
        except SyntaxError:
            raise HttpError(
                "Only SPARQL's own functions and the xsd: casts are passed on to a remote store. If this query calls "
                "no other, it has an IRI before a list in parentheses: put a variable in its place.",
                403,
            ) from None


def _with_calls_broken(text: str) -> str:
    """`(a/` can open a path and stand in a string or comment, but cannot open a function's arguments."""
    casts = (f"<{XSD}",) if _OTHER_XSD.search(text) else (f"<{XSD}", "xsd:")
    cuts = {call.end("opening") for call in _POSSIBLE_CALL.finditer(text) if not call["name"].startswith(casts)}
    return "a/".join(text[start:end] for start, end in pairwise([0, *sorted(cuts), len(text)]))


def _parse(text: str) -> None:
    with suppress(RuntimeError):  # an unknown function, which is told only where the optimiser keeps the call
        ox.Store().query(text, prefixes=PREFIXES)


def _readings(text: str) -> list[str]:
    """Some parsers read \\u escapes first, and others only within strings and IRIs."""
    decoded = _ESCAPE.sub(lambda escape: chr(min(int(escape[1] or escape[2], 16), sys.maxunicode)), text)
    return list(dict.fromkeys([text, decoded.encode(errors="replace").decode()]))
