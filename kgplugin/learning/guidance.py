"""How review decisions enter a new run."""

from collections.abc import Sequence
from functools import cache

from kgplugin.corpus.model import Corpus
from kgplugin.learning.lexicon import Lexicon
from kgplugin.results.decisions import Decision, Party
from kgplugin.results.ontology import Ontology
from kgplugin.results.revision import accepted_links, apply_decisions
from kgplugin.store.names import TERM, wording_of


def guiding_links(decisions: Sequence[Decision], lexicon: Lexicon) -> list[tuple[str, str]]:
    """The accepted (child, parent) links between terms that this run's documents mention."""
    pairs = ((term_of(child, lexicon), term_of(parent, lexicon)) for child, parent in accepted_links(decisions))
    return sorted({(child, parent) for child, parent in pairs if child and parent and child != parent})


def term_of(party: Party, lexicon: Lexicon) -> str | None:
    wordings = [wording_of(iri) for iri in (party.iri, *party.aliases) if iri.startswith(TERM)]
    return next(filter(None, map(lexicon.find, wordings or [party.label])), None)


def reviewed(ontology: Ontology, decisions: Sequence[Decision], corpus: Corpus, base: str = "") -> Ontology:
    """With the decisions applied. `base` is the run's setting of that name: the ontology that it extends."""

    @cache
    def terms() -> set[str]:
        return {term for sentence in corpus.sentences for term in sentence.terms}

    def mentioned(iri: str) -> bool:
        # What is not a term of ours was added by the user, and belongs to no document.
        return not iri.startswith(TERM) or wording_of(iri) in terms()

    return apply_decisions(ontology, decisions, base=base, mentioned=mentioned)
