"""The queries in sparql/browse/, which users call by name, and the binding of users' values to a query's parameters."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.resources import QUERIES
from kgplugin.results.proposals import unknown_term
from kgplugin.store.interface import Store
from kgplugin.store.names import expanded
from kgplugin.store.queries import parameter_names, query_text

type Argument = str | ox.NamedNode | ox.Literal


class NamedQuery(NamedTuple):
    description: str
    parameters: list[str]
    text: str


def named_queries() -> dict[str, NamedQuery]:
    texts = {path.stem: query_text(f"browse/{path.stem}") for path in sorted((QUERIES / "browse").glob("*.rq"))}
    return {
        name: NamedQuery(text.partition("\n")[0].removeprefix("# "), parameter_names(text), text)
        for name, text in texts.items()
    }


def bound_parameters(
    store: Store, graphs: Sequence[str], text: str, values: Sequence[Argument], named: Mapping[str, Argument]
) -> dict[str, ox.NamedNode | ox.Literal]:
    """A string for ?term is a term's name, one like <iri> or term:cello an IRI, and any other a literal."""
    wanted = [name for name in parameter_names(text) if name not in named]
    if len(values) != len(wanted):
        takes = " and ".join(f"one value for ?{name}" for name in wanted) or "no value"
        raise KgError(f"This query takes {takes}, but was given {len(values)}. Put quotes around a phrase.")

    def as_term(name: str, value: Argument) -> ox.NamedNode | ox.Literal:
        if isinstance(value, ox.NamedNode | ox.Literal):
            return value
        if isinstance(value, str) and (iri := re.fullmatch(r"<(.+)>|((?:urn|https?):\S+)", expanded(value))):
            try:
                return ox.NamedNode(iri[1] or iri[2])
            except ValueError as error:
                raise KgError(f'"{value}" is not a valid IRI: {error}') from error
        return find_term(store, graphs, value) if name == "term" else ox.Literal(value)

    return {name: as_term(name, value) for name, value in [*zip(wanted, values, strict=True), *named.items()]}


def find_term(store: Store, graphs: Sequence[str], text: str) -> ox.NamedNode:
    from kgplugin.language.wording import fold

    text = " ".join(text.split())
    found = store.rows("corpus/term-by-name", graphs, name=ox.Literal(text))
    if found and min(found)[0] != "4":
        return ox.NamedNode(min(found)[2])
    labels = sorted(store.rows("corpus/labels", graphs))
    initial, folded = text[:2].casefold(), fold(text)
    alike = [term for label, term in labels if label[:2].casefold() == initial and fold(label) == folded]
    if iris := alike or [term for _, _, term in found]:
        return ox.NamedNode(iris[0])
    raise unknown_term(text, [label for label, _ in labels])
