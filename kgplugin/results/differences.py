"""What changed between two states of an ontology."""

from collections.abc import Iterator

from kgplugin.results.proposals import Proposals

Change = tuple[str, str, str, str]  # what happened, subject, relation, object


def differences(before: Proposals, after: Proposals) -> list[Change]:
    """Terms first, then statements. A term that kept one of its IRIs is the same term."""
    successors = {alias: e.iri for e in after.ontology.entities for alias in (*e.aliases, e.iri)}
    same = {
        entity.iri: next((successors[iri] for iri in (entity.iri, *entity.aliases) if iri in successors), "")
        for entity in before.ontology.entities
    }
    old = {
        (same.get(s.subject) or s.subject, s.predicate, same.get(str(s.object)) or s.object): s
        for s in before.ontology.statements
    }
    new = {(s.subject, s.predicate, s.object): s for s in after.ontology.statements}
    statements = [("removed", *before.describe(old[key])[1:4]) for key in old.keys() - new.keys()]
    statements += [("added", *after.describe(new[key])[1:4]) for key in new.keys() - old.keys()]
    return sorted(_term_changes(before, after, same)) + sorted(statements)


def _term_changes(before: Proposals, after: Proposals, same: dict[str, str]) -> Iterator[Change]:
    for iri, successor in same.items():
        was, now = before.entities[iri], after.entities.get(successor)
        if now is None:
            if not was.existing:
                yield "removed", was.label, "", was.kind
            continue
        if was.label != now.label:
            merged = successor != iri and successor in before.entities
            yield "changed", was.label, "merged into" if merged else "renamed to", now.label
        if was.kind != now.kind:
            yield "changed", now.label, "is now", now.kind
    kept = set(same.values())
    yield from (("added", e.label, "", e.kind) for e in after.ontology.entities if e.iri not in kept and not e.existing)
