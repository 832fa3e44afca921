from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("check")
@click.argument("file", type=options.FILE, required=False)
@click.option("--fetch-imports", is_flag=True, help="Download the imports that are not found locally.")
@options.run
@options.with_store
def command(graph: KnowledgeGraph, file: Path | None, **settings: Any) -> None:
    """Look for faults in the latest run, or in an OWL or SKOS file.

    Runs the quality queries, and HermiT where Java is present. The exit status is 1 if they find an error.
    """
    report = graph.check(file, **settings)
    click.echo(report)
    if not report.passed:
        raise SystemExit(1)
