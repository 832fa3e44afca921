"""What changed between two states of an ontology."""

from collections.abc import Iterator

from kgplugin.results.ontology import Ontology
from kgplugin.results.proposals import Proposals
from kgplugin.results.subsets import placed

type Change = tuple[str, str, str, str]  # what happened, subject, relation, object


def differences(before: Proposals, after: Proposals) -> list[Change]:
    """Terms first, then statements. A term that kept one of its IRIs is the same term."""
    was, now = _in_force(before), _in_force(after)
    successors = {alias: e.iri for e in now.entities for alias in (*e.aliases, e.iri)}
    same = {
        entity.iri: next((successors[iri] for iri in (entity.iri, *entity.aliases) if iri in successors), "")
        for entity in was.entities
    }
    old = {
        (same.get(s.subject) or s.subject, s.predicate, same.get(str(s.object)) or s.object): s for s in was.statements
    }
    new = {(s.subject, s.predicate, s.object): s for s in now.statements}
    statements = [("removed", *before.describe(old[key])[1:4]) for key in old.keys() - new.keys()]
    statements += [("added", *after.describe(new[key])[1:4]) for key in new.keys() - old.keys()]
    return sorted(_term_changes(was, now, same)) + sorted(statements)


def _in_force(run: Proposals) -> Ontology:
    """A term whose link was rejected is gone from then on, and not only from the next run."""
    return placed(run.ontology, run.ontology.statements) if run.base else run.ontology


def _term_changes(before: Ontology, after: Ontology, same: dict[str, str]) -> Iterator[Change]:
    earlier, later = ({entity.iri: entity for entity in ontology.entities} for ontology in (before, after))
    for iri, successor in same.items():
        was, now = earlier[iri], later.get(successor)
        if now is None:
            if not was.existing:
                yield "removed", was.label, "", was.kind
            continue
        if was.label != now.label:
            merged = successor != iri and successor in earlier
            yield "changed", was.label, "merged into" if merged else "renamed to", now.label
        if was.kind != now.kind:
            yield "changed", now.label, "is now", now.kind
    kept = set(same.values())
    yield from (("added", e.label, "", e.kind) for e in after.entities if e.iri not in kept and not e.existing)
