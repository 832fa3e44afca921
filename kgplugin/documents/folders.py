"""Finds the files that a user means by some paths."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kgplugin.documents.model import Skipped
from kgplugin.documents.text import clean_characters
from kgplugin.errors import KgError

_SYSTEM_NAMES = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__")


class File(NamedTuple):
    path: Path
    name: str
    origin: str


def find_files(paths: Sequence[Path]) -> Iterator[File | Skipped]:
    """Each file once, in an order that does not depend on the order of `paths` or on the file system."""
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises where permission is lacking)
            raise KgError(f"{path}: there is no such file or folder. Check the path.")
    seen: set[str] = set()
    for path in sorted(map(Path, paths), key=os.path.realpath):
        yield from _walk(path, seen)


def _walk(root: Path, seen: set[str]) -> Iterator[File | Skipped]:
    waiting = [root]
    while waiting:
        path = waiting.pop()
        real = os.path.realpath(path)
        if real in seen:  # given twice, or reached again through a link
            continue
        seen.add(real)
        name = _printable(path.name if path == root else path.relative_to(root).as_posix())
        try:
            if path.is_dir():
                entries = sorted(path.iterdir(), key=lambda entry: _printable(entry.name), reverse=True)
                waiting += [entry for entry in entries if not _is_ignored(entry)]
            elif path.is_file():
                yield File(path, name, os.fsencode(real).decode(errors="backslashreplace"))
            else:
                yield Skipped(name, "a broken link, or not a regular file.")
        except OSError as error:
            yield Skipped(name, f"{error.strerror}.")


def _is_ignored(path: Path) -> bool:
    """Hidden files, the lock files and backups of editors, and a store that lies among the documents."""
    name = path.name.lower()
    return name.startswith((".", "~$")) or name.endswith("~") or name in _SYSTEM_NAMES or _is_store(path)


def _is_store(path: Path) -> bool:
    return not path.is_file() and any(path.glob("kgplugin-format-*"))


def _printable(name: str) -> str:
    return " ".join(clean_characters(os.fsencode(name).decode(errors="backslashreplace")).splitlines())
