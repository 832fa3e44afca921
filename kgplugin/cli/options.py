"""The options that commands share, and the handling of errors, progress and skipped files around them."""

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click

from kgplugin.cli.progress import progress_bars
from kgplugin.cli.terminal import printable, safe_output
from kgplugin.errors import KgError, KgWarning

type Command = Callable[..., None]

FILE = click.Path(dir_okay=False, path_type=Path)

docs = click.argument("docs", nargs=-1, type=click.Path(path_type=Path))
random_seed = click.option("--random-seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
sweeps = click.option("--sweeps", type=click.IntRange(1), help="Gibbs sweeps.  [default: the model's]")
min_count = click.option("--min-count", type=click.IntRange(1), help="Leave out rarer terms.  [default: the model's]")
base_iri = click.option("--base-iri", metavar="IRI", help="The namespace of the learned terms in the exported file.")
min_confidence = click.option(
    "--min-confidence", type=click.FloatRange(0, 1), default=0.0, help="Leave out statements that are less sure."
)
run = click.option("--run", metavar="ID", help="A run that `status` lists.  [default: the latest]")
seeds = click.option("--seeds", type=FILE, help="Core concepts and their seeds: a CSV file with concept and term.")
core_ontology = click.option("--ontology", type=FILE, help="An OWL or SKOS file whose top classes are core concepts.")
concepts = click.option(
    "--concept", "concepts", metavar="NAME", multiple=True, help="A core concept, by its name alone or in --ontology."
)
table_format = click.option(
    "--format", "table_format", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)

_STORE_OPTIONS = [
    click.option("--store", metavar="PATH|URL", help="[default: $KGPLUGIN_STORE, or else ./kgplugin-store]"),
    click.option("--corpus", metavar="NAME", default="default", show_default=True, help="The corpus in the store."),
]
_WORK_OPTIONS = [
    click.option("--workers", type=click.IntRange(1), help="Cores to use.  [default: all]"),
    click.option("--scheduler", metavar="ADDRESS", help="Parse and embed on this Dask cluster."),
    click.option("--strict", is_flag=True, help="Fail if a file cannot be read, instead of skipping it."),
]
_SETTINGS = ("store", "corpus", "workers", "scheduler", "strict")
_MOST_WARNINGS = 20


def output(description: str, *, required: bool = False) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=FILE, required=required, help=description)


def with_store(command: Command) -> Command:
    """For commands that read no documents: adds --store and --corpus, and passes a KnowledgeGraph first."""
    return _with_options(_on_graph(command), _STORE_OPTIONS)


def with_graph(command: Command) -> Command:
    """`with_store`, and the options of commands that read documents."""
    return _with_options(with_store(command), _WORK_OPTIONS)


def without_store(command: Command) -> Command:
    """For commands that read documents and use no store."""
    return _with_options(_on_graph(command), _WORK_OPTIONS)


def _on_graph(command: Command) -> Command:
    @wraps(command)
    def wrapper(**arguments: Any) -> None:
        from kgplugin.api import KnowledgeGraph

        settings = {name: arguments.pop(name) for name in _SETTINGS if name in arguments}
        with _messages(), safe_output(), ExitStack() as afterwards, progress_bars() as progress:
            graph = KnowledgeGraph(**settings, progress=progress)
            afterwards.callback(lambda: _report_skipped(graph.skipped))  # also before an error, which they may explain
            command(graph, **arguments)

    return wrapper


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def report_absent(seeds: list[str]) -> None:
    if seeds:
        more = f" and {len(seeds) - 20:,} more" * (len(seeds) > 20)
        _note(f"Seeds that the documents lack, or have too rarely: {', '.join(seeds[:20])}{more}.")


def _report_skipped(skipped: Sequence[tuple[str, str]]) -> None:
    for name, reason in skipped:
        _note(f"Skipped {name}: {reason}")
    records = sum(bool(re.search(r", line \d+$", name)) for name, _ in skipped)
    counts = {"file": len(skipped) - records, "record": records}
    if skipped:
        _note(" and ".join(counted(count, noun) for noun, count in counts.items() if count) + " skipped.")


@contextmanager
def _messages() -> Iterator[None]:
    """Faults become one message each. Warnings wait for the end, where no progress bar overwrites them."""
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", KgWarning)
            yield
    except KgError as error:
        raise click.ClickException(printable(str(error))) from error
    except UnicodeEncodeError as error:
        raise click.ClickException(printable(f'"{error.object[:80]}" is not valid text. Give it in UTF-8.')) from error
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(printable(f"{place}{error.strerror or error}")) from error
    finally:
        messages = list(dict.fromkeys(str(warning.message) for warning in caught))
        for message in messages[:_MOST_WARNINGS]:
            _note(f"Warning: {message}")
        if messages[_MOST_WARNINGS:]:
            _note(f"... and {counted(len(messages) - _MOST_WARNINGS, 'more warning')}.")


def _note(text: str) -> None:
    click.echo(printable(text), err=True)


def _with_options(command: Command, options: Sequence[Callable[[Command], Command]]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command
