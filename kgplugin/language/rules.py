"""Runs every extraction rule over a document's chunks."""

from spacy.tokens import Doc, Token

from kgplugin.documents.model import Document
from kgplugin.language.kinds import kind_triplets
from kgplugin.language.model import Sentence, Triplet
from kgplugin.language.mood import mood_of
from kgplugin.language.phrases import find_phrases
from kgplugin.language.synonyms import synonym_triplets


class DocumentRules:
    def __init__(self, document: Document) -> None:
        self._document = document

    def sentences(self, chunk_index: int, doc: Doc) -> list[Sentence]:
        phrases = find_phrases(doc)

        def resolve(token: Token) -> str | None:
            phrase = phrases.of(token)
            return phrase.term if phrase else None

        found = []
        for span in doc.sents:
            triplets = [*kind_triplets(span, phrases, resolve), *synonym_triplets(span, phrases)]
            for target in span:
                if target.dep_ == "dobj" and (right := resolve(target)):
                    for subject in target.head.lefts:
                        if subject.dep_ == "nsubj" and (left := resolve(subject)):
                            triplets.append(Triplet(left, target.head.lemma_, right, mood=mood_of(target)))
            terms = [phrase.term for phrase in phrases.within(span)]
            terms += [end for t in triplets for end in (t.subject, t.object) if isinstance(end, str)]
            found.append(Sentence(chunk_index, span.start_char, span.text, tuple(dict.fromkeys(terms)), tuple(triplets)))
        return found
