"""A parse as plain Python objects, which the rules walk many times faster than spaCy's tokens."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
VERBAL = frozenset({"VERB", "AUX"})
SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass"})
# No adjective can complete these, though the tagger finds one in "emits light" and "conducts current".
_TRANSITIVE = frozenset({"emit", "conduct", "absorb", "reflect", "produce", "generate", "contain", "detect"})


class Word:
    __slots__ = ("before", "children", "dep", "head", "i", "lemma", "lower", "pos", "space", "tag", "text")
    head: Word  # a sentence's root is its own head
    before: Word | None  # in reading order

    def __init__(self, i: int, text: str, lemma: str, pos: str, tag: str, dep: str, space: int) -> None:
        self.i = i
        self.text = text
        self.lower = text.lower()
        self.lemma = lemma.lower()
        self.pos = pos
        self.tag = tag
        self.dep = dep
        self.space = space == 1
        self.children: list[Word] = []  # in reading order

    def child(self, *deps: str) -> Word | None:
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def has(self, dep: str, lemmas: Container[str]) -> bool:
        for child in self.children:  # noqa: SIM110 (a generator costs three times as much)
            if child.dep == dep and child.lemma in lemmas:
                return True
        return False

    def ancestors(self) -> Iterator[Word]:
        """The word itself, then its heads up to the root."""
        word = self
        yield word
        while word.head is not word:
            word = word.head
            yield word

    def subtree(self) -> list[Word]:
        """In no particular order."""
        found = [self]
        for word in found:
            found.extend(word.children)
        return found

    def conjuncts(self) -> list[Word]:
        """The word and those coordinated after it."""
        found = [self]
        for word in found:
            found.extend(child for child in word.children if child.dep == "conj")
        return found

    def first_conjunct(self) -> Word:
        word = self
        while word.dep == "conj":
            word = word.head
        return word


def text_of(words: Iterable[Word]) -> str:
    return "".join([word.text + " " if word.space else word.text for word in words]).rstrip()


@lru_cache(maxsize=1)
def _names(vocab: Vocab) -> Callable[[int], str]:
    """spaCy decodes a string anew at each look-up."""
    return cache(cast(Callable[[int], str], vocab.strings.__getitem__))


@lru_cache(maxsize=1)
def words_of(doc: Doc) -> list[Word]:
    table = doc.to_array(["ORTH", "LEMMA", "POS", "TAG", "DEP", "SPACY", "HEAD"]).T
    *keys, spaces = table[:6].tolist()
    name = _names(doc.vocab)
    words = list(map(Word, range(len(doc)), *(map(name, column) for column in keys), spaces, strict=True))
    before = None
    for word, offset in zip(words, table[6].astype("int64").tolist(), strict=True):
        word.before = before
        before = word
        word.head = words[word.i + offset]
        if offset:
            word.head.children.append(word)
            if word.pos == "ADJ" and word.dep in ("acomp", "dobj") and word.head.lemma in _TRANSITIVE:
                word.pos, word.tag, word.dep = "NOUN", "NN", "dobj"
    return words
