from typing import TYPE_CHECKING

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("status")
@options.with_store
def command(graph: KnowledgeGraph) -> None:
    """List the corpora and runs in the store."""
    click.echo(graph.status())
