"""A corpus's terms as numbers."""

from collections.abc import Collection, Hashable, Iterable, Iterator

import numpy as np
from scipy import sparse

from kgplugin.corpus.model import Corpus
from kgplugin.errors import KgError
from kgplugin.language.model import IS_A
from kgplugin.language.wording import fold
from kgplugin.learning.lexicon import Lexicon
from kgplugin.sampling.model import Tokens


class Vocabulary:
    """The V canonical terms that are frequent enough and not on the stop list."""

    def __init__(self, corpus: Corpus, lexicon: Lexicon, min_count: int = 1, stop_list: Collection[str] = ()) -> None:
        stopped = {fold(word) for word in stop_list}
        self.corpus, self.lexicon = corpus, lexicon
        self.terms = [term for term in lexicon if lexicon.frequency(term) >= min_count and fold(term) not in stopped]
        if not self.terms:
            raise KgError(f"No term occurs {min_count} times or more. Add documents, or lower --min-count.")
        self.numbers = {
            wording: number for number, term in enumerate(self.terms) for wording in (term, *lexicon.variants(term))
        }
        documents: list[list[int]] = [[] for _ in corpus.documents]
        for sentence in corpus.sentences:
            documents[sentence.document] += [self.numbers[term] for term in sentence.terms if term in self.numbers]
        self.tokens = Tokens.of(documents, len(self.terms))
        cells = np.ones(len(self.tokens), np.float32), (self.tokens.words, self.tokens.documents)
        self.counts = sparse.csr_array(cells, shape=(len(self.terms), len(documents)))  # [V, D]
        self.frequencies = np.bincount(self.tokens.words, minlength=len(self.terms))

    def __len__(self) -> int:
        return len(self.terms)

    def find(self, text: str) -> int | None:
        return self.numbers.get(self.lexicon.find(text) or "")

    def stated_kinds(self) -> Iterator[tuple[str, str]]:
        """The wordings of each "X is a Y" that the text asserts."""
        for sentence in self.corpus.sentences:
            for triplet in sentence.triplets:
                if triplet.relation == IS_A and triplet.mood == "asserted" and isinstance(triplet.object, str):
                    yield triplet.subject, triplet.object

    def table(self, pairs: Iterable[tuple[int, Hashable]]) -> sparse.csr_array:
        """[V, F]: how often each term has each feature."""
        features: dict[Hashable, int] = {}
        cells = np.array([(term, features.setdefault(feature, len(features))) for term, feature in pairs], int)
        rows, columns = cells.reshape(-1, 2).T
        return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(self), len(features)))
