"""HTTP to a SPARQL server: credentials, time-outs, polite retries, and messages for what goes wrong."""

import os
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count
from time import sleep
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.auth import AuthBase, HTTPBasicAuth, HTTPDigestAuth
from urllib3.exceptions import InvalidHeader, ReadTimeoutError
from urllib3.util import Retry

from kgplugin.errors import KgError

_RETRIES = 4
_FIRST_PAUSE = 0.2  # seconds; doubled each time
_LONGEST_PAUSE = 120
_CONNECT_SECONDS = 10


class RefusedError(KgError):
    """The server understood the request and answered with an error."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Credentials:
    user: str = ""
    password: str = ""
    token: str = ""
    scheme: str = ""  # "basic" or "digest"; else whichever the server asks for

    @classmethod
    def from_environment(cls) -> Credentials:
        scheme = os.environ.get("KGPLUGIN_AUTH", "").lower()
        if scheme not in ("", "basic", "digest"):
            raise KgError("KGPLUGIN_AUTH must be basic or digest. For a bearer token set KGPLUGIN_TOKEN alone.")
        token = os.environ.get("KGPLUGIN_TOKEN", "").strip()
        if not (token.isascii() and token.isprintable()):
            raise KgError("KGPLUGIN_TOKEN holds a line break or another character that no token has. Set it again.")
        user, password = os.environ.get("KGPLUGIN_USER", ""), os.environ.get("KGPLUGIN_PASSWORD", "")
        return cls(user=user, password=password, token=token, scheme=scheme)

    def auth(self, scheme: str) -> Any:
        if self.token:
            return _Bearer(self.token)
        if self.user and "digest" in scheme:
            return HTTPDigestAuth(self.user, self.password)
        if self.user and "basic" in scheme:
            return HTTPBasicAuth(self.user.encode(), self.password.encode())
        return None

    def hide(self, text: str) -> str:
        """Some servers echo a request in their error page."""
        for secret in filter(None, (self.password, self.token)):
            text = text.replace(secret, "***")
        return text


class _Bearer(AuthBase):
    def __init__(self, token: str) -> None:
        self._token = token

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request


def checked_address(address: str) -> str:
    """An address appears in messages and provenance, so it must hold no secret."""
    if "@" in address.partition("://")[2].partition("?")[0]:
        raise KgError("Leave the user and password out of the address. Set KGPLUGIN_USER and KGPLUGIN_PASSWORD.")
    try:
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return address
    except ValueError:
        pass
    raise KgError(f"{address} is not an address of the form http://host:port/path or https://host/path.")


class Connection:
    """All that we send can safely be sent twice."""

    def __init__(self, *, timeout: float, credentials: Credentials | None = None) -> None:
        self._timeout = timeout
        self._credentials = credentials
        self._session = requests.Session()
        self._session.headers["User-Agent"] = f"kgplugin/{version('kgplugin')}"
        self._session.auth = credentials.auth(credentials.scheme) if credentials else None

    def close(self) -> None:
        self._session.close()

    def post(self, address: str, **request: Any) -> requests.Response:
        """The whole of a successful reply."""
        for attempt in count():
            last = attempt == _RETRIES
            pause = _FIRST_PAUSE * 2**attempt
            try:
                reply = self._send(address, request)
            except requests.RequestException as error:
                if problem := self._lasting(error, last):
                    raise KgError(f"{address} {problem}") from None
            else:
                if reply.status_code < 300:
                    return reply
                pause = max(pause, _asked_pause(reply))
                if last or pause > _LONGEST_PAUSE or not _passing(reply):
                    raise self._refusal(address, reply)
            sleep(pause)
        raise AssertionError

    def _send(self, address: str, request: dict[str, Any]) -> requests.Response:
        # A redirect would turn a POST into a GET, and a write would be lost in silence.
        settings = {"timeout": (min(_CONNECT_SECONDS, self._timeout), self._timeout), "allow_redirects": False}
        signed = self._session.auth
        reply = self._session.post(address, **request, **settings)  # type: ignore[arg-type]
        if reply.status_code == 401 and not signed and self._credentials:
            self._session.auth = self._credentials.auth(reply.headers.get("WWW-Authenticate", "basic").lower())
            if self._session.auth:
                return self._send(address, request)
        return reply

    def _lasting(self, error: requests.RequestException, last: bool) -> str:
        """What to tell the user, or nothing if another try may help."""
        if isinstance(error, requests.exceptions.SSLError):
            return "failed the TLS check. If its certificate is your own, name it in REQUESTS_CA_BUNDLE."
        if isinstance(error, requests.ConnectTimeout):
            return "cannot be reached in time. Check the address and the network."
        if isinstance(error, requests.Timeout) or any(isinstance(cause, ReadTimeoutError) for cause in error.args):
            return f"did not answer within {self._timeout:g} seconds. Try again later, or set KGPLUGIN_TIMEOUT higher."
        return "cannot be reached, or the connection was lost. Check the address and that the server runs." * last

    def _refusal(self, address: str, reply: requests.Response) -> KgError:
        status = f"HTTP {reply.status_code}"
        if reply.is_redirect:
            return KgError(f"{address} has moved to {reply.headers['Location']}. Give that address.")
        if reply.status_code in (401, 403):
            remedy = " Check KGPLUGIN_USER and KGPLUGIN_PASSWORD, or KGPLUGIN_TOKEN." * bool(self._credentials)
            return KgError(f"{address} does not allow this ({status}).{remedy}")
        if _passing(reply):
            return KgError(f"{address} is busy or is limiting requests ({status}). Try again later.")
        plain = "html" not in reply.headers.get("Content-Type", "")
        reason = reply.text.strip().partition("\n")[0] if plain else ""
        reason = self._credentials.hide(reason) if self._credentials else reason
        reason = "".join(filter(str.isprintable, reason[:300]))
        if reply.status_code in (404, 405):
            return KgError(f"{address} is not a SPARQL address ({status}). Check its path.")
        return RefusedError(f"{address} refused the request ({status}). {reason}".strip())


def _passing(reply: requests.Response) -> bool:
    """DBpedia throttles with 405 as well, and Virtuoso's 40001 is a deadlock between two writers."""
    return (
        reply.status_code in (429, 502, 503, 504)
        or (reply.status_code == 405 and "Retry-After" in reply.headers)
        or b"Virtuoso 40001" in reply.content[:1000]
    )


def _asked_pause(reply: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0
