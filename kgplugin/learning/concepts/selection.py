"""Proposes seed sets from the corpus: from the concepts' names alone, or from labelled documents."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from scipy.special import entr

from kgplugin.documents.tables import keyword, read_table
from kgplugin.errors import KgError, KgWarning
from kgplugin.language.wording import fold, is_name
from kgplugin.learning.concepts.seeds import Seeds
from kgplugin.learning.concepts.vectors import TermVectors
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.learning.context import Context
from kgplugin.learning.termhood import is_generic
from kgplugin.sampling.model import Floats

type Score = Literal["information-gain", "hybrid"]

SET_SIZE = 10  # the paper's
_LEAST_LIKENESS = 0.4
_LEAST_LEAD = 0.15  # over the next concept


def seeds_from_names(names: Sequence[str], vocabulary: Vocabulary, context: Context, size: int = SET_SIZE) -> Seeds:
    """Each name, then frequent terms that the text calls a kind of it or that clearly mean something close to it."""
    vectors = TermVectors(vocabulary, context.embed)
    likeness = vectors.terms @ vectors.of(names).T
    likeness += 0.5 * _stated_kinds(names, vocabulary)
    runner_up = np.sort(likeness, axis=1)[:, [-min(2, len(names))]] * (len(names) > 1)
    clear = (likeness >= _LEAST_LIKENESS) & (likeness - runner_up >= _LEAST_LEAD)
    scores = np.where(clear, likeness * np.log1p(vocabulary.frequencies)[:, None], 0)
    scores[[number for name in names if (number := vocabulary.find(name)) is not None]] = 0
    return {name: [name, *terms] for name, terms in _best(names, scores, vocabulary, size - 1).items()}


def seeds_from_labels(path: Path, vocabulary: Vocabulary, score: Score, size: int = SET_SIZE) -> Seeds:
    """`path` is a table with the columns document and concept. Documents that it does not name are not used."""
    concepts, labels = _read_labels(path, vocabulary)
    counts = vocabulary.counts @ labels  # [V, K]
    gain = information_gain((vocabulary.counts > 0).astype(float) @ labels, labels.sum(axis=0))
    if score == "information-gain":
        return _best(concepts, gain, vocabulary, size)
    rates = counts / np.maximum(counts.sum(axis=0), 1)
    relevance = rates / np.maximum(rates.sum(axis=1, keepdims=True), 1e-12)
    weighted = vocabulary.counts.copy()
    weighted.data = weighted.data * np.log(weighted.data)
    spread = np.log(np.maximum(counts, 1)) - (weighted @ labels) / np.maximum(counts, 1)  # entropy over documents
    consensus = spread / np.log(np.maximum(labels.sum(axis=0), 2))
    hybrid = (gain / np.maximum(gain.max(axis=0), 1e-12) + relevance + consensus) / 3
    return _best(concepts, np.where(gain > 0, hybrid, 0), vocabulary, size)


def information_gain(having: Floats, sizes: Floats) -> Floats:
    """[V, K]: what a term's presence tells about a document being of a concept, in nats; 0 where it speaks against.

    having: [V, K] documents of each concept with the term. sizes: [K] documents of each concept.
    """

    def entropy(share: Floats) -> Floats:
        return np.asarray(entr(share) + entr(1 - share))

    total, present = sizes.sum(), having.sum(axis=1, keepdims=True)
    with_term, without = having / np.maximum(present, 1), (sizes - having) / np.maximum(total - present, 1)
    remaining = (present * entropy(with_term) + (total - present) * entropy(without)) / total
    return np.where(with_term > sizes / total, entropy(sizes / total) - remaining, 0)


def _best(concepts: Sequence[str], scores: Floats, vocabulary: Vocabulary, size: int) -> Seeds:
    """A term is offered only to the concept for which it scores highest, so the sets never overlap."""
    seeds: Seeds = {concept: [] for concept in concepts}
    for number in np.argsort(-scores.max(axis=1).round(6), kind="stable"):
        term, chosen = vocabulary.terms[number], seeds[concepts[scores[number].argmax()]]
        if scores[number].max() > 0 and len(chosen) < size and not is_generic(term):
            chosen.append(term)
    return seeds


def _stated_kinds(names: Sequence[str], vocabulary: Vocabulary) -> Floats:
    """[V, K]: whether the text says that a term is one of these, or its own wording ends in the name."""
    endings = [f" {fold(name)}" for name in names]
    kinds = defaultdict(set, {n: {term} for n, term in enumerate(vocabulary.terms) if not is_name(term)})
    for member, kind in vocabulary.stated_kinds():
        if member in vocabulary.numbers:
            kinds[vocabulary.numbers[member]].add(kind)
    found = np.zeros((len(vocabulary), len(names)))
    for number, terms in kinds.items():
        found[number] = [any(f" {fold(term)}".endswith(ending) for term in terms) for ending in endings]
    return found


def _read_labels(path: Path, vocabulary: Vocabulary) -> tuple[list[str], Floats]:
    """The concepts, and [D, K] whether a document has each."""
    documents = {name: number for number, found in enumerate(vocabulary.corpus.documents) for name in found.names}
    rows = [row for row in read_table(path, ["document", "concept"]) if row.cells["concept"]]
    spellings: dict[str, str] = {}
    pairs = [
        (documents[cells["document"]], spellings.setdefault(keyword(cells["concept"]), cells["concept"]))
        for _, cells in rows
        if cells["document"] in documents
    ]
    if len(spellings) < 2:
        raise KgError(
            f"{path} must label documents of this corpus with at least two concepts. "
            f'The corpus has document names such as "{next(iter(documents))}".'
        )
    if unknown := [(line, cells["document"]) for line, cells in rows if cells["document"] not in documents]:
        (line, name), more = unknown[0], f", nor those of {len(unknown) - 1:,} more rows" * (len(unknown) > 1)
        message = f'{path}, line {line}: the corpus has no document "{name}"{more}. Such labels are not used.'
        warnings.warn(message, KgWarning, stacklevel=1)
    concepts = sorted(spellings.values())
    labels = np.zeros((len(vocabulary.corpus.documents), len(concepts)))
    for document, concept in pairs:
        labels[document, concepts.index(concept)] = 1
    return concepts, labels
