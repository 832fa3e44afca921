"""The whole of `learn`, from files to an exported ontology, beside stock spaCy merely parsing the same text.

python benchmarks/pipeline.py DOCS [--large DOCS...] [--small DOCS] [--server URL]...
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import spacy
from printing import show

from kgplugin.documents.model import Document
from kgplugin.documents.reading import read_documents
from kgplugin.language.models import parser_folder

WARM_UP = Path(__file__).parent.parent / "examples" / "instruments" / "docs"


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # the peak of all its processes together

    def cells(self) -> tuple[str, str]:
        return f"{self.seconds:.2f}", f"{self.gigabytes:.2f}"


def run(store: Path | str, *words: object) -> Cost:
    command = [sys.executable, "-m", "kgplugin", *map(str, words), "--store", str(store)]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            process.wait(0.1)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return Cost(time.perf_counter() - started, peak / 1e9)


def documents_in(docs: Sequence[Path]) -> Iterator[Document]:
    return (found for found in read_documents(docs) if isinstance(found, Document))


def stock_spacy(docs: Path) -> float:
    paragraphs = [chunk.text for document in documents_in([docs]) for chunk in document.chunks]
    started = time.perf_counter()
    for _ in spacy.load(parser_folder()).pipe(paragraphs, n_process=os.cpu_count() or 1):
        pass
    return time.perf_counter() - started


def store_size(store: Path, docs: Sequence[Path]) -> str:
    stored = sum(file.stat().st_size for file in store.rglob("*") if file.is_file())
    text = sum(len(chunk.text.encode()) for document in documents_in(docs) for chunk in document.chunks)
    return f"the store is {stored / 1e6:,.0f} MB, {stored / text:.0f} times the text"


def split_off_a_hundredth(docs: Path, folder: Path) -> tuple[Path, Path]:
    documents = list(documents_in([docs]))
    records = [
        json.dumps({"id": number, "title": document.title, "text": "\n\n".join(c.text for c in document.chunks)})
        for number, document in enumerate(documents)
    ]
    cut = len(records) - max(round(len(records) / 100), 1)
    (most := folder / "most.jsonl").write_text("\n".join(records[:cut]))
    (rest := folder / "rest.jsonl").write_text("\n".join(records[cut:]))
    return most, rest


def measure(options: argparse.Namespace, folder: Path) -> Iterator[tuple[str, ...]]:
    output = ("-o", folder / "ontology.ttl")
    run(folder / "warm", "learn", WARM_UP)
    if options.small:
        yield "learn, small", *run(folder / "small", "learn", options.small, *output).cells(), ""
    whole = run(store := folder / "whole", "learn", options.docs, *output)
    yield "learn", *whole.cells(), store_size(store, [options.docs])
    peer = stock_spacy(options.docs)
    yield "stock spaCy's parse", f"{peer:.2f}", "", f"learn is {peer / whole.seconds:.2f} times as fast"
    for words in (["status"], ["query", "search", "water"], ["review"], ["export", *output]):
        yield str(words[0]), *run(store, *words).cells(), ""

    most, rest = split_off_a_hundredth(options.docs, folder)
    first = run(folder / "growing", "learn", most, *output)
    again = run(folder / "growing", "learn", most, rest, *output)
    yield "learn with 1% more", *again.cells(), f"{again.seconds / first.seconds:.2f} of the first run"
    for address in options.server:
        remote = run(address, "learn", options.docs, *output)
        yield f"learn on {address}", *remote.cells(), f"{remote.seconds / whole.seconds:.2f} times as long"
    if options.large:
        yield "ingest", *run(folder / "ingested", "ingest", options.docs).cells(), ""
        ingested = run(store := folder / "large", "ingest", *options.large)
        yield "ingest, large", *ingested.cells(), ""
        learned = run(store, "learn", *output)
        both = Cost(ingested.seconds + learned.seconds, max(ingested.gigabytes, learned.gigabytes))
        longer = f"{both.seconds / whole.seconds:.1f} times as long"
        yield "ingest and learn, large", *both.cells(), f"{longer}; {store_size(store, options.large)}"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("docs", type=Path, help="about a million words")
    arguments.add_argument("--large", type=Path, nargs="+", help="about ten times as much")
    arguments.add_argument("--small", type=Path, help="a few short documents")
    arguments.add_argument("--server", action="append", default=[], help="an empty remote store")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        show("The pipeline", ("work", "seconds", "peak GB", "ratio"), measure(options, Path(folder)))


if __name__ == "__main__":
    main()
