"""`check`."""

from __future__ import annotations  # `inspect.signature` would trip over the names that load late

from typing import TYPE_CHECKING

from kgplugin.api.exporting import Exporting
from kgplugin.api.fitting import base_of
from kgplugin.api.workspace import PathLike
from kgplugin.export.views import Selection

if TYPE_CHECKING:
    from kgplugin.evaluation.checks import Report


class Checking(Exporting):
    def check(self, file: PathLike | None = None, *, run: str | None = None, fetch_imports: bool = False) -> Report:
        """Run the quality queries, and HermiT where Java is present, on an OWL or SKOS file or else on a run's export.

        The faults of an imported or extended ontology are listed as the base's, and do not count against `passed`.
        """
        from kgplugin.evaluation.checks import check_ontology
        from kgplugin.sources import read_ontology

        if file:
            source = read_ontology(file, fetch_imports=fetch_imports)
            own, base = list(source.files[0].lines()), [line for f in source.files[1:] for line in f.lines()]
            return check_ontology(own, base, source.missing)
        found, own = self._view("ontology", Selection(folders=False), run)
        if found.kind != "extend":
            return check_ontology(own)
        source = base_of(found, fetch_imports=fetch_imports)
        return check_ontology(own, list(source.lines()), source.missing)
