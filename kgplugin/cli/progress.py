"""Progress bars, shown only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kgplugin.progress import Progress, silent

if TYPE_CHECKING:
    from tqdm import tqdm


class _Bars:
    """One bar at a time. It goes when its stage ends, so that it never mixes with a command's output."""

    def __init__(self) -> None:
        self._stage = ""
        self._bar: tqdm | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if self._bar is None or stage != self._stage:
            self.close()
            self._stage, self._bar = stage, tqdm(desc=stage, total=total or None, leave=False, unit="")
        self._bar.update(done - self._bar.n)
        if done == total:
            self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


@contextmanager
def progress_bars() -> Iterator[Progress]:
    bars = _Bars()
    try:
        yield bars if sys.stderr.isatty() else silent
    finally:
        bars.close()
