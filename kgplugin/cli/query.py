import signal
from typing import TYPE_CHECKING

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("query")
@click.argument("query", metavar="[NAME|FILE|TEXT]", required=False)
@click.argument("values", nargs=-1)
@options.table_format
@options.with_store
def command(graph: KnowledgeGraph, query: str | None, values: tuple[str, ...], table_format: str) -> None:
    """Run a named query, a SPARQL file or SPARQL text.

    With no argument, list the named queries. A query that names no graph sees the corpus and its latest runs.
    """
    # pyoxigraph ignores Ctrl-C during a query, and a query has nothing to finish.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGINT, handler))
    click.echo(graph.query(query, *values).formatted(table_format))
