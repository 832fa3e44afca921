from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("learn")
@options.docs
@options.output("Also export the ontology. The ending gives the format: .ttl, .owl, .rdf, .jsonld or .nt.")
@click.option("--seed", "seed_terms", metavar="TERM", multiple=True, help="Keep only what is connected to this term.")
@click.option("--hops", type=click.IntRange(1), help="How many relations away from a --seed a term may be.")
@options.seeds
@options.core_ontology
@options.concepts
@click.option("--background", type=options.FILE, multiple=True, help="An OWL or SKOS file of what is already known.")
@click.option(
    "--model",
    type=click.Choice(["default", "published"]),
    default="default",
    help="`published` is the hrLDA paper's procedure and settings.",
)
@click.option("--max-depth", type=click.IntRange(1), help="Levels of the topic tree.  [default: from the data]")
@options.sweeps
@options.min_count
@options.random_seed
@options.min_confidence
@options.base_iri
@options.with_graph
def command(graph: KnowledgeGraph, docs: tuple[Path, ...], output: Path | None, **settings: Any) -> None:
    """Learn an ontology and a topic tree from documents.

    DOCS are files or folders. Without them, the run covers the whole corpus.
    """
    result = graph.learn(*docs, output=output, **settings)
    options.report_absent(result.absent_seeds)
    click.echo(f"{result}\n\nWrote {output}." if output else result)
