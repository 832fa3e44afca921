"""How far each phrase of a corpus is a term of its domain."""

import math
import re
from collections import Counter, defaultdict

from kgplugin.corpus.model import Corpus
from kgplugin.language.english import is_only_adjective, zipf
from kgplugin.language.generic import GENERIC_NOUNS
from kgplugin.language.wording import fold, head, is_acronym, is_name, is_run_on
from kgplugin.learning.lexicon import Lexicon

KEEP = 0.5
"""From this termhood on, a term is worth exporting without other evidence."""

MOST_KEPT = 10_000
_RAREST_ZIPF = 2.5  # a rarer word is as likely a slip or a foreign word as a term
_FEWEST_WORDS = 2_000  # in a shorter text every word would look more frequent than in general English
_LONG_CORPUS = 50_000  # words
_SYMBOL = re.compile(r"(?:^| )(?:[^\WA-Z\d]|[\W\d]+|\S+/\S*\d|[a-z]m[23]|[^\Wa-z]?[^ -~À-ž]\S*)(?: |$)")
_LABEL = re.compile(r"[A-Z]\d\d?")  # of a part in a drawing or a variable: R1, Q3
_PARTICIPLE = re.compile(r"[a-z]+(?:ed|ing) ")


def is_generic(term: str) -> bool:
    """Whether a term says nothing of any domain: "result", "example"."""
    return term in GENERIC_NOUNS


def rank_terms(corpus: Corpus, lexicon: Lexicon) -> dict[str, float]:
    """The termhood of every canonical term, from 0 to 1. At most MOST_KEPT terms reach KEEP."""
    statistics = _Statistics(corpus, lexicon)
    odds = {term: statistics.log_odds(term) for term in lexicon if not is_generic(term)}
    ranked = sorted(odds.values(), reverse=True)
    bar = max(ranked[MOST_KEPT] + 0.01, 0) if len(ranked) > MOST_KEPT else 0
    return {term: round(1 / (1 + math.exp(bar - odds[term])), 3) if term in odds else 0.0 for term in lexicon}


class _Statistics:
    def __init__(self, corpus: Corpus, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._words = {term: tuple(fold(term).split()) for term in lexicon}
        self._compounds = Counter(  # longer terms that begin or end with these words
            part
            for words in self._words.values()
            for cut in range(1, len(words))
            for part in (words[:cut], words[cut:])
        )
        self._modifying = Counter(word for term in self._words if "-" in term for word in term.split()[:-1])
        counts: dict[str, int] = defaultdict(int)
        for term, words in self._words.items():
            frequency = lexicon.frequency(term)
            for word in words:
                counts[word] += frequency
        size = max(sum(sentence.text.count(" ") + 1 for sentence in corpus.sentences), _FEWEST_WORDS)
        # The longer the corpus, the more of its terms recur and the less a single mention says.
        self._single_mention = -max(math.log10(size / _LONG_CORPUS), 0)
        # How many powers of ten more often the corpus uses a word than general English does.
        self._keyness = {
            word: math.log10(count / size) + 9 - max(zipf(word), _RAREST_ZIPF) for word, count in counts.items()
        }

    def log_odds(self, term: str) -> float:
        words = self._words[term]
        frequency = self._lexicon.frequency(term)
        recurrence = math.log(frequency) if frequency > 1 else self._single_mention
        named = is_name(term)
        if not words or (not named and _SYMBOL.search(term)):
            return recurrence / 4 - 3
        if named or is_acronym(term):
            return self._name_odds(term, recurrence)
        # A term is about as special as its plainest word.
        keynesses = [self._keyness[word] for word in words if word != "of"] or [0]
        keyness = 0.8 * min(keynesses) + 0.2 * max(keynesses)
        productivity = math.log1p(self._compounds.get(words, 0))
        if is_only_adjective(term) or ("-" in term and self._modifying[term] > frequency):
            return recurrence / 4 - 2  # "thermal" and "small-scale", which the tagger took for nouns
        if len(words) == 1:
            return -1.45 + 0.4 * recurrence + 0.7 * keyness + 0.2 * productivity - (len(term) < 3)
        odds = -0.7 + 0.6 * recurrence + 0.6 * keyness + productivity - 0.25 * (len(words) - 2)
        odds -= 2 * (frequency < 3 and is_run_on(term))
        vague = is_generic(head(term)) + 3 * (" " not in term and is_generic(words[-1]))  # "present-day"
        return odds - vague - 0.5 * bool(_PARTICIPLE.match(term))

    def _name_odds(self, term: str, recurrence: float) -> float:
        """Any name is rare in general English, so only its use in the corpus counts."""
        if is_generic(term.lower()) or len(term) < 2 or _LABEL.fullmatch(term):
            return -2
        return -0.3 + 0.6 * recurrence + 0.4 * is_acronym(term) - 0.3 * any(map(str.isdigit, term))
