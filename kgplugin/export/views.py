"""The three views of a run, as N-Triples lines."""

import json
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Literal, get_args

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.export.additions import additions_iri
from kgplugin.export.folders import folder_lines
from kgplugin.export.owl import annotation_declarations, owl_lines
from kgplugin.export.topics import skos_lines, topic_class_lines, triplet_notes
from kgplugin.results.ontology import Ontology
from kgplugin.results.proposals import Proposals, statement_id
from kgplugin.results.subsets import placed, restrict
from kgplugin.store.catalogue import corpus_graph
from kgplugin.store.interface import Store
from kgplugin.store.names import BASE, KG, OWL, PROPERTY, TERM, TOPIC, TYPE, digest, local_name
from kgplugin.store.ntriples import attribute, link

type View = Literal["ontology", "topics", "topic-classes"]
VIEWS: tuple[View, ...] = get_args(View.__value__)

# A term's local name never holds a full stop, so these cannot collide with one.
_LOCAL_PREFIXES = {TERM: "", PROPERTY: "property.", TOPIC: "topic."}
FINGERPRINT = KG + "fingerprint"


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which part of a run is exported, and under which names."""

    min_confidence: float = 0.0
    accepted: bool = False
    base_iri: str | None = None
    folders: bool = True

    def __post_init__(self) -> None:
        if self.base_iri is not None:
            try:
                ox.NamedNode(self.namespace + "name")
            except ValueError as error:
                raise KgError(
                    f'"{self.base_iri}" is no base IRI: {error}. Use one like http://example.org/my#'
                ) from error

    @property
    def namespace(self) -> str:
        base = self.base_iri or ""
        return base if base.endswith(("#", "/", ":")) else base + "#"

    def of(self, proposals: Proposals, without: Container[str] = ()) -> Ontology:
        """`without` are the ids of additions that are left out. So is what then has no place in the user's ontology."""
        ontology = restrict(proposals.ontology, min_confidence=self.min_confidence, accepted=self.accepted)
        if not proposals.base:
            return ontology
        return placed(ontology, (s for s in ontology.statements if statement_id(s) not in without))

    def exported(self, iri: str) -> str:
        for prefix, local in _LOCAL_PREFIXES.items() if self.base_iri else ():
            if iri.startswith(prefix):
                return self.namespace + local + iri.removeprefix(prefix)
        return iri


def content_digest(ontology: Ontology) -> str:
    return digest(*sorted(s.iri for s in ontology.statements), *sorted(e.iri + e.label for e in ontology.entities))


def topic_view(store: Store, corpus: str, proposals: Proposals, view: View, selection: Selection) -> Iterable[str]:
    if view not in VIEWS:
        raise KgError(f'There is no view "{view}". The views are ontology, topics and topic-classes.')
    topics = proposals.result.topics
    if not topics:
        raise KgError("This run has no topic tree. `kgplugin learn` makes one.")
    write = skos_lines if view == "topics" else topic_class_lines
    notes = triplet_notes(store, corpus_graph(corpus), proposals.result)
    return _renamed(write(f"{ontology_iri(corpus, selection).rstrip(':')}/{view}", topics, notes), selection)


def ontology_iri(corpus: str, selection: Selection) -> str:
    return selection.base_iri.rstrip("#/") if selection.base_iri else f"{BASE}ontology:{local_name(corpus)}"


def ontology_view(
    corpus: str, proposals: Proposals, selection: Selection, without: Collection[str] = ()
) -> Iterable[str]:
    ontology = selection.of(proposals, without)
    iri = additions_iri(proposals.base) if proposals.base else ontology_iri(corpus, selection)
    # From this, `review --from` works out what the file held before it was edited.
    state = {"content": content_digest(ontology), "decisions": len(proposals.decisions), **asdict(selection)}
    state |= {"without": sorted(without)} if without else {}
    header = [link(iri, TYPE, OWL + "Ontology"), attribute(iri, FINGERPRINT, json.dumps(state))]
    header += annotation_declarations(header, {FINGERPRINT: "fingerprint"})
    header += [link(iri, OWL + "imports", proposals.base)] if proposals.base else []
    theirs = {named.iri for named in ontology.named() if named.existing}
    folders = folder_lines(ontology) if selection.folders and not proposals.base else ()
    return _renamed([*header, *owl_lines(ontology, proposals.result.evidence), *folders], selection, theirs)


def _renamed(lines: Iterable[str], selection: Selection, kept: Container[str] = ()) -> Iterator[str]:
    if not selection.base_iri:
        yield from lines
        return
    for line in lines:
        parts = line.removesuffix(" .\n").split(" ", 2)
        renamed = (f"<{selection.exported(p[1:-1])}>" if p[0] == "<" and p[1:-1] not in kept else p for p in parts)
        yield " ".join(renamed) + " .\n"
