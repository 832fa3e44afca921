"""Runs the application on a socket."""

import socket
import threading
import time
from typing import Any, Self

import uvicorn

from kgplugin.api import KnowledgeGraph
from kgplugin.errors import KgError
from kgplugin.store.connection import checked_address
from kgplugin.store.layout import Layout
from kgplugin.store.opening import is_address
from kgplugin.web.application import application
from kgplugin.web.settings import Settings


class Server:
    """Serves a graph's store and corpus: until Ctrl-C with `run()`, or in the background during a `with` block."""

    def __init__(self, graph: KnowledgeGraph, **settings: Any) -> None:
        """`settings` are host, port, token, time_limit and memory_limit, as for the command. The port is taken now."""
        chosen = Settings(**settings)
        if is_address(graph.store):
            checked_address(graph.store)
        else:
            Layout(graph.store).exists()  # a missing store may yet appear, but something else in its place is refused
        self._socket = _listen(chosen.host, chosen.port)
        host = f"[{chosen.host}]" if ":" in chosen.host else chosen.host
        self.url = f"http://{host}:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(
            application(graph.store, graph.corpus, chosen),
            log_config=None,
            access_log=False,  # an address may hold the token
            proxy_headers=False,
            server_header=False,
            ws="none",
            lifespan="on",
            timeout_graceful_shutdown=5,
            timeout_keep_alive=60,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self.run, name="kgplugin-server", daemon=True)

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def __enter__(self) -> Self:
        self._thread.start()
        while self._thread.is_alive() and not self._server.started:
            time.sleep(0.01)
        return self

    def __exit__(self, *_: object) -> None:
        self._server.should_exit = True
        self._thread.join()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise KgError(f"Cannot listen on port {port} of {host}: {error}. Give another --port or --host.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms for an ACK
    return listener
