"""Puts the additions to an ontology together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kgplugin.corpus.model import Corpus
from kgplugin.learning.context import Context
from kgplugin.learning.extension.anchors import Anchors
from kgplugin.learning.extension.assembly import Additions
from kgplugin.learning.extension.descriptions import describe
from kgplugin.learning.extension.ends import Ends
from kgplugin.learning.extension.facts import find_facts
from kgplugin.learning.extension.guessing import guess_classes
from kgplugin.learning.extension.placement import Placement
from kgplugin.learning.extension.readings import find_readings
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.heads import head_links
from kgplugin.learning.taxonomy.hierarchy import build_hierarchy
from kgplugin.learning.taxonomy.individuals import find_individuals
from kgplugin.learning.taxonomy.links import scored_links
from kgplugin.learning.taxonomy.model import LEAST_CONFIDENCE, Link
from kgplugin.learning.termhood import KEEP, rank_terms
from kgplugin.results.ontology import EVIDENCE_LIMIT, Ontology
from kgplugin.sources import Schema

DEFAULT_SWEEPS = 60


def propose_additions(
    corpus: Corpus,
    lexicon: Lexicon,
    schema: Schema,
    context: Context,
    *,
    guidance: Sequence[tuple[str, str]] = (),
    sweeps: int = DEFAULT_SWEEPS,
    min_count: int = 1,
) -> Ontology:
    """Not yet guarded against contradictions. `guidance` are (child, parent) terms that the user has accepted."""
    mentions = _mentions(corpus, lexicon)
    individuals = find_individuals(corpus, lexicon)
    anchors = Anchors(schema, lexicon, individuals)
    stated = scored_links(corpus, lexicon, context)
    links = [Link(child, parent, 1.0, ("review",), tuple(mentions[child])) for child, parent in guidance]
    links += [link for link in stated if link.confidence >= LEAST_CONFIDENCE and link.parent not in individuals]
    descriptions = describe(corpus, lexicon, links, individuals)
    individuals |= {d.term for d in descriptions if not lexicon.frequency(d.term)}
    terms = {term for term, score in rank_terms(corpus, lexicon).items() if score >= KEEP}
    terms |= {end for link in links for end in link[:2]}
    links += _head_links(terms, individuals, lexicon, anchors, mentions)

    placement = Placement(schema, anchors, individuals)
    rare = {link.child for link in links if min_count > max(lexicon.frequency(link.child), 1)}
    placement.follow(build_hierarchy(link for link in links if link.child not in rare))
    descriptions = [d for d in descriptions if max(lexicon.frequency(d.term), 1) >= min_count]
    guesses = guess_classes(descriptions, schema, anchors, context, sweeps=sweeps)
    for description in descriptions:
        if guess := guesses.get(description.term):
            placement.weigh(description, guess)

    additions = Additions(corpus, lexicon, schema, anchors)
    for term, places in placement.places.items():
        additions.add_places(term, places, is_individual=term in individuals)
    ends = Ends(lexicon, anchors, placement, individuals, stated)
    for fact in find_facts(list(find_readings(corpus, lexicon)), schema, ends, context.embed):
        additions.add_fact(fact)
    additions.add_synonyms()
    return additions.ontology()


def _mentions(corpus: Corpus, lexicon: Lexicon) -> dict[str, list[int]]:
    mentions = defaultdict(list)
    for index, sentence in enumerate(corpus.sentences):
        for term in set(map(lexicon.canonical, sentence.terms)):
            if len(mentions[term]) < EVIDENCE_LIMIT:
                mentions[term].append(index)
    return mentions


def _head_links(
    terms: set[str], individuals: frozenset[str], lexicon: Lexicon, anchors: Anchors, mentions: Mapping[str, list[int]]
) -> list[Link]:
    """A class of the ontology is a parent even if the text never names it alone."""
    endings = {
        " ".join(term.split()[start:]) for term in terms - individuals for start in range(1, term.count(" ") + 1)
    }
    known = {ending for ending in map(lexicon.canonical, endings) if anchors.of(ending)}
    return list(head_links(terms | known, individuals, lexicon, mentions))
