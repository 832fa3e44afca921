"""Facts about single English words: how common they are, their singular, and their American spelling."""

import math
import re
from functools import cache, lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_IRREGULAR = dict(
    pair.split(":")
    for pair in word_set(
        """children:child feet:foot teeth:tooth geese:goose mice:mouse lice:louse oxen:ox men:man women:woman
        leaves:leaf lives:life criteria:criterion phenomena:phenomenon genera:genus corpora:corpus taxa:taxon
        phyla:phylum bacteria:bacterium spectra:spectrum strata:stratum quanta:quantum maxima:maximum minima:minimum
        curricula:curriculum automata:automaton mitochondria:mitochondrion ganglia:ganglion fungi:fungus nuclei:nucleus
        radii:radius stimuli:stimulus cacti:cactus loci:locus foci:focus alumni:alumnus annuli:annulus
        indices:index matrices:matrix
        vertices:vertex vortices:vortex appendices:appendix helices:helix menus:menu emus:emu gurus:guru skis:ski
        taxis:taxi kiwis:kiwi bureaus:bureau plateaus:plateau quizzes:quiz
        testes:testis ova:ovum bureaux:bureau cilia:cilium flagella:flagellum"""
    )
)
_WITHOUT_SINGULAR = word_set(
    """species subspecies series algae reggae news means lens goods arms clothes headquarters premises proceeds
    savings earnings customs damages remains surroundings outskirts thanks odds blues crossroads barracks works
    belongings whereabouts glasses shorts pants trousers scissors billiards darts humanities corps"""
)
# Other words in -ics name a field: physics, electronics.
_COUNTED_IN_IC = word_set(
    """topic plastic thermoplastic ceramic clinic characteristic critic republic fabric lyric metric comic relic mosaic
    antibiotic epidemic pandemic heuristic tactic dielectric harmonic academic classic mimic schematic anesthetic
    narcotic cosmetic cleric skeptic sceptic attic picnic tunic epic analgesic synthetic organic graphic"""
)
_PLURAL_ENDINGS = (
    (re.compile(r"(?<=..)ies$"), ("y", "ie")),
    (re.compile(r"(?<=[alor])ves$|(?<=[nw]i)ves$|(?<=ie)ves$"), ("ve", "f", "fe")),
    (re.compile(r"(?<=ss)es$|(?<=sh)es$"), ("",)),
    (re.compile(r"(?<=..s)es$|(?<=x)es$"), ("e", "", "is")),
    (re.compile(r"(?<=..[oz])es$|(?<=ch)es$"), ("", "e")),
    (re.compile(r"s$|(?<=[^d]a)e$"), ("",)),
)
_COMMON_ENDING = re.compile(
    r"(?:[st]ion|ic|it(?:y|ie)|ment|og(?:y|ie)|phy|try|ing|ism|[ae]nce|ness|al|ive|ous|ed|ly|tor|ide|ene|[ai]te|ase)s?$"
)
_ADJECTIVE_ENDING = re.compile(r"...(?:al|ic|ive|ous|ful|less|ble|ary|ant|ent|lar|most)$")
_NATIONALITY = re.compile(
    r"(?!Hum|Urb|Subur|Medi|Civil|Mammal|Avi|Cle|Me)[A-Z]\w+(?:an|ese|ish)|French|Dutch|Greek|Swiss"
)
_BRITISH = tuple(
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=\w{3})is(?=(e|ed|er|ing|ation|ational|able)$)", "iz"),
        (r"(?<=\w{2}l)ys(?=(e|ed|er|ing)$)", "yz"),
        (r"(?<=\w{2}[bdgilmnpv])our(?=(|ed|ing|al|ite|hood|less|ful|able|ation)$)", "or"),
        (r"(?<=\w{2}[bt])re$", "er"),
        (r"(?<=\w{2}l)ogue$", "og"),
        (r"(?<=\w{3}[ae])ll(?=(ed|ing|er)$)", "l"),
        (r"(?<=^def|^off|^lic)ence$", "ense"),
        (r"(?<=^h)ae(?=m)|(?<=^p)ae(?=d)|(?<=^pal)ae|(?<=^an)ae(?=[ms])|(?<=\w{3})ae(?=mia|olog)|^oe(?=s)", "e"),
        (r"sulph", "sulf"),
        (r"^aluminium$", "aluminum"),
        (r"(?<=^program)me$", ""),
        (r"^grey$", "gray"),
        (r"^tyre$", "tire"),
        (r"^mould", "mold"),
        (r"^aero(?=plane|foil)", "air"),
    )
)
_MAYBE_BRITISH = re.compile("|".join(pattern.pattern for pattern, _ in _BRITISH))


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "large")


def zipf(word: str) -> float:
    """Log10 of a lower-case word's occurrences in a billion words of general English; 0 if it is unknown."""
    share = _frequencies().get(word)
    return math.log10(share) + 9 if share else 0.0


@lru_cache(maxsize=1 << 17)
def singular(word: str) -> str:
    """The singular of a lower-case noun. Where spelling allows several, the one that English uses most."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("men") and zipf(word[:-2] + "an") > max(zipf(word) - 0.5, 2):
        return word[:-2] + "an"
    if len(word) < 4 or word in _WITHOUT_SINGULAR or word.endswith(("ss", "us", "is", "'s")):
        return word
    if word.endswith("ics") and word[:-1] not in _COUNTED_IN_IC:
        return word
    for ending, replacements in _PLURAL_ENDINGS:
        if ending.search(word):
            best = max((ending.sub(replacement, word) for replacement in replacements), key=zipf)
            # "diabetes" and "canvas" only look plural: what is left is hardly a word.
            return word if zipf(word) > 2.5 and zipf(best) < zipf(word) - 1.3 else best
    return word


@lru_cache(maxsize=1 << 17)
def american(word: str) -> str:
    if _MAYBE_BRITISH.search(word):
        for pattern, replacement in _BRITISH:
            word = pattern.sub(replacement, word)
    return word


@lru_cache(maxsize=1 << 17)
def is_ordinary(word: str) -> bool:
    """Whether a word belongs to the language and not just to names. Such words inflect: "awards", but no "Lennons"."""
    word = word.lower().rpartition("-")[2]
    own = zipf(word)
    if own < 2.5 or len(word) < 3:
        return own > 5.5
    stem = word[:-1] + "i" if word.endswith("y") else word.removesuffix("e")
    forms = [word + "s", stem + "es", stem + "ed", stem + "ing", word + "ly", word + "ally", stem + "est"]
    if word.endswith(("s", "ed", "ing")):
        base = re.sub(r"(e?s|ed|ing)$", "", word)
        forms += [base, base + "e", singular(word)] if len(base) > 2 else []
    return own > 5.5 or any(zipf(form) > max(own - 1.6, 1.5) for form in forms if form != word)


def is_countable(noun: str) -> bool:
    """Whether English uses a lower-case word in both numbers: "poet" and "poets", unlike "trading" or "basal"."""
    if singular(noun) != noun or noun in _IRREGULAR.values() or noun.endswith(("man", "species", "series", "craft")):
        return True
    return max(map(zipf, (noun + "s", noun + "es", noun[:-1] + "ies"))) > zipf(noun) - 1.8


def is_only_adjective(word: str) -> bool:
    """'Thermal' and 'populous' are, where 'ceramic' has a plural and 'arsenic' no adverb."""
    if not (word.isalpha() and word.islower()) or not _ADJECTIVE_ENDING.search(word) or is_countable(word):
        return False
    return word.endswith(("ous", "most", "less")) or max(zipf(word + "ly"), zipf(word + "ally")) > 1


def has_common_ending(word: str) -> bool:
    """Whether a word ends as English derives common words, and as names seldom do: "-tion", "-ology", "-ing"."""
    return len(word) > 5 and bool(_COMMON_ENDING.search(word))


def is_nationality(adjective: str) -> bool:
    return bool(_NATIONALITY.fullmatch(adjective))
