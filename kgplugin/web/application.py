"""Puts the routes, the access control and their shared parts together."""

import mimetypes
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import cast

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kgplugin.errors import KgError
from kgplugin.store.opening import is_address
from kgplugin.web.access import AccessControl
from kgplugin.web.browsing.routes import PageRoutes
from kgplugin.web.browsing.viewer import Viewer
from kgplugin.web.endpoint.pool import WorkerPool
from kgplugin.web.endpoint.routes import EndpointRoutes
from kgplugin.web.errors import status_of
from kgplugin.web.live import LiveStore
from kgplugin.web.settings import Settings

_STATIC = Path(__file__).with_name("static")
_SECONDS_BETWEEN_LOOKS = 1


def application(store: str, corpus: str, settings: Settings) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers refuse for a module
    live = LiveStore(store, keep_seconds=settings.time_limit + 120)
    viewer, pool = Viewer(live, corpus), WorkerPool(settings.memory_limit)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        stopping = threading.Event()
        watcher = threading.Thread(target=_watch, args=(viewer, stopping), daemon=True)
        watcher.start()
        await pool.start()
        try:
            yield
        finally:
            stopping.set()
            await pool.close()
            watcher.join()
            viewer.close()
            live.close()

    return Starlette(
        routes=[
            Route("/", lambda _: FileResponse(_STATIC / "index.html")),
            Mount("/static", StaticFiles(directory=_STATIC)),
            Mount("/api", routes=PageRoutes(viewer).routes()),
            *EndpointRoutes(live, corpus, pool, settings.time_limit).routes(),
        ],
        middleware=[Middleware(AccessControl, token=settings.token)],
        exception_handlers={KgError: _message, ClientDisconnect: lambda *_: Response(status_code=400)},
        lifespan=lifespan,
    )


def _watch(viewer: Viewer, stopping: threading.Event) -> None:
    """Reads each new run before a page asks for it, and before the next command takes the store.

    A server can be read at any time, so it is left in peace after the first look.
    """
    prepared = None
    while True:
        with suppress(KgError, OSError):
            if (state := viewer.state()).shown != prepared:
                state.view.prepare()
                prepared = state.shown
        if is_address(viewer.store) or stopping.wait(_SECONDS_BETWEEN_LOOKS):
            return


async def _message(_: Request, error: Exception) -> Response:
    return PlainTextResponse(f"{error}\n".encode(errors="replace"), status_of(cast(KgError, error)))
