from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph
    from kgplugin.api.backing_up import BackupReport


@click.command("backup")
@click.argument("file", type=options.FILE)
@options.with_store
def command(graph: KnowledgeGraph, file: Path) -> None:
    """Write the whole store to FILE as N-Quads (.nq or .nq.gz)."""
    click.echo(f"Backed up {contents(graph.backup(file))} to {file}.")


def contents(report: BackupReport) -> str:
    return f"{options.counted(len(report.corpora), 'corpus', 'corpora')} and {options.counted(report.runs, 'run')}"
