"""N-Triples lines, the form in which graphs are handed to a store. Strings are much cheaper than term objects."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import batched, filterfalse

from pyoxigraph import Literal, NamedNode

from kgplugin.store.names import XSD

type Plain = str | int | float | bool

_BLANK_NODE = re.compile(r"_:|\S+ \S+ _:")


def literal(value: Plain | Literal) -> Literal:
    """Floats become xsd:decimal with three places, so that exports are repeatable."""
    if isinstance(value, float):
        return Literal(f"{value:.3f}", datatype=NamedNode(XSD + "decimal"))
    return value if isinstance(value, Literal) else Literal(value)


def link(subject: str, predicate: str, target: str) -> str:
    """A triple of three IRIs."""
    return f"<{subject}> <{predicate}> <{target}> .\n"


def attribute(subject: str, predicate: str, value: Plain | Literal) -> str:
    """A triple whose object is a literal."""
    return f"<{subject}> <{predicate}> {literal(value)} .\n"


def canonical(value: Literal) -> Literal:
    """One spelling for a number, a date or a truth value, since stores rewrite them in different ways."""
    datatype = value.datatype.value.removeprefix(XSD)
    if datatype == "decimal":
        return Literal(f"{Decimal(value.value).normalize():f}", datatype=value.datatype)
    if datatype == "integer" and len(value.value.lstrip("+-")) > 18:  # Virtuoso makes these decimals
        return Literal(value.value, datatype=NamedNode(XSD + "decimal"))
    if datatype == "boolean":
        return Literal(value.value in ("true", "1"))
    return value


def batches(lines: Iterable[str], size: int) -> Iterator[str]:
    """The lines joined, `size` at a time. A blank node's label holds within one load, so those lines all come last."""
    with_blanks: list[str] = []
    for batch in batched(lines, size, strict=False):
        text = "".join(batch)
        if "_:" in text:
            with_blanks += filter(_BLANK_NODE.match, batch)
            text = "".join(filterfalse(_BLANK_NODE.match, batch))
        if text:
            yield text
    if with_blanks:
        yield "".join(with_blanks)
