"""The review sheet: a CSV file of proposals that a user fills in with a spreadsheet.

Only the columns id, decision and to are read back, so whatever a spreadsheet makes of the others does no harm.
"""

from collections.abc import Container, Iterator
from copy import copy
from itertools import tee
from pathlib import Path

from kgplugin.api.display import Table
from kgplugin.documents.tables import keyword, read_table
from kgplugin.errors import KgError
from kgplugin.results.decisions import Action, Decision, Party, in_force
from kgplugin.results.proposals import Proposals

_VERDICTS: dict[str, Action] = {
    **dict.fromkeys(("accept", "accepted", "a", "yes", "y", "ok"), "accept"),
    **dict.fromkeys(("reject", "rejected", "r", "no", "n"), "reject"),
}
_CHANGES = {"rename": Proposals.rename, "merge": Proposals.merge, "move": Proposals.move}
_FAULTS_SHOWN = 10

type _Matter = tuple[str, ...]


def write_sheet(proposals: Table, path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".tsv"):
        raise KgError(f"{path}: a review sheet must end in .csv or .tsv.")
    columns = (*proposals.columns[:4], "decision", "to", *proposals.columns[4:])
    Table(columns, [(*row[:4], "", "", *row[4:]) for row in proposals.rows]).save(path)


def decisions_from_sheet(path: Path, runs: Iterator[Proposals]) -> list[Decision]:
    """Each id is looked up in the latest run that has it, as runs may have followed the writing of the sheet.

    What is in force already is passed over, so a sheet can be read again after more rows have been filled in.
    """
    (remembered,) = tee(runs, 1)
    standing = {_matter(decision): decision for decision in in_force(next(copy(remembered)).decisions)}
    decisions: list[Decision] = []
    faults = []
    for row in read_table(path, ["id", "decision"], optional=["to"]):
        if row.cells["decision"]:
            try:
                decisions += _decision(row.cells, copy(remembered), standing)
            except KgError as error:
                faults.append(f"{path}, line {row.line}: {error}")
    if faults:
        more = [f"... and {len(faults) - _FAULTS_SHOWN:,} more."] * (len(faults) > _FAULTS_SHOWN)
        raise KgError("\n".join([*faults[:_FAULTS_SHOWN], *more]) + " Nothing was recorded.")
    last = {_matter(decision): decision for decision in decisions}
    return [new for matter, new in last.items() if matter not in standing or _ruling(new) != _ruling(standing[matter])]


def _decision(cells: dict[str, str], runs: Iterator[Proposals], standing: Container[_Matter]) -> Iterator[Decision]:
    verdict, identifier, argument = keyword(cells["decision"]), keyword(cells["id"]), cells["to"]
    if verdict not in _VERDICTS and verdict not in _CHANGES:
        raise KgError(f'"{cells["decision"]}" is no decision. Write accept, reject, rename, merge or move.')
    if (verdict in _CHANGES) != bool(argument):
        raise KgError('The column "to" must be filled for rename, merge and move, and empty otherwise.')
    if (proposals := next((run for run in runs if identifier in run.statements), None)) is None:
        raise KgError(f'No run of this corpus has a statement "{cells["id"]}".')
    statement = proposals.statements[identifier]
    if verdict in _VERDICTS:
        yield proposals.judge_statement(_VERDICTS[verdict], statement)
    elif statement.subject in proposals.entities or (statement.subject, verdict) not in standing:  # else merged away
        yield _CHANGES[verdict](proposals, statement.subject, argument)


def _matter(decision: Decision) -> _Matter:
    """What a decision settles. A later one on the same matter overrides it."""
    if decision.predicate:
        return decision.subject.iri, decision.predicate.iri, _object(decision)
    return decision.subject.iri, decision.action


def _ruling(decision: Decision) -> tuple[str, str]:
    return decision.action, _object(decision)


def _object(decision: Decision) -> str:
    return decision.object.iri if isinstance(decision.object, Party) else str(decision.object)
