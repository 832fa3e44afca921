"""A list item includes the items nested in it (the hrLDA paper, section 3.2)."""

from collections.abc import Iterator

from kgplugin.documents.model import Chunk
from kgplugin.language.model import INCLUDES, Triplet
from kgplugin.language.tree import Word
from kgplugin.language.triplets.clauses import members
from kgplugin.language.triplets.mentions import core_noun
from kgplugin.language.triplets.references import References


class Outline:
    """The headings, introductions and items that are open at the current chunk."""

    def __init__(self) -> None:
        self._open: list[tuple[int, str | None]] = []  # depth and term; a heading or an introduction is at depth 0

    def triplets(self, chunk: Chunk, root: Word, references: References) -> Iterator[Triplet]:
        """`root` heads the chunk's first sentence or, for a paragraph, its last."""
        if chunk.kind != "item":
            introduces = chunk.kind == "heading" or chunk.text.endswith(":")
            self._open = [(0, _introduced(root, references) if introduces else None)]
            return
        terms = _item_terms(root, references)
        while self._open and self._open[-1][0] >= chunk.depth:
            self._open.pop()
        if self._open and (whole := self._open[-1][1]):
            yield from (Triplet(whole, INCLUDES, term, "be included by", "list") for term in terms if term != whole)
        self._open.append((chunk.depth, terms[0] if len(terms) == 1 else None))


def _introduced(root: Word, references: References) -> str | None:
    """'Memory' and 'Types of memory:' introduce memories; 'There are three brass instruments:' does too."""
    terms = _item_terms(root.child("attr") or root if root.child("expl") else root, references)
    return terms[0] if len(terms) == 1 else None


def _item_terms(root: Word, references: References) -> list[str]:
    """An item that is a whole sentence is about its subject."""
    noun = root.child("nsubj", "nsubjpass") or root
    mentions = (references.mention(core_noun(member)) for member in members(noun))
    return [mention.term for mention in mentions if mention]
