"""PDFium runs in a process of its own, so that a file which crashes it or exhausts it is merely skipped."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from kgplugin.documents.limits import MEGABYTE, PDF_MEMORY, PDF_MOST_SECONDS, PDF_SECONDS_A_MEGABYTE, Unreadable
from kgplugin.documents.pdf.model import Page

_WATCH_SECONDS = 0.05
_one_file = threading.Lock()


def read_pages(path: Path) -> list[Page]:
    seconds = min(PDF_SECONDS_A_MEGABYTE * (1 + path.stat().st_size / MEGABYTE), PDF_MOST_SECONDS)
    with _one_file, ThreadPoolExecutor(1) as thread:
        if _reader().poll() is not None:
            _stop()
        reader = _reader()
        try:
            deadline = _cpu_seconds(reader) + seconds
            answer = thread.submit(_ask, reader, path.absolute())
            while wait([answer], _WATCH_SECONDS).not_done:
                _check(reader, deadline, seconds)
            pages = answer.result()
        except (EOFError, BrokenPipeError, pickle.UnpicklingError, psutil.NoSuchProcess) as error:
            _stop()
            raise Unreadable("it crashes the PDF library. Print it to a new PDF file.") from error
        except BaseException:
            _stop()
            raise
    if isinstance(pages, str):
        raise Unreadable(pages)
    return pages


def _ask(reader: psutil.Popen, path: Path) -> list[Page] | str:
    os.write(reader.stdin.fileno(), pickle.dumps(path))
    answer: list[Page] | str = pickle.load(reader.stdout)
    return answer


def _check(reader: psutil.Popen, deadline: float, seconds: float) -> None:
    if reader.memory_info().rss > PDF_MEMORY:
        raise Unreadable(f"over the limit of {PDF_MEMORY // MEGABYTE:,} MB of memory. Print it to a new PDF file.")
    if _cpu_seconds(reader) > deadline:
        raise Unreadable(f"over the limit of {seconds:.0f} seconds for its size. Print it to a new PDF file.")


def _cpu_seconds(reader: psutil.Popen) -> float:
    return float(sum(reader.cpu_times()[:2]))


@cache
def _reader() -> psutil.Popen:
    """One serves all files, as starting it takes longer than reading most."""
    code = f"import sys; sys.path[:] = {sys.path!r}; from {__package__}.pages import serve; serve()"
    pipe = subprocess.PIPE
    # In a session of its own, it is spared Ctrl-C. It ends with its input.
    return psutil.Popen([sys.executable, "-c", code], stdin=pipe, stdout=pipe, start_new_session=True)


@atexit.register
def _stop() -> None:
    if _reader.cache_info().currsize:
        with _reader() as reader, suppress(psutil.NoSuchProcess):
            reader.kill()
        _reader.cache_clear()
