from typing import TYPE_CHECKING

import click

from kgplugin.cli import options

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("remove")
@click.argument("kind", type=click.Choice(["document", "run", "corpus"]))
@click.argument("names", nargs=-1, required=True)
@click.option("--force", is_flag=True, help="Remove a corpus together with its runs and review decisions.")
@options.with_store
def command(graph: KnowledgeGraph, kind: str, names: tuple[str, ...], force: bool) -> None:
    """Take documents, runs or corpora out of the store.

    A document is given by its name or id, or by the path of its file or folder. Your files are not touched.
    """
    if kind == "document":
        removals = iter([graph.remove_documents(*names)])
    else:
        removals = (graph.remove_run(n) if kind == "run" else graph.remove_corpus(n, force=force) for n in names)
    for removed, dependents in removals:
        click.echo(
            "Removed " + ", ".join(removed[:10]) + f" and {len(removed) - 10:,} more" * (len(removed) > 10) + "."
        )
        for run in dependents:
            click.echo(f"The {run.kind} run {run.id} was made from that and still holds what it took from it.")
