"""Keeps out other sites' pages and, where there is a token, whoever lacks it."""

import base64
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kgplugin.store.names import digest
from kgplugin.web.settings import is_loopback

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class AccessControl:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        interception = self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (interception or self._app)(scope, receive, send_with_headers)

    def _intercept(self, request: Request) -> Response | None:
        # A site can point its own name at this machine. With a token any name will do, since that site lacks it.
        if not self._token and not _names_loopback(request.headers.get("host", "")):
            return PlainTextResponse("Without a token, this server answers only to localhost and its address.", 403)
        if _comes_from_another_site(request):
            return PlainTextResponse("Pages of other sites may not use this server.", 403)
        if not self._token:
            return None
        if not any(secrets.compare_digest(given.encode(), self._token.encode()) for given in _tokens(request)):
            return PlainTextResponse(
                "This server needs its token: as a bearer token, as the password, or as ?token= in the address.",
                401,
                {"WWW-Authenticate": 'Basic realm="kgplugin"'},
            )
        if request.scope["path"] == "/" and "token" in request.query_params:
            response = RedirectResponse("./", 303)  # which takes the token out of the address bar
            response.set_cookie(_cookie_name(request), self._token, httponly=True, samesite="lax")
            return response
        return None


def _names_loopback(host: str) -> bool:
    try:
        return "@" not in host and is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False


def _comes_from_another_site(request: Request) -> bool:
    """A link to the page itself may be followed from anywhere."""
    host, origin = request.headers.get("host"), request.headers.get("origin")
    if origin not in (None, f"http://{host}", f"https://{host}"):
        return True
    return request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.scope["path"] != "/"


def _tokens(request: Request) -> list[str]:
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        try:
            credentials = base64.b64decode(credentials).decode().partition(":")[2]
        except ValueError:
            credentials = ""
    return [credentials, request.query_params.get("token", ""), request.cookies.get(_cookie_name(request), "")]


def _cookie_name(request: Request) -> str:
    """Browsers share cookies between the ports of a host."""
    return "kgplugin-" + digest(request.headers.get("host", ""))
