"""Is-a claims that nouns make by standing side by side."""

from collections.abc import Iterator

from kgplugin.language.english import is_countable, is_ordinary, word_set
from kgplugin.language.kinds.claims import POSSESSIVES, Claim, Passage, article, is_noun, is_plural, see_through
from kgplugin.language.phrases import Phrase
from kgplugin.language.tree import Word
from kgplugin.language.wording import is_acronym

PLACES = word_set("city town village island municipality borough suburb province")


def apposition(noun: Word, passage: Passage) -> Iterator[Claim]:
    """'Silicon, a brittle metalloid, is common.' says that silicon is a metalloid."""
    first = noun.head
    before = passage.phrase(first.i)
    if before is None or first.i > noun.i or passage.lower(before.end) not in (",", "("):
        return
    listed = first.dep in ("conj", "appos") or first.child("conj") or noun.child("conj", "appos")
    if listed or passage.runs_on(noun) or min(word.i for word in noun.subtree()) != before.end + 1:
        return
    # In "the capital of France, a large city", the parser cannot tell which noun is described.
    inner = first.dep == "pobj" and is_noun(first.head.head)
    rule = "apposition, unsure" if inner else "apposition"
    if passage.is_name(noun):
        commas = passage.lower(before.end) == ","  # brackets give another name
        if commas and not before.is_name and article(first) in ("a", "whose", "the") and not is_plural(first):
            yield Claim(noun, first, "named " + rule, noun)
    elif passage.is_whole(first) and article(first) != "a":
        described = (
            article(noun) == "a" or noun.lemma == "one" or (before.is_name and article(noun) in ("the", "whose"))
        )
        parent = see_through(noun, groups=is_plural(first))
        # In "they move atoms (a process called ...)", it is the clause that is described.
        if described and (
            parent != noun or is_plural(first) == is_plural(noun) or (before.is_name and is_plural(first))
        ):
            yield Claim(first, parent, rule, noun)


def title(name: Phrase, passage: Passage) -> Iterator[Claim]:
    """'Queen Elizabeth met the physicist John Bardeen.' says that she is a queen, and he a physicist."""
    noun, kind = name.root, passage.phrase(name.start - 1)
    if kind is None or kind.term != name.title:
        yield Claim(noun, name.title, "title", noun)
        if not (kind and kind.end == name.start and noun.dep == "appos" and not kind.is_name):
            return
    word = passage.words[name.start - 1]
    # Not "a four-layer PCB", "the 19th-century Louvre" or "Museum für Naturkunde".
    compound = (
        "-" in word.text or passage.lower(word.i - 1) == "-" or passage.is_name(passage.words[max(word.i - 1, 0)])
    )
    cut_short = passage.phrase(name.end) or passage.lower(name.end) in POSSESSIVES
    counted = word.pos == "NOUN" and is_ordinary(word.lower) and is_countable(word.lower)
    # In "during his reign Rome grew", the noun closes a phrase of its own.
    apart = noun.dep.startswith("nsubj") and kind is not None and passage.pos(passage.start(kind) - 1) == "ADP"
    label = len(name.term) < 3 or is_acronym(name.term)  # "the diode D1"
    if counted and not (compound or cut_short or apart or label):
        yield Claim(noun, word, "close apposition", noun)


def place(word: Word, passage: Passage) -> Iterator[Claim]:
    """'They saw the town of Ely.' says that Ely is a town."""
    name = passage.phrase(word.i + 2)
    if name and name.is_name and (passage.lower(word.i - 1), passage.lower(word.i + 1)) == ("the", "of"):
        noun = name.root
        if noun.dep == "pobj":
            yield Claim(noun, word.text, "place name", word)
