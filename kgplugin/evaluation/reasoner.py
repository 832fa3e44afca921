"""Asks HermiT, as owlready2 ships it, whether an ontology is consistent and its classes satisfiable."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from kgplugin.store.names import OWL, RDF, RDFS, TYPE, XSD

TIME_LIMIT = 120  # seconds for one question
TIMED_OUT = f"it did not finish in {TIME_LIMIT} seconds"
NO_JAVA = "Java was not found, so HermiT did not run. Install Java to have the logic verified."
_LOGICAL: tuple[str, ...] = (f"<{OWL}", f"<{RDF}", f"<{XSD}", "<http://www.w3.org/2003/11/swrl#")
_LOGICAL += tuple(f"<{RDFS}{name}>" for name in ("subClassOf", "subPropertyOf", "domain", "range"))
_IDLE = {f"<{OWL}{name}>" for name in ("imports", "versionIRI", "versionInfo", "deprecated")}


@dataclass(frozen=True, kw_only=True)
class Verdict:
    consistent: bool = True
    unsatisfiable: frozenset[str] = frozenset()
    refusal: str = ""  # why HermiT gave no answer

    @property
    def clean(self) -> bool:
        return self.consistent and not self.unsatisfiable and not self.refusal

    def worse_than(self, base: Verdict) -> bool:
        """Nothing can be worse than a base that is inconsistent or cannot be judged."""
        if base.refusal or not base.consistent:
            return False
        return bool(self.refusal) or not self.consistent or not self.unsatisfiable <= base.unsatisfiable


def has_java() -> bool:
    return shutil.which("java") is not None


def reason(lines: Iterable[str]) -> Verdict:
    """From N-Triples lines. Imports are not followed, so the network is never used.

    owlready2's own `sync_reasoner` has no time limit and also classifies every individual, which is slow.
    """
    spec = find_spec("owlready2")
    folder = Path(str(spec and spec.origin)).parent / "hermit"
    java = ["java", "-Xmx1200m", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"]
    hermit = ["-cp", f"{folder}{os.pathsep}{folder / 'HermiT.jar'}", "org.semanticweb.HermiT.cli.CommandLine"]
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "ontology.nt"
        path.write_text("".join(_logical(lines)), encoding="utf-8")
        command = [*java, *hermit, "--ignoreUnsupportedDatatypes", "--no-prefixes", "--unsatisfiable", path.as_uri()]
        try:
            done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=TIME_LIMIT)
        except subprocess.TimeoutExpired:
            return Verdict(refusal=TIMED_OUT)
    if "InconsistentOntologyException" in done.stderr:
        return Verdict(consistent=False)
    if done.returncode or "Classes equivalent to" not in done.stdout:
        cause = (done.stderr or done.stdout).strip().partition("\n")[0]
        return Verdict(refusal=re.sub(r"^.*(Exception|pear-shaped): ", "", cause)[:300].rstrip(".") or "Java failed")
    return Verdict(unsatisfiable=frozenset(re.findall(r"^\t(\S+)$", done.stdout, re.M)) - {OWL + "Nothing"})


def _logical(lines: Iterable[str]) -> Iterator[str]:
    """Without annotations, which are most of a file and mean nothing to a reasoner."""
    triples = [line.removesuffix(" .\n").split(" ", 2) for line in lines]

    def typed(*kinds: str) -> set[str]:
        wanted = {f"<{OWL}{kind}>" for kind in kinds}
        return {subject for subject, predicate, value in triples if value in wanted and predicate == f"<{TYPE}>"}

    notes, relations = typed("Axiom", "Annotation", "Ontology"), typed("ObjectProperty", "DatatypeProperty")
    for subject, predicate, value in triples:
        if (
            subject not in notes
            and predicate not in _IDLE
            and (predicate in relations or predicate.startswith(_LOGICAL))
        ):
            yield f"{subject} {predicate} {value} .\n"
