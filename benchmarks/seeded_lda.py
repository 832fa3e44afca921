"""Redoes the experiments of Huang, Harzallah, Guillet and Xu (2021), and shows what each part of the default adds.

python benchmarks/seeded_lda.py DATA [--runs 20] [--only default|paper]

DATA has clusters/cs and clusters/music, each with docs.jsonl, seeds.csv and gold.csv, and cs also with labels.csv.
The default is tried on topics/mixed and typing/dbpedia as well.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from concept_tasks import KINDS, OTHER_KINDS, Task, entities, labelled_terms, subjects
from printing import show
from sklearn.cluster import KMeans
from uv import find_uv_bin

from kgplugin import KnowledgeGraph
from kgplugin.corpus.model import Corpus
from kgplugin.language.embedding import Embedder
from kgplugin.learning.concepts.combined import Weights, classify_combined
from kgplugin.learning.concepts.published import MIN_COUNT, SamplerSettings, classify_as_published
from kgplugin.learning.concepts.seeds import Seeds, place_seeds
from kgplugin.learning.concepts.selection import seeds_from_labels, seeds_from_names
from kgplugin.learning.concepts.vectors import unit
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.learning.context import Context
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
BANDS = [(0.0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01)]
CONTEXT = Context(embed=Embedder(None, workers=1))


def sampled(
    task: Task,
    vocabulary: Vocabulary,
    run: int,
    *,
    model: Model,
    seeds: Seeds | None = None,
    topics: Sequence[int] = (),
) -> Integers:
    placed = place_seeds(seeds or task.seeds, vocabulary)
    settings = SamplerSettings(topics=dict(zip(task.concepts, topics, strict=False)))
    found = classify_as_published(vocabulary, placed, replace(CONTEXT, random_seed=run), model, settings)
    return task.answers(vocabulary, found.best)


def combined(task: Task, left_out: Iterable[str] = (), seeds: Seeds | None = None) -> list[np.ndarray]:
    """The default's concept, confidence and relevance for each gold term."""
    vocabulary, weights = task.vocabulary(), Weights(**dict.fromkeys(left_out, 0.0))
    placed = place_seeds(seeds or task.seeds, vocabulary)
    found = classify_combined(vocabulary, placed, CONTEXT, SamplerSettings(), weights)
    return [task.answers(vocabulary, values) for values in (found.best, found.confidence, found.relevant)]


def mean_accuracy(task: Task, answer: Callable[[int], Integers], runs: int) -> list[float]:
    return list(np.mean([task.accuracy(answer(run)) for run in range(runs)], axis=0))


def word_vectors(vocabulary: Vocabulary) -> np.ndarray:
    splits = np.flatnonzero(np.diff(vocabulary.tokens.documents)) + 1
    documents = json.dumps([words.tolist() for words in np.split(vocabulary.tokens.words, splits)])
    command = [find_uv_bin(), "run", "--quiet", "--script", str(Path(__file__).with_name("skip_gram.py"))]
    vectors = np.array(json.loads(subprocess.check_output(command, input=documents, text=True)), dtype=np.float32)
    return unit(vectors - vectors.mean(axis=0))


def table_2(task: Task, runs: int) -> dict[str, Integers]:
    """Returns one run's clusters for the plot."""
    whole = task.vocabulary(MIN_COUNT)
    vectors, concept_of = word_vectors(whole), place_seeds(task.seeds, whole).concept_of
    named = enumerate(map(whole.find, task.concepts))
    centres = [vectors[concept_of == k].mean(axis=0) if number is None else vectors[number] for k, number in named]
    nearest = task.answers(whole, (vectors @ unit(np.array(centres)).T).argmax(axis=1))

    def k_means(vocabulary: Vocabulary, run: int) -> Integers:
        chosen = vectors[[whole.numbers[term] for term in vocabulary.terms]]
        return task.answers(vocabulary, KMeans(len(task.concepts), n_init=1, random_state=run).fit_predict(chosen))

    methods: dict[str, Callable[[Vocabulary, int], Integers]] = {
        **{model: partial(sampled, task, model=model) for model in SEEDED},
        "SMBM": lambda vocabulary, run: nearest,
        "LDA": lambda vocabulary, run: task.by_majority(sampled(task, vocabulary, run, model="lda")),
        "K-means": lambda vocabulary, run: task.by_majority(k_means(vocabulary, run)),
    }
    both = whole, task.relevant_vocabulary(MIN_COUNT)
    rows = (
        [name, *(figure for terms in both for figure in mean_accuracy(task, partial(method, terms), runs))]
        for name, method in methods.items()
    )
    show("Table 2", ["method", "whole", "without seeds", "relevant", "without seeds"], rows)
    seeded, lda = (sampled(task, whole, 0, model=model) for model in ("seeded", "lda"))
    return {"seeded": seeded, "SMBM": nearest, "LDA": lda, "K-means": k_means(whole, 0)}


def seed_kinds(task: Task, labels: Path, runs: int) -> None:
    whole = task.vocabulary(MIN_COUNT)
    kinds = {
        "the paper's sets": task.seeds,
        "information gain": seeds_from_labels(labels, whole, "information-gain"),
        "hybrid score": seeds_from_labels(labels, whole, "hybrid"),
        "grown from the names": seeds_from_names(task.concepts, whole, CONTEXT),
    }

    def row(name: str, seeds: Seeds) -> list[object]:
        seeded = mean_accuracy(task, partial(sampled, task, whole, model="seeded", seeds=seeds), runs)
        return [name, seeded[0], task.accuracy(combined(task, seeds=seeds)[0])[0]]

    show("Kinds of seed", ["seeds", "seeded", "default"], (row(*kind) for kind in kinds.items()))


def seed_sizes(task: Task, runs: int) -> None:
    whole = task.vocabulary(MIN_COUNT)

    def answer(model: Model, size: int, run: int) -> Integers:
        chance = np.random.default_rng(run)
        drawn = {c: [c, *chance.permutation([t for t in task.seeds[c] if t != c])[: size - 1]] for c in task.concepts}
        return sampled(task, whole, run, model=model, seeds=drawn)

    rows = (
        [size, *(mean_accuracy(task, partial(answer, model, size), runs)[0] for model in SEEDED)]
        for size in (1, 2, 4, 6, 10)
    )
    show("Seeds for each concept", ["seeds", *SEEDED], rows)


def table_3(task: Task, runs: int) -> None:
    """No minimum count: in so short a text most names occur once."""
    sizes, both = np.bincount(task.classes), (task.vocabulary(), task.relevant_vocabulary())
    plans = [[count] * len(sizes) for count in range(1, 6)]
    plans += [np.maximum(np.round(sizes / sizes.sum() * total), 1).astype(int).tolist() for total in (12, 29, 58)]

    def row(plan: list[int]) -> list[object]:
        answers = (partial(sampled, task, vocabulary, model="seeded", topics=plan) for vocabulary in both)
        return [plan, *(mean_accuracy(task, answer, runs)[0] for answer in answers)]

    show("Table 3", [f"topics for {', '.join(task.concepts)}", "whole", "relevant"], map(row, plans))


def default_results(tasks: dict[str, Task]) -> None:
    found = {name: combined(task) for name, task in tasks.items()}

    def overall(name: str) -> list[object]:
        task, (best, _, relevant) = tasks[name], found[name]
        inside, kept = task.classes >= 0, relevant > 0
        others = [] if inside.all() else [kept[~inside].mean(), task.open_f1(best, kept)]
        return [name, inside.sum(), (best[inside] >= 0).mean(), *task.accuracy(best), kept[inside].mean(), *others]

    def band(name: str, low: float, high: float) -> str:
        task, (best, confidence, _) = tasks[name], found[name]
        right = (best == task.classes)[(task.classes >= 0) & ~task.is_seed & (confidence >= low) & (confidence < high)]
        return f"{right.mean():.2f} ({len(right):,})" if len(right) else ""

    header = ["task", "terms", "found", "accuracy", "without seeds", "kept", "others kept", "open F1"]
    show("The default", header, map(overall, tasks))
    rows = ([f"{low} to {min(high, 1)}", *(band(name, low, high) for name in tasks)] for low, high in BANDS)
    show("Accuracy (and terms) by confidence", ["confidence", *tasks], rows)


def default_parts(tasks: dict[str, Task]) -> None:
    variants = {"everything": [], **{f"without {part}": zeroed for part, zeroed in PARTS.items()}}
    variants["the sampler alone"] = [name for name in asdict(Weights()) if name != "sampler"]
    rows = (
        [name, *(task.accuracy(combined(task, zeroed)[0])[0] for task in tasks.values())]
        for name, zeroed in variants.items()
    )
    show("What each part of the default adds", ["evidence", *tasks], rows)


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


def read(folder: Path) -> Corpus:
    with tempfile.TemporaryDirectory() as scratch:
        return KnowledgeGraph(Path(scratch, "store"), workers=1).read_corpus(folder / "docs.jsonl")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=20, help="random seeds for Table 2; fewer for the others")
    parser.add_argument("--only", choices=["default", "paper"])
    parser.add_argument("--plot", type=Path, default=Path(__file__).parents[1] / "docs/images/clusters.png")
    options = parser.parse_args()
    data, fewer = options.data, max(options.runs // 4, 1)
    cs, music = (labelled_terms(read(folder), folder) for folder in (data / "clusters/cs", data / "clusters/music"))
    if options.only != "paper":
        mixed, typed = data / "topics/mixed", data / "typing/dbpedia"
        abstracts = read(typed)
        tasks = {"cs": cs, "music": music, "subjects": subjects(read(mixed), mixed)}
        tasks |= {"entities": entities(abstracts, typed, KINDS), "unseen": entities(abstracts, typed, OTHER_KINDS)}
        default_results(tasks)
        default_parts(tasks)
    if options.only != "default":
        plot_composition(cs, table_2(cs, options.runs), options.plot)
        seed_kinds(cs, data / "clusters/cs/labels.csv", fewer)
        seed_sizes(cs, max(fewer // 2, 1))
        table_3(music, fewer)


if __name__ == "__main__":
    main()
