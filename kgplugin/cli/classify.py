from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


def _topic_counts(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, int]:
    try:
        return {concept.strip(): int(count) for concept, count in (pair.rsplit("=", 1) for pair in given)}
    except ValueError as error:
        raise click.BadParameter("write it as musician=6.") from error


@click.command("classify")
@options.docs
@options.seeds
@options.core_ontology
@options.concepts
@options.output("A CSV file with the columns term, concept, confidence and relevant.")
@click.option(
    "--model",
    type=click.Choice(["default", "z-labels", "seeded-m1", "seeded-m2", "seeded", "lda"]),
    default="default",
    help="All but the default follow the seeded-LDA paper.",
)
@click.option("--topics", metavar="CONCEPT=N", multiple=True, callback=_topic_counts, help="Give a concept N topics.")
@click.option("--alpha", type=float, help="The document-topic prior.  [paper: 1/K]")
@click.option("--beta", type=float, help="The topic-term prior.  [paper: 0.01]")
@click.option("--pi", type=float, help="How strongly a seed is drawn to its concept.  [paper: 0.7]")
@click.option("--stop-list", type=options.FILE, help="Terms to leave out, one on each line.")
@options.sweeps
@options.min_count
@options.random_seed
@options.with_graph
def command(graph: KnowledgeGraph, docs: tuple[Path, ...], output: Path | None, **settings: Any) -> None:
    """Sort the terms of documents into core concepts.

    Name the concepts with --seeds, --ontology or --concept. With none, the last run's seeds are used again.
    """
    result = graph.classify(*docs, output=output, **settings)
    options.report_absent(result.absent_seeds)
    click.echo(f"{result}\n\nWrote {output}." if output else result)
