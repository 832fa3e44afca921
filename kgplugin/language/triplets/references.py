"""The term that a noun or a pronoun stands for. A reference that could mean two things is not `sure`."""

from collections import Counter
from collections.abc import Sequence

from spacy.tokens import Doc

from kgplugin.language.english import word_set
from kgplugin.language.model import IS_A, Triplet
from kgplugin.language.phrases import Phrase, Phrases
from kgplugin.language.tree import VERBAL, Word, words_of
from kgplugin.language.triplets.mentions import Mention, mention_of, name_of
from kgplugin.language.wording import fold, head

_THINGS = frozenset({"it", "its"})
_PERSONS = frozenset({"he", "she", "his", "her"})
_PLURALS = frozenset({"they", "their"})
_PRONOUNS = _THINGS | _PERSONS | _PLURALS
# Whoever does one of these is no "it", but what they made is.
_MAKING = word_set("discover create design write found build invent compose publish direct edit author")
# Much in a text is "the part" or "the centre" of something, whatever its subject was once called.
_RELATIONAL = word_set("part centre center member home seat site one area region name form type result base")
_OPENING_SENTENCES = 4  # a document says what it is about within these
_FIRST_PARAGRAPH = 10  # sentences
_CONVINCING = 2  # times that the topic is called something outside its definition
# A text on a species goes on with one of these without ever saying that it is one.
_ORGANISMS = word_set("species animal bird fish insect mammal reptile plant tree fungus")
# Nor does it need to say that a capital is "the city".
_IMPLIED_KINDS = {
    **dict.fromkeys(("capital", "metropolis"), "city"),
    **dict.fromkeys(("corporation", "manufacturer", "firm", "retailer"), "company"),
}


class References:
    """Follows one document. Call `enter` for each chunk, and `leave` after each sentence."""

    def __init__(self, title: str) -> None:
        self._title = fold(title)
        self._topic: Mention | None = None  # of the document
        self._topic_kinds: Counter[str] = Counter()  # the nouns that it has been called
        self._sentences = 0

    def enter(self, doc: Doc, phrases: Phrases, *, is_prose: bool) -> None:
        self._words = words_of(doc)
        self._phrase_at: list[Phrase | None] = [None] * len(doc)
        for phrase in phrases:
            self._phrase_at[phrase.start : phrase.end] = [phrase] * (phrase.end - phrase.start)
        self._mentions: dict[int, Mention | None] = {}
        self._subject = self._topic if is_prose else None  # of the sentence before
        self._product: Mention | None = None  # what that subject made
        self._rival: Mention | None = None  # that sentence's object
        self._introduced: dict[str, Mention] = {}  # "castle": the one that this paragraph is about

    @property
    def subject(self) -> Mention | None:
        """What the text was last speaking of."""
        return self._product or self._subject

    def mention(self, word: Word) -> Mention | None:
        if word.i not in self._mentions:
            self._mentions[word.i] = None  # two pronouns may point at each other
            self._mentions[word.i] = (
                self._pronoun(word) if word.lower in _PRONOUNS and word.text != "IT" else self._noun(word)
            )
        return self._mentions[word.i]

    def leave(self, root: Word, triplets: Sequence[Triplet]) -> None:
        noun = _subject_of(root)
        if noun is None:
            self._subject = self._product = None
            return
        self._sentences += 1
        subject = None if noun.child("conj") else self.mention(name_of(noun))
        target = root.child("dobj", "attr")
        self._rival = self.mention(name_of(target)) if target and target.dep == "dobj" else None
        self._product = self._rival if root.lemma in _MAKING and subject and subject.is_name else None
        if _acts_on_it(root) and self._topic:
            self._product = self._topic._replace(sure=False)
        if subject:
            self._learn_kinds(subject, triplets, copular=root.lemma == "be" and target is not None)
        owner = noun.child("poss")  # "Its wings are long. It ..." is still about the bird.
        self._subject = self.mention(owner) if owner and owner.pos == "PRON" else subject

    def _learn_kinds(self, subject: Mention, triplets: Sequence[Triplet], *, copular: bool) -> None:
        kinds = [
            head(triplet.object)
            for triplet in triplets
            if triplet[:2] == (subject.term, IS_A) and isinstance(triplet.object, str) and triplet.mood == "asserted"
        ]
        kinds = [kind for kind in kinds if kind not in _RELATIONAL]
        kinds += [_IMPLIED_KINDS[kind] for kind in kinds if kind in _IMPLIED_KINDS]
        names = [*kinds, head(subject.term).lower()]
        if subject.is_name:  # a name's own last word is too weak a sign to take "the city" from the topic
            taken = self._topic_kinds[names[-1]] >= _CONVINCING
            self._introduced |= dict.fromkeys(kinds if taken else names, subject)
        defined = (kinds and self._sentences <= _OPENING_SENTENCES) or (copular and self._sentences == 1)
        if self._topic is None and subject.complete and (defined or fold(subject.term) == self._title):
            self._topic = subject._replace(generic=subject.generic or subject.definite)
            self._topic_kinds.update(names * _CONVINCING)
        elif self._topic and subject.term == self._topic.term:
            self._topic_kinds.update(kinds)

    def _called(self, noun: Word) -> Mention | None:
        """Berlin is 'the city' all through its article. An amplifier is 'the circuit' only until others turn up."""
        if noun.lemma in self._introduced:
            return self._introduced[noun.lemma]
        early = self._sentences <= _FIRST_PARAGRAPH
        if self._topic is None or not (self._topic.is_name or early):
            return None
        organism = early and noun.lemma in _ORGANISMS and noun.head.dep == "ROOT" and noun.dep.startswith("nsubj")
        carried_on = organism and self._subject is not None and self._subject.term == self._topic.term
        return self._topic if carried_on or self._topic_kinds[noun.lemma] >= _CONVINCING else None

    def _noun(self, word: Word) -> Mention | None:
        word = _before_brackets(word, self._words)
        phrase = self._phrase_at[word.i]
        if phrase is None:
            return None
        mention = mention_of(word, phrase)
        if mention.is_name:
            town = phrase.start > 1 and self._phrase_at[phrase.start - 2]
            if town and town.term.endswith(f", {phrase.term}") and word.dep != "appos":  # "Akron, Ohio is a city"
                return mention._replace(term=town.term, complete=True)
            return mention
        if self._topic and mention.term == self._topic.term and mention.definite and not mention.plural:
            return mention._replace(generic=self._topic.generic)  # "The Pacific loon breeds in Canada."
        return (mention.term == word.lemma and _is_bare_definite(word) and self._called(word)) or mention

    def _pronoun(self, word: Word) -> Mention | None:
        """Only a subject or a possessor, and only to the nearest subject."""
        if word.dep not in ("nsubj", "nsubjpass", "poss") or _is_empty(word):
            return None
        for step in word.ancestors():
            noun = _subject_of(step) or _earlier_clause_subject(step, word)
            if noun and not _contains(noun, word) and noun.tag[0] != "W" and (noun.i < word.i or step.head is step):
                if word.dep != "poss" and noun.i > word.i and noun.lower in _PRONOUNS:
                    break
                between = any(p and p.is_name and p.start > noun.i for p in self._phrase_at[noun.i : word.i])
                meant = None if noun.child("conj") else self.mention(name_of(noun))
                return _agreeing(word, meant, sure=not between or word.lower in _PLURALS)
        meant = self.subject if word.lower in _THINGS else self._subject
        rival = _agreeing(word, self._rival) if self._rival != meant else None
        # What was acted on is as likely to go on as a passive's subject: "Birds lay eggs. They are incubated ..."
        return _agreeing(word, meant, sure=not (rival and (rival.is_name or word.dep == "nsubjpass")))


def _before_brackets(noun: Word, words: Sequence[Word]) -> Word:
    """In 'Rome (Italian: Roma) is a city' the parser may take a word in the brackets for the subject."""
    if noun.dep not in ("nsubj", "nsubjpass") or noun.head.i < noun.i + 2:
        return noun
    brackets = [word.text for word in words[noun.i : noun.head.i] if word.text in ("(", ")")]
    unopened = brackets.count(")") - brackets.count("(")
    for index in range(noun.i, 0, -1) if unopened > 0 else ():
        unopened += (words[index].text == ")") - (words[index].text == "(")
        if not unopened:
            return words[index - 1]
    return noun


def _subject_of(verb: Word) -> Word | None:
    return verb.child("nsubj", "nsubjpass") if verb.children else None


def _acts_on_it(verb: Word) -> bool:
    """After 'Caesar made it a town', 'it' is not Caesar."""
    inner = verb.child("ccomp")
    target = verb.child("dobj") or (_subject_of(inner) if inner and inner.pos not in VERBAL else None)
    return target is not None and target.lower == "it"


def _earlier_clause_subject(verb: Word, pronoun: Word) -> Word | None:
    first = verb.child("ccomp", "advcl")
    return _subject_of(first) if first and first.i < pronoun.i else None


def _contains(noun: Word, word: Word) -> bool:
    return noun in word.ancestors()


def _agreeing(pronoun: Word, mention: Mention | None, *, sure: bool = True) -> Mention | None:
    if mention is None or mention.plural != (pronoun.lower in _PLURALS):
        return None
    if pronoun.lower in _PERSONS and not mention.is_name:
        return None
    return mention if sure else mention._replace(sure=False)


def _is_empty(word: Word) -> bool:
    """'It is hard to say', 'It is known that', 'It was Bell who', 'It rains'."""
    if word.lower != "it":
        return False
    verb = word.head
    if verb.lemma in ("rain", "snow") or any(child.dep == "ccomp" and child.i > verb.i for child in verb.children):
        return True
    if verb.lemma == "be" and verb.child("acomp") and verb.child("xcomp", "advcl"):
        return True
    return verb.lemma in ("take", "become") and verb.child("xcomp", "advcl") is not None


def _is_bare_definite(noun: Word) -> bool:
    """'the city' or 'this species', with nothing else to say which one."""
    if noun.tag != "NN" and noun.lower != "species":
        return False
    if noun.dep in ("attr", "appos", "compound", "oprd") or not noun.has("det", ("the", "this")):
        return False
    idle = ("det", "case", "punct", "cc", "conj")
    return all(child.dep in idle or child.lower in ("proper", "itself") for child in noun.children)
