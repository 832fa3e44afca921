"""The Gibbs samplers and a whole topic tree, each beside tomotopy on the same tokens.

python benchmarks/samplers.py lda FOLDER
python benchmarks/samplers.py tree DOCS [--model published]

FOLDER has docs.jsonl and seeds.csv.
"""

import argparse
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import tomotopy
from peers import filled, lda, lda_tables
from printing import show

from kgplugin import KnowledgeGraph
from kgplugin.corpus.model import Corpus
from kgplugin.language.embedding import Embedder
from kgplugin.learning.concepts.seeds import place_seeds, read_seeds
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.learning.topics.model import MODELS as TREE_MODELS
from kgplugin.learning.topics.phrases import read_phrases, renumbered
from kgplugin.learning.topics.tree import TreeSettings, build_topic_tree
from kgplugin.sampling.chain import perplexity, smoothed
from kgplugin.sampling.model import MODELS, Fit, Integers, Model, Priors, Tokens
from kgplugin.sampling.seeded import fit_topics

BETA = 0.01
SWEEPS = {10: 1000, 100: 500}
HLDA_DEPTH, HLDA_SWEEPS = 3, 1000


def timed[T](work: Callable[[], T]) -> tuple[float, T]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def fit(tokens: Tokens, seeds: Integers, model: Model, topics: int, sweeps: int, threads: int = 1) -> Fit:
    return fit_topics(
        tokens,
        model=model,
        topic_concepts=np.arange(topics),
        word_concepts=seeds,
        priors=Priors(document_topic=1 / topics, topic_term=BETA),
        sweeps=sweeps,
        workers=threads,
    )


def plain_lda(tokens: Tokens, seeds: Integers) -> Iterator[list[object]]:
    """Both start at random and make the same sweeps. Our time includes setting up the counts."""
    for topics, sweeps in SWEEPS.items():
        for threads in (1, 2):
            ours, found = timed(partial(fit, tokens, seeds, "lda", topics, sweeps, threads))
            peer = lda(tokens, topics, 1 / topics, BETA)
            theirs, _ = timed(partial(peer.train, sweeps, workers=threads))
            tables = (found.phi.T, smoothed(found.document_topic, 1 / topics, axis=1)), lda_tables(peer)
            rates = [f"{len(tokens) * sweeps / seconds / 1e6:.1f}" for seconds in (ours, theirs)]
            perplexities = [round(perplexity(tokens, *pair)) for pair in tables]
            yield [topics, threads, sweeps, *rates, f"{theirs / ours:.1f}", *perplexities]


def seeded_models(tokens: Tokens, seeds: Integers) -> Iterator[list[object]]:
    seconds = {model: timed(partial(fit, tokens, seeds, model, seeds.max() + 1, SWEEPS[10]))[0] for model in MODELS}
    return ([model, f"{taken:.1f}", f"{taken / seconds['lda']:.2f}"] for model, taken in seconds.items())


def samplers(corpus: Corpus, seeds_file: Path) -> None:
    vocabulary = Vocabulary(corpus, build_lexicon(corpus))
    tokens, _ = renumbered(vocabulary.tokens.words, vocabulary.tokens.documents)
    seeds = place_seeds(read_seeds(seeds_file), vocabulary).concept_of
    for topics in SWEEPS:  # compiling is not timed
        fit(tokens, seeds, "seeded", topics, 1)
    header = ["K", "threads", "sweeps", "M tokens/s", "tomotopy's", "times as fast", "perplexity", "tomotopy's"]
    show(f"LDA on {len(tokens):,} tokens", header, plain_lda(tokens, seeds))
    show("The seeded models on one thread", ["model", "seconds", "times lda's"], seeded_models(tokens, seeds))


def whole_tree(corpus: Corpus, model: str) -> None:
    """With the model's own settings, and its embeddings not yet cached. hLDA gets the tokens of the tree's terms."""
    lexicon, context = build_lexicon(corpus), Context(embed=Embedder(None, workers=1))
    context.embed(["Loading the model and compiling are not timed."])
    build_topic_tree(
        replace(corpus, sentences=corpus.sentences[:20]), lexicon, context, TreeSettings(model="published")
    )
    ours, tree = timed(partial(build_topic_tree, corpus, lexicon, context, TreeSettings(model=model)))
    vocabulary, phrases = read_phrases(corpus, lexicon, all_mentions=model == "default")
    phrases = phrases.at(np.array([bool(tree.path(term)) for term in vocabulary])[phrases.terms])
    tokens, _ = renumbered(phrases.terms, phrases.documents)
    peer = filled(tomotopy.HLDAModel(depth=HLDA_DEPTH, seed=1), tokens)
    theirs, _ = timed(partial(peer.train, HLDA_SWEEPS, workers=1))
    show(
        f"A tree of {len(tokens):,} tokens on one thread",
        ["model", "topics", "seconds", "share of hLDA's time"],
        [
            [f"hrLDA, {model}", len(tree), f"{ours:.1f}", f"{ours / theirs:.2f}"],
            [f"hLDA, depth {HLDA_DEPTH}, {HLDA_SWEEPS} sweeps", peer.live_k, f"{theirs:.1f}", "1"],
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["lda", "tree"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", choices=TREE_MODELS, default="default")
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "The training result may differ")  # tomotopy's, on two threads
    with tempfile.TemporaryDirectory() as scratch:
        graph = KnowledgeGraph(Path(scratch, "store"))
        if options.benchmark == "lda":
            samplers(graph.read_corpus(options.data / "docs.jsonl"), options.data / "seeds.csv")
        else:
            whole_tree(graph.read_corpus(options.data), options.model)


if __name__ == "__main__":
    main()
