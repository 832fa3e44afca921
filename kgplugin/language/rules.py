"""Runs every extraction rule over a document's chunks."""

from spacy.tokens import Doc, Token

from kgplugin.documents.model import Document
from kgplugin.language.kinds import kind_triplets
from kgplugin.language.model import Sentence
from kgplugin.language.phrases import find_phrases
from kgplugin.language.synonyms import synonym_triplets
from kgplugin.language.tree import text_of, words_of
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
        chunk, words, references = self._chunks[chunk_index], words_of(doc), self._references
        phrases = find_phrases(doc, heading=chunk.kind == "heading")
        references.enter(doc, phrases, is_prose=chunk.kind == "paragraph")

        def resolve(token: Token) -> str | None:
            mention = references.mention(words[token.i])
            return mention.term if mention and mention.sure else None

        spans = [(span, text) for span in doc.sents if (text := text_of(words[span.start : span.end]))]
        found = []
        for span, text in spans:
            root = next(word for word in words[span.start : span.end] if word.head is word)
            triplets = [*kind_triplets(span, phrases, resolve), *synonym_triplets(span, phrases)]
            triplets += sentence_triplets(words, span.start, span.end, references)
            if span is spans[-1 if chunk.kind == "paragraph" else 0][0]:
                triplets += self._outline.triplets(chunk, root, references)
            references.leave(root, triplets)
            ends = (end for triplet in triplets for end in (triplet.subject, triplet.object) if isinstance(end, str))
            terms = dict.fromkeys((*phrases.terms(span), *ends))
            found.append(Sentence(chunk_index, span.start_char, text, tuple(terms), tuple(triplets)))
        return found
