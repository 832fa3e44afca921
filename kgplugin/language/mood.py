"""Whether a clause asserts what it says, or denies, supposes or asks it."""

from typing import TYPE_CHECKING

from kgplugin.language.english import word_set
from kgplugin.language.model import Mood
from kgplugin.language.tree import SUBJECTS, VERBAL, Word, words_of

if TYPE_CHECKING:
    from spacy.tokens import Token

_DENIALS = word_set("not n't n’t never no neither nor hardly scarcely rarely seldom")
_DENYING = _DENIALS | {"longer"}
_NOTHING = frozenset({"none", "nothing", "nobody", "neither"})
_EXCLUDING = frozenset({"without", "unlike", "except", "excluding"})
_DOUBTING_MODALS = word_set("would could might may should 'd ought")
_DOUBTING_ADVERBS = word_set(
    """perhaps possibly maybe probably allegedly supposedly reportedly presumably potentially hypothetically
    mistakenly erroneously incorrectly wrongly falsely"""
)
_HEARSAY = word_set("legend myth mythology tradition folklore rumour rumor")
_CONDITIONS = frozenset({"if", "unless", "whether", "lest"})
# Their complement is as true as they are. Any other verb's ("believes that", "plans to") is only entertained.
_FACTIVE = word_set(
    """know show find discover note reveal confirm prove demonstrate realize realise mean observe establish recall
    remember learn"""
)
_IMPLICATIVE = word_set("begin start continue manage go come use help able tend know")
_FAILING = word_set("fail refuse cease stop unable deny decline false untrue avoid")
_NOUN_MODIFIERS = frozenset({"appos", "poss", "compound", "nmod"})
_MAX_NESTING = 50  # of clauses; no prose is that deep


def mood_of(token: Token) -> Mood:
    """The mood of what is said with this verb, or of this noun's part in its clause."""
    return word_mood(words_of(token.doc)[token.i])


def word_mood(word: Word) -> Mood:
    path = list(word.ancestors())
    for step in path:
        for child in step.children:
            if child.dep == "punct" and "?" in child.text:
                return "question"
    if len(path) > _MAX_NESTING and sum(step.pos in VERBAL for step in path) > _MAX_NESTING:
        return "hypothetical"
    if word.pos not in VERBAL:
        for word in path:
            if word.pos in VERBAL:
                break
            if is_denied(word):
                return "negated"
            # "Mammals such as whales lay no eggs" still holds that whales are mammals.
            if word.dep in _NOUN_MODIFIERS or (word.dep == "prep" and word.head.pos in ("NOUN", "PROPN")):
                return "hypothetical" if any(step.has("mark", _CONDITIONS) for step in path) else "asserted"
    return _clause_mood(word)


def is_denied(word: Word) -> bool:
    """'not a fish', 'no eggs', 'neither fish nor fowl', 'rather than silicon', 'without a tail'."""
    if word.pos not in VERBAL and _follows_not(word):
        return True
    while True:
        if word.lower in _NOTHING or word.lower in _EXCLUDING:
            return True
        for child in word.children:
            if child.lower in _DENYING and _denies(child) and (child.i < word.i or not _introduces_conjunct(child)):
                return True
        if word.dep == "appos":
            return any(_denies(other) for other in word.head.children if word.head.i < other.i < word.i)
        if word.dep != "conj":
            return word.dep == "prep" and word.has("advmod", ("instead", "rather"))
        links = [other for other in word.head.children if word.head.i < other.i < word.i and other.dep in ("cc", "neg")]
        if any(link.lower in ("than", "nor") or link.has("advmod", ("instead",)) for link in links):
            return True
        if word.pos in VERBAL or any(link.lower == "but" for link in links):
            return word.pos not in VERBAL and any(_denies(link) for link in links)
        if any(_denies(link) for link in links):
            return True
        word = word.head


def _follows_not(noun: Word) -> bool:
    """By word order alone, since the parser often misreads 'a mammal, not a fish'."""
    word = noun.before
    while word and word.pos in ("DET", "ADJ", "NOUN") and word.lower != "only":
        word = word.before
    return word is not None and word.lower == "not"


def _introduces_conjunct(denial: Word) -> bool:
    """In 'a mammal and not a fish' the parser may hang 'not' on 'mammal'."""
    return denial.dep == "cc" or (
        denial.head.pos not in VERBAL and denial.head.child("conj", "appos", "prep") is not None
    )


def _denies(word: Word) -> bool:
    if word.lower not in _DENIALS:
        return word.lower == "longer" and word.dep == "advmod" and any(child.lower == "no" for child in word.children)
    neighbours = (*word.children, *word.head.children)
    return not any(other.i == word.i + 1 and other.lower in ("only", "just", "merely") for other in neighbours)


def _clause_mood(verb: Word) -> Mood:
    doubted = False
    for child in verb.children:
        if child.dep in SUBJECTS:
            if is_denied(child):
                return "negated"
        elif child.dep == "aux":
            doubted |= child.lower in _DOUBTING_MODALS or (child.lower == "will" and _has_named_subject(verb))
        elif child.dep == "mark":
            doubted |= child.lower in _CONDITIONS
        elif child.dep == "advmod":
            doubted |= child.lower in _DOUBTING_ADVERBS or (child.lower in ("almost", "nearly") and verb.tag == "VBD")
        elif child.lower == "according":
            doubted |= any(word.lemma in _HEARSAY for word in child.subtree())
        elif child.dep == "advcl":
            doubted |= child.has("mark", _CONDITIONS) or _is_inverted_condition(child)
    if is_denied(verb):
        return "negated"
    if doubted or _is_inverted_condition(verb) or (verb.lemma in ("suppose", "imagine", "assume") and verb.tag == "VB"):
        return "hypothetical"
    return _inherited_mood(verb)


def _has_named_subject(verb: Word) -> bool:
    """'Intel will buy it' is a forecast, whereas 'a diode will conduct' is a rule."""
    subject = verb.child(*SUBJECTS) or verb.first_conjunct().child(*SUBJECTS)
    return subject is not None and subject.pos == "PROPN"


def _is_inverted_condition(verb: Word) -> bool:
    """'Were the whale a fish, ...', 'Had it rained, ...'."""
    subject = verb.child(*SUBJECTS) if verb.dep == "advcl" else None
    first = verb.child("aux", "auxpass") or verb
    return subject is not None and first.lower in ("were", "had") and first.i < subject.i


def _is_juxtaposed(verb: Word) -> bool:
    """The parser makes the first of two clauses a complement of the second, as in 'It is red, she said'."""
    head = verb.head
    return verb.i < head.i and bool(head.has("punct", (";", ":")) or head.child("attr", "acomp", "dobj", "cc"))


def _inherited_mood(verb: Word) -> Mood:
    head = verb.head
    if verb.dep == "conj":
        if verb.child(*SUBJECTS):
            return "hypothetical" if head.has("mark", _CONDITIONS) else _inherited_mood(head)
        # "does not fly or swim" denies both, "does not fly but swims" only the first.
        shares_auxiliary = verb.tag == head.tag and verb.tag in ("VB", "VBN", "VBG") and not verb.child("aux")
        if head.has("cc", ("or", "nor")) or (shares_auxiliary and not head.has("cc", ("but",))):
            return word_mood(head)
        return "hypothetical" if head.has("mark", _CONDITIONS) else _inherited_mood(head)
    if verb.dep in ("xcomp", "ccomp", "csubj") or (verb.dep == "acl" and verb.has("mark", ("that",))):
        if verb.dep == "ccomp" and _is_juxtaposed(verb):
            return "asserted"
        if head.lemma in _FAILING or head.has("acomp", _FAILING):
            return "negated"
        estimated = head.lemma == "estimate" and verb.lemma in ("be", "have")  # unlike "is estimated to open"
        if estimated or head.lemma in (_IMPLICATIVE if verb.dep == "xcomp" else _FACTIVE):
            return word_mood(head)
        return "hypothetical"
    if verb.dep == "pcomp" and is_denied(head):
        return "negated"
    if verb.dep in ("advcl", "relcl", "acl") and verb.has("aux", ("to",)):
        return "hypothetical"  # a purpose
    return "asserted"
