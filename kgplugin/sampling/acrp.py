"""The acquaintance Chinese restaurant process of hrLDA (section 3.3): how many topics, and where phrases start."""

import numpy as np

from kgplugin.sampling.compiling import choose, kernel, random_state
from kgplugin.sampling.model import Integers, Tokens


def seat(
    tokens: Tokens,
    chunks: Integers,
    sentences: Integers,
    *,
    penalty: float,
    passes: int,
    generator: np.random.Generator,
    together: bool = True,
) -> Integers:
    """A table for each token, numbered from 0. The tokens are in reading order, at these chunks and sentences.

    The documents are shuffled and seated anew until the number of tables repeats, or `passes` times. `penalty` is γ.
    Unless `together`, each document has a restaurant to itself.
    """
    starts = np.searchsorted(tokens.documents, np.arange(tokens.document_count + 1))
    columns = [np.ascontiguousarray(column, np.int64) for column in (tokens.words, chunks, sentences)]
    last = -1
    for _ in range(passes):
        order = generator.permutation(tokens.document_count)
        tables: Integers = seat_once(
            *columns, starts, order, tokens.vocabulary, penalty, together, random_state(generator)
        )
        if last == (last := int(tables.max())):
            break
    return tables


@kernel
def seat_once(
    words: np.ndarray,
    chunks: np.ndarray,
    sentences: np.ndarray,
    starts: np.ndarray,
    order: np.ndarray,
    vocabulary: int,
    penalty: float,
    together: bool,
    random: np.ndarray,
) -> np.ndarray:
    """Equations 2 to 5, with n and C counted within the document and chunk distances from 1."""
    size = len(words)
    tables = np.empty(size, np.int64)
    weights = np.empty(size + 1)
    # For each table: the token seated there last, and how many of that token's document sit there.
    latest = np.empty(size, np.int64)
    members = np.empty(size, np.int64)
    # For each word, a linked list of its first token at each table, the newest first.
    newest = np.empty(vocabulary, np.int64)
    older = np.empty(size, np.int64)
    for word in range(vocabulary):
        newest[word] = -1
    opened = 0
    for document in order:
        start, end = starts[document], starts[document + 1]
        first = 0 if together else opened
        for token in range(start, end):
            seated = token - start
            for table in range(first, opened):
                neighbour = latest[table]
                if start <= neighbour < end:
                    chunk_distance = 1 + chunks[token] - chunks[neighbour]
                    sentence_distance = sentences[token] - sentences[neighbour]
                    crowd = members[table] - (1 - 1 / chunk_distance)
                    weights[table - first] = crowd / ((1 + sentence_distance) * seated + penalty)  # equation 5
                else:
                    weights[table - first] = penalty  # equation 4
            namesake = newest[words[token]]
            while namesake >= 0 and tables[namesake] >= first:
                weights[tables[namesake] - first] = 1 - penalty  # equation 3
                namesake = older[namesake]
            weights[opened - first] = penalty / (seated + penalty)  # equation 2

            table = tables[token] = first + choose(weights, opened - first + 1, random)
            members[table] = members[table] + 1 if table < opened and start <= latest[table] < end else 1
            latest[table] = token
            opened = max(opened, table + 1)
            namesake = newest[words[token]]
            while namesake >= 0 and tables[namesake] >= first and tables[namesake] != table:
                namesake = older[namesake]
            if namesake < 0 or tables[namesake] != table:
                older[token] = newest[words[token]]
                newest[words[token]] = token
    return tables
