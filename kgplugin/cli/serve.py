import os
import signal
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from kgplugin.cli import options
from kgplugin.web.settings import Settings

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph


@click.command("serve", context_settings={"show_default": True})
@click.option("--port", type=click.IntRange(0, 65535), default=Settings.port, metavar="N", help="0 takes any free one.")
@click.option("--host", default=Settings.host, metavar="ADDRESS", help="All but loopback need $KGPLUGIN_SERVE_TOKEN.")
@click.option("--time-limit", type=float, default=Settings.time_limit, metavar="SECONDS", help="For one query.")
@click.option("--memory-limit", type=int, default=Settings.memory_limit, metavar="MB", help="For one query.")
@options.with_store
def command(graph: KnowledgeGraph, **settings: Any) -> None:
    """Serve the review page, a SPARQL endpoint and the exports.

    Other commands can use the store meanwhile, and the page shows each new run.
    """
    from kgplugin.web import Server

    token = os.environ.get("KGPLUGIN_SERVE_TOKEN")
    server = Server(graph, token=token, **settings)
    click.echo(f"Page:     {server.url}/{'?token=YOUR_TOKEN' if token else ''}")
    click.echo(f"SPARQL:   {server.url}/sparql")
    click.echo(f"Ontology: {server.url}/export/ontology.owl")
    click.echo("Ctrl-C stops the server.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # uvicorn raises it again once it has shut down
    with suppress(KeyboardInterrupt):
        server.run()
