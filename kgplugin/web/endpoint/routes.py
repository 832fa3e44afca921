"""/sparql, /queries/NAME and /export/VIEW.ENDING."""

from urllib.parse import quote

import pyoxigraph as ox
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kgplugin.api.named_queries import named_queries
from kgplugin.errors import KgError
from kgplugin.export.formats import FORMATS
from kgplugin.export.views import VIEWS, Selection
from kgplugin.store.opening import is_address
from kgplugin.web.bodies import body_text, media_type
from kgplugin.web.endpoint.cache import ReplyCache
from kgplugin.web.endpoint.jobs import Description, Export, Job, Query, Reply
from kgplugin.web.endpoint.pool import WorkerPool
from kgplugin.web.errors import HttpError
from kgplugin.web.live import LiveStore

_EXPORT_SECONDS = 600
_READ_ONLY = "This endpoint is read-only: it takes no updates."


class EndpointRoutes:
    def __init__(self, live: LiveStore, corpus: str, pool: WorkerPool, time_limit: float) -> None:
        self._live, self._corpus, self._pool, self._time_limit = live, corpus, pool, time_limit
        self._cache = ReplyCache()
        self._named = named_queries()

    def routes(self) -> list[Route]:
        return [
            Route("/sparql", self._sparql, methods=["GET", "POST"]),
            Route("/queries/{name}", self._named_query),
            Route("/export/{view}.{ending}", self._export),
        ]

    async def _sparql(self, request: Request) -> Response:
        given = await _protocol_parameters(request)
        texts, accept = given.getlist("query"), request.headers.get("accept", "")
        if "update" in given:
            raise HttpError(_READ_ONLY, 403)
        if not texts and request.method != "POST":
            address = quote(str(request.url.replace(query="")), safe=":/[]")
            return await self._respond(request, Description(address=_iri(address), accept=accept))
        if len(texts) != 1:
            raise KgError('A request must have exactly one "query".')
        query = Query(
            text=texts[0],
            accept=accept,
            parameters=tuple((name[1:], value) for name, value in given.items() if name.startswith("$")),
            default_graphs=tuple(_iri(graph) for graph in given.getlist("default-graph-uri") if graph),
            named_graphs=tuple(_iri(graph) for graph in given.getlist("named-graph-uri") if graph),
        )
        return await self._respond(request, query)

    async def _named_query(self, request: Request) -> Response:
        name, given = request.path_params["name"], request.query_params
        if not (named := self._named.get(name)):
            raise HttpError(f'There is no named query "{name}". They are: {", ".join(self._named)}.', 404)
        if missing := [parameter for parameter in named.parameters if parameter not in given]:
            raise KgError(f'The query "{name}" needs a value: add ?{missing[0]}=... to the address.')
        parameters = tuple((parameter, given[parameter]) for parameter in named.parameters)
        query = Query(text=named.text, accept=request.headers.get("accept", ""), parameters=parameters)
        # A server's version does not tell of new documents, which some named queries read.
        return await self._respond(request, query, keep=not is_address(self._live.location))

    async def _export(self, request: Request) -> Response:
        view, ending, given = request.path_params["view"], request.path_params["ending"], request.query_params
        if view not in VIEWS or f".{ending}" not in FORMATS:
            raise HttpError(f"The views are {', '.join(VIEWS)}, and the endings {', '.join(FORMATS)}.", 404)
        selection = Selection(
            min_confidence=_confidence(given.get("min_confidence", "0")),
            accepted=_flag(given, "accepted", "false"),
            folders=_flag(given, "folders", "true"),
            base_iri=given.get("base_iri"),
        )
        export = Export(view=view, ending=ending, selection=selection, run_id=given.get("run"))
        return await self._respond(request, export, keep=True)

    async def _respond(self, request: Request, job: Job, *, keep: bool = False) -> Response:
        snapshot = await run_in_threadpool(self._live.snapshot)
        seconds = max(self._time_limit, _EXPORT_SECONDS) if isinstance(job, Export) else self._time_limit

        async def make() -> Reply:
            order = job, snapshot.location, self._live.location, self._corpus
            return await self._pool.run(order, seconds, request.is_disconnected)

        reply = await (self._cache.get(snapshot.version, job, make) if keep else make())
        return Response(reply.body, reply.status, {"Vary": "Accept"}, reply.media_type)


async def _protocol_parameters(request: Request) -> QueryParams:
    given = request.query_params.multi_items()
    if request.method == "POST":
        kind, text = media_type(request), await body_text(request)
        if kind == "application/x-www-form-urlencoded":
            given += QueryParams(text).multi_items()
        elif kind in ("application/sparql-query", "application/sparql-update"):
            given.append((kind.rpartition("-")[2], text))
        else:
            raise HttpError("Send a query as application/sparql-query or application/x-www-form-urlencoded.", 415)
    return QueryParams(given)


def _iri(text: str) -> str:
    try:
        return ox.NamedNode(text).value
    except ValueError as error:
        raise KgError(f'"{text}" is not a valid IRI: {error}') from None


def _flag(given: QueryParams, name: str, default: str) -> bool:
    if (value := given.get(name, default)) not in ("true", "false"):
        raise KgError(f'{name} is "{value}", but must be true or false.')
    return value == "true"


def _confidence(text: str) -> float:
    try:
        if 0 <= (confidence := float(text)) <= 1:
            return confidence
    except ValueError:
        pass
    raise KgError(f'min_confidence is "{text}", but must be a number from 0 to 1.')
