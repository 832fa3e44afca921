"""Reading time beside parsing time, for the same text in every format.

python benchmarks/reading.py DOCS [--words 100000]

LibreOffice saves the PDF. Each reading time is the best of three, in CPU seconds, those of child processes included.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from html import escape
from pathlib import Path

import docx
import pptx
import psutil
import pypdfium2
import spacy
from parsing import WARM_UP, first_words
from printing import show

from kgplugin.documents.model import Chunk
from kgplugin.documents.reading import read_documents, text_document
from kgplugin.documents.tables import table_text
from kgplugin.language.analysis import analyse_documents
from kgplugin.language.models import parser_folder

CHUNKS_A_RECORD = 3  # and a slide


def save_in_every_format(chunks: Sequence[Chunk], folder: Path) -> Iterator[Path]:
    groups = [chunks[start : start + CHUNKS_A_RECORD] for start in range(0, len(chunks), CHUNKS_A_RECORD)]
    records = ["\n\n".join(chunk.text for chunk in group) for group in groups]
    tags = ["h2" if chunk.kind == "heading" else "p" for chunk in chunks]
    for suffix, text in {
        "txt": "\n\n".join(records),
        "md": "\n\n".join("## " * (chunk.kind == "heading") + chunk.text for chunk in chunks),
        "html": "\n".join(f"<{tag}>{escape(chunk.text)}</{tag}>" for tag, chunk in zip(tags, chunks, strict=True)),
        "jsonl": "\n".join(json.dumps({"id": number, "text": text}) for number, text in enumerate(records)),
        "csv": table_text(["id", "text"], enumerate(records)),
    }.items():
        (path := folder / f"text.{suffix}").write_text(text, encoding="utf-8")
        yield path
    report, deck = docx.Document(), pptx.Presentation()
    for chunk in chunks:
        report.add_paragraph(chunk.text, "Heading 2" if chunk.kind == "heading" else None)
    for group in groups:
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = "\n".join(chunk.text for chunk in group)
    report.save(folder / "text.docx")
    deck.save(folder / "text.pptx")
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    subprocess.run([*office, "--convert-to", "pdf", "text.docx"], cwd=folder, check=True, capture_output=True)
    yield from (folder / f"text.{suffix}" for suffix in ("docx", "pptx", "pdf"))


def cpu_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    def clock() -> float:
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())

    def once() -> float:
        started = clock()
        work()
        return clock() - started

    return min(once() for _ in range(repeats))


def bare_text(path: Path) -> list[str]:
    """The least that PDFium must do: no positions, so no columns, headings or paragraphs."""
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("docs", type=Path, help="a file or folder of documents")
    arguments.add_argument("--words", type=int, default=100_000)
    options = arguments.parse_args()
    documents, words = first_words(options.docs, options.words)
    chunks = [chunk for document in documents for chunk in document.chunks]

    list(analyse_documents([text_document("", "", WARM_UP)], workers=1))
    ours = cpu_seconds(lambda: list(analyse_documents(documents, workers=1)))
    stock = spacy.load(parser_folder())
    theirs = cpu_seconds(lambda: sum(map(len, stock.pipe(chunk.text for chunk in chunks))))
    print(f"{words:,} words. Parsing and rules: {words / ours:,.0f} a second. Stock spaCy: {words / theirs:,.0f}.")

    def row(name: str, work: Callable[[], object]) -> tuple[str, ...]:
        seconds = cpu_seconds(work, repeats=3)
        return name, f"{words / seconds:,.0f}", f"{seconds / ours:.1%}", f"{seconds / theirs:.1%}"

    with tempfile.TemporaryDirectory() as folder:
        paths = list(save_in_every_format(chunks, Path(folder)))
        rows = [row(path.suffix, lambda path=path: list(read_documents([path]))) for path in paths]
        rows.append(row(".pdf, PDFium's bare text", lambda: bare_text(paths[-1])))
    show("Reading", ["format", "words a second", "of parsing and rules", "of stock spaCy's parse"], rows)


if __name__ == "__main__":
    main()
