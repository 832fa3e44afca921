"""Where and how a corpus writes each of its terms, before any are merged."""

import re
from collections import Counter, defaultdict

from kgplugin.corpus.model import Corpus, StoredSentence
from kgplugin.language.model import IS_A
from kgplugin.language.regions import SETTLEMENTS
from kgplugin.language.wording import head

_WORD_END = re.compile(r"(e?s)?(?![^\W_])")
_LOCATING = (" in ", " near ", "In ")
_ARTICLES = (" a ", " an ", " the ", "A ", "An ", "The ")


class Usage:
    def __init__(self, corpus: Corpus) -> None:
        self.counts = Counter(term for sentence in corpus.sentences for term in sentence.terms)
        self.first: dict[str, int] = {}  # index of the first sentence that mentions it
        self.documents: dict[str, set[int]] = defaultdict(set)
        self.attested: Counter[str] = Counter()  # mentions inside a sentence, where case is the writer's choice
        self.determined: Counter[str] = Counter()  # those among them with an article or in the plural
        self.bare_subjects: set[str] = set()  # "Apple is ...", where a countable noun would need an article
        self.acronyms = {str(t.object) for s in corpus.sentences for t in s.triplets if t.rule == "acronym"}
        self.places = {  # called a city or the like, or found after "in" or "near"
            t.subject
            for s in corpus.sentences
            for t in s.triplets
            if t.relation == IS_A and head(str(t.object)) in SETTLEMENTS
        }
        for index, sentence in enumerate(corpus.sentences):
            for term in sentence.terms:
                self.first.setdefault(term, index)
                self.documents[term].add(sentence.document)
            if not sentence.heading:
                self._note_wordings(sentence)

    def _note_wordings(self, sentence: StoredSentence) -> None:
        text = sentence.text
        if len(sentence.terms) > 1 and text.count(", ") == len(sentence.terms) - 1 and is_term_list(sentence):
            self.attested.update(sentence.terms)
            return
        for term in sentence.terms:
            start = text.find(f" {term}") + 1 or text.find(f"({term}") + 1
            if start > 1 and (ending := _WORD_END.match(text, start + len(term))):
                if text[start - 2] not in ':•.–—"':
                    self.attested[term] += 1
                    if ending[1] or text.endswith(_ARTICLES, 0, start):
                        self.determined[term] += 1
                    elif text.endswith(_LOCATING, 0, start) and text.startswith((",", "."), ending.end()):
                        self.places.add(term)
            elif text.startswith(f"{term} ") and any(triplet.subject == term for triplet in sentence.triplets):
                self.bare_subjects.add(term)


def is_term_list(sentence: StoredSentence) -> bool:
    """Whether it holds terms from the user's own extractor, and no text."""
    return sorted(sentence.text.split(", ")) == sorted(sentence.terms)
