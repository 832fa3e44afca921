"""Held-out perplexity of hrLDA, LDA and hLDA on the same tokens, as in figures 4 to 8 of the hrLDA paper.

python benchmarks/perplexity.py DOCS [--plot FILE]

Every fifth sentence of each document is held out. Its tokens count if the other sentences have their term.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import tomotopy
from peers import filled, hlda_tables, lda, lda_tables
from printing import show

from kgplugin import KnowledgeGraph
from kgplugin.corpus.model import Corpus
from kgplugin.language.embedding import Embedder
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.learning.topics.meanings import counted
from kgplugin.learning.topics.model import MODELS, TopicTree, TreeSettings
from kgplugin.learning.topics.phrases import read_phrases, renumbered
from kgplugin.learning.topics.tree import build_topic_tree
from kgplugin.sampling.chain import perplexity
from kgplugin.sampling.model import Floats, Integers, Priors

DEPTHS = (2, 6, 10)  # levels below the root
SWEEPS = (1, 10, 100, 1000)
LDA_TOPICS = (10, 100)
HELD_OUT_EVERY = 5
ALPHA, ETA = Priors.document_topic, Priors.topic_term  # the paper's; LDA does better with α = 1/K


class Curve(NamedTuple):
    model: str
    depth: int | None
    values: list[float]  # after each number of sweeps


class Split:
    def __init__(self, corpus: Corpus) -> None:
        self.lexicon = build_lexicon(corpus)
        vocabulary, phrases = read_phrases(corpus, self.lexicon, all_mentions=False)
        self.corpus = replace(corpus, sentences=[s for s in corpus.sentences if (s.position + 1) % HELD_OUT_EVERY])
        seen = (phrases.sentences + 1) % HELD_OUT_EVERY > 0
        self.training, terms = renumbered(phrases.terms[seen], phrases.documents[seen])
        documents = np.unique(phrases.documents[seen])
        held = phrases.at(~seen & np.isin(phrases.terms, terms) & np.isin(phrases.documents, documents))
        words, owners = terms.searchsorted(held.terms), documents.searchsorted(held.documents)
        self.held_out = replace(self.training, words=words, documents=owners)
        self.terms = [vocabulary[term] for term in terms]

    def tree_perplexity(self, tree: TopicTree, depth: int) -> float:
        """A document chooses a branch at each node by its own counts, and the last topic a term by the corpus's.

        A node's label is one more branch of it, and so are, at the root, the terms that the tree leaves out.
        """
        paths = [(*tree.path(term), "")[:depth] for term in self.terms]
        logs = np.zeros(len(self.held_out))
        nodes = np.zeros(len(paths), int)  # where each term is, level by level
        for level in range(1, depth + 1):
            numbers: dict[tuple[str, ...], int] = {}
            branches = np.array([numbers.setdefault(path[:level], len(numbers)) for path in paths])
            logs += np.log(self._choice(nodes, branches, ALPHA * _choices(nodes, branches)))
            nodes = branches
        weights = np.bincount(self.training.words) + ETA
        logs += np.log(weights / np.bincount(nodes, weights)[nodes])[self.held_out.words]
        return float(np.exp(-logs.mean()))

    def repetition_perplexity(self) -> float:
        """No topics: a document repeats its own terms or takes the corpus's, in the mix that scores best."""
        root, terms = np.zeros(len(self.terms), int), np.arange(len(self.terms))
        choices = (self._choice(root, terms, np.array([2.0**power])) for power in range(16))
        return min(float(np.exp(-np.log(choice).mean())) for choice in choices)

    def _choice(self, nodes: Integers, branches: Integers, strengths: Floats) -> Floats:
        """For each held-out token, P(its branch | its node, its document). The prior follows the corpus's shares."""
        training, words = self.training, self.held_out.words

        def counts(groups: Integers) -> tuple[Floats, Floats]:
            table = counted(groups[training.words], training.documents, training.document_count)
            return table[groups[words], self.held_out.documents], table.sum(axis=1)[groups[words]]

        (own_branch, branch), (own_node, node) = counts(branches), counts(nodes)
        strength = strengths[nodes[words]]
        return (own_branch + strength * branch / node) / (own_node + strength)


def _choices(nodes: Integers, branches: Integers) -> Integers:
    """How many branches each node has."""
    return np.bincount(nodes[np.unique(branches, return_index=True)[1]])


def our_curves(split: Split) -> Iterator[Curve]:
    """A tree is grown once for each number of sweeps, and read to each depth."""
    context = Context(embed=Embedder(None, workers=1))
    for model in MODELS:
        settings = (TreeSettings(model=model, sweeps=sweeps, max_depth=max(DEPTHS), min_count=1) for sweeps in SWEEPS)
        trees = [build_topic_tree(split.corpus, split.lexicon, context, chosen) for chosen in settings]
        for depth in DEPTHS:
            yield Curve(f"hrLDA, {model}", depth, [split.tree_perplexity(tree, depth) for tree in trees])


def peer_curves(split: Split) -> Iterator[Curve]:
    def traced(model: tomotopy.LDAModel, tables: Callable[..., tuple[Floats, Floats]]) -> Iterator[float]:
        for sweeps in SWEEPS:
            model.train(sweeps - model.global_step, workers=1)
            yield perplexity(split.held_out, *tables(model))

    for depth in DEPTHS:
        tree = filled(tomotopy.HLDAModel(depth=depth + 1, alpha=ALPHA, eta=ETA, seed=1), split.training)
        yield Curve("hLDA", depth, list(traced(tree, hlda_tables)))
    for topics in LDA_TOPICS:
        yield Curve(f"LDA, K = {topics}", None, list(traced(lda(split.training, topics, 1 / topics, ETA), lda_tables)))


def plot(curves: list[Curve], path: Path) -> None:
    figure, axes = plt.subplots(1, len(DEPTHS), figsize=(11, 3.4), sharey=True, layout="constrained")
    for axis, depth in zip(axes, DEPTHS, strict=True):
        for curve in curves:
            if curve.depth in (depth, None):
                axis.plot(SWEEPS, curve.values, "o-" if curve.depth else "--", markersize=3, label=curve.model)
        axis.set(title=f"depth {depth}", xlabel="sweeps", xscale="log")
    axes[0].set(ylabel="held-out perplexity", ylim=(0, None))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("docs", type=Path, nargs="+")
    parser.add_argument("--plot", type=Path, default=Path(__file__).parents[1] / "docs/images/perplexity.png")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        split = Split(KnowledgeGraph(Path(scratch, "store")).read_corpus(*options.docs))
    curves = [*our_curves(split), *peer_curves(split)]
    curves.append(Curve("repetition alone", None, [split.repetition_perplexity()] * len(SWEEPS)))
    title = f"{len(split.held_out):,} held-out tokens, after {len(split.training):,} of {len(split.terms):,} terms"
    rows = ([curve.model, curve.depth or "", *map(round, curve.values)] for curve in curves)
    show(title, ["model", "depth", *(f"{sweeps} sweeps" for sweeps in SWEEPS)], rows)
    plot(curves, options.plot)


if __name__ == "__main__":
    main()
