"""`compare`, and what else is drawn from an endpoint such as DBpedia's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import pyoxigraph as ox

from kgplugin.api.classifying import seed_table
from kgplugin.api.display import Printed, Table
from kgplugin.api.workspace import PathLike, Workspace
from kgplugin.corpus.ingesting import IngestReport
from kgplugin.corpus.resources import resource_documents
from kgplugin.errors import KgError
from kgplugin.evaluation.comparison import Comparison, Rule, Score, rule_lines, scores
from kgplugin.evaluation.gold import Gold, batched_rows, label_spellings, read_gold, things_named
from kgplugin.export.formats import format_of, write_rdf
from kgplugin.results.loading import load_proposals
from kgplugin.store.catalogue import Run, find_run, publish_run, runs, scratch_graph
from kgplugin.store.interface import Store
from kgplugin.store.names import SKOS
from kgplugin.store.ntriples import link
from kgplugin.store.opening import cache_folder, is_address
from kgplugin.store.queries import query_text

if TYPE_CHECKING:
    from kgplugin.store.endpoint import Endpoint

_SHORT_NAMES = {"dbpedia": "https://dbpedia.org/sparql"}
_CANDIDATE_SEEDS = 1000  # asking about the corpus's frequent terms spares fetching every member of a large class


@dataclass(frozen=True, repr=False)
class Compared(Printed):
    run: Run
    scores: Table
    rules: Table  # kind, outcome, subject, relation, object

    def __str__(self) -> str:
        return str(self.scores)

    def _repr_html_(self) -> str:
        return self.scores._repr_html_()


class Comparing(Workspace):
    def compare(
        self,
        *gold: PathLike,
        gold_entities: bool = False,
        ignore_below: bool = False,
        output: PathLike | None = None,
        links: PathLike | None = None,
        run: str | None = None,
    ) -> Compared:
        """Score a run, by default the latest, against a gold, and store the judged rules as a run of their own.

        Args:
            gold: RDF files; or a graph in the store, by its IRI or a run's id; or an endpoint, or "dbpedia".
            gold_entities: Judge only the individuals that the gold has.
            ignore_below: Do not judge classes below an individual's class in the gold.
            output: A CSV file for the matched, wrong and missed rules.
            links: An RDF file for skos:closeMatch links from learned terms to the gold's resources.
        """
        from kgplugin.language.wording import fold

        if links:
            format_of(Path(links))
        with self._open() as store:
            judged = find_run(store, self.corpus, run)
            ontology = load_proposals(store, judged).ontology
            names = [name for e in ontology.entities for name in (e.label, *e.variants)]
            comparison = Comparison(ontology, self._gold(store, [str(g) for g in gold], judged, names), fold)
            rules = comparison.rules(gold_entities=gold_entities, ignore_below=ignore_below)
            matches = [link(ours, SKOS + "closeMatch", theirs) for ours, theirs in comparison.links()]
            settings = {"gold": gold, "run": judged.id, "gold_entities": gold_entities, "ignore_below": ignore_below}
            found = scores(rules)
            stored = publish_run(
                store,
                corpus=self.corpus,
                kind="compare",
                lines=chain(rule_lines(rules), matches),
                settings=settings,
                sources=[judged.graph],
                figures={**Counter(rule.outcome for rule in rules), "scores": [s._asdict() for s in found]},
            )
        result = Compared(stored, Table(Score._fields, list(found)), Table(Rule._fields, list(rules)))
        if output:
            result.rules.save(output)
        if links:
            write_rdf(matches, Path(links))
        return result

    def ingest_abstracts(self, endpoint: str, group: str) -> IngestReport:
        """Add the English abstracts of a class's or a category's members, given its label or IRI."""
        with self._endpoint(endpoint) as server:
            answer = server.query(query_text("endpoint/abstracts"), group=_resources(server, group))
        if not answer.rows:
            raise KgError(f'{server.address} has no English abstracts for members of "{group}".')
        with self._ingested(resource_documents(answer)) as (_, report):
            return report

    def seeds_from_endpoint(
        self, endpoint: str, concepts: Sequence[str], *docs: PathLike, size: int = 10, output: PathLike | None = None
    ) -> Table:
        """As `seeds`, with those of the corpus's frequent terms that the endpoint has as synonyms or hyponyms."""
        from kgplugin.learning.concepts.vocabulary import Vocabulary
        from kgplugin.learning.lexicon import build_lexicon

        if not concepts:
            raise KgError("Name the concepts to look up, with --concept.")
        corpus = self._read_corpus(docs)
        vocabulary = Vocabulary(corpus, lexicon := build_lexicon(corpus))
        asked = label_spellings(sorted(vocabulary.terms, key=lambda term: -lexicon.frequency(term))[:_CANDIDATE_SEEDS])
        found = {}
        with self._endpoint(endpoint) as server:
            for concept in concepts:
                rows = partial(server.rows, concept=_resources(server, concept))
                names = batched_rows(rows, "endpoint/seeds", "name", asked)
                found[concept] = {term for (name,) in names if (term := lexicon.find(name))} | {concept}
        uses = Counter(term for terms in found.values() for term in terms)
        sets = {c: [term for term in terms if uses[term] == 1 or term == c] for c, terms in found.items()}
        return seed_table(sets, vocabulary, size, output)

    def _endpoint(self, name: str) -> Endpoint:
        from kgplugin.store.endpoint import Endpoint

        return Endpoint(_SHORT_NAMES.get(name.lower(), name), cache=cache_folder(self.store) / "endpoints")

    def _gold(self, store: Store, given: list[str], judged: Run, names: list[str]) -> Gold:
        from kgplugin.sources import read_ontology

        def whole(*graphs: str) -> Gold:
            return read_gold(lambda name, **parameters: store.rows(name, graphs, **parameters))

        if not given:
            raise KgError("Name the gold: a file, a graph in the store, an endpoint or dbpedia.")
        if len(given) == 1 and not Path(name := given[0]).is_file():
            graph = next((run.graph for run in runs(store) if run.id == name), name)
            if _is_iri(graph) and store.rows("compare/any", [graph]):
                return whole(graph)
            if is_address(name) or name.lower() in _SHORT_NAMES:
                with self._endpoint(name) as server:
                    return read_gold(server.rows, names)
        # Gold types say little without the hierarchy of the ontology that was extended.
        bases = [path for path in judged.settings.get("locations", {}).values() if Path(path).is_file()]
        files = {Path(path).resolve(): path for path in (*bases, *given)}
        with scratch_graph(store, [line for path in files.values() for line in read_ontology(path).lines()]) as graph:
            return whole(graph)


def _is_iri(text: str) -> bool:
    try:
        ox.NamedNode(text)
    except ValueError:
        return False
    return True


def _resources(server: Endpoint, name: str) -> list[ox.NamedNode]:
    iris = [name] if is_address(name) and _is_iri(name) else things_named(server.rows, [name, name.lower()])
    if not iris:
        raise KgError(f'{server.address} has nothing with the label "{name}". Check the spelling, or give an IRI.')
    return [ox.NamedNode(iri) for iri in iris]
