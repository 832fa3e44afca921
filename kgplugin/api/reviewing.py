"""`review` and `diff`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from kgplugin.api.display import Table
from kgplugin.api.workspace import PathLike, Workspace
from kgplugin.errors import KgError
from kgplugin.results.decisions import Decision, decision_lines, in_force, undoing
from kgplugin.results.differences import differences
from kgplugin.results.loading import load_decisions, load_proposals
from kgplugin.results.proposals import Proposals
from kgplugin.store import catalogue
from kgplugin.store.catalogue import ONTOLOGY_KINDS, find_run, runs
from kgplugin.store.interface import Store

_SHEETS = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


class Reviewing(Workspace):
    """Decisions are kept apart from the runs. They hold at once for exports, and for every later run."""

    def review(self, term: str | None = None, *, limit: int | None = None, output: PathLike | None = None) -> Table:
        """The statements not yet decided on, all or those about one term. `output` is a CSV sheet to fill in."""
        from kgplugin.api.sheets import write_sheet

        proposals = self._proposals()
        statements = proposals.open_statements()
        if term:
            iri = proposals.find(term).iri
            statements = [statement for statement in statements if iri in (statement.subject, statement.object)]
        rows: list[tuple[object, ...]] = []
        for proposal in map(proposals.describe, statements[:limit]):
            best = proposal.evidence[0][:2] if proposal.evidence else ("", "")
            rows.append((*proposal[:5], *best))
        table = Table(("id", "subject", "relation", "object", "confidence", "evidence", "source"), rows)
        if output:
            write_sheet(table, Path(output))
        return table

    def accept(self, *targets: str) -> Table:
        """Accept statements, by their ids, or terms. Like the other decisions, it returns what was recorded."""
        return self._decide(lambda proposals: [proposals.judge("accept", target) for target in targets])

    def reject(self, *targets: str) -> Table:
        """Reject statements, by their ids, or terms with all that is said of them."""
        return self._decide(lambda proposals: [proposals.judge("reject", target) for target in targets])

    def rename(self, term: str, label: str) -> Table:
        """Give a term another label. Its IRI stays, and the old label becomes a variant."""
        return self._decide(lambda proposals: [proposals.rename(term, label)])

    def merge(self, term: str, into: str) -> Table:
        """Make `term` another name of `into`, which takes over its statements."""
        return self._decide(lambda proposals: [proposals.merge(term, into)])

    def move(self, term: str, parent: str) -> Table:
        """Make `parent` the only parent of `term`."""
        return self._decide(lambda proposals: [proposals.move(term, parent)])

    def undo(self, decision: str) -> Table:
        """Take back a decision, by its id. Where a run has already applied it, the next run shows the difference."""
        with self._open() as store:
            decisions = load_decisions(store, self.corpus)
        return self._record([undoing(decisions, decision)])

    def review_from(self, file: PathLike) -> Table:
        """Record the decisions in a filled-in sheet, or the corrections made to an export. All are kept, or none."""
        from kgplugin.api.sheets import decisions_from_sheet
        from kgplugin.export.edits import decisions_from_edits
        from kgplugin.sources import read_ontology

        path = Path(file)
        if path.suffix.lower() in _WORKBOOKS:
            raise KgError(f"{path}: a workbook cannot be read. Save the sheet as CSV, and name that file.")
        with self._open() as store:
            if path.suffix.lower() in _SHEETS:
                decisions = decisions_from_sheet(path, self._every_run(store))
            else:
                decisions = decisions_from_edits(str(path), read_ontology(path).own_triples, self._every_run(store))
        return self._record(decisions)

    def decisions(self) -> Table:
        """The decisions in force, oldest first."""
        with self._open() as store:
            return _decision_table(in_force(load_decisions(store, self.corpus)))

    def diff(self, before: str | None = None, after: str | None = None) -> Table:
        """What changed from one run to another: by default, from the last run but one to the latest."""
        with self._open() as store:
            later = find_run(store, self.corpus, after)
            if before is None:
                earlier = [run for run in runs(store, self.corpus) if run.kind == later.kind]
                earlier = earlier[: earlier.index(later)]
                if not earlier:
                    raise KgError(
                        f"No {later.kind} run came before {later.id}, so there is nothing to compare it with."
                    )
                before = earlier[-1].id
            changes = differences(
                *(load_proposals(store, run) for run in (find_run(store, self.corpus, before), later))
            )
        return Table(("change", "subject", "relation", "object"), list(changes))

    def _proposals(self, run: str | None = None) -> Proposals:
        with self._open() as store:
            return load_proposals(store, find_run(store, self.corpus, run))

    def _every_run(self, store: Store) -> Iterator[Proposals]:
        """Latest first, each read only when it is needed."""
        find_run(store, self.corpus)
        for run in reversed(runs(store, self.corpus)):
            if run.kind in ONTOLOGY_KINDS:
                yield load_proposals(store, run)

    def _decide(self, make: Callable[[Proposals], Sequence[Decision]]) -> Table:
        return self._record(make(self._proposals()))

    def _record(self, decisions: Sequence[Decision]) -> Table:
        if decisions:
            catalogue.append_review(self.store, self.corpus, list(decision_lines(decisions)))
        return _decision_table(decisions)


def _decision_table(decisions: Iterable[Decision]) -> Table:
    rows: list[tuple[object, ...]] = [(decision.id, decision.action, *decision.words) for decision in decisions]
    return Table(("id", "decision", "subject", "relation", "object"), rows)
