"""tomotopy's LDA and hLDA on our tokens, and their estimates in the form that `perplexity` takes."""

import numpy as np
import tomotopy

from kgplugin.sampling.model import Floats, Tokens


def filled(model: tomotopy.LDAModel, tokens: Tokens) -> tomotopy.LDAModel:
    """Ready to sweep, with fixed priors. The tokens are in the order of their documents, and none of those is empty."""
    model.optim_interval = 0
    for words in np.split(tokens.words, np.flatnonzero(np.diff(tokens.documents)) + 1):
        model.add_doc(list(map(str, words)))
    model.train(0, workers=1)
    return model


def lda(tokens: Tokens, topics: int, alpha: float, beta: float) -> tomotopy.LDAModel:
    return filled(tomotopy.LDAModel(k=topics, alpha=alpha, eta=beta, seed=1), tokens)


def lda_tables(model: tomotopy.LDAModel) -> tuple[Floats, Floats]:
    """P(word | topic), [V, K], and P(topic | document), [D, K]."""
    return _word_given(model, list(range(model.k))), np.array([document.get_topic_dist() for document in model.docs])


def hlda_tables(model: tomotopy.HLDAModel) -> tuple[Floats, Floats]:
    """The same for a tree. A document mixes the topics on its path, down to the deepest that holds one of its words.

    The path is traced from there because `Document.paths` raises in tomotopy 0.14.
    """
    topics = [topic for topic in range(model.k) if model.is_live_topic(topic)]
    columns = {topic: column for column, topic in enumerate(topics)}
    topic_given = np.zeros((len(model.docs), len(topics)))
    for row, document in zip(topic_given, model.docs, strict=True):
        topic, shares = max(map(int, set(document.topics)), key=model.level), document.get_topic_dist()
        for level in range(model.level(topic), -1, -1):
            row[columns[topic]], topic = shares[level], model.parent_topic(topic)
    return _word_given(model, topics), topic_given / topic_given.sum(axis=1, keepdims=True)


def _word_given(model: tomotopy.LDAModel, topics: list[int]) -> Floats:
    order = np.argsort([int(word) for word in model.used_vocabs])
    return np.array([model.get_topic_word_dist(topic) for topic in topics]).T[order]
