from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("compare")
@click.argument("gold", nargs=-1, required=True)
@options.output("A CSV file for the matched, wrong and missed rules.")
@click.option("--links", type=options.FILE, help="An RDF file for links from learned terms to the gold's resources.")
@click.option("--gold-entities", is_flag=True, help="Judge only the individuals that the gold has.")
@click.option("--ignore-below", is_flag=True, help="Do not judge classes below an individual's class in the gold.")
@options.run
@options.with_store
def command(graph: KnowledgeGraph, gold: tuple[str, ...], output: Path | None, **settings: Any) -> None:
    """Score a run against a gold ontology.

    GOLD is one or more RDF files, a graph in the store, a SPARQL endpoint, or `dbpedia`. An endpoint is sent the
    labels of the learned terms.
    """
    result = graph.compare(*gold, output=output, **settings)
    click.echo(f"{result}\n\nThe rules are in {output or 'the graph ' + result.run.graph}.")
