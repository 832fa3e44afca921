"""The work that a worker process does for one request."""

from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from kgplugin.api import KnowledgeGraph
from kgplugin.api.named_queries import bound_parameters
from kgplugin.api.term_functions import FUNCTIONS, term_functions
from kgplugin.export.formats import format_of, serialise
from kgplugin.export.views import Selection, View
from kgplugin.store.catalogue import current_graphs
from kgplugin.store.embedded import EmbeddedStore
from kgplugin.store.opening import open_store
from kgplugin.store.queries import bind, query_form
from kgplugin.web.endpoint.description import description_lines
from kgplugin.web.endpoint.formats import GRAPH_FORMATS, TABLE_FORMATS, negotiate, written
from kgplugin.web.endpoint.refusals import refuse_extensions, refuse_service
from kgplugin.web.live import require_corpus


class Reply(NamedTuple):
    body: bytes
    media_type: str = "text/plain"
    status: int = 200


@dataclass(frozen=True, kw_only=True)
class Query:
    text: str
    accept: str
    parameters: tuple[tuple[str, str], ...] = ()
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()

    def run(self, location: str, corpus: str) -> Reply:
        tabular = query_form(self.text) in ("SELECT", "ASK")
        media_type, chosen = negotiate(self.accept, TABLE_FORMATS) if tabular else negotiate(self.accept, GRAPH_FORMATS)

        with open_store(location, create=False) as store:
            require_corpus(store, corpus)
            text, graphs = self.text, current_graphs(store, corpus)
            if self.parameters:
                text = bind(text, bound_parameters(store, graphs, text, (), dict(self.parameters)))
            refuse_service(text)  # after the values are in, since a slot may stand where they would count as syntax
            if not isinstance(store, EmbeddedStore):
                refuse_extensions(text)
            with term_functions(store, corpus, fetch_model=False):
                if self.default_graphs or self.named_graphs:
                    answer = store.query_dataset(text, self.default_graphs, self.named_graphs)
                else:
                    answer = store.query(text, graphs)
        return Reply(written(answer, chosen), media_type)


@dataclass(frozen=True, kw_only=True)
class Description:
    address: str
    accept: str

    def run(self, location: str, corpus: str) -> Reply:
        media_type, chosen = negotiate(self.accept, GRAPH_FORMATS)
        with open_store(location, create=False) as store:
            functions = FUNCTIONS if isinstance(store, EmbeddedStore) else ()
            lines = description_lines(self.address, store.published_graphs(), functions)
        return Reply(serialise(lines, chosen), media_type)


@dataclass(frozen=True, kw_only=True)
class Export:
    view: View
    ending: str
    selection: Selection
    run_id: str | None

    def run(self, location: str, corpus: str) -> Reply:
        with TemporaryDirectory() as folder:
            file = Path(folder, f"{self.view}.{self.ending}")
            graph = KnowledgeGraph(location, corpus=corpus)
            graph.export(file, view=self.view, run=self.run_id, **asdict(self.selection))
            return Reply(file.read_bytes(), format_of(file).media_type)


type Job = Query | Description | Export
