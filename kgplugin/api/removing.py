"""`remove`."""

from pathlib import Path
from typing import NamedTuple

from kgplugin.api.workspace import Workspace
from kgplugin.corpus.sources import Source, read_sources, reclaim_documents, remove_sources
from kgplugin.errors import KgError
from kgplugin.results.decisions import in_force
from kgplugin.results.loading import load_decisions
from kgplugin.store import catalogue
from kgplugin.store.catalogue import Run, corpus_graph, find_run, runs


class Removal(NamedTuple):
    removed: list[str]
    dependents: list[Run]  # made from what was removed; they stay whole


class Removing(Workspace):
    def remove_documents(self, *names: str) -> Removal:
        """Take documents out of the corpus, each by its name or id, or by the path of its file or folder.

        Runs that covered them keep their statements, with the sentences that they quote.
        """
        graph = corpus_graph(self.corpus)
        with self._open() as store:
            sources = read_sources(store, graph)
            chosen = sorted({source for name in names for source in self._sources_called(name, sources)})
            gone = {source.document for source in chosen} - {s.document for s in set(sources).difference(chosen)}
            dependents = [
                run
                for run in runs(store, self.corpus)
                if any(document in gone for (document,) in store.rows("corpus/covered", [run.graph]))
            ]
            remove_sources(store, graph, chosen)
            reclaim_documents(store, graph, gone)
            store.compact()
        return Removal([source.name for source in chosen], dependents)

    def remove_run(self, run: str) -> Removal:
        """Delete a run, by its id. Review decisions stay."""
        with self._open() as store:
            every = runs(store, self.corpus)
            found = find_run(store, self.corpus, run or "?", kinds=[known.kind for known in every])
            dependents = [known for known in every if known.settings.get("run") == found.id]
            catalogue.remove_run(store, found)
        return Removal([found.id], dependents)

    def remove_corpus(self, name: str, *, force: bool = False) -> Removal:
        """Delete a corpus. If it has runs or review decisions, that takes `force`, and they go with it."""
        with self._open() as store:
            made, decisions = runs(store, name), in_force(load_decisions(store, name))
            if (made or decisions) and not force:
                raise KgError(
                    f'Runs ({len(made)}) and review decisions ({len(decisions)}) depend on the corpus "{name}". '
                    "Add --force to remove them with it."
                )
            catalogue.remove_corpus(store, name)
        return Removal([name, *(run.id for run in made)], [])

    def _sources_called(self, name: str, sources: list[Source]) -> list[Source]:
        path = Path(name).resolve()
        at_path = [
            source
            for source in sources
            if source.origin == name or source.origin.startswith(f"{path}#") or Path(source.origin).is_relative_to(path)
        ]
        named = [source for source in sources if source.name == name]
        if name and at_path:
            return at_path
        if len(named) > 1:
            raise KgError(f'Several documents are called "{name}". Give one of: {", ".join(s.origin for s in named)}')
        if not named:
            raise KgError(f'The corpus "{self.corpus}" has no document "{name}". Nothing was removed.')
        return named
