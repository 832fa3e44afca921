from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("export")
@options.output("The file. Its ending gives the format: .ttl, .owl, .rdf, .jsonld or .nt.", required=True)
@click.option(
    "--view", type=click.Choice(["ontology", "topics", "topic-classes"]), default="ontology", show_default=True
)
@click.option("--accepted", is_flag=True, help="Only what was accepted in review.")
@click.option("--merge", is_flag=True, help="After `extend`: write the ontology and the additions as one file.")
@click.option("--folders/--no-folders", default=True, help="Sort a long top level into folder classes by topic.")
@options.min_confidence
@options.base_iri
@options.run
@options.with_store
def command(graph: KnowledgeGraph, output: Path, **settings: Any) -> None:
    """Write a run as OWL or SKOS, with the review decisions applied."""
    graph.export(output, **settings)
    click.echo(f"Wrote {output}.")
