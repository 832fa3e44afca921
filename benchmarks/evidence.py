"""What each source of evidence adds to the is-a links, judged by WordNet.

python benchmarks/evidence.py WORDNET DOCS... [--concept NAME]... [--store FOLDER]

WORDNET is the folder with WordNet's data.noun (/usr/share/wordnet from Debian's wordnet-base). Each of DOCS is a corpus
of its own, and their links are pooled. With --concept, seeded LDA sorts the terms into these core concepts.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from printing import show

from kgplugin import KnowledgeGraph
from kgplugin.language.embedding import Embedder
from kgplugin.language.wording import fold, head
from kgplugin.learning.builder import first_mentions
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.learning.taxonomy.heads import head_links
from kgplugin.learning.taxonomy.individuals import find_individuals
from kgplugin.learning.taxonomy.links import candidates, confidence
from kgplugin.learning.taxonomy.model import LEAST_CONFIDENCE, Pair
from kgplugin.learning.termhood import KEEP, rank_terms
from kgplugin.learning.topics.model import TreeSettings
from kgplugin.learning.topics.tree import build_topic_tree
from kgplugin.store.opening import cache_folder

RULES = {
    "definitions": "definition, kind of, one of, classification, copula, definite subject, identification, pronoun",
    "lists of examples": "such as, and other, including, include, like, especially, for example, examples, enumeration",
    "appositions and names": "apposition, named apposition, close apposition, title, place name, naming, naming clause",
}
SOURCES = ("repetition", "opening", "short sentence", "siblings", "generality", "frequent name", "contradiction")
NEAR_THE_ROOT = 4  # nearly everything is an "entity" or an "object", so such parents prove nothing

type Scores = dict[Pair, float]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._senses: dict[str, set[str]] = defaultdict(set)
        parents = {}
        for line in (folder / "data.noun").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                synset, _, _, count, *rest = line.partition(" | ")[0].split()
                for word in rest[: 2 * int(count, 16) : 2]:
                    self._senses[fold(word.replace("_", " "))].add(synset)
                parents[synset] = [rest[i + 1] for i, mark in enumerate(rest) if mark in ("@", "@i")]
        self._above: Callable[[str], frozenset[str]] = cache(
            lambda synset: frozenset([synset]).union(*map(self._above, parents[synset]))
        )

    def confirms(self, pair: Pair) -> bool | None:
        """None if it cannot judge."""
        child, parent = (self._senses.get(fold(term)) for term in pair)
        if not (child and parent) or any(len(self._above(sense)) <= NEAR_THE_ROOT for sense in parent):
            return None
        return any(self._above(sense) & parent for sense in child)


class Study:
    """One corpus, with all that its links are made from."""

    def __init__(self, graph: KnowledgeGraph, docs: Path, concepts: Sequence[str]) -> None:
        self._corpus = graph.read_corpus(docs)
        self._lexicon = build_lexicon(self._corpus)
        self._context = Context(embed=Embedder(cache_folder(graph.store), workers=graph.workers))
        self._individuals = find_individuals(self._corpus, self._lexicon)
        self._tree = build_topic_tree(self._corpus, self._lexicon, self._context, TreeSettings(), None)
        rows = graph.classify(docs, concepts=concepts).terms.rows if concepts else []
        self._concept_of = {term: concept for term, concept, _, relevant in rows if relevant}
        self._found = candidates(self._corpus, self._lexicon, self._context, self._tree, self._individuals)

    def without(self, *sources: str) -> Scores:
        return {
            pair: confidence({source: odds for source, odds in found.odds.items() if source not in sources})
            for pair, found in self._found.items()
        }

    def rules_alone(self) -> Scores:
        return {pair: confidence({"rule": found.odds["rule"]}) for pair, found in self._found.items()}

    def without_rules(self, rules: str) -> Scores:
        dropped = rules.split(", ")
        sentences = [
            sentence._replace(triplets=tuple(t for t in sentence.triplets if t.rule.split(",")[0] not in dropped))
            for sentence in self._corpus.sentences
        ]
        corpus = replace(self._corpus, sentences=sentences)
        found = candidates(corpus, self._lexicon, self._context, self._tree, self._individuals)
        return dict.fromkeys(self._found, 0.0) | {pair: confidence(one.odds) for pair, one in found.items()}

    def with_concepts(self) -> Scores:
        tree = build_topic_tree(self._corpus, self._lexicon, self._context, TreeSettings(), self._concept_of)
        found = candidates(self._corpus, self._lexicon, self._context, tree, self._individuals)
        return {pair: confidence(one.odds) for pair, one in found.items()}

    def heads(self) -> list[Pair]:
        terms = {term for term, score in rank_terms(self._corpus, self._lexicon).items() if score >= KEEP}
        mentions = first_mentions(self._corpus, self._lexicon)
        return [(link.child, link.parent) for link in head_links(terms, self._individuals, self._lexicon, mentions)]

    def topic_edges(self) -> list[Pair]:
        return [(path[-1], path[-2]) for path, _ in self._tree.walk() if len(path) > 1]

    def concept_edges(self) -> list[Pair]:
        return list(self._concept_of.items())


def counts(pairs: Sequence[Pair], wordnet: WordNet) -> list[object]:
    verdicts = [verdict for verdict in map(wordnet.confirms, pairs) if verdict is not None]
    return [len(pairs), sum(verdicts), sum(verdicts) / max(len(verdicts), 1)]


def average_precision(scored: Sequence[tuple[Pair, float]], wordnet: WordNet) -> float:
    """Of the ranking by confidence, so it does not depend on the threshold. Equal scores count as one step."""
    steps = defaultdict(list)
    for pair, score in scored:
        if (verdict := wordnet.confirms(pair)) is not None:
            steps[score].append(verdict)
    seen = confirmed = 0
    area = 0.0
    for score in sorted(steps, reverse=True):
        seen, confirmed = seen + len(steps[score]), confirmed + sum(steps[score])
        area += sum(steps[score]) * confirmed / seen if score else 0
    return area / max(confirmed, 1)


def ablations(studies: Sequence[Study], wordnet: WordNet, concepts: bool) -> Iterator[list[object]]:
    def row(name: str, scores: Iterator[Scores]) -> list[object]:
        scored = [(p, s) for found in scores for p, s in found.items() if head(p[0]).lower() != head(p[1]).lower()]
        kept = [pair for pair, score in scored if score >= LEAST_CONFIDENCE]
        return [name, *counts(kept, wordnet), average_precision(scored, wordnet)]

    yield row("everything", (study.without() for study in studies))
    yield row("the rule's reliability alone", (study.rules_alone() for study in studies))
    for name, rules in RULES.items():
        yield row(f"without {name}", (study.without_rules(rules) for study in studies))
    for source in (*SOURCES, "embeddings", "topics"):
        yield row(f"without {source}", (study.without(source) for study in studies))
    if concepts:
        yield row("with core concepts as the top topics", (study.with_concepts() for study in studies))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("docs", type=Path, nargs="+")
    parser.add_argument("--concept", action="append", default=[])
    parser.add_argument("--store", help="keeps the parsed documents for the next run")
    options = parser.parse_args()
    wordnet = WordNet(options.wordnet)
    with tempfile.TemporaryDirectory() as folder:
        graph = KnowledgeGraph(options.store or Path(folder) / "store", workers=1)
        studies = [Study(graph, docs, options.concept) for docs in options.docs]
        columns = ("links", "confirmed", "precision")
        rows = ablations(studies, wordnet, bool(options.concept))
        show("Stated links that share no head", ("evidence", *columns, "average precision"), rows)
    alone = {"heads": Study.heads, "hrLDA's edges": Study.topic_edges, "term to core concept": Study.concept_edges}
    pooled = {name: [pair for study in studies for pair in edges(study)] for name, edges in alone.items()}
    show("Each read as is-a links", ("source", *columns), ([n, *counts(p, wordnet)] for n, p in pooled.items() if p))


if __name__ == "__main__":
    main()
