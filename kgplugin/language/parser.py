"""Text to spaCy documents with tags, lemmas, dependencies and sentences."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from threading import Lock

import spacy
from spacy.tokens import Doc

from kgplugin.language.models import loading, parser_folder
from kgplugin.language.parsing.lemmas import Lemmas
from kgplugin.language.parsing.syntax import Syntax
from kgplugin.language.parsing.tokens import with_shortcuts

_TEXTS_A_BATCH = 32
_MOST_WORDS_KEPT = 120_000  # distinct ones; then all caches start afresh, so that memory does not grow with the corpus

_parsing = Lock()


def parse(texts: Iterable[str]) -> Iterator[Doc]:
    """One document for each text, in order, as `en_core_web_sm` parses it but without entities or morphology.

    A text's parse depends on that text alone.
    """
    remaining = iter(texts)
    while batch := list(islice(remaining, _TEXTS_A_BATCH)):
        with _parsing:
            docs = _pipeline().parse(batch)
            if len(docs[0].vocab) > _MOST_WORDS_KEPT:
                _pipeline.cache_clear()
        yield from docs


class _Pipeline:
    def __init__(self) -> None:
        with loading(parser_folder()) as folder:
            stock = spacy.load(folder, exclude=["ner", "senter"])
        self._tokenize = with_shortcuts(stock.tokenizer)
        self._syntax = Syntax(stock)
        self._lemmas = Lemmas(stock)

    def parse(self, texts: list[str]) -> list[Doc]:
        docs = [self._tokenize(text) for text in texts]
        if filled := [doc for doc in docs if len(doc)]:
            self._syntax.annotate(filled)
        for doc in filled:
            self._lemmas.annotate(doc)
        return docs


_pipeline = cache(_Pipeline)
