"""Reads what a request sends, up to a size."""

from starlette.requests import Request

from kgplugin.errors import KgError
from kgplugin.web.errors import HttpError

_MOST_BYTES = 1 << 20


def media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


async def body_text(request: Request) -> str:
    body = bytearray()
    async for part in request.stream():
        body += part
        if len(body) > _MOST_BYTES:
            raise HttpError("The request is larger than 1 MB. Send less at a time.", 413)
    try:
        return body.decode()
    except UnicodeDecodeError:
        raise KgError("The request must be written in UTF-8.") from None
