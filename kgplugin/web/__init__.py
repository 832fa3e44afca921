"""`kgplugin serve`: the page, the SPARQL endpoint and the exports, as a shell over the API."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kgplugin.web.server import Server

__all__ = ["Server"]


def __getattr__(name: str) -> object:
    # Query workers and `--help` import this package too, and need no web framework.
    if name == "Server":
        from kgplugin.web.server import Server

        return Server
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
