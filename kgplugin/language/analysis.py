"""Documents to sentences with their terms and triplets: in this process, in a pool or on a cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice

from kgplugin.documents.model import Document
from kgplugin.language.cluster import map_on_cluster
from kgplugin.language.model import Sentence
from kgplugin.language.pool import map_in_processes
from kgplugin.language.sections import Section, sections_of

type Wording = tuple[str, str, str]

_CHARACTERS_A_TASK = 50_000
_CHARACTERS_A_SECTION = 100  # its cost beside its text, so that documents without text also fill a task
_TASKS_AT_FIRST = 5  # read before deciding whether to start a pool
_CHARACTERS_WORTH_A_POOL = 150_000  # less is done before workers would have started
_MOST_PROCESSES = 6  # each takes about 0.4 GB, and the store cannot keep up with more


def analyse_documents(
    documents: Iterable[Document], *, workers: int, scheduler: str | None = None
) -> Iterator[tuple[Document, list[Sentence]]]:
    """Each document with its sentences, in order. Only a few documents are read ahead."""
    for document, sentences in _read_all(_sentences, documents, workers, scheduler):
        yield document, list(_runs_of_terms(document.terms)) if document.terms else sentences


def extract_wordings(
    documents: Iterable[Document], *, workers: int, scheduler: str | None = None
) -> Iterator[tuple[Document, list[Wording]]]:
    """Each document with its triplets in the text's own wording, in order."""
    return _read_all(_wordings, documents, workers, scheduler)


def _read_all[Found](
    read: Callable[[Section], list[Found]], documents: Iterable[Document], workers: int, scheduler: str | None
) -> Iterator[tuple[Document, list[Found]]]:
    begun: deque[tuple[Document, int]] = deque()

    def sections() -> Iterator[Section]:
        for document in documents:
            parts = list(sections_of(document))
            begun.append((document, len(parts)))
            yield from parts

    with closing(_map(partial(_read_task, read), _tasks(sections()), workers, scheduler)) as results:
        by_section = chain.from_iterable(results)
        for first in by_section:
            document, count = begun.popleft()
            yield document, list(chain(first, *islice(by_section, count - 1)))


def _tasks(sections: Iterable[Section]) -> Iterator[list[Section]]:
    task: list[Section] = []
    size = 0
    for section in sections:
        task.append(section)
        size += section.size + _CHARACTERS_A_SECTION
        if size >= _CHARACTERS_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _map[Found](
    function: Callable[[list[Section]], Found], tasks: Iterator[list[Section]], workers: int, scheduler: str | None
) -> Generator[Found]:
    first = list(islice(tasks, _TASKS_AT_FIRST))
    size = sum(section.size for task in first for section in task)
    if scheduler:
        yield from map_on_cluster(function, chain(first, tasks), scheduler)
    elif min(workers, len(first)) > 1 and size >= _CHARACTERS_WORTH_A_POOL:
        yield from map_in_processes(function, chain(first, tasks), min(workers, _MOST_PROCESSES))
    else:
        yield from map(function, chain(first, tasks))


def _read_task[Found](read: Callable[[Section], list[Found]], task: list[Section]) -> list[list[Found]]:
    return [read(section) if section.places else [] for section in task]


def _sentences(section: Section) -> list[Sentence]:
    from kgplugin.language.parser import parse
    from kgplugin.language.rules import DocumentRules

    rules = DocumentRules(section.document)
    found = []
    for index, doc in enumerate(parse(chunk.text for chunk in section.document.chunks)):
        for sentence in rules.sentences(index, doc):
            chunk, offset = section.places[sentence.chunk]
            found.append(sentence._replace(chunk=chunk, start=sentence.start + offset))
    return found


def _wordings(section: Section) -> list[Wording]:
    from kgplugin.language.parser import parse
    from kgplugin.language.wordings import worded_triplets

    return [found for doc in parse(chunk.text for chunk in section.document.chunks) for found in worded_triplets(doc)]


def _runs_of_terms(terms: Sequence[str]) -> Iterator[Sentence]:
    """A sentence holds a term once, so each repeat begins a new one and no mention is lost."""
    runs: list[dict[str, None]] = [{}]
    for term in terms:
        if term in runs[-1]:
            runs.append({})
        runs[-1][term] = None
    start = 0
    for run in runs:
        text = ", ".join(run)
        yield Sentence(0, start, text, tuple(run))
        start += len(text) + 1
