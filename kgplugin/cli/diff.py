from typing import TYPE_CHECKING

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("diff")
@click.argument("before", required=False)
@click.argument("after", required=False)
@options.table_format
@options.with_store
def command(graph: KnowledgeGraph, before: str | None, after: str | None, table_format: str) -> None:
    """Show what changed between two runs.

    BEFORE and AFTER are ids that `status` lists. They default to the last two runs.
    """
    changes = graph.diff(before, after)
    click.echo(changes.formatted(table_format) if changes or table_format != "table" else "Nothing changed.")
