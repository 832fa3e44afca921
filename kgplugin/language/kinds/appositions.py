"""Is-a claims that nouns make by standing side by side."""

from collections.abc import Iterator

from spacy.tokens import Token

from kgplugin.language.kinds.claims import Claim, article, dependents, is_noun, is_partial, is_plural, see_through
from kgplugin.language.phrases import Phrases

TITLES = frozenset(
    """king queen emperor empress prince princess duke duchess pope bishop archbishop cardinal president chancellor
    governor senator mayor professor admiral colonel captain sultan tsar""".split()
)
PLACES = frozenset("city town village island municipality borough suburb province".split())


def apposition(noun: Token, phrases: Phrases) -> Iterator[Claim]:
    """'Silicon, a brittle metalloid, is common.' says that silicon is a metalloid."""
    first = noun.head
    before, after = phrases.of(first), phrases.of(see_through(noun, groups=False))
    if before is None or after is None or first.i > noun.i or before == after:
        return
    between = [token.text for token in noun.doc[before.end : noun.left_edge.i]]
    listed = first.dep_ in ("conj", "appos") or bool(dependents(first, "conj")) or len(dependents(first, "appos")) > 1
    if between not in ([","], ["("], []) or (between and listed):
        return
    if after.is_name and not before.is_name:
        if not between or (article(first) in ("a", "whose", "the") and between == [","] and not is_plural(first)):
            yield Claim(noun, first, "apposition" if between else "title", first)
    elif between and not after.is_name and (before.is_name or not (article(first) == "a" or is_partial(first))):
        described = article(noun) == "a" or noun.lower_ == "one"
        if (described or (before.is_name and article(noun) in ("the", "whose"))) and not dependents(noun, "conj"):
            yield Claim(first, see_through(noun, groups=is_plural(first)), "apposition", first)


def title(word: Token, phrases: Phrases) -> Iterator[Claim]:
    """'Queen Elizabeth spoke.' says that Elizabeth is a queen."""
    name = phrases.of(word.nbor()) if word.i + 1 < len(word.doc) else None
    if name is not None and name.is_name and word.dep_ == "compound" and word.nbor().pos_ == "PROPN":
        yield Claim(name.term.removeprefix(word.text + " "), word.lower_, "title", name.root)


def role(word: Token, phrases: Phrases) -> Iterator[Claim]:
    """'They met physicist John Bardeen.' says that John Bardeen is a physicist."""
    kind, name = phrases.of(word), phrases.of(word.head)
    if kind and name and name.is_name and not kind.is_name and kind.end == name.start == word.i + 1:
        yield Claim(name.root, word, "title", name.root)


def place(word: Token, phrases: Phrases) -> Iterator[Claim]:
    """'They saw the town of Ely.' says that Ely is a town."""
    around = word.doc[max(word.i - 1, 0) : word.i + 3]
    if [token.lower_ for token in around[:3]] == ["the", word.text, "of"] and is_noun(around[-1]):
        name = phrases.of(around[-1])
        if name is not None and name.is_name and name.root.dep_ == "pobj":
            yield Claim(name.root, word.text, "place name", word)
