from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("ingest")
@options.docs
@click.option("--select", metavar="QUERY", help="A SELECT, or a file with one, that gives ids and texts in the store.")
@click.option("--abstracts", metavar="CLASS", help="The abstracts of a class or category at --endpoint.")
@click.option("--endpoint", metavar="URL", default="dbpedia", show_default=True, help="Where --abstracts come from.")
@options.with_graph
def command(
    graph: KnowledgeGraph, docs: tuple[Path, ...], select: str | None, abstracts: str | None, endpoint: str
) -> None:
    """Add documents to the corpus.

    DOCS are files or folders. Unchanged documents are skipped and changed ones replaced.
    """
    if sum(map(bool, (docs, select, abstracts))) != 1:
        raise click.UsageError("Give one of DOCS, --select and --abstracts.")
    if abstracts:
        report = graph.ingest_abstracts(endpoint, abstracts)
    else:
        report = graph.ingest_query(select) if select else graph.ingest(*docs)
    counts = f"{report.added:,} added, {report.replaced:,} replaced, {report.unchanged:,} unchanged"
    click.echo(f"Documents: {counts}" + f", {report.duplicates:,} identical to others" * bool(report.duplicates) + ".")
