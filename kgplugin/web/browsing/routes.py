"""/api: what the page reads, and the one thing that it writes."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from kgplugin.api.named_queries import named_queries
from kgplugin.errors import KgError
from kgplugin.results.decisions import in_force
from kgplugin.results.revision import PARENT_LINKS
from kgplugin.store.names import PREFIXES
from kgplugin.store.opening import is_address
from kgplugin.store.queries import query_text
from kgplugin.web.bodies import body_text, media_type
from kgplugin.web.browsing.deciding import decide, decision_entry
from kgplugin.web.browsing.hierarchy import ROOT
from kgplugin.web.browsing.terms import SECTIONS, Json, statement_entry, statements_about, term_entry
from kgplugin.web.browsing.viewer import Viewer
from kgplugin.web.errors import HttpError

_NODES_A_PAGE = 100
_STATEMENTS_A_PAGE = 40
_MOST_MATCHES = 12


class PageRoutes:
    """The readers are plain functions, which Starlette runs on threads."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer

    def routes(self) -> list[Route]:
        readers: dict[str, Callable[[Request], Any]] = {
            "state": self._state,
            "runs": self._runs,
            "tree": self._tree,
            "search": self._search,
            "term": self._term,
            "statements": self._statements,
            "queue": self._queue,
            "decisions": self._decisions,
            "examples": self._examples,
        }
        routes = [Route(f"/{name}", _as_json(reader)) for name, reader in readers.items()]
        return [*routes, Route("/decisions", self._decide, methods=["POST"])]

    def _state(self, _: Request) -> Json:
        state = self._viewer.state()
        return {
            "corpus": self._viewer.corpus,
            "runs": [run.id for run in state.runs],
            "shown": {tree: {"id": run.id, "kind": run.kind} for tree, run in state.shown.items()},
            "decisions": len(state.view.decisions),
        }

    def _runs(self, _: Request) -> list[Json]:
        return [{**vars(run), "ended": run.ended.isoformat()} for run in reversed(self._viewer.state().runs)]

    def _tree(self, request: Request) -> Json:
        hierarchy = getattr(self._viewer.view(), _choice(request, "name", ("classes", "topics", "concepts")))()
        children = hierarchy.children(request.query_params.get("parent", ROOT))
        return _page(request, children, hierarchy.entry, _NODES_A_PAGE)

    def _search(self, request: Request) -> list[Json]:
        found = self._viewer.view().names().find(request.query_params.get("text", ""))
        kinds = request.query_params.getlist("kind")
        wanted = ({**node._asdict(), "name": name} for name, node in found if not kinds or node.kind in kinds)
        return list(islice(wanted, _MOST_MATCHES))

    def _term(self, request: Request) -> Json:
        return term_entry(self._viewer.view(), request.query_params.get("iri", ""), self._viewer.mentions)

    def _statements(self, request: Request) -> Json:
        view = self._viewer.view()
        statements = statements_about(view, request.query_params.get("iri", ""), _choice(request, "section", SECTIONS))
        return _page(request, statements, lambda statement: statement_entry(view, statement), _STATEMENTS_A_PAGE)

    def _queue(self, request: Request) -> Json:
        view, links = self._viewer.view(), set(PARENT_LINKS.values())
        statements = view.queue()
        if (kind := _choice(request, "kind", ("all", "links", "relations"))) != "all":
            statements = [s for s in statements if (s.predicate in links) == (kind == "links")]
        if (order := _choice(request, "order", ("frequent", "surest", "doubtful"))) != "frequent":
            statements = sorted(statements, key=lambda statement: statement.confidence, reverse=order == "surest")
        return _page(request, statements, lambda statement: statement_entry(view, statement), _STATEMENTS_A_PAGE)

    def _decisions(self, request: Request) -> Json:
        return _page(request, in_force(self._viewer.state().view.decisions)[::-1], decision_entry, _NODES_A_PAGE)

    def _examples(self, _: Request) -> Json:
        texts = {name: query.text for name, query in named_queries().items()}
        if not is_address(self._viewer.store):
            texts["near"] = query_text("web/near")
        return {"queries": texts, "prefixes": PREFIXES}

    async def _decide(self, request: Request) -> Response:
        if media_type(request) != "application/json":  # which no other site's form can send
            raise HttpError("Send a decision as application/json.", 415)
        decision = await run_in_threadpool(decide, self._viewer, await body_text(request))
        return JSONResponse(decision_entry(decision), 201)


def _as_json(reader: Callable[[Request], Any]) -> Callable[[Request], Response]:
    return lambda request: JSONResponse(reader(request))


def _page[T](request: Request, items: Sequence[T], entry: Callable[[T], Json], size: int) -> Json:
    offset = request.query_params.get("offset", "0")
    if not offset.isdecimal() or len(offset) > 12:
        raise KgError(f'The offset is "{offset}", but must be a whole number.')
    return {"total": len(items), "items": [entry(item) for item in items[int(offset) : int(offset) + size]]}


def _choice(request: Request, name: str, choices: Sequence[str]) -> str:
    """The first by default."""
    if (given := request.query_params.get(name, choices[0])) not in choices:
        raise KgError(f'The {name} is "{given}", but must be one of: {", ".join(choices)}.')
    return given
