from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgplugin.cli import options
from kgplugin.cli.backup import contents

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("restore")
@click.argument("file", type=options.FILE)
@options.with_store
def command(graph: KnowledgeGraph, file: Path) -> None:
    """Add the backup FILE to the store. Nothing is overwritten."""
    click.echo(f"Restored {contents(graph.restore(file))} from {file}.")
