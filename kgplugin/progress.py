"""How long work reports on itself, since the library never prints."""

from collections.abc import Callable

type Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all (0 where unknown)."""


def silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""
