"""Puts an ontology together from a corpus's terms, is-a links and relations."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kgplugin.corpus.model import Corpus
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.relations import build_relations
from kgplugin.learning.taxonomy.background import Alignment, Background
from kgplugin.learning.taxonomy.definitions import defining_sentences
from kgplugin.learning.taxonomy.heads import head_links
from kgplugin.learning.taxonomy.hierarchy import build_hierarchy, parents_of
from kgplugin.learning.taxonomy.individuals import find_individuals
from kgplugin.learning.taxonomy.links import scored_links
from kgplugin.learning.taxonomy.model import LEAST_CONFIDENCE, Link
from kgplugin.learning.termhood import KEEP, rank_terms
from kgplugin.results.ontology import EVIDENCE_LIMIT, Entity, Ontology, Statement
from kgplugin.store.names import SUBCLASS, TYPE, term_iri

if TYPE_CHECKING:
    from kgplugin.learning.topics.tree import TopicTree


def build_ontology(
    corpus: Corpus,
    lexicon: Lexicon,
    context: Context,
    *,
    tree: "TopicTree | None" = None,
    background: Background | None = None,
    guidance: Sequence[tuple[str, str]] = (),
    concepts: Mapping[str, str] | None = None,
) -> Ontology:
    termhood = rank_terms(corpus, lexicon)
    mentions = defaultdict(list)
    for index, sentence in enumerate(corpus.sentences):
        for term in set(map(lexicon.canonical, sentence.terms)):
            if len(mentions[term]) < EVIDENCE_LIMIT:
                mentions[term].append(index)
    individuals = find_individuals(corpus, lexicon)
    links = [Link(child, parent, 1.0, ("review",), tuple(mentions[child])) for child, parent in guidance]
    links += [link for link in scored_links(corpus, lexicon, context, tree=tree) if link.confidence >= LEAST_CONFIDENCE]
    terms = {term for term, score in termhood.items() if score >= KEEP} | {end for link in links for end in link[:2]}
    links += head_links(terms, individuals, lexicon, mentions)
    if background:
        links += Alignment(background, lexicon).links(terms, mentions)
    links = build_hierarchy(link for link in links if link.parent not in individuals)
    terms |= {end for link in links for end in link[:2]}
    parents, definitions = parents_of(links), defining_sentences(corpus, lexicon)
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
            group="" if term in parents else (concepts or {}).get(term) or (tree and tree.branch(term)) or "",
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
