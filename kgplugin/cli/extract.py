from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("extract")
@options.docs
@options.output("A TSV or CSV file.  [default: print a table]")
@options.without_store
def command(graph: KnowledgeGraph, docs: tuple[Path, ...], output: Path | None) -> None:
    """Show the triplets of documents in the text's own wording."""
    table = graph.extract(*docs, output=output)
    click.echo(f"Wrote {options.counted(len(table), 'triplet')} to {output}." if output else table)
