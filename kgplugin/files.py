"""Writes a file whole or not at all."""

import glob
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from kgplugin.errors import KgError


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """The content takes the place of `path` only once the block has ended without error and it is on the disk."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # a device or a pipe, which must not be replaced
            with target.open("wb") as file:
                yield file
        else:
            with _replacing(Path(os.path.realpath(target))) as draft:
                yield draft
    except OSError as error:
        raise KgError(f"Cannot write {path}: {error.strerror or error}. Any earlier file is unchanged.") from error


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    target.parent.mkdir(parents=True, exist_ok=True)
    stem = f".{target.name[:40]}"
    _delete_abandoned(target.parent, stem)
    draft = target.with_name(f"{stem}.{os.getpid()}-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _delete_abandoned(folder: Path, stem: str) -> None:
    """The drafts of this file that killed processes left."""
    for draft in folder.glob(f"{glob.escape(stem)}.*.part"):
        import psutil

        owner = re.fullmatch(r"\.(\d{1,9})-[0-9a-f]{8}\.part", draft.name.removeprefix(stem))
        if owner and not psutil.pid_exists(int(owner[1])):
            with suppress(OSError):
                draft.unlink()
