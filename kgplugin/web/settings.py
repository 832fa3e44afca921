"""Where the server listens, who may use it, and how much a query may cost."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address

from kgplugin.errors import KgError


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 7890  # 0 takes any free one
    token: str | None = field(default=None, repr=False)
    time_limit: float = 30  # seconds for one query
    memory_limit: int = 1024  # megabytes for the process that runs it

    def __post_init__(self) -> None:
        if not self.token and not is_loopback(self.host):
            raise KgError(
                f'Other machines could reach "{self.host}", so serving there needs a token. '
                "Set KGPLUGIN_SERVE_TOKEN to a long random string, or leave out --host."
            )
        if self.token and not re.fullmatch(r"[A-Za-z0-9._~+/=-]{16,}", self.token):
            raise KgError("The token must have 16 or more letters and digits. `openssl rand -hex 16` makes one.")
        if not (self.time_limit > 0 and self.memory_limit > 0):
            raise KgError("The time limit and the memory limit must be above zero.")


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
