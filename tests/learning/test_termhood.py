import pytest

from kgplugin import KnowledgeGraph
from kgplugin.learning import termhood
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.learning.termhood import KEEP, rank_terms

TEXT = """A transistor is a semiconductor device. For example, a transistor amplifies the signal of an antenna.
The result is a change in the drain current. As a result, the drain current heats the wafer. A friend saw the result.
"""


@pytest.fixture
def rank(tmp_path, write):
    corpus = KnowledgeGraph(tmp_path / "store", workers=1).read_corpus(write("text.txt", TEXT))
    return lambda: rank_terms(corpus, build_lexicon(corpus))


def kept(scores):
    return {term for term, score in scores.items() if score >= KEEP}


def test_a_short_text_keeps_its_terms_and_no_everyday_words(rank):
    scores = rank()
    assert {"transistor", "semiconductor device", "drain current", "wafer"} <= kept(scores)
    assert scores["result"] == scores["change"] == 0
    assert 0 < scores["friend"] < KEEP


def test_only_the_best_are_kept_past_the_limit(rank, monkeypatch):
    scores = rank()
    monkeypatch.setattr(termhood, "MOST_KEPT", 2)
    assert kept(rank()) == set(sorted(scores, key=scores.get)[-2:])


def test_labels_and_units_are_no_terms(tmp_path, write):
    text = write("text.txt", "The current of R1 heats the resistor. We replace R1. The park has 20 square kilometres.")
    corpus = KnowledgeGraph(tmp_path / "store", workers=1).read_corpus(text)
    assert not kept(rank_terms(corpus, build_lexicon(corpus))) & {"R1", "square kilometre"}
