"""Puts an ontology together from a corpus's terms, is-a links and relations."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kgplugin.corpus.model import Corpus
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.relations import build_relations, related_names
from kgplugin.learning.taxonomy.background import Alignment, Background
from kgplugin.learning.taxonomy.definitions import defining_sentences
from kgplugin.learning.taxonomy.grouping import group_roots
from kgplugin.learning.taxonomy.heads import head_links
from kgplugin.learning.taxonomy.hierarchy import build_hierarchy, parents_of
from kgplugin.learning.taxonomy.individuals import find_individuals
from kgplugin.learning.taxonomy.links import denied_links, scored_links
from kgplugin.learning.taxonomy.model import LEAST_CONFIDENCE, Link
from kgplugin.learning.termhood import KEEP, is_generic, rank_terms
from kgplugin.results.ontology import EVIDENCE_LIMIT, Entity, Ontology, Statement
from kgplugin.results.revision import REVIEWED
from kgplugin.store.names import SUBCLASS, TYPE, term_iri

if TYPE_CHECKING:
    from kgplugin.learning.topics.model import TopicTree


def build_ontology(
    corpus: Corpus,
    lexicon: Lexicon,
    context: Context,
    *,
    tree: TopicTree | None = None,
    background: Background | None = None,
    guidance: Sequence[tuple[str, str]] = (),
    concepts: Mapping[str, str] | None = None,
) -> Ontology:
    termhood, mentions = rank_terms(corpus, lexicon), first_mentions(corpus, lexicon)
    known = Alignment(background, lexicon) if background and background.things else None
    individuals = find_individuals(corpus, lexicon)
    individuals = known.individuals(individuals) if known else individuals

    links = [Link(child, parent, 1.0, (REVIEWED,), tuple(mentions[child])) for child, parent in guidance]
    stated = scored_links(corpus, lexicon, context, tree=tree, individuals=individuals)
    links += [link for link in stated if link.confidence >= LEAST_CONFIDENCE]
    terms = {term for term, score in termhood.items() if score >= KEEP} | _ends(links)
    terms |= related_names(corpus, lexicon, terms, individuals)
    denied = set(denied_links(corpus, lexicon))
    if known:
        terms.update(term for term in known.things if lexicon.frequency(term) and not is_generic(term))
        denied.update(known.misleading_heads())
    _lend_mentions(links, mentions)
    links += head_links(terms, individuals, lexicon, mentions, denied, known.things if known else ())
    _lend_mentions(links, mentions)
    if known:
        links += known.links(terms | _ends(links), mentions)
    links = build_hierarchy(link for link in links if link.parent not in individuals)
    terms |= _ends(links)

    parents, definitions = parents_of(links), defining_sentences(corpus, lexicon)
    groups = group_roots(terms - individuals - parents.keys(), corpus, lexicon, mentions, tree, concepts or {})
    entities = {
        term: Entity(
            iri=term_iri(term),
            kind="individual" if term in individuals else "class",
            label=term,
            variants=lexicon.variants(term),
            aliases=tuple(map(term_iri, lexicon.variants(term))),
            definition=corpus.sentences[definitions[term]].text if term in definitions else "",
            frequency=lexicon.frequency(term),
            termhood=termhood.get(term, 0.0),
            group=groups.get(term, ""),
        )
        for term in sorted(terms)
    }
    statements = [
        Statement(
            subject=term_iri(link.child),
            predicate=TYPE if link.child in individuals else SUBCLASS,
            object=term_iri(link.parent),
            confidence=link.confidence,
            methods=link.methods,
            evidence=link.evidence,
        )
        for link in links
    ]
    properties, relations = build_relations(corpus, lexicon, context, entities, parents)
    return Ontology(entities=list(entities.values()), properties=properties, statements=statements + relations)


def first_mentions(corpus: Corpus, lexicon: Lexicon) -> defaultdict[str, list[int]]:
    """The first few sentences that mention each canonical term."""
    mentions: defaultdict[str, list[int]] = defaultdict(list)
    for index, sentence in enumerate(corpus.sentences):
        for term in set(map(lexicon.canonical, sentence.terms)):
            if len(mentions[term]) < EVIDENCE_LIMIT:
                mentions[term].append(index)
    return mentions


def _lend_mentions(links: Sequence[Link], mentions: defaultdict[str, list[int]]) -> None:
    """A parent that the text never names alone is mentioned inside a longer term."""
    for link in links:
        mentions[link.parent] = mentions[link.parent] or list(link.evidence[:EVIDENCE_LIMIT])


def _ends(links: Sequence[Link]) -> set[str]:
    return {end for link in links for end in (link.child, link.parent)}
