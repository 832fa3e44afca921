from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("extend")
@click.argument("ontology", type=options.FILE)
@options.docs
@options.output("Also write the additions. The ending gives the format: .ttl, .owl, .rdf, .jsonld or .nt.")
@click.option("--merge", is_flag=True, help="Write ONTOLOGY and the additions as one file, in place of importing it.")
@click.option("--fetch-imports", is_flag=True, help="Download the imports that are not found locally.")
@options.sweeps
@options.min_count
@options.random_seed
@options.min_confidence
@options.base_iri
@options.with_graph
def command(
    graph: KnowledgeGraph, ontology: Path, docs: tuple[Path, ...], output: Path | None, **settings: Any
) -> None:
    """Propose additions to an OWL or SKOS file from documents.

    ONTOLOGY is never changed. DOCS are files or folders. Without them, the run covers the whole corpus.
    """
    click.echo(graph.extend(ontology, *docs, output=output, **settings))
    if output:
        click.echo(f"Wrote {output}.")
