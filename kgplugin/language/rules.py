"""Runs every extraction rule over a document's chunks."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc, Span, Token

from kgplugin.documents.model import Document
from kgplugin.language.kinds import kind_triplets
from kgplugin.language.model import PARTIAL, Sentence, Triplet, Value
from kgplugin.language.mood import word_mood
from kgplugin.language.phrases import Phrases, find_phrases
from kgplugin.language.synonyms import synonym_triplets
from kgplugin.language.tree import Word, words_of
from kgplugin.language.triplets.clauses import find_clauses
from kgplugin.language.triplets.lists import Outline
from kgplugin.language.triplets.mentions import core_noun, name_of
from kgplugin.language.triplets.predications import clause_predications
from kgplugin.language.triplets.references import References
from kgplugin.language.triplets.roles import Predication, noun_predications
from kgplugin.language.triplets.values import amount_of, date_of, is_measure

_FEW = 12  # "has six legs" is also about legs, whereas "has 3 million inhabitants" is only about their number
_REACH = 22  # words between a subject and its object; over more, the parser is often wrong


class DocumentRules:
    """Remembers what the document is about and which lists are open, so it must see the chunks in order."""

    def __init__(self, document: Document) -> None:
        self._chunks = document.chunks
        self._references = References()
        self._outline = Outline()

    def sentences(self, chunk_index: int, doc: Doc) -> list[Sentence]:
        chunk, words = self._chunks[chunk_index], words_of(doc)
        phrases = find_phrases(doc, heading=chunk.kind == "heading")
        self._references.enter(doc, phrases, is_prose=chunk.kind == "paragraph")
        spans = [span for span in doc.sents if not words[span.start].text.isspace() or span.text.strip()]
        found = []
        for span in spans:
            root = next(word for word in words[span.start : span.end] if word.head is word)
            triplets = self._triplets(span, phrases, words)
            if span is spans[-1 if chunk.kind == "paragraph" else 0]:
                triplets += self._outline.triplets(chunk, root, self._references)
            self._references.leave(root, triplets)
            terms = phrases.terms(span)
            terms += [end for triplet in triplets for end in (triplet.subject, triplet.object) if isinstance(end, str)]
            text = "".join([word.text + " " if word.space else word.text for word in words[span.start : span.end]])
            found.append(Sentence(chunk_index, span.start_char, text.rstrip(), (*dict.fromkeys(terms),), (*triplets,)))
        return found

    def _triplets(self, span: Span, phrases: Phrases, words: Sequence[Word]) -> list[Triplet]:
        def resolve(token: Token) -> str | None:
            mention = self._references.mention(words[token.i])
            return mention.term if mention else None

        stated: dict[tuple[object, ...], Triplet] = {}
        for predication in _predications(words[span.start : span.end]):
            for triplet in self._between_terms(predication, words):
                stated.setdefault(triplet[:3], triplet)
        return [*kind_triplets(span, phrases, resolve), *synonym_triplets(span, phrases), *stated.values()]

    def _between_terms(self, predication: Predication, words: Sequence[Word]) -> Iterator[Triplet]:
        references = self._references
        noun = predication.subject and name_of(core_noun(predication.subject))
        subject = references.mention(noun) if noun else references.subject
        if subject is None:
            return
        complete = predication.complete and subject.complete and not subject.narrowed
        complete &= noun is None or abs(noun.i - predication.object.i) <= _REACH
        entire = noun is predication.subject  # not "some of the birds"
        for target, whole in self._targets(predication, words):
            if target == subject.term:
                continue
            mood = word_mood(predication.object)
            if mood == "asserted" and predication.anchor:
                mood = word_mood(predication.anchor)
            optional = predication.object.first_conjunct().has("cc", ("or",))
            generic = complete and entire and predication.habitual and subject.generic and not optional
            rule = predication.rule
            if not (complete and whole) and rule != "possessive":
                rule = PARTIAL
            yield Triplet(
                subject.term,
                predication.relation,
                target,
                predication.inverse,
                rule,
                mood,
                generic,
                predication.wording,
            )

    def _targets(self, predication: Predication, words: Sequence[Word]) -> Iterator[tuple[str | Value, bool]]:
        """The object as a value, a term or both, and whether that is all of it."""
        word = predication.object
        if predication.relation == "be":
            yield Value(word.text), True
            return
        named = (mention := self._references.mention(word)) and mention.is_name
        if value := date_of(word, words) or (None if named else amount_of(word, words)):
            yield value, not word.has("prep", ("of",))
            if is_measure(value) or value.datatype != "integer" or int(value.text) > _FEW:
                return
        if mention := self._references.mention(name_of(core_noun(word))):
            yield mention.term, mention.complete


def _predications(sentence: Sequence[Word]) -> Iterator[Predication]:
    for clause in find_clauses(sentence):
        yield from clause_predications(clause)
    for word in sentence:
        if word.children and word.pos in ("NOUN", "PROPN"):
            yield from noun_predications(word)
