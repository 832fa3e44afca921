"""`ingest` and `extract`."""

from contextlib import closing

from kgplugin.api.display import Table
from kgplugin.api.querying import query_from
from kgplugin.api.workspace import PathLike, Workspace
from kgplugin.corpus.ingesting import IngestReport, take_in
from kgplugin.corpus.resources import resource_documents


class Ingesting(Workspace):
    def ingest(self, *docs: PathLike) -> IngestReport:
        """Add files and folders to the corpus. Unchanged documents are skipped and changed ones replaced."""
        with self._ingested(self._documents(docs)) as (_, report):
            return report

    def ingest_query(self, select: PathLike) -> IngestReport:
        """Add texts that are already in the store. Evidence from them links back to their resources.

        `select` is a SELECT, or a file with one. It gives ?id and ?text, or those as its first two columns, and may
        give ?title. Several texts of one id make one document.
        """
        with self._open() as store:
            answer = store.query(query_from(select), None)
        with self._ingested(resource_documents(answer)) as (_, report):
            return report

    def extract(self, *docs: PathLike, output: PathLike | None = None) -> Table:
        """The triplets of these documents in the text's own wording. The store is not used."""
        from kgplugin.language.analysis import extract_wordings

        wordings = {}
        with closing(take_in(self._documents(docs), strict=self.strict, progress=self.progress)) as intake:
            documents = map(intake.document, intake.offsets)
            found = extract_wordings(documents, workers=self.workers, scheduler=self.scheduler)
            for done, (iri, (_, triplets)) in enumerate(zip(intake.offsets, found, strict=True), 1):
                wordings[iri] = triplets
                self.progress("Parsing", done, len(intake.offsets))
        self.skipped = tuple(intake.skipped)
        rows = [(source.name, *triplet) for source in intake.sources.values() for triplet in wordings[source.document]]
        table = Table(("document", "subject", "relation", "object"), list(rows))
        if output:
            table.save(output)
        return table
