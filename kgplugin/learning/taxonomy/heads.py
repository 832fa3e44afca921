"""The is-a links that a term's own wording gives: a tunnel diode is a diode, and Dublin Airport an airport."""

from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping, Sequence

from kgplugin.language.english import word_set
from kgplugin.language.wording import head, is_acronym, is_name
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import Link, Pair
from kgplugin.learning.taxonomy.parents import endings, is_empty

# What follows one of these is not the real thing.
_PRIVATIVE = word_set(
    """fake false faux mock imitation counterfeit pseudo quasi sham toy fictional imaginary mythical would-be former
    alleged supposed potential prospective non anti ex vice deputy"""
)
# A compound that borrows a land animal's name for something else: sea lion, river horse, prairie dog, guinea pig.
_ANIMALS = word_set("lion horse cow dog pig wolf fox bear elephant hare mouse cat leopard lemur panda cucumber lily")
_BORROWERS = word_set("sea river water ant prairie guinea hot flying red koala teddy computer optical wireless")
_IDIOMS = frozenset(
    """soap opera, red tape, red herring, black market, black hole, black box, white paper, green paper, think tank,
    real estate, melting pot, coral reef, peanut butter, ice cream, dry ice, rocking horse, paper tiger, couch potato,
    shooting star, silver bullet, blind spot, hot spot, building block, stumbling block, stepping stone, rule book,
    common sense, horseshoe crab, comb jelly, electric eel, vacuum tube, solar cell, fuel cell, wind farm, power plant,
    coat hanger, head office, patron saint, tax haven, safe haven, level playing field""".replace("\n   ", "").split(
        ", "
    )
)
# As the head of a name, these say what it names. Others may not: Covent Garden, Canary Wharf, Texas Instruments.
_NAME_HEADS = word_set(
    """university college school academy institute museum gallery library theatre theater orchestra hospital airport
    stadium arena station bridge tower palace castle cathedral basilica church abbey monastery temple mosque synagogue
    hotel park zoo cemetery street avenue boulevard square canal tunnel river lake ocean sea island valley desert
    festival championship award prize treaty war battle revolution dynasty empire republic kingdom ministry parliament
    council committee commission agency court party association society organization organisation federation
    corporation company bank laboratory observatory foundation club"""
)
_NAMED_KINDS = word_set("River Lake Hotel")  # they may also come first: River Thames
_FEWEST_SIBLINGS = 3


def head_links(
    terms: Collection[str],
    individuals: Collection[str],
    lexicon: Lexicon,
    mentions: Mapping[str, Sequence[int]],
    denied: Container[Pair] = (),
    known: Container[str] = (),
) -> Iterator[Link]:
    """The parent is the longest ending that is one of these terms, or that several of them share.

    `denied` are the links known to be false, though the wording suggests them. A `known` class may be a parent
    without being one of the terms.
    """
    classes = sorted(term for term in terms if term not in individuals)
    kinds = {term: list(_true_endings(term, lexicon, denied, known)) for term in classes}
    shared = Counter(ending for above in kinds.values() for ending in set(above))
    for term in classes:
        child = term
        for parent in kinds[term]:
            common = shared[parent] + (lexicon.frequency(parent) > 0) >= _FEWEST_SIBLINGS
            if (common or parent in terms or parent in known) and parent not in individuals:
                evidence = tuple(mentions.get(child) or mentions.get(term, ()))
                yield Link(child, parent, _confidence(child, parent, lexicon), ("head",), evidence)
                if parent in terms:
                    break
                child = parent
    for name in sorted(term for term in terms if term in individuals):
        if (kind := named_kind(name)) and (name, kind) not in denied:
            yield Link(name, lexicon.canonical(kind), 0.9, ("head",), tuple(mentions.get(name, ())))


def _true_endings(term: str, lexicon: Lexicon, denied: Container[Pair], known: Container[str]) -> Iterator[str]:
    """The endings that the term is a kind of."""
    words = term.split()
    for start, ending in enumerate(endings(term, lexicon)):
        if _misleads(words[start], " ".join(words[start + 1 :])) or is_empty(ending) or (term, ending) in denied:
            return
        # "nitride semiconductor" is a term, but "state device" only a piece of "solid state device".
        if (
            ending != term
            and (lexicon.frequency(ending) or " " not in ending or ending in known)
            and (len(ending) > 2 or is_acronym(ending))
        ):
            yield ending


def _misleads(modifier: str, rest: str) -> bool:
    borrowed = modifier in _BORROWERS and rest in _ANIMALS
    return borrowed or modifier in _PRIVATIVE or f"{modifier} {rest}" in _IDIOMS


def _confidence(child: str, parent: str, lexicon: Lexicon) -> float:
    """A phrase seen once may be a parser's slip, and a head never used alone may mean something else alone."""
    return round(0.85 + 0.06 * (lexicon.frequency(child) > 1) + 0.05 * (lexicon.frequency(parent) > 2), 2)


def named_kind(name: str) -> str | None:
    """What a name says of its bearer: "airport" for Dublin Airport."""
    words, noun = name.split(), head(name)
    if len(words) < 2 or "," in name or {"and", "&"} & set(words[: words.index(noun)]):
        return None
    if not is_name(name):
        return None if is_empty(noun) else noun  # "Seine river"
    if noun.lower() in _NAME_HEADS:
        return noun.lower()
    return words[0].lower() if len(words) == 2 and words[0] in _NAMED_KINDS else None
