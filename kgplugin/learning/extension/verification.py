"""Has a reasoner confirm that the additions bring no new fault, and takes out those that do."""

from bisect import bisect_left
from collections.abc import Callable

from kgplugin.evaluation.reasoner import Verdict
from kgplugin.learning.extension.guard import IS_A, guarded, keeping
from kgplugin.results.ontology import Ontology
from kgplugin.sources import Schema

_MOST_CULPRITS = 8  # each costs some ten runs of the reasoner


def verified(ontology: Ontology, schema: Schema, judge: Callable[[Ontology], Verdict]) -> tuple[Ontology, Verdict]:
    """The additions that are safe, and the verdict on the base alone. `judge` reasons over the base with additions."""
    verdict = judge(ontology)
    if verdict.clean:
        return ontology, verdict
    base = judge(Ontology())
    if not verdict.worse_than(base):
        return ontology, base
    ontology = guarded(ontology, schema, base.unsatisfiable | verdict.unsatisfiable)
    # The first statement of these that brings a fault is the least sure of those in conflict.
    statements = sorted(ontology.statements, key=lambda s: (s.predicate not in IS_A, -s.confidence))

    def is_faulty(count: int) -> bool:
        return judge(keeping(ontology, statements[:count])).worse_than(base)

    safe = culprits = 0
    while is_faulty(len(statements)):
        safe = bisect_left(range(len(statements)), True, safe + 1, key=is_faulty) - 1
        culprits += 1
        del statements[safe : safe + 1 if culprits <= _MOST_CULPRITS else None]
    return keeping(ontology, statements), base
