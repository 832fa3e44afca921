"""Runs the quality queries in sparql/checks/ and the reasoner over an ontology."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import pyoxigraph as ox

from kgplugin.evaluation.reasoner import NO_JAVA, Verdict, has_java, reason
from kgplugin.resources import QUERIES
from kgplugin.results.namesakes import distinct_names
from kgplugin.store.names import LABEL, SKOS
from kgplugin.store.queries import query_text

_SHOWN = 10
_MISSING_IMPORT = "This import was not found.", "Put its file beside the ontology, or use --fetch-imports."


class Finding(NamedTuple):
    check: str
    level: str  # "error", "warning", or "base" for a fault that the imported ontology has by itself
    subject: str  # an IRI
    label: str
    problem: str
    remedy: str


@dataclass(frozen=True, repr=False)
class Report:
    findings: list[Finding]
    reasoner: str  # what became of HermiT's run

    @property
    def passed(self) -> bool:
        return all(finding.level != "error" for finding in self.findings)

    def __repr__(self) -> str:
        groups: dict[tuple[str, ...], list[str]] = {}
        # The base's come first, so that what the user can act on ends up beside the verdict.
        for check, level, _, label, problem, remedy in sorted(self.findings, key=lambda f: f.level != "base"):
            groups.setdefault((check, level, problem, remedy), []).append(label)
        lines = []
        for (check, level, problem, remedy), labels in groups.items():
            heading = "in the base" if level == "base" else level
            lines += [f"{heading}: {check} ({len(labels):,})", f"  {problem} {remedy}"]
            lines += [f"  - {label}" for label in labels[:_SHOWN] if label]
            lines += [f"  and {len(labels) - _SHOWN:,} more"] * (len(labels) > _SHOWN)
        return "\n".join([*lines, self.reasoner, "No errors." if self.passed else "The ontology has errors."])


def check_ontology(own: Sequence[str], base: Sequence[str] = (), missing: Sequence[str] = ()) -> Report:
    """Both are N-Triples lines. What `base` shows without `own` is reported as its fault, and is no error."""
    graph = ox.Store()
    graph.load("".join(base), ox.RdfFormat.N_TRIPLES)
    inherited = {(finding.check, finding.subject) for finding in _queried(graph)}
    graph.load("".join(own), ox.RdfFormat.N_TRIPLES)
    findings = list(_queried(graph))
    findings += [Finding("missing-import", "warning", iri, iri, *_MISSING_IMPORT) for iri in missing]
    outcome = NO_JAVA
    if has_java():
        verdict = reason([*base, *own])
        findings += _reasoned(graph, verdict)
        if base and not verdict.clean:
            inherited |= {(finding.check, finding.subject) for finding in _reasoned(graph, reason(base))}
        outcome = f"HermiT: {describe(verdict)}."
    findings = [f._replace(level="base") if (f.check, f.subject) in inherited else f for f in findings]
    return Report(sorted(set(findings), key=lambda f: (["error", "warning", "base"].index(f.level), f)), outcome)


def describe(verdict: Verdict) -> str:
    if verdict.refusal:
        return f"no answer: {verdict.refusal}"
    if not verdict.consistent:
        return "inconsistent"
    count = len(verdict.unsatisfiable)
    return f"consistent, with {count or 'no'} unsatisfiable {'class' if count == 1 else 'classes'}"


def _queried(graph: ox.Store) -> Iterator[Finding]:
    for path in sorted((QUERIES / "checks").glob("*.rq")):
        text = query_text(f"checks/{path.stem}")
        header = dict(re.findall(r"^# (\w+): (.*)$", text, re.M))
        for row in cast(ox.QuerySolutions, graph.query(text)):
            labels = {node.value: _label(graph, node) for node in row if isinstance(node, ox.NamedNode)}
            names = labels | distinct_names(labels)
            label = " → ".join(names[node.value] for node in row if isinstance(node, ox.NamedNode))
            yield Finding(path.stem, header["Level"], row[0].value, label, header["Problem"], header["Remedy"])


def _reasoned(graph: ox.Store, verdict: Verdict) -> Iterator[Finding]:
    if verdict.refusal:
        problem, remedy = "HermiT cannot judge the ontology.", "Remove the cause that it names below."
        yield Finding("not-judged", "warning", "", "", problem, remedy)
    if not verdict.consistent:
        problem, remedy = "The ontology contradicts itself.", "Protégé's reasoner explains which statements conflict."
        yield Finding("inconsistent", "error", "", "", problem, remedy)
    for iri in verdict.unsatisfiable:
        problem, remedy = "Nothing can belong to this class.", "Reject one of its links or restrictions."
        yield Finding("unsatisfiable", "error", iri, _label(graph, ox.NamedNode(iri)), problem, remedy)


def _label(graph: ox.Store, node: ox.NamedNode) -> str:
    quads = (q for name in (LABEL, SKOS + "prefLabel") for q in graph.quads_for_pattern(node, ox.NamedNode(name), None))
    literals = (quad.object for quad in quads if isinstance(quad.object, ox.Literal))
    label = min((text.value for text in literals if (text.language or "en").startswith("en")), default=node.value)
    return "".join(character if character.isprintable() else " " for character in label)
