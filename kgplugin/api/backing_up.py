"""`backup` and `restore`."""

from pathlib import Path

from kgplugin.api.workspace import PathLike, Workspace
from kgplugin.store.backup import Backup, BackupReport, write_backup


class BackingUp(Workspace):
    def backup(self, file: PathLike) -> BackupReport:
        """Write every corpus of the store, with its runs and review decisions, as N-Quads (gzipped for .gz)."""
        with self._open() as store:
            return write_backup(store, Path(file), self.progress)

    def restore(self, file: PathLike) -> BackupReport:
        """Add all of a backup to the store, or nothing. It is refused if the store has a corpus of the same name."""
        backup = Backup(Path(file))
        with self._open(create=True) as store:
            backup.restore(store, self.progress)
        return backup.report
