"""Documents from the answer to a user's SELECT."""

from collections import defaultdict
from collections.abc import Iterator

import pyoxigraph as ox

from kgplugin.documents.model import Document
from kgplugin.errors import KgError
from kgplugin.store.interface import Answer
from kgplugin.store.names import BASE, local_name


def resource_documents(answer: Answer) -> Iterator[Document]:
    """Texts that are tagged with another language than English are passed over."""
    from kgplugin.documents.reading import text_document

    names = [variable.lower() for variable in answer.variables]
    if len(names) < 2:
        raise KgError("The query must be a SELECT with two columns, ?id and ?text.")
    id_column, text_column = (names.index("id"), names.index("text")) if {"id", "text"} <= set(names) else (0, 1)
    texts: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    titles: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for row in answer.rows:
        identifier, text = row[id_column], row[text_column]
        if not isinstance(identifier, ox.NamedNode | ox.Literal) or not isinstance(text, ox.Literal | None):
            raise KgError(
                f"Each row needs an IRI or a literal as its id and a literal as its text, not: {identifier} {text}"
            )
        is_iri = isinstance(identifier, ox.NamedNode)
        key = identifier.value, identifier.value if is_iri else f"{BASE}record:{local_name(identifier.value)}"
        texts[key].update(_english(text))
        if "title" in names:
            titles[key].update(_english(row[names.index("title")]))
    if not any(texts.values()):
        raise KgError("The query found no English text. Check its graph and its properties.")
    for key in sorted(texts):
        if texts[key]:
            yield text_document(*key, "\n\n".join(sorted(texts[key])), min(titles[key], default=""))


def _english(term: object) -> list[str]:
    is_english = isinstance(term, ox.Literal) and (term.language or "en").split("-")[0] == "en"
    return [term.value] if isinstance(term, ox.Literal) and is_english and term.value.strip() else []
