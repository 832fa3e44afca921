"""What the folder of an embedded store holds."""

import secrets
from pathlib import Path

from kgplugin.errors import KgError
from kgplugin.store.version import FORMAT_VERSION, check_format

# An empty file with the version in its name: it cannot be half written.
_MARKER = "kgplugin-format-"
# What a folder may hold before it is a store: our cache, and what file systems and file managers leave.
_HARMLESS = {"cache", "lost+found", ".DS_Store", ".gitkeep"}


class Layout:
    def __init__(self, location: str | Path) -> None:
        self.name = str(location)
        self.root = Path(location).expanduser().resolve()
        self.data = self.root / "data"  # Oxigraph's own
        self.cache = self.root / "cache"
        self.inbox = self.root / "inbox"
        self.snapshots = self.root / "snapshots"
        self.read_only = self.root / "read-only"  # marks a snapshot
        self._stamp = self.root / "changed"

    def exists(self) -> bool:
        """Whether there is a store here. Raises if there is something else, or one that is too new."""
        if not self.root.exists():
            return False
        if not self.root.is_dir():
            raise KgError(f"{self.name} is a file, and a store is a folder. Give another --store.")
        entries = {entry.name for entry in self.root.iterdir()}
        versions = [name.removeprefix(_MARKER) for name in entries if name.startswith(_MARKER)]
        if numbers := [int(version) for version in versions if version.isdecimal()]:
            check_format(max(numbers), self.name)
            return True
        if entries - _HARMLESS:
            raise KgError(f"{self.name} is not a kgplugin store and is not empty. Give --store a new or empty folder.")
        return False

    def require(self) -> None:
        if not self.exists():
            raise KgError(f"There is no store at {self.name}. Run `kgplugin learn DOCS` first, or give --store.")

    def create(self) -> None:
        if not self.exists():
            self.root.mkdir(parents=True, exist_ok=True)
            (self.root / f"{_MARKER}{FORMAT_VERSION}").touch()

    def stamp(self) -> str:
        """Differs whenever a process has written to the store."""
        return self._stamp.read_text() if self._stamp.exists() else ""

    def renew_stamp(self) -> None:
        self._stamp.write_text(secrets.token_hex(8))
