"""The `kgplugin` command: thin shells over the Python API."""

import atexit
import gc
from importlib import import_module

import click

# Each is the function `command` of the module of that name.
COMMANDS = [
    "learn",
    "extend",
    "classify",
    "seeds",
    "ingest",
    "extract",
    "export",
    "check",
    "query",
    "review",
    "serve",
    "diff",
    "compare",
    "status",
    "remove",
    "backup",
    "restore",
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="kgplugin")
def main() -> None:
    """Learn and extend ontologies from documents, inside a triple store."""
    atexit.register(gc.freeze)  # or Python spends half a second on a last collection
