"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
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
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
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
