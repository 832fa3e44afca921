"""Runs every extraction rule over a document's chunks."""

from spacy.tokens import Doc, Token

from kgplugin.documents.model import Document
from kgplugin.language.glosses import Unglossed
from kgplugin.language.kinds import kind_triplets
from kgplugin.language.model import Sentence
from kgplugin.language.parser import parse
from kgplugin.language.phrases import find_phrases
from kgplugin.language.synonyms import synonym_triplets
from kgplugin.language.tree import words_of
from kgplugin.language.triplets.linking import sentence_triplets
from kgplugin.language.triplets.lists import Outline
from kgplugin.language.triplets.references import References


class DocumentRules:
    """Remembers what the document is about and which lists are open, so it must see the chunks in order."""

    def __init__(self, document: Document) -> None:
        self._chunks = document.chunks
        self._references = References(document.title)
        self._outline = Outline()

    def sentences(self, chunk_index: int, doc: Doc) -> list[Sentence]:
        """`doc` is the parse of the chunk's text, with or without its glosses."""
        chunk, references = self._chunks[chunk_index], self._references
        plain = Unglossed(chunk.text)
        if plain.text != chunk.text and doc.text != plain.text:
            doc = next(parse([plain.text]))
        words = words_of(doc)
        phrases = find_phrases(doc, heading=chunk.kind == "heading")
        references.enter(doc, phrases, is_prose=chunk.kind == "paragraph")

        def resolve(token: Token) -> str | None:
            mention = references.mention(words[token.i])
            # "London's population grew. It was ..." says nothing of populations at large.
            partial = mention and words[token.i].pos == "PRON" and not (mention.complete or mention.is_name)
            return mention.term if mention and mention.sure and not partial else None

        spans = [span for span in doc.sents if not all(words[i].text.isspace() for i in range(span.start, span.end))]
        found = []
        for span in spans:
            *_, root = words[span.start].ancestors()
            triplets = [*kind_triplets(span, phrases, resolve), *synonym_triplets(span, phrases)]
            triplets += sentence_triplets(words, span.start, span.end, references)
            if span is spans[-1 if chunk.kind == "paragraph" else 0]:
                triplets += self._outline.triplets(chunk, root, references)
            references.leave(root, triplets)
            ends = (end for triplet in triplets for end in (triplet.subject, triplet.object) if isinstance(end, str))
            terms = dict.fromkeys((*phrases.terms(span), *ends))
            start, end = plain.written_offset(span.start_char), plain.written_offset(span.end_char)
            found.append(Sentence(chunk_index, start, chunk.text[start:end].rstrip(), tuple(terms), tuple(triplets)))
        return found
