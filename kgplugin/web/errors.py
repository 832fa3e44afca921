"""Faults that have an HTTP status of their own. Any other `KgError` is a bad request."""

from kgplugin.errors import KgError


class HttpError(KgError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def status_of(error: KgError) -> int:
    return error.status if isinstance(error, HttpError) else 400
