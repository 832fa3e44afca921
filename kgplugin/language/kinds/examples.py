"""Is-a claims in lists of examples (Hearst 1992).

The parser often attaches these lists wrongly, so they are read from the order of the words.
"""

from collections.abc import Iterator

from spacy.tokens import Token

from kgplugin.language.kinds.claims import (
    KIND_NOUNS,
    Claim,
    dependents,
    is_narrowed,
    is_noun,
    is_plural,
    see_through,
)
from kgplugin.language.phrases import Phrase, Phrases

UNSURE = ", unsure"  # ends the rule's name where the list may belong to either of two nouns
_LONGEST_ASIDE = 12


def such_as(cue: Token, phrases: Phrases) -> Iterator[Claim]:
    """'They use metals such as copper and gold.' says that copper and gold are metals."""
    after = _word(cue, 1)
    if after == "as":
        yield from _examples(cue, cue.i + 2, "such as", phrases)
    elif is_noun(cue.head) and cue.head.i > cue.i and _word(cue.head, 1) == "as" and is_plural(cue.head):
        yield from (Claim(child, cue.head, "such as", cue.head) for child in _list_from(cue.head.nbor(), phrases))


def including(cue: Token, phrases: Phrases) -> Iterator[Claim]:
    """'They eat insects, including ants.' says that ants are insects. So do 'especially', 'like' and 'e.g.'."""
    if cue.lower_ == "like" and (cue.pos_ != "ADP" or not is_noun(cue.head)):
        return
    if cue.lower_ == "example" and _word(cue, -1) == "for" and _word(cue, -2) in (",", "("):
        yield from _examples(cue.nbor(-1), cue.i + 1, "for example", phrases)
    elif cue.lower_ != "example":
        rule = {"including": "including", "like": "like", "e.g.": "for example"}.get(cue.lower_, "especially")
        yield from _examples(cue, cue.i + 1, rule, phrases)


def and_other(cue: Token, phrases: Phrases) -> Iterator[Claim]:
    """'They eat ants, bees and other insects.' says that ants and bees are insects."""
    start = cue.i - (2 if _word(cue, -1) in ("many", "some", "several", "most", "various", "all", "any") else 1)
    if start < 1 or cue.doc[start].lower_ not in ("and", "or") or cue.dep_ != "amod" or not is_noun(cue.head):
        return
    parent = see_through(cue.head, groups=True)
    end = start - (cue.doc[start - 1].text == ",")
    while end > 0 and (phrase := phrases.of(cue.doc[end - 1])) and phrase.end == end:
        start = min(phrase.start, phrase.root.left_edge.i)
        # In "the eggs of birds and other foods", it is not birds that are foods.
        inner = phrase.root.dep_ == "pobj" and phrase.root.head.lower_ == "of" and cue.head.head != phrase.root
        if not inner:
            yield Claim(phrase.root, parent, "and other", cue.head)
        if start < 2 or cue.doc[start - 1].text != "," or phrase.root.dep_ not in ("conj", "appos"):
            break
        end = start - 1


def include(verb: Token, phrases: Phrases) -> Iterator[Claim]:
    """'Common dopants include boron and arsenic.' says that boron and arsenic are dopants."""
    for subject in dependents(verb, "nsubj"):
        if is_noun(subject) and is_plural(subject):
            parent = see_through(subject, groups=False)
            rule = "examples" if parent != subject and subject.lemma_.lower() in KIND_NOUNS else "include"
            yield from (Claim(child, parent, rule, verb) for child in _list_from(verb, phrases))


def _examples(cue: Token, start: int, rule: str, phrases: Phrases) -> Iterator[Claim]:
    parents = _nouns_before(cue, phrases)
    if not parents or start >= len(cue.doc):
        return
    for child in _list_from(cue.doc[start - 1], phrases):
        for parent in parents:
            sure = len(parents) == 1 and (is_plural(parent) or rule == "such as")
            yield Claim(child, parent, rule if sure else rule + UNSURE, parent)


def _nouns_before(cue: Token, phrases: Phrases) -> list[Token]:
    """The nouns that a list after `cue` may give examples of."""
    end = cue.i
    while end > 0 and cue.doc[end - 1].text in (",", "(", "—", "–", "-"):
        end -= 1
    nearest = phrases.of(cue.doc[end - 1]) if end else None
    if nearest is None or not is_noun(cue.doc[end - 1]):
        return []
    chain = [nearest.root]
    while chain[-1].dep_ == "pobj" and is_noun(outer := chain[-1].head.head) and outer.i < chain[-1].i:
        if see_through(outer, groups=True) != outer:
            return chain[-1:] if len(chain) == 1 else [noun for noun in chain if noun == chain[-1] or is_plural(noun)]
        chain.append(outer)
    return [noun for noun in chain if is_plural(noun)] or chain[:1]


def _list_from(cue: Token, phrases: Phrases) -> list[Token]:
    """The nouns of the list that starts after `cue`."""
    doc, items = cue.doc, list[Phrase]()
    position, last = cue.i + 1 + (_word(cue, 1) in (",", ":")), False
    while (phrase := _phrase_at(cue, position, phrases)) is not None:
        if items and phrase.root.dep_ not in ("conj", "appos"):
            break
        items.append(phrase)
        position = _after_aside(cue, phrase.end)
        separators = 0
        while position < len(doc) and doc[position].lower_ in (",", "and", "or"):
            separators, position = separators + 1, position + 1
        if last or not separators:
            break
        last = doc[position - 1].text != ","
    # In "zinc and copper oxides", zinc is no example.
    if len(items) > 1 and is_plural(items[-1].root) and items[-1].end - items[-1].start > 1 and not items[-1].is_name:
        items = [item for item in items if is_plural(item.root) or item.end - item.start > 1]
    return [item.root for item in items if item.is_name or not _is_relational(item)]


def _is_relational(item: Phrase) -> bool:
    """'The eggs of birds' are an example; eggs are not."""
    return is_narrowed(item.root) and _word(item.root.doc[item.end - 1], 1) in ("of", "in", "to", "for", "with", "from")


def _phrase_at(cue: Token, position: int, phrases: Phrases) -> Phrase | None:
    for token in cue.doc[position : position + 3]:
        if phrase := phrases.of(token):
            following = _word(cue.doc[phrase.end - 1], 1)
            return None if following in ("'s", "’s", "'", "-") or token.lower_ == "other" else phrase
        if token.lower_ not in ("a", "an", "the", '"', "“") and (token.pos_ != "ADJ" or token.lower_ == "other"):
            break
    return None


def _after_aside(cue: Token, position: int) -> int:
    ahead = cue.doc[position : position + _LONGEST_ASIDE]
    if len(ahead) and ahead[0].text == "(":
        return next((token.i + 1 for token in ahead if token.text == ")"), position)
    return position


def _word(token: Token, offset: int) -> str:
    return token.nbor(offset).lower_ if 0 <= token.i + offset < len(token.doc) else ""
