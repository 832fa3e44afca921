"""Other names that a sentence gives to a thing: acronyms, "also known as" and their like."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from kgplugin.language.english import word_set
from kgplugin.language.model import SAME_AS, Triplet
from kgplugin.language.phrases import Phrase, Phrases
from kgplugin.language.tree import text_of, words_of
from kgplugin.language.wording import is_acronym, tidy

if TYPE_CHECKING:
    from spacy.tokens import Span

_SKIPPED_IN_ACRONYMS = word_set("of the and for in on to a an de &")
_ARTICLE = r"""(?:(?:the|an?) )?["“']?"""
_ADVERBS = r"(?:(?:also|often|commonly|sometimes|usually|otherwise|simply|better|more|officially|formally|just) )"
_NAMING = rf"(?:known (?:simply )?as|called|referred to as|termed|spell?(?:ed|t)|abbreviated(?: as| to)?) {_ADVERBS}*"
# "X, called Y" often names a sort of X, so only an adverb makes it another name.
_ALSO_CALLED = re.compile(rf"""["”]? ?(?:[,(] ?(?:or )?|(?:is|are) (?=also)){_ADVERBS}+{_NAMING}{_ARTICLE}""")
_ALIAS = re.compile(rf" ?[,(] ?(?:a\.?k\.?a\.?|abbreviated(?: as| to)?|or simply) {_ARTICLE}")
_OR = re.compile(rf"""["”]?,? or {_ADVERBS}*{_ARTICLE}""")
_DEFINED = re.compile(r"""["”]?\)?,? ?(?:\([^()]*\) )?is (?:an?|the) """)
_CLOSES = re.compile(r"""["”']?(?: ?[,;.()]| or | and |$)""")
_CUE = re.compile(r"\(| or |called|known|referred|termed|spel|abbreviated|a\.?k\.?a")


def synonym_triplets(sentence: Span, phrases: Phrases) -> Iterator[Triplet]:
    text = text_of(words_of(sentence.doc)[sentence.start : sentence.end])
    if not _CUE.search(text):
        return
    doc, origin = sentence.doc, sentence.start_char
    found = phrases.within(sentence)
    extents = [(doc[p.start].idx - origin, doc[p.end - 1].idx + len(doc[p.end - 1]) - origin) for p in found]
    named: Phrase | None = None  # the phrase to which the sentence has just given another name
    for index, (left, right) in enumerate(pairwise(found)):
        between, after = text[extents[index][1] : extents[index + 1][0]], text[extents[index + 1][1] :]
        if between.strip(' "“') == "(" and _CLOSES.match(after):
            named = None
            yield from _acronym(found[: index + 1], right, sentence)
            continue
        if (
            named
            and (_OR.fullmatch(between) or between == ", ")
            and _CLOSES.match(after)
            and _continues(between, after)
        ):
            pass
        elif _gives_name(left, right, between, after, first=index == 0):
            named = left
        else:
            named = None
        if named and named.term != right.term:
            yield Triplet(named.term, SAME_AS, right.term, rule="alias")


def _continues(between: str, after: str) -> bool:
    return "or" in between or bool(re.match(r",? or ", after))


def _gives_name(left: Phrase, right: Phrase, between: str, after: str, *, first: bool) -> bool:
    """'The cougar, also known as the puma, ...' and 'A photodiode or photodetector is a ...'."""
    if _ALSO_CALLED.fullmatch(between) or _ALIAS.fullmatch(between):
        # After "the capital of Peru", the other name may be either noun's.
        return bool(_CLOSES.match(after)) and not (left.root.dep == "pobj" and left.root.head.head.tag.startswith("NN"))
    opens = first and left.root.dep == "nsubj" and left.is_name == right.is_name
    return opens and bool(_OR.fullmatch(between.replace(" (or", " or")) and _DEFINED.match(after))


def _acronym(before: list[Phrase], bracketed: Phrase, sentence: Span) -> Iterator[Triplet]:
    """'integrated circuit (IC)' and 'IC (integrated circuit)'."""
    last = before[-1]
    if _may_be_short(bracketed.term):
        long_forms = [last.term]
        if len(before) > 1 and last.start - before[-2].end == 1:  # "angle of attack (AOA)"
            long_forms.append(f"{before[-2].term} {sentence.doc[last.start - 1].text} {last.term}")
        for long_form in long_forms:
            if spelled := spelled_out(bracketed.term, long_form):
                yield Triplet(tidy(spelled), SAME_AS, bracketed.term, rule="acronym")
                return
    elif _may_be_short(last.term) and spelled_out(last.term, bracketed.term) == bracketed.term:
        yield Triplet(bracketed.term, SAME_AS, last.term, rule="acronym")


def _may_be_short(term: str) -> bool:
    return is_acronym(term) or (len(term) <= 8 and " " not in term and sum(map(str.isupper, term)) > 1)


def spelled_out(acronym: str, term: str) -> str:
    """The last words of a term that spell the acronym, or "": "modern integrated circuit" for "IC" loses a word."""
    letters = [letter for letter in acronym.lower() if letter.isalnum()]
    words = term.split()
    endings = [" ".join(words[start:]) for start in range(len(words) - 1, -1, -1)]
    for ending in endings:
        initials = [part[0] for part in re.findall(r"[^\W_]+", ending.lower()) if part not in _SKIPPED_IN_ACRONYMS]
        if initials == letters:
            return ending
    for ending in endings:
        rest = iter(ending.lower())
        if ending[0].lower() == letters[0] and len(ending) > len(acronym) + 2 and all(c in rest for c in letters):
            return ending
    return ""
