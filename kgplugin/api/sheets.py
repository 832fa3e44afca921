"""The review sheet: a CSV file of proposals that a user fills in with a spreadsheet.

Only the columns id, decision and to are read back, so whatever a spreadsheet makes of the others does no harm.
"""

from collections.abc import Iterator
from copy import copy
from itertools import tee
from pathlib import Path

from kgplugin.api.display import Table
from kgplugin.documents.tables import read_table
from kgplugin.errors import KgError
from kgplugin.results.decisions import Action, Decision
from kgplugin.results.proposals import Proposals

_VERDICTS: dict[str, Action] = {
    **dict.fromkeys(("accept", "accepted", "a", "yes", "y", "ok"), "accept"),
    **dict.fromkeys(("reject", "rejected", "r", "no", "n"), "reject"),
}
_CHANGES = {"rename": Proposals.rename, "merge": Proposals.merge, "move": Proposals.move}


def write_sheet(proposals: Table, path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".tsv"):
        raise KgError(f"{path}: a review sheet must end in .csv or .tsv.")
    columns = (*proposals.columns[:4], "decision", "to", *proposals.columns[4:])
    Table(columns, [(*row[:4], "", "", *row[4:]) for row in proposals.rows]).save(path)


def decisions_from_sheet(path: Path, runs: Iterator[Proposals]) -> list[Decision]:
    """Each id is looked up in the latest run that has it, as runs may have followed the writing of the sheet."""
    (remembered,) = tee(runs, 1)
    decisions = []
    for row in read_table(path, ["id", "decision"], optional=["to"]):
        if row.cells["decision"]:
            try:
                decisions.append(_decision(row.cells, copy(remembered)))
            except KgError as error:
                raise KgError(f"{path}, line {row.line}: {error} Nothing was recorded.") from error
    return decisions


def _decision(cells: dict[str, str], runs: Iterator[Proposals]) -> Decision:
    verdict, identifier, argument = cells["decision"].lower(), cells["id"].lower(), cells.get("to", "")
    if verdict not in _VERDICTS and verdict not in _CHANGES:
        raise KgError(f'"{cells["decision"]}" is no decision. Write accept, reject, rename, merge or move.')
    if (verdict in _CHANGES) != bool(argument):
        raise KgError('The column "to" must be filled for rename, merge and move, and empty otherwise.')
    if (proposals := next((run for run in runs if identifier in run.statements), None)) is None:
        raise KgError(f'No run of this corpus has a statement "{cells["id"]}".')
    statement = proposals.statements[identifier]
    if verdict in _VERDICTS:
        return proposals.judge_statement(_VERDICTS[verdict], statement)
    return _CHANGES[verdict](proposals, statement.subject, argument)
