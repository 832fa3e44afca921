from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph
    from kgplugin.api.display import Table


_SHOWN = 30


@click.command("review")
@click.argument("term", required=False)
@options.output("Write the proposals as a CSV sheet to fill in.")
@click.option("--limit", type=click.IntRange(1), help=f"How many proposals.  [default: {_SHOWN}, or all in a sheet]")
@click.option("--accept", metavar="ID|TERM", multiple=True, help="Accept a statement or a term.")
@click.option("--reject", metavar="ID|TERM", multiple=True, help="Reject a statement or a term.")
@click.option("--rename", metavar="TERM LABEL", nargs=2, multiple=True, help="Give a term another label.")
@click.option("--merge", metavar="TERM INTO", nargs=2, multiple=True, help="Make a term another name of a second.")
@click.option("--move", metavar="TERM PARENT", nargs=2, multiple=True, help="Give a term this parent alone.")
@click.option("--undo", metavar="ID", multiple=True, help="Take back a decision.")
@click.option("--from", "file", type=options.FILE, help="Read decisions from a filled-in sheet or an edited export.")
@click.option("--decisions", is_flag=True, help="List the decisions in force.")
@options.with_store
def command(
    graph: KnowledgeGraph, term: str | None, output: Path | None, limit: int | None, decisions: bool, **asked: Any
) -> None:
    """List proposals with their evidence, and decide on them.

    With TERM, only those about it are listed. Decisions outlast every later run.
    """
    if any(asked.values()):
        _decide(graph, **asked)
    elif decisions:
        click.echo(graph.decisions())
    elif output:
        table = graph.review(term, limit=limit, output=output)
        click.echo(f"Wrote {options.counted(len(table), 'proposal')} to {output}.")
        click.echo(f'Fill in the column "decision", then run: kgplugin review --from {output}')
    else:
        rows = graph.review(term).cells()
        for identifier, subject, relation, target, confidence, quote, source in rows[: limit or _SHOWN]:
            click.echo(f"{identifier}  {subject} | {relation} | {target}  ({confidence})\n    {quote} [{source}]")
        click.echo(f"{len(rows[: limit or _SHOWN]):,} of {options.counted(len(rows), 'open proposal')}.")


def _decide(graph: KnowledgeGraph, file: Path | None, **asked: Any) -> None:
    def report(table: Table) -> None:
        for row in table.cells():
            click.echo(f"{row[0]}  {row[1]}: {' | '.join(filter(None, row[2:]))}")
        if not table:
            click.echo("There is no new decision in it.")

    if file:
        report(graph.review_from(file))
    for decision in asked["undo"]:
        report(graph.undo(decision))
    for name, judge in (("accept", graph.accept), ("reject", graph.reject)):
        if asked[name]:
            report(judge(*asked[name]))
    for name, change in (("merge", graph.merge), ("move", graph.move), ("rename", graph.rename)):
        for pair in asked[name]:
            report(change(*pair))
