"""Text to spaCy documents with tags, lemmas, dependencies and sentences."""

from collections.abc import Iterable, Iterator
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from kgplugin.language.models import parser_folder


def parse(texts: Iterable[str]) -> Iterator[Doc]:
    """One document for each text, in order."""
    return iter(_pipeline().pipe(texts, batch_size=64))


@cache
def _pipeline() -> Language:
    set_current_ops(NumpyOps(use_blis=False))
    return spacy.load(parser_folder(), exclude=["ner", "senter"])
