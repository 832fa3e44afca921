"""Is-a claims in lists of examples (Hearst 1992).

The parser often attaches these lists wrongly, so they are read from the order of the words.
"""

from collections.abc import Iterator

from kgplugin.language.english import is_countable, singular, word_set
from kgplugin.language.kinds.claims import (
    KIND_NOUNS,
    Claim,
    Passage,
    article,
    dependents,
    has_modifier,
    is_noun,
    is_only_shown,
    is_plural,
    see_through,
)
from kgplugin.language.phrases import Phrase
from kgplugin.language.regions import split_region
from kgplugin.language.tree import Word

UNSURE = ", unsure"  # ends the rule's name where the list may belong to another noun, or may name the noun's parts
CUES = {
    "including": "including",
    "like": "like",
    "e.g.": "for example",
    "example": "for example",
    "especially": "especially",
    "particularly": "especially",
    "notably": "especially",
}
_QUANTIFIERS = word_set("many some several most various all any other certain few numerous")
_OPENERS = word_set(", ( — – -")
_LONGEST_ASIDE = 14


def such_as(cue: Word, passage: Passage) -> Iterator[Claim]:
    """'They use metals such as copper and gold.' says that copper and gold are metals."""
    if passage.lower(cue.i + 1) == "as":
        yield from _examples(cue, cue.i + 2, "such as", passage)
    elif is_plural(cue.head) and cue.head.i > cue.i and passage.lower(cue.head.i + 1) == "as":
        yield from (Claim(child, cue.head, "such as", child) for child in _list_at(cue.head.i + 2, passage))


def including(cue: Word, passage: Passage) -> Iterator[Claim]:
    """'They eat insects, including ants.' says that ants are insects. So do 'especially', 'like' and 'e.g.'."""
    first = cue
    if cue.lower == "example":
        if passage.lower(cue.i - 1) != "for" or passage.lower(cue.i - 2) not in _OPENERS:
            return
        first = passage.words[cue.i - 1]
    for claim in _examples(first, cue.i + 1, CUES[cue.lower], passage):
        quantified = isinstance(claim.parent, Word) and has_modifier(claim.parent, _QUANTIFIERS)
        # "Turtles, like mammals, breathe air" only compares.
        compares = cue.lower == "like" and passage.lower(cue.i - 1) == "," and not quantified
        if not compares and claim.child.dep not in ("nsubj", "nsubjpass"):
            yield claim


def and_other(cue: Word, passage: Passage) -> Iterator[Claim]:
    """'They eat ants, bees and other insects.' says that ants and bees are insects."""
    end = cue.i - (2 if passage.lower(cue.i - 1) in _QUANTIFIERS else 1)
    if passage.lower(end) not in ("and", "or") or cue.dep != "amod" or not is_noun(cue.head):
        return
    parent = see_through(cue.head, groups=True)
    end -= passage.lower(end - 1) == ","
    nearest, kind = passage.phrase(end - 1), passage.phrase(cue.head.i)
    if nearest and (
        nearest.root.dep in ("nmod", "compound")
        or (kind and passage.pos(kind.end - 2) == "NOUN" and _is_bare_singular(nearest.root, passage))
    ):
        return  # "guitar and other instrument amplifiers"
    # In "Birds hunt mice and other birds", "other" looks back to the subject.
    *_, root = cue.ancestors()
    earlier = (word for word in root.subtree() if word.i < cue.i and word.dep not in ("conj", "compound"))
    contrasts = any(
        singular(word.lower).endswith(parent.lemma) for word in earlier if word != cue.head.first_conjunct()
    )
    while (phrase := passage.phrase(end - 1)) and phrase.end == end:
        noun, start = phrase.root, passage.start(phrase)
        # In "the eggs of birds and other foods", it may be eggs that are foods.
        inner = passage.pos(start - 1) == "ADP" and passage.pos(start - 2) == "NOUN"
        inner = inner and (
            cue.head.first_conjunct() != noun or (passage.lower(start - 1) == "of" and not is_plural(noun))
        )
        if passage.is_whole(noun):
            yield Claim(noun, parent, "and other" + UNSURE * (inner or contrasts), cue.head)
        if passage.lower(start - 1) != "," or noun.dep not in ("conj", "appos"):
            break
        end = start - 1


def _is_bare_singular(noun: Word, passage: Passage) -> bool:
    return not (is_plural(noun) or article(noun) or passage.is_name(noun)) and is_countable(noun.lower)


def enumeration(mark: Word, passage: Passage) -> Iterator[Claim]:
    """'They are monotremes (platypuses and echidnas).' says that echidnas are monotremes. So does a colon."""
    children = _list_at(mark.i + 1, passage)
    parents = _nouns_before(mark, passage)
    if len(children) > 1 and len(parents) == 1 and is_plural(parents[0]):
        closed = passage.lower(children[-1].i + 1) in (")", ".")
        rule = "enumeration" + UNSURE * (not closed or parents[0].i != mark.i - 1)
        yield from (Claim(child, parents[0], rule, parents[0]) for child in children)


def include(verb: Word, passage: Passage) -> Iterator[Claim]:
    """'Common dopants include boron and arsenic.' says that boron and arsenic are dopants."""
    for subject in dependents(verb, "nsubj"):
        if (
            is_plural(subject)
            and not subject.child("conj")
            and verb.tag != "VB"
            and not has_modifier(subject, ("most", "all"))
        ):
            parent, children = see_through(subject, groups=False), _list_at(verb.i + 1, passage)
            # "Phones include a processor" names a part.
            parts = len(children) < 2 or any(article(child) == "a" for child in children)
            rule = "include" + UNSURE * parts if parent == subject else "examples" + UNSURE * is_only_shown(parent)
            yield from (Claim(child, parent, rule, verb) for child in children)


def _examples(cue: Word, start: int, rule: str, passage: Passage) -> Iterator[Claim]:
    parents = _nouns_before(cue, passage)
    if not parents and cue.lower == "such":
        parents = _passive_subject(cue, passage)
    for child in _list_at(start, passage) if parents else ():
        for parent in parents:
            sure = len(parents) == 1 and _is_plain_kind(parent, cue, passage)
            yield Claim(child, parent, rule + UNSURE * (not sure), child)


def _is_plain_kind(noun: Word, cue: Word, passage: Passage) -> bool:
    """Not so in 'artists and architects, such as', nor in 'they have offices in cities, including'."""
    adjacent = noun.i == cue.i - 1
    if noun.dep == "pobj" and noun.head.head.lemma in KIND_NOUNS and noun.i >= cue.i - 2:
        return True
    start = passage.start(phrase) if (phrase := passage.phrase(noun.i)) else noun.i
    if start > 1 and passage.lower(start - 1) in ("and", "or") and is_plural(passage.words[start - 2]):
        return has_modifier(noun, ("other",)) or (adjacent and is_plural(noun))
    if not is_plural(noun):
        mass = adjacent and not article(noun) and (noun.dep != "pobj" or bool(noun.child("amod")))
        return cue.lower == "such" and noun.i >= cue.i - 2 and (article(noun) == "a" or mass)
    if noun.dep == "pobj" and article(noun) == "the" and not adjacent and not noun.child("amod"):
        return False  # "Books spread among the churches, including gospels"
    if passage.pos(noun.i + 1) == "ADP" and noun.i < cue.i - 2:
        return cue.lower == "such" or has_modifier(noun, _QUANTIFIERS)
    if noun.dep == "conj" and is_plural(noun.head) and not noun.head.child("prep"):
        return adjacent or has_modifier(noun, ("other",))
    return True


def _passive_subject(cue: Word, passage: Passage) -> list[Word]:
    """'Other forms of quartz are known, such as agate.'"""
    verb = passage.words[max(cue.i - 1 - (passage.lower(cue.i - 1) == ","), 0)]
    return [see_through(noun, groups=True) for noun in dependents(verb, "nsubjpass", "nsubj") if verb.pos == "VERB"]


def _nouns_before(cue: Word, passage: Passage) -> list[Word]:
    """The nouns that a list after `cue` may give examples of: the nearest, and those that it modifies."""
    end = cue.i
    while passage.lower(end - 1) in _OPENERS:
        end -= 1
    chain: list[Word] = []
    while (phrase := passage.phrase(end - 1)) and phrase.end == end:
        noun = phrase.root
        if not chain or see_through(noun, groups=True) == noun:
            chain.append(noun)
        start = passage.start(phrase)
        if passage.pos(start - 1) == "ADP":
            end = start - 1
        elif noun.dep == "pobj" and noun.head.i < start:
            end = noun.head.i
        else:
            break
    kinds = [
        noun for noun in chain if not passage.is_name(noun) and (is_plural(noun) or article(noun) in ("", "a", "any"))
    ]
    if kinds and kinds[0] == chain[0] and is_plural(kinds[0]):
        # Without a comma the list stays with the nearest plural, as a rule.
        return kinds[:1] if chain[0].i == cue.i - 1 and cue.lower == "like" else list(filter(is_plural, kinds))
    return kinds


def _list_at(position: int, passage: Passage) -> list[Word]:
    """The nouns of the list that starts here."""
    items: list[Phrase] = []
    position += passage.lower(position) in (",", ":")
    last = False
    while phrase := _phrase_at(position, passage):
        noun = phrase.root
        if items and noun.dep not in ("conj", "appos") and not split_region(phrase.term)[1]:
            break
        region = passage.phrase(phrase.end + 1) if split_region(phrase.term)[1] else None  # "Lyon, France" is one item
        position = end = _after_aside((region or phrase).end, passage)
        while passage.lower(position) in (",", "and", "or"):
            position += 1
        # A list has an "and" or at least three items: "such as Bonn, a city" has one.
        if len(items) == 1 and not last and position == end and article(noun):
            break
        items.append(phrase)
        if last or position == end:
            break
        last = passage.lower(position - 1) != ","
    return [item.root for item in _complete(items, passage) if passage.is_whole(item.root)]


def _complete(items: list[Phrase], passage: Passage) -> list[Phrase]:
    """In 'zinc and copper oxides', zinc is no example."""
    if len(items) < 2 or items[-1].is_name or items[-1].end - items[-1].start < 2:
        return items
    if is_plural(passage.words[items[-1].end - 1]):
        return [item for item in items[:-1] if is_plural(item.root) or item.is_name] + items[-1:]
    if items[-1].end - items[-1].start > 2 and items[-2].end - items[-2].start == 1:
        return items[:-2] + items[-1:]
    return items


def _phrase_at(position: int, passage: Passage) -> Phrase | None:
    while passage.lower(position) in ("a", "an", "the", '"', "“") and not passage.phrase(position):
        position += 1
    while passage.pos(position) == "ADJ" and passage.lower(position) != "other" and not passage.phrase(position):
        position += 1
    phrase = passage.phrase(position)
    if phrase is None or phrase.start < position or passage.runs_on(phrase.root):
        return None
    return None if phrase.root.dep in ("compound", "amod", "poss") else phrase


def _after_aside(position: int, passage: Passage) -> int:
    position += passage.lower(position) in ('"', "”")
    if passage.lower(position) != "(":
        return position
    return next((i + 1 for i in range(position, position + _LONGEST_ASIDE) if passage.lower(i) == ")"), position)
