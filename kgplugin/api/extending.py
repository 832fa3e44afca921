"""`extend`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from kgplugin.api.exporting import Exporting
from kgplugin.api.learning import sizes
from kgplugin.api.workspace import PathLike
from kgplugin.corpus.sources import count_documents
from kgplugin.errors import KgError
from kgplugin.export.additions import refuse_overwriting
from kgplugin.export.formats import format_of
from kgplugin.export.views import Selection
from kgplugin.results.loading import load_decisions
from kgplugin.results.ontology import Ontology, ontology_lines
from kgplugin.store.catalogue import Run, review_graph
from kgplugin.store.names import SKOS

if TYPE_CHECKING:
    from kgplugin.sources import Source


@dataclass(frozen=True)
class Extended:
    run: Run
    notes: Sequence[str]  # on missing imports, the ontology's own faults, HermiT's verdict and documents left out

    def __str__(self) -> str:
        return "\n".join([f"Run {self.run.id}: {self.run.size}.", *self.notes])

    def _repr_html_(self) -> str:
        return "".join(f"<p>{escape(line)}</p>" for line in str(self).splitlines())


class Extending(Exporting):
    def extend(
        self,
        ontology: PathLike,
        *docs: PathLike,
        output: PathLike | None = None,
        merge: bool = False,
        fetch_imports: bool = False,
        sweeps: int | None = None,
        min_count: int | None = None,
        random_seed: int = 0,
        min_confidence: float = 0.0,
        base_iri: str | None = None,
    ) -> Extended:
        """Propose additions to an OWL or SKOS file from these documents, or else from the whole corpus, as a new run.

        The file is never changed, and no addition contradicts it.

        Args:
            output: Where to export the additions, with `merge`, `min_confidence` and `base_iri` as in `export`.
            fetch_imports: Download the imports that are not found locally. Otherwise they are only reported.
            min_count: Place no term that fewer sentences mention.
        """
        from kgplugin.learning.extension.anchors import synonym_groups
        from kgplugin.learning.extension.assembly import with_all_classes
        from kgplugin.learning.extension.building import DEFAULT_SWEEPS, propose_additions
        from kgplugin.learning.extension.guard import guarded
        from kgplugin.learning.extension.verification import verify
        from kgplugin.learning.guidance import reviewed
        from kgplugin.learning.lexicon import build_lexicon
        from kgplugin.sources import read_ontology, read_schema

        Selection(base_iri=base_iri)  # bad values are refused before the work, not after it
        source = read_ontology(ontology, fetch_imports=fetch_imports)
        _check_output(output, source, merge)
        sweeps, min_count = sweeps or DEFAULT_SWEEPS, min_count or 1
        with self._working(docs) as (store, corpus):
            context, decisions = self._context(random_seed), load_decisions(store, self.corpus)
            schema = read_schema(store, source)
            lexicon = build_lexicon(corpus, synonym_groups(schema))
            additions = propose_additions(
                corpus, lexicon, schema, context, decisions=decisions, sweeps=sweeps, min_count=min_count
            )
            additions = guarded(reviewed(additions, decisions, corpus, source.iri), schema)
            self.progress("Verifying", 0, 1)
            additions, notes = verify(additions, schema, source)
            self.progress("Verifying", 1, 1)
            if others := docs and count_documents(store, corpus.graph) - len(corpus.documents):
                notes.append(
                    f"This run leaves out {others:,} of the corpus's documents, and so will its exports. "
                    "To cover all, extend again without naming documents."
                )
            settings = {
                "base": source.iri,
                "locations": {iri: str(path) for iri, path in source.locations.items()},
                "sweeps": sweeps,
                "min_count": min_count,
                "random_seed": random_seed,
            }
            sources = [source.iri, *[review_graph(self.corpus)] * bool(decisions)]
            lines = ontology_lines(with_all_classes(additions, schema), corpus)
            publish = partial(
                self._publish, store, corpus, "extend", settings=settings, figures=_figures(additions), sources=sources
            )
            run = self._publish_and_export(
                publish, lines, output, merge=merge, min_confidence=min_confidence, base_iri=base_iri
            )
        missing = [f"The import {iri} was not found. Put its file beside the ontology." for iri in source.missing]
        return Extended(run, [*missing, *notes])


def _check_output(output: PathLike | None, source: Source, merge: bool) -> None:
    from kgplugin.export.merge import check_merge_target

    if output and merge:
        check_merge_target(source, Path(output))
    elif output:
        refuse_overwriting(Path(output), source.locations)
        format_of(Path(output))
    elif merge:
        raise KgError("A merge needs a file to write. Name one with -o.")


def _figures(additions: Ontology) -> dict[str, int]:
    figures = sizes(additions)
    predicates = [statement.predicate for statement in additions.statements]
    figures["synonyms"] = predicates.count(SKOS + "altLabel")
    figures["relations"] -= figures["synonyms"] + predicates.count(SKOS + "inScheme")
    return figures
