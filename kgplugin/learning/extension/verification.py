"""Has a reasoner confirm that the additions bring no new fault, and takes out those that do."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from kgplugin.evaluation.reasoner import NO_JAVA, TIMED_OUT, Verdict, has_java, reason
from kgplugin.export.owl import owl_lines
from kgplugin.learning.extension.guard import IS_A, guarded
from kgplugin.results.ontology import Ontology
from kgplugin.results.subsets import keeping
from kgplugin.sources import Schema, Source

# Each culprit costs some ten runs of the reasoner, and a run takes longer the more statements there are.
_MOST_CULPRITS = 8
_MOST_CULPRITS_TIMES_STATEMENTS = 4000
_STATED_ONLY = "The additions were checked against the stated axioms only."
_INCONSISTENT = "HermiT finds the ontology itself inconsistent"


def verify(ontology: Ontology, schema: Schema, source: Source) -> tuple[Ontology, list[str]]:
    """The additions that are safe, and what to tell the user."""
    if not has_java():
        return ontology, [NO_JAVA]

    def judge(additions: Ontology) -> Verdict:
        bare = [replace(statement, evidence=()) for statement in additions.statements]
        return reason([*source.lines(), *owl_lines(replace(additions, statements=bare), ())])

    safe, base = _verified(ontology, schema, judge)
    if base.refusal == TIMED_OUT:
        return safe, [f"HermiT gave no answer: {TIMED_OUT}. {_STATED_ONLY}"]
    if base.refusal or not base.consistent:
        fault = f"HermiT cannot judge the ontology itself: {base.refusal}" if base.refusal else _INCONSISTENT
        return safe, [f"{fault}. {_STATED_ONLY}"]
    notes = []
    if base.unsatisfiable:
        names = sorted(schema.things[iri].label if iri in schema.things else iri for iri in base.unsatisfiable)
        notes.append(f"The ontology has unsatisfiable classes of its own: {', '.join(names)}.")
    if dropped := len(ontology.statements) - len(safe.statements):
        notes.append(f"Proposals left out because HermiT objects to them: {dropped:,}.")
    return safe, [*notes, "HermiT finds no fault that comes from the additions."]


def _verified(ontology: Ontology, schema: Schema, judge: Callable[[Ontology], Verdict]) -> tuple[Ontology, Verdict]:
    """The additions that are safe, and the verdict on the base alone. `judge` reasons over the base with additions."""
    verdict = judge(ontology)
    if verdict.clean or verdict.refusal == TIMED_OUT:
        return ontology, verdict
    base = judge(Ontology())
    if not verdict.worse_than(base):
        return ontology, base
    ontology = guarded(ontology, schema, base.unsatisfiable | verdict.unsatisfiable)
    # The first statement of these that brings a fault is the least sure of those in conflict.
    statements = sorted(ontology.statements, key=lambda s: (s.predicate not in IS_A, -s.confidence))

    def is_faulty(count: int) -> bool:
        return judge(keeping(ontology, statements[:count])).worse_than(base)

    safe, culprits = 0, min(_MOST_CULPRITS, _MOST_CULPRITS_TIMES_STATEMENTS // max(len(statements), 1))
    while is_faulty(len(statements)):
        safe = bisect_left(range(len(statements)), True, safe + 1, key=is_faulty) - 1
        del statements[safe : safe + 1 if culprits else None]  # or else all that are less sure go with it
        culprits -= 1
    return keeping(ontology, statements), base
