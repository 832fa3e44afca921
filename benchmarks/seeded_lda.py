"""Redoes the experiments of Huang, Harzallah, Guillet and Xu (2021), and shows what each part of the default adds.

DATA has the folders cs and music, each with docs.jsonl, seeds.csv and gold.csv; cs also has labels.csv.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from gensim.models import Word2Vec
from sklearn.cluster import KMeans

from kgplugin import KnowledgeGraph
from kgplugin.documents.tables import read_table
from kgplugin.language.embedding import Embedder
from kgplugin.language.wording import fold
from kgplugin.learning.concepts.combined import Weights, classify_combined
from kgplugin.learning.concepts.published import MIN_COUNT, SamplerSettings, classify_as_published
from kgplugin.learning.concepts.seeds import Seeds, place_seeds, read_seeds
from kgplugin.learning.concepts.selection import seeds_from_labels, seeds_from_names
from kgplugin.learning.concepts.vectors import unit
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.sampling.model import Integers, Model

SEEDED: list[Model] = ["seeded", "seeded-m1", "seeded-m2", "z-labels"]
PARTS = {
    "the sampler": ["sampler"],
    "embeddings of terms": ["seeds", "members"],
    "embeddings of documents": ["documents"],
    "syntactic contexts": ["syntax", "coordination", "parents"],
    "wording": ["words", "shape"],
    "estimated class sizes": ["sizes"],
}


class Task:
    """A vocabulary with its gold classes. A gold term that the vocabulary lacks counts as wrong."""

    def __init__(self, folder: Path, scratch: Path, runs: int) -> None:
        corpus = KnowledgeGraph(scratch / folder.name).read_corpus(folder / "docs.jsonl")
        self.folder, self.runs, self.seeds = folder, runs, read_seeds(folder / "seeds.csv")
        self.concepts = sorted(self.seeds)
        self.context = Context(embed=Embedder(scratch, workers=2), workers=2)
        rows = read_table(folder / "gold.csv", ["term", "concept"])
        self.gold = {row.cells["term"]: row.cells["concept"] for row in rows}
        self.classes = np.array([self.concepts.index(c) if c else -1 for c in self.gold.values()])
        given = {term for terms in self.seeds.values() for term in terms}
        self.is_seed = np.array([term in given for term in self.gold])
        self.corpus, self.lexicon = corpus, build_lexicon(corpus)
        self.whole = Vocabulary(corpus, self.lexicon, MIN_COUNT if folder.name == "cs" else 1)
        in_domain = {fold(self.lexicon.find(term) or "") for term, concept in self.gold.items() if concept}
        self.relevant = Vocabulary(corpus, self.lexicon, 1, [t for t in self.lexicon if fold(t) not in in_domain])

    def answers(self, vocabulary: Vocabulary, values: Sequence[float] | Integers) -> Integers:
        """For each gold term; -1 where it is missing."""
        numbers = [vocabulary.find(term) for term in self.gold]
        return np.array([-1 if number is None else values[number] for number in numbers])

    def accuracy(self, answers: Integers) -> list[float]:
        """With and without the seeds."""
        right, in_domain = answers == self.classes, self.classes >= 0
        return [right[in_domain].mean(), right[in_domain & ~self.is_seed].mean()]

    def by_majority(self, clusters: Integers) -> Integers:
        """The paper names each cluster of an unsupervised method after its largest gold class."""
        table = self.composition(clusters)
        return np.where(clusters >= 0, table.argmax(axis=1)[clusters], -1)

    def composition(self, clusters: Integers) -> Integers:
        table = np.zeros((len(self.concepts),) * 2, int)
        known = (clusters >= 0) & (self.classes >= 0)
        np.add.at(table, (clusters[known], self.classes[known]), 1)
        return table

    def sampled(
        self, vocabulary: Vocabulary, model: Model, run: int, seeds: Seeds | None = None, topics: Sequence[int] = ()
    ) -> Integers:
        placed = place_seeds(seeds or self.seeds, vocabulary)
        settings = SamplerSettings(topics=dict(zip(self.concepts, topics, strict=False)))
        found = classify_as_published(vocabulary, placed, replace(self.context, random_seed=run), model, settings)
        return self.answers(vocabulary, found.best)

    def mean(self, answer: Callable[[int], Integers], runs: int = 0) -> list[float]:
        return list(np.mean([self.accuracy(answer(run)) for run in range(runs or self.runs)], axis=0))


def show(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(f'{cell:.3f}' if isinstance(cell, float) else str(cell) for cell in row)} |", flush=True)


def word_vectors(vocabulary: Vocabulary) -> np.ndarray:
    """Skip-gram with the paper's settings, except that no term is dropped. Its 5 epochs learn nothing on so little."""
    splits = np.flatnonzero(np.diff(vocabulary.tokens.documents)) + 1
    documents = [list(map(str, words)) for words in np.split(vocabulary.tokens.words, splits)]
    model = Word2Vec(documents, sg=1, vector_size=300, window=10, sample=1e-5, min_count=1, epochs=100, workers=1)
    vectors = np.array([model.wv[str(number)] for number in range(len(vocabulary))])
    return unit(vectors - vectors.mean(axis=0))


def table_2(task: Task) -> dict[str, Integers]:
    """Returns one run's clusters for the plot."""
    vectors, whole = word_vectors(task.whole), task.whole
    concept_of = place_seeds(task.seeds, whole).concept_of
    centres = [
        vectors[n] if (n := whole.find(c)) else vectors[concept_of == k].mean(0) for k, c in enumerate(task.concepts)
    ]
    nearest = task.answers(whole, (vectors @ unit(np.array(centres)).T).argmax(axis=1))

    def k_means(vocabulary: Vocabulary, run: int) -> Integers:
        chosen = vectors[[whole.numbers.get(term, 0) for term in vocabulary.terms]]
        return task.answers(vocabulary, KMeans(len(task.concepts), n_init=1, random_state=run).fit_predict(chosen))

    methods: dict[str, Callable[[Vocabulary, int], Integers]] = {
        **{model: lambda vocabulary, run, model=model: task.sampled(vocabulary, model, run) for model in SEEDED},
        "SMBM": lambda vocabulary, run: nearest,
        "LDA": lambda vocabulary, run: task.by_majority(task.sampled(vocabulary, "lda", run)),
        "K-means": lambda vocabulary, run: task.by_majority(k_means(vocabulary, run)),
    }
    rows = (
        [name, *(x for v in (whole, task.relevant) for x in task.mean(lambda run, v=v, method=method: method(v, run)))]
        for name, method in methods.items()
    )
    show("Table 2", ["method", "whole", "without seeds", "relevant", "without seeds"], rows)
    lda = task.sampled(whole, "lda", 0)
    return {"seeded": task.sampled(whole, "seeded", 0), "SMBM": nearest, "LDA": lda, "K-means": k_means(whole, 0)}


def seed_kinds(task: Task) -> None:
    kinds = {
        "the paper's sets": task.seeds,
        "information gain": seeds_from_labels(task.folder / "labels.csv", task.whole, "information-gain"),
        "hybrid score": seeds_from_labels(task.folder / "labels.csv", task.whole, "hybrid"),
        "grown from the names": seeds_from_names(task.concepts, task.whole, task.context),
    }

    def row(name: str, seeds: Seeds) -> list[object]:
        default = classify_combined(task.whole, place_seeds(seeds, task.whole), task.context, SamplerSettings())
        seeded = task.mean(lambda run: task.sampled(task.whole, "seeded", run, seeds))
        return [name, seeded[0], task.accuracy(task.answers(task.whole, default.best))[0]]

    show("Kinds of seed", ["seeds", "seeded", "default"], (row(*kind) for kind in kinds.items()))


def seed_sizes(task: Task) -> None:
    def drawn(size: int, run: int) -> Seeds:
        chance = np.random.default_rng(run)
        return {c: [c, *chance.permutation([t for t in task.seeds[c] if t != c])[: size - 1]] for c in task.concepts}

    def accuracy(model: Model, size: int) -> float:
        return task.mean(lambda run: task.sampled(task.whole, model, run, drawn(size, run)), max(task.runs // 4, 1))[0]

    rows = ([size, *(accuracy(model, size) for model in SEEDED)] for size in (1, 2, 4, 6, 8, 10))
    show("Seeds for each concept", ["seeds", *SEEDED], rows)


def table_3(task: Task) -> None:
    sizes = np.bincount(task.classes)
    plans = [[n] * len(sizes) for n in range(1, 6)]
    plans += [np.maximum(np.round(sizes / sizes.sum() * total), 1).astype(int).tolist() for total in (12, 29, 58)]

    def row(plan: list[int]) -> list[object]:
        both = (task.whole, task.relevant)
        return [plan, *(task.mean(lambda run, v=v: task.sampled(v, "seeded", run, None, plan))[0] for v in both)]

    show("Table 3", [f"topics for {', '.join(task.concepts)}", "whole", "relevant"], map(row, plans))


def default_parts(task: Task) -> None:
    vocabulary = Vocabulary(task.corpus, task.lexicon)
    placed, names = place_seeds(task.seeds, vocabulary), list(asdict(Weights()))

    def classified(left_out: Iterable[str]) -> list[Integers]:
        weights = Weights(**dict.fromkeys(left_out, 0.0))
        found = classify_combined(vocabulary, placed, task.context, SamplerSettings(), weights)
        return [task.answers(vocabulary, values) for values in (found.best, found.confidence, found.relevant)]

    variants = {"everything": [], **{f"without {part}": zeroed for part, zeroed in PARTS.items()}}
    variants["the sampler alone"] = [name for name in names if name != "sampler"]
    rows = ([name, *task.accuracy(classified(zeroed)[0])] for name, zeroed in variants.items())
    show(f"The default on {task.folder.name}", ["evidence", "accuracy", "without seeds"], rows)
    best, confidence, relevant = classified([])
    judged = (task.classes >= 0) & ~task.is_seed & (best >= 0)
    edges = [(0.0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01)]
    bands = {f"{low} to {min(high, 1)}": judged & (confidence >= low) & (confidence < high) for low, high in edges}
    rows = ([name, band.sum(), (best == task.classes)[band].mean()] for name, band in bands.items())
    show(f"Confidence on {task.folder.name}", ["confidence", "terms", "accuracy"], rows)
    print(f"\nOf the gold's in-domain terms that were found, {(relevant[judged] > 0).mean():.3f} are marked relevant.")


def plot_composition(task: Task, clusters: dict[str, Integers], path: Path) -> None:
    figure, axes = plt.subplots(1, len(clusters), figsize=(14, 3.6), sharey=True, layout="constrained")
    for axis, (name, answers) in zip(axes, clusters.items(), strict=True):
        table = task.composition(answers)
        for number, concept in enumerate(task.concepts):
            axis.bar(range(len(table)), table[:, number], bottom=table[:, :number].sum(axis=1), label=concept)
        axis.set(title=name, xlabel="cluster", xticks=range(len(table)))
    axes[0].set_ylabel("in-domain terms")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=20, help="random seeds for each figure")
    parser.add_argument("--plot", type=Path, default=Path("docs/images/clusters.png"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cs, music = (Task(options.data / name, Path(scratch), options.runs) for name in ("cs", "music"))
        default_parts(cs)
        default_parts(music)
        plot_composition(cs, table_2(cs), options.plot)
        seed_kinds(cs)
        seed_sizes(cs)
        table_3(music)


if __name__ == "__main__":
    main()
