"""Puts the additions to an ontology together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kgplugin.corpus.model import Corpus
from kgplugin.learning.builder import first_mentions
from kgplugin.learning.context import Context
from kgplugin.learning.extension.anchors import Anchors
from kgplugin.learning.extension.assembly import Additions
from kgplugin.learning.extension.descriptions import describe
from kgplugin.learning.extension.ends import Ends
from kgplugin.learning.extension.facts import find_facts
from kgplugin.learning.extension.guessing import guess_classes
from kgplugin.learning.extension.placement import Place, Placement
from kgplugin.learning.extension.readings import find_readings
from kgplugin.learning.extension.referents import Referents
from kgplugin.learning.extension.senses import in_another_sense
from kgplugin.learning.guidance import term_of
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.heads import head_links
from kgplugin.learning.taxonomy.hierarchy import build_hierarchy
from kgplugin.learning.taxonomy.individuals import find_individuals
from kgplugin.learning.taxonomy.links import denied_links, scored_links
from kgplugin.learning.taxonomy.model import LEAST_CONFIDENCE, Link
from kgplugin.learning.taxonomy.parents import endings
from kgplugin.learning.termhood import KEEP, rank_terms
from kgplugin.results.decisions import Decision
from kgplugin.results.ontology import Ontology
from kgplugin.results.revision import REVIEWED, accepted_links
from kgplugin.sources import Schema

DEFAULT_SWEEPS = 60


def propose_additions(
    corpus: Corpus,
    lexicon: Lexicon,
    schema: Schema,
    context: Context,
    *,
    decisions: Sequence[Decision] = (),
    sweeps: int = DEFAULT_SWEEPS,
    min_count: int = 1,
) -> Ontology:
    """Not yet guarded against contradictions. The links that `decisions` accept guide the placing."""
    mentions = first_mentions(corpus, lexicon)
    individuals = find_individuals(corpus, lexicon)
    anchors = Anchors(schema, lexicon, individuals)
    stated = scored_links(corpus, lexicon, context, individuals=individuals)
    links, accepted = _guidance(decisions, lexicon, schema, mentions)
    links += [link for link in stated if link.confidence >= LEAST_CONFIDENCE and link.parent not in individuals]
    descriptions = describe(corpus, lexicon, links, individuals)
    individuals |= {d.term for d in descriptions if not lexicon.frequency(d.term)}
    terms = {term for term, score in rank_terms(corpus, lexicon).items() if score >= KEEP}
    terms |= {end for link in links for end in link[:2]} | accepted.keys()
    for link in links:  # a parent that the text never names alone has the evidence of its link
        mentions[link.parent] = mentions[link.parent] or list(link.evidence)
    known, denied = _class_endings(terms - individuals, lexicon, anchors), denied_links(corpus, lexicon)
    links += head_links(terms | known, individuals, lexicon, mentions, denied, known)
    misled = in_another_sense(links, corpus, schema, anchors, context.embed)
    links = [link for link in links if link not in misled]

    placement = Placement(schema, anchors, individuals)
    rare = {link.child for link in links if min_count > max(lexicon.frequency(link.child), 1)}
    placement.follow(build_hierarchy(link for link in links if link.child not in rare), accepted)
    descriptions = [d for d in descriptions if max(lexicon.frequency(d.term), 1) >= min_count]
    guesses = guess_classes(descriptions, schema, anchors, context, sweeps=sweeps)
    refused = {(link.child, thing.iri) for link in misled for thing in anchors.named(link.parent)}
    for description in descriptions:
        if (guess := guesses.get(description.term)) and (description.term, guess.iri) not in refused:
            placement.weigh(description, guess)

    referents = Referents(lexicon, individuals, stated)
    ends = Ends(schema, anchors, placement, referents, individuals, context.embed)
    facts = find_facts(find_readings(corpus, referents), schema, ends, context.embed)
    individuals |= {end for f in facts if not f.restriction for end in (f.subject, f.object) if isinstance(end, str)}

    additions = Additions(corpus, lexicon, schema, anchors)
    for term, places in placement.places.items():
        additions.add_places(term, places, is_individual=term in individuals)
    for fact in facts:
        additions.add_fact(fact)
    additions.add_synonyms()
    return additions.ontology()


def _guidance(
    decisions: Sequence[Decision], lexicon: Lexicon, schema: Schema, mentions: Mapping[str, Sequence[int]]
) -> tuple[list[Link], dict[str, list[Place]]]:
    """The accepted links between terms, and those up to a class of the ontology.

    These go by the class's IRI, as the text may never name it, and a namesake may answer to its label.
    """
    links, places = set(), defaultdict(list)
    for child, parent in accepted_links(decisions):
        if not (term := term_of(child, lexicon)):
            continue
        if parent.iri in schema.things:
            places[term].append(Place(parent.iri, 1.0, (REVIEWED,), tuple(mentions[term])))
        elif not parent.existing and (above := term_of(parent, lexicon)) and above != term:
            links.add(Link(term, above, 1.0, (REVIEWED,), tuple(mentions[term])))
    return sorted(links), dict(places)


def _class_endings(terms: set[str], lexicon: Lexicon, anchors: Anchors) -> set[str]:
    """A class of the ontology is a parent even if the text never names it alone."""
    return {ending for term in terms for ending in endings(term, lexicon) if anchors.of(ending)}
