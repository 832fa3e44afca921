"""Parsing and embedding on one core, beside stock spaCy on the same paragraphs.

python benchmarks/parsing.py DOCS [--words 100000]
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import spacy

from kgplugin.documents.model import Document
from kgplugin.documents.reading import read_documents
from kgplugin.language import parser
from kgplugin.language.analysis import analyse_documents
from kgplugin.language.embedding import Embedder
from kgplugin.language.models import parser_folder

ANNOTATIONS = ["IDX", "ORTH", "TAG", "POS", "LEMMA", "HEAD", "DEP", "SENT_START"]
PHRASES = 3000
WARM_UP = "Loading a model is not timed."


def first_words(docs: Path, wanted: int) -> tuple[list[Document], int]:
    """Whole paragraphs from the start, and how many words they have."""
    documents, words = [], 0
    for document in read_documents([docs]):
        if isinstance(document, Document):
            chunks = []
            for chunk in document.chunks:
                if words < wanted:
                    chunks.append(chunk)
                    words += len(chunk.text.split())
            documents.append(replace(document, chunks=tuple(chunks)))
        if words >= wanted:
            break
    return documents, words


def timed[T](name: str, count: int, unit: str, work: Callable[[], T]) -> T:
    started = time.process_time()
    result = work()
    print(f"{name:<32}{count / (time.process_time() - started):>8,.0f} {unit} per CPU second")
    return result


def empty_caches() -> None:
    parser._pipeline.cache_clear()
    list(parser.parse([WARM_UP]))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("docs", type=Path, help="a file or folder of documents")
    arguments.add_argument("--words", type=int, default=100_000)
    options = arguments.parse_args()
    documents, words = first_words(options.docs, options.words)
    texts = [chunk.text for document in documents for chunk in document.chunks]

    stock = spacy.load(parser_folder())
    theirs = timed("stock spaCy", words, "words", lambda: [doc.to_array(ANNOTATIONS) for doc in stock.pipe(texts)])
    empty_caches()
    ours = timed("kgplugin, parsing", words, "words", lambda: [d.to_array(ANNOTATIONS) for d in parser.parse(texts)])
    empty_caches()
    analysed = timed(
        "kgplugin, parsing and rules", words, "words", lambda: list(analyse_documents(documents, workers=1))
    )

    terms = (term for _, sentences in analysed for sentence in sentences for term in sentence.terms)
    phrases = list(dict.fromkeys(terms))[:PHRASES]
    embed = Embedder(None, workers=1)
    embed([WARM_UP])
    timed("kgplugin, embedding", len(phrases), "phrases", lambda: embed(phrases))

    same = sum(len(set(map(bytes, one)) & set(map(bytes, other))) for one, other in zip(ours, theirs, strict=True))
    print(f"{same:,} of {sum(map(len, theirs)):,} tokens in {words:,} words are annotated as by stock spaCy")


if __name__ == "__main__":
    main()
