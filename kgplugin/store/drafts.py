"""Graphs that nobody sees: not yet published, never to be, or on their way out.

The catalogue gives each graph one state. A graph is a kg:Draft before its first triple is written, and kg:Discarded
before its first triple is deleted. So whatever an interrupted command leaves behind is unseen and can be found.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import chain

from pyoxigraph import Literal, NamedNode

from kgplugin.errors import KgError
from kgplugin.store.interface import Store
from kgplugin.store.names import BASE, CATALOGUE, KG, TYPE, XSD
from kgplugin.store.ntriples import attribute, link

BEGUN = KG + "begun"
DRAFT = KG + "Draft"
DISCARDED = KG + "Discarded"
_PATIENCE = timedelta(days=1)  # with another client's draft on a server
_in_progress: set[str] = set()


def moment(time: datetime | None = None) -> Literal:
    """Now, unless a time is given."""
    text = (time or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="milliseconds")
    return Literal(text, datatype=NamedNode(XSD + "dateTime"))


@contextmanager
def draft(store: Store, purpose: str) -> Iterator[str]:
    """A new graph, which is deleted at the end unless its state has been changed."""
    graph = f"{BASE}{purpose}:{secrets.token_hex(5)}"
    with drafting(store, [graph]):
        yield graph


@contextmanager
def drafting(store: Store, graphs: Sequence[str]) -> Iterator[None]:
    """The same for graphs whose names are given, which the catalogue must not list."""
    _in_progress.update(graphs)
    try:
        marks = ((attribute(graph, BEGUN, moment()), link(graph, TYPE, DRAFT)) for graph in graphs)
        store.load(CATALOGUE, chain.from_iterable(marks))
        try:
            yield
        except BaseException:
            # Deleting can take long, and the store may be what failed. A later command finishes it.
            with suppress(KgError):
                change_state(store, graphs, DRAFT, DISCARDED)
            raise
        change_state(store, graphs, DRAFT, DISCARDED)
    finally:
        _in_progress.difference_update(graphs)
    reclaim(store)


def graphs_in_state(store: Store, state: str) -> dict[str, str]:
    """Each with the time when it was begun, where that is known."""
    return {graph: begun for graph, begun in store.rows("catalogue/in-state", [CATALOGUE], state=NamedNode(state))}


def change_state(store: Store, graphs: Sequence[str], old: str, new: str) -> None:
    """One atomic step, which passes over graphs that are no longer in the old state."""
    if graphs:
        entries = [NamedNode(graph) for graph in graphs]
        store.update("catalogue/change-state", CATALOGUE, entry=entries, old=NamedNode(old), new=NamedNode(new))


def reclaim(store: Store) -> None:
    """Deletes discarded graphs and abandoned drafts."""
    limit = datetime.now(UTC) - _PATIENCE
    abandoned = [
        graph
        for graph, begun in graphs_in_state(store, DRAFT).items()
        if graph not in _in_progress and (store.exclusive or (begun and datetime.fromisoformat(begun) < limit))
    ]
    change_state(store, abandoned, DRAFT, DISCARDED)
    for graph in graphs_in_state(store, DISCARDED):
        store.drop(graph)
        store.update("catalogue/forget", CATALOGUE, entry=[NamedNode(activity_iri(graph)), NamedNode(graph)])
    if abandoned:
        store.compact()


def activity_iri(graph: str) -> str:
    return graph + ":activity"
