"""Corpora with seeds and gold classes, for seeded_lda.py."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from rdflib import RDF, RDFS, Graph, Namespace

from kgplugin.corpus.model import Corpus
from kgplugin.documents.tables import read_table
from kgplugin.learning.concepts.seeds import Seeds, read_seeds
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.sampling.model import Integers

DBPEDIA = Namespace("http://dbpedia.org/ontology/")
KINDS = ["Athlete", "Politician", "Artist", "Company", "SportsTeam", "Building", "Animal", "Work"]
OTHER_KINDS = [
    *("Settlement", "NaturalPlace", "RouteOfTransportation", "EducationalInstitution", "Broadcaster"),
    *("SportsEvent", "CelestialBody", "Cleric", "Plant"),
]
SEEDS_BESIDE_THE_NAME = 9


class Task:
    """`gold` gives each judged term its concept, or "" for none. A term that a vocabulary lacks counts as wrong."""

    def __init__(self, corpus: Corpus, seeds: Seeds, gold: dict[str, str]) -> None:
        self.corpus, self.lexicon = corpus, build_lexicon(corpus)
        self.seeds, self.concepts, self.gold = seeds, sorted(seeds), gold
        self.classes = np.array([self.concepts.index(concept) if concept else -1 for concept in gold.values()])
        given = {term for terms in seeds.values() for term in terms}
        self.is_seed = np.array([term in given for term in gold])
        self._found = [self.lexicon.find(term) or "" for term in gold]

    def vocabulary(self, min_count: int = 1) -> Vocabulary:
        return Vocabulary(self.corpus, self.lexicon, min_count)

    def relevant_vocabulary(self, min_count: int = 1) -> Vocabulary:
        """The paper's "relevant" data: nothing but the terms that have a concept."""
        wanted = {term for term, number in zip(self._found, self.classes, strict=True) if number >= 0}
        return Vocabulary(self.corpus, self.lexicon, min_count, [term for term in self.lexicon if term not in wanted])

    def answers(self, vocabulary: Vocabulary, values: np.ndarray) -> np.ndarray:
        """For each gold term; -1 where it is missing."""
        return np.append(values, -1)[[vocabulary.numbers.get(term, -1) for term in self._found]]

    def accuracy(self, answers: Integers) -> list[float]:
        """With and without the seeds."""
        right, in_domain = answers == self.classes, self.classes >= 0
        return [right[in_domain].mean(), right[in_domain & ~self.is_seed].mean()]

    def open_f1(self, answers: Integers, kept: np.ndarray) -> float:
        """F1 when keeping a term of no concept is an error."""
        return 2 * (kept & (answers == self.classes)).sum() / (kept.sum() + (self.classes >= 0).sum())

    def composition(self, clusters: Integers) -> Integers:
        table = np.zeros((len(self.concepts),) * 2, int)
        known = (clusters >= 0) & (self.classes >= 0)
        np.add.at(table, (clusters[known], self.classes[known]), 1)
        return table

    def by_majority(self, clusters: Integers) -> Integers:
        """The paper names each cluster of an unsupervised method after its largest gold class."""
        return np.where(clusters >= 0, self.composition(clusters).argmax(axis=1)[clusters], -1)


def labelled_terms(corpus: Corpus, folder: Path) -> Task:
    rows = read_table(folder / "gold.csv", ["term", "concept"])
    return Task(corpus, read_seeds(folder / "seeds.csv"), {row.cells["term"]: row.cells["concept"] for row in rows})


def subjects(corpus: Corpus, folder: Path) -> Task:
    """Of the terms in two documents or more, those with 90% in one domain belong to it, and those under 60% to none."""
    domain_of, lexicon = json.loads((folder / "gold.json").read_text()), build_lexicon(corpus)
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for term, document in sorted({(lexicon.canonical(t), s.document) for s in corpus.sentences for t in s.terms}):
        uses[term][domain_of[corpus.documents[document].names[0]].lower()] += 1
    gold = {}
    for term, domains in sorted(uses.items(), key=lambda use: -use[1].total()):
        domain, count = domains.most_common(1)[0]
        if (total := domains.total()) > 1 and not 0.6 <= count / total < 0.9:
            gold[term] = domain if count / total >= 0.9 else ""
    return Task(corpus, _first_members(gold), gold)


def entities(corpus: Corpus, folder: Path, kinds: list[str]) -> Task:
    """The entities that the abstracts are about, each in one of these DBpedia classes or in none."""
    graph = Graph().parse(folder / "ontology.ttl").parse(folder / "gold.ttl")
    names = {DBPEDIA[kind]: str(graph.value(DBPEDIA[kind], RDFS.label)).lower() for kind in kinds}
    gold = {}
    for entity, kind in sorted(graph.subject_objects(RDF.type)):
        if kind.startswith(DBPEDIA):
            above = [names[other] for other in graph.transitive_objects(kind, RDFS.subClassOf) if other in names]
            gold[str(graph.value(entity, RDFS.label))] = above[0] if above else ""
    return Task(corpus, _first_members(gold), gold)


def _first_members(gold: dict[str, str]) -> Seeds:
    return {
        concept: [concept, *[term for term in gold if gold[term] == concept][:SEEDS_BESIDE_THE_NAME]]
        for concept in sorted(set(gold.values()) - {""})
    }
