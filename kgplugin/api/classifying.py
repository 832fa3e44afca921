"""`classify` and `seeds`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kgplugin.api.display import Printed, Table
from kgplugin.api.workspace import PathLike, Workspace
from kgplugin.corpus.model import Corpus
from kgplugin.errors import KgError
from kgplugin.store.catalogue import Run, runs
from kgplugin.store.interface import Store

if TYPE_CHECKING:
    from kgplugin.learning.concepts.classification import Classification
    from kgplugin.learning.concepts.seeds import Seeds
    from kgplugin.learning.concepts.vocabulary import Vocabulary
    from kgplugin.learning.context import Context
    from kgplugin.learning.lexicon import Lexicon

type ConceptModel = Literal["default", "z-labels", "seeded-m1", "seeded-m2", "seeded", "lda"]

_SUREST = 5


@dataclass(frozen=True, repr=False)
class Classified(Printed):
    run: Run
    terms: Table  # term, concept, confidence, relevant
    concepts: Table  # concept, terms, surest: how many terms belong to each, and the first few
    absent_seeds: list[str]

    def __str__(self) -> str:
        figures = self.run.figures
        share = f"{figures['relevant']:,} of {figures['terms']:,} terms belong to a concept"
        return f"Run {self.run.id}: {share}.\n\n{self.concepts}"

    def _repr_html_(self) -> str:
        return self.concepts._repr_html_()


class Classifying(Workspace):
    def classify(
        self,
        *docs: PathLike,
        seeds: PathLike | Mapping[str, Sequence[str]] | None = None,
        ontology: PathLike | None = None,
        concepts: Sequence[str] = (),
        output: PathLike | None = None,
        model: ConceptModel = "default",
        topics: Mapping[str, int] | None = None,
        sweeps: int | None = None,
        min_count: int | None = None,
        stop_list: PathLike | None = None,
        alpha: float | None = None,
        beta: float | None = None,
        pi: float | None = None,
        random_seed: int = 0,
    ) -> Classified:
        """Sort the terms of these documents, or else of the whole corpus, into core concepts, as a new run.

        Args:
            seeds: A CSV file with the columns concept and term, or the same as a mapping. With neither this nor the
                next two, the seeds of the corpus's latest classification are read from its graph.
            ontology: An OWL or SKOS file. Its highest classes, or those named in `concepts`, are the core concepts.
            concepts: Names of core concepts. Without an ontology, their seeds are chosen from the corpus.
            output: A CSV file for the result.
            model: All but the default follow the seeded-LDA paper.
            topics: How many topics a concept gets, where it is more than one.
            stop_list: A file of terms to leave out, one on each line. The paper's models have one of pronouns.
            alpha, beta, pi: The paper's α, β and π. Like `sweeps` and `min_count`, the model's own by default.
        """
        from kgplugin.documents.text import read_text
        from kgplugin.learning.concepts.combined import classify_combined
        from kgplugin.learning.concepts.published import MIN_COUNT, STOP_LIST, SamplerSettings, classify_as_published
        from kgplugin.learning.concepts.seeds import place_seeds
        from kgplugin.learning.concepts.vocabulary import Vocabulary
        from kgplugin.learning.lexicon import build_lexicon
        from kgplugin.sampling.model import MODELS

        if model != "default" and model not in MODELS:
            raise KgError(f'There is no model "{model}". The models are: default, {", ".join(MODELS)}.')
        sampler = SamplerSettings(
            sweeps=sweeps, document_topic=alpha, topic_term=beta, seed_probability=pi, topics=dict(topics or {})
        )
        stopped = read_text(Path(stop_list)).splitlines() if stop_list else () if model == "default" else STOP_LIST
        min_count = min_count or (1 if model == "default" else MIN_COUNT)
        source = SeedSource(seeds, ontology, concepts)
        with self._working(docs) as (store, corpus):
            context = self._context(random_seed)
            vocabulary = Vocabulary(corpus, build_lexicon(corpus), min_count, stopped)
            sets = source.seeds(store, vocabulary, context) if source.given else self._last_seeds(store)
            placed = place_seeds(sets, vocabulary)
            if model == "default":
                found = classify_combined(vocabulary, placed, context, sampler)
            else:
                found = classify_as_published(vocabulary, placed, context, model, sampler)
            settings = {"model": model, "min_count": min_count, **asdict(sampler), "random_seed": random_seed}
            figures = {"terms": len(vocabulary), "relevant": int(found.relevant.sum()), "concept sizes": found.sizes()}
            run = self._publish(store, corpus, "classify", found.lines(), settings, figures, source.files)
        table = Table(("term", "concept", "confidence", "relevant"), list(found.assignments()))
        if output:
            table.save(output)
        summary = [(concept, len(terms), ", ".join(terms[:_SUREST])) for concept, terms in found.members().items()]
        return Classified(run, table, Table(("concept", "terms", "surest"), list(summary)), placed.absent)

    def seeds(
        self,
        *docs: PathLike,
        ontology: PathLike | None = None,
        concepts: Sequence[str] = (),
        labels: PathLike | None = None,
        score: Literal["hybrid", "information-gain"] = "hybrid",
        size: int = 10,
        output: PathLike | None = None,
    ) -> Table:
        """Propose seed sets, with each seed's frequency in the documents, for the user to check.

        They come from `ontology` and `concepts` as in `classify`, or by `score` from `labels`, a CSV file with the
        columns document and concept. Each set has its `size` best seeds.
        """
        from kgplugin.learning.concepts.selection import seeds_from_labels, seeds_from_names
        from kgplugin.learning.concepts.vocabulary import Vocabulary
        from kgplugin.learning.lexicon import build_lexicon

        if bool(labels) == bool(ontology or concepts):
            raise KgError("Give either document labels, or an ontology or concept names.")
        source = SeedSource(None, ontology, concepts)
        with self._working(docs) as (store, corpus):
            vocabulary, context = Vocabulary(corpus, build_lexicon(corpus)), self._context()
            if labels:
                sets = seeds_from_labels(Path(labels), vocabulary, score, size)
            elif ontology:
                sets = source.seeds(store, vocabulary, context)
            else:
                sets = seeds_from_names(source.names, vocabulary, context, size)
        return seed_table(sets, vocabulary, size, output)

    def _last_seeds(self, store: Store) -> Seeds:
        from kgplugin.learning.concepts.seeds import stored_seeds

        if not (earlier := [run for run in runs(store, self.corpus) if run.kind == "classify"]):
            raise KgError("Name the core concepts with --seeds, --ontology or --concept.")
        return stored_seeds(store, earlier[-1].graph)


def seed_table(sets: Seeds, vocabulary: Vocabulary, size: int, output: PathLike | None) -> Table:
    """A concept's own name first, and then its most frequent seeds."""
    rows: list[tuple[object, ...]] = []
    for concept, terms in sets.items():
        counts = {term: vocabulary.lexicon.frequency(vocabulary.lexicon.find(term) or "") for term in terms}
        ranked = sorted((term != concept, -count, term) for term, count in counts.items())
        rows += [(concept, term, counts[term]) for _, _, term in ranked[:size]]
    table = Table(("concept", "term", "frequency"), rows)
    if output:
        table.save(output)
    return table


class SeedSource:
    """Reads the user's files at once, so that a fault in them shows before any document is parsed."""

    def __init__(
        self, seeds: PathLike | Mapping[str, Sequence[str]] | None, ontology: PathLike | None, concepts: Sequence[str]
    ) -> None:
        from kgplugin.learning.concepts.seeds import read_seeds
        from kgplugin.sources import read_ontology

        if seeds is not None and (ontology or concepts):
            raise KgError("Give either seeds, or an ontology or concept names, not both.")
        self.names = list(dict.fromkeys([concepts] if isinstance(concepts, str) else concepts))
        self._sets: Seeds | None = None
        if isinstance(seeds, Mapping):
            self._sets = {concept: list(terms) or [concept] for concept, terms in seeds.items()}
        elif seeds is not None:
            self._sets = read_seeds(Path(seeds))
        self._ontology = read_ontology(Path(ontology)) if ontology else None
        self.files = [
            Path(file).resolve().as_uri() for file in (seeds, ontology) if file and not isinstance(file, Mapping)
        ]
        self.given = seeds is not None or bool(ontology or concepts)

    def seeds(self, store: Store, vocabulary: Vocabulary, context: Context) -> Seeds:
        from kgplugin.learning.concepts.seeds import ontology_seeds
        from kgplugin.learning.concepts.selection import seeds_from_names
        from kgplugin.sources import read_schema

        if self._sets is not None:
            return self._sets
        if self._ontology:
            return ontology_seeds(read_schema(store, self._ontology), self.names)
        return seeds_from_names(self.names, vocabulary, context)

    def classification(self, store: Store, corpus: Corpus, lexicon: Lexicon, context: Context) -> Classification:
        """By the default model, for `learn`."""
        from kgplugin.learning.concepts.combined import classify_combined
        from kgplugin.learning.concepts.published import SamplerSettings
        from kgplugin.learning.concepts.seeds import place_seeds
        from kgplugin.learning.concepts.vocabulary import Vocabulary

        vocabulary = Vocabulary(corpus, lexicon)
        placed = place_seeds(self.seeds(store, vocabulary, context), vocabulary)
        return classify_combined(vocabulary, placed, context, SamplerSettings())
