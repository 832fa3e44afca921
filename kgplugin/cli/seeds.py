from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("seeds")
@options.docs
@options.core_ontology
@options.concepts
@click.option("--endpoint", metavar="URL", help="Ask this endpoint, or `dbpedia`, for synonyms and hyponyms.")
@click.option("--labels", type=options.FILE, help="A CSV file with the columns document and concept.")
@click.option(
    "--score",
    type=click.Choice(["hybrid", "information-gain"]),
    default="hybrid",
    show_default=True,
    help="How seeds are chosen from --labels.",
)
@click.option("--size", type=click.IntRange(1), default=10, show_default=True, help="Seeds for each concept.")
@options.output("A CSV file to check and pass to --seeds.  [default: print a table]")
@options.with_graph
def command(
    graph: KnowledgeGraph, docs: tuple[Path, ...], output: Path | None, endpoint: str | None, **settings: Any
) -> None:
    """Propose seed terms for core concepts."""
    if not endpoint:
        table = graph.seeds(*docs, output=output, **settings)
    elif settings["labels"] or settings["ontology"]:
        raise click.UsageError("--endpoint goes with --concept, not with --labels or --ontology.")
    else:
        table = graph.seeds_from_endpoint(endpoint, settings["concepts"], *docs, size=settings["size"], output=output)
    click.echo(f"Wrote {options.counted(len(table), 'seed')} to {output}." if output else table)
