"""Learn and extend ontologies from documents, inside a triple store."""

from typing import TYPE_CHECKING

from kgplugin.errors import KgError

if TYPE_CHECKING:
    from kgplugin.api import KnowledgeGraph

__all__ = ["KgError", "KnowledgeGraph"]


def __getattr__(name: str) -> object:
    # Worker processes and `--help` import this package too, and need none of the API.
    if name == "KnowledgeGraph":
        from kgplugin.api import KnowledgeGraph

        return KnowledgeGraph
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
