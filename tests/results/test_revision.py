import pyoxigraph as ox
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplugin import KgError
from kgplugin.results.decisions import decision_lines, read_decisions
from kgplugin.results.ontology import Entity, Ontology, Property, Statement
from kgplugin.results.proposals import Proposals
from kgplugin.results.reading import Result
from kgplugin.results.revision import accepted_links, apply_decisions
from kgplugin.results.subsets import restrict
from kgplugin.store.names import PROPERTY, SUBCLASS, TYPE, term_iri, wording_of


def entity(name, kind="class", aliases=()):
    return Entity(iri=term_iri(name), kind=kind, label=name, aliases=tuple(map(term_iri, aliases)))


def said(subject, predicate, target, confidence=0.8):
    value = term_iri(target) if isinstance(target, str) else target
    return Statement(
        subject=term_iri(subject), predicate=predicate, object=value, confidence=confidence, methods=("m",), evidence=()
    )


CLASSES = ["animal", "bird", "fish", "whale", "cetacean"]
BORN = Property(iri=PROPERTY + "born", kind="datatype", label="born in")
ZOO = Ontology(
    entities=[*map(entity, CLASSES), entity("Keiko", "individual")],
    properties=[BORN],
    statements=[
        said("bird", SUBCLASS, "animal"),
        said("fish", SUBCLASS, "animal"),
        said("whale", SUBCLASS, "fish", 0.5),
        said("Keiko", TYPE, "whale"),
        said("Keiko", BORN.iri, ox.Literal(1976)),
    ],
)


def view(decisions=(), ontology=ZOO):
    return Proposals(Result(ontology=ontology, evidence=[], topics=[], documents=()), list(decisions))


def links(ontology):
    return {(wording_of(s.subject), wording_of(s.object)) for s in ontology.statements if isinstance(s.object, str)}


def test_a_rejection_follows_the_term_into_another_name_and_kind():
    decision = view().judge_statement("reject", ZOO.statements[2])
    later = Ontology(
        entities=[entity("Whales", "individual", aliases=["whale"]), entity("fish")],
        statements=[said("Whales", TYPE, "fish")],
    )
    assert apply_decisions(later, [decision]).statements == []


def test_an_accepted_link_is_put_back_only_where_its_subject_is_in_scope():
    decision = view().judge_statement("accept", ZOO.statements[0])
    assert links(apply_decisions(Ontology(entities=[entity("bird")]), [decision])) == {("bird", "animal")}
    assert links(apply_decisions(Ontology(), [decision], mentioned=lambda iri: True)) == {("bird", "animal")}
    assert apply_decisions(Ontology(), [decision]) == Ontology()
    assert links(apply_decisions(Ontology(entities=[entity("bird")]), [decision], base="urn:other")) == set()


def test_the_later_decision_wins():
    accept, reject = (view().judge_statement(action, ZOO.statements[0]) for action in ("accept", "reject"))
    assert ("bird", "animal") not in links(view([accept, reject]).ontology)
    assert accepted_links([accept, reject]) == []
    assert links(restrict(view([reject, accept]).ontology, accepted=True)) == {("bird", "animal")}


def test_moving_merging_and_renaming():
    decisions = [view().move("whale", "animal"), view().rename("whale", "orca"), view().merge("whale", "cetacean")]
    revised = view(decisions)
    assert links(revised.ontology) >= {("cetacean", "animal"), ("Keiko", "cetacean")}
    assert ("cetacean", "fish") not in links(revised.ontology)
    assert revised.find("whale").label == "cetacean"
    assert view(decisions[:2]).find("whale").label == "orca"


def test_rejecting_a_term_drops_what_is_said_of_it():
    assert links(view([view().judge("reject", "fish")]).ontology) == {("bird", "animal"), ("Keiko", "whale")}


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        ("move", ("animal", "whale"), "lies below it"),
        ("move", ("bird", "Keiko"), "individual"),
        ("merge", ("Keiko", "whale"), "cannot be merged"),
        ("rename", ("bird", "fish"), "already called"),
        ("judge", ("accept", "whalle"), "nearest are: whale"),
        ("judge", ("accept", "s-0123456789"), "no statement"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused(action, arguments, message):
    with pytest.raises(KgError, match=message):
        getattr(view(), action)(*arguments)


def test_a_least_confidence_drops_statements_and_keeps_terms():
    kept = restrict(ZOO, min_confidence=0.6)
    assert links(ZOO) - links(kept) == {("whale", "fish")}
    assert kept.entities == ZOO.entities


names = st.sampled_from(CLASSES)
steps = st.one_of(
    st.tuples(st.sampled_from(["move", "merge"]), names, names),
    st.tuples(st.just("judge"), st.sampled_from(["accept", "reject"]), names),
    st.tuples(st.just("judge_statement"), st.sampled_from(["accept", "reject"]), st.sampled_from(ZOO.statements)),
)


@given(st.lists(steps, max_size=8))
@settings(derandomize=True, deadline=None, max_examples=300)
def test_any_decisions_are_stored_whole_and_leave_a_sound_hierarchy(chosen):
    decisions = []
    for action, *arguments in chosen:
        try:
            decisions.append(getattr(view(decisions), action)(*arguments))
        except KgError:
            continue
    assert read_decisions(ox.parse("".join(set(decision_lines(decisions))), ox.RdfFormat.N_TRIPLES)) == decisions
    revised = apply_decisions(ZOO, decisions)
    assert links(apply_decisions(revised, decisions)) == links(revised)
    remaining = links(revised)
    assert {term_iri(name) for pair in remaining for name in pair} <= {entity.iri for entity in revised.entities}
    while leaves := {pair for pair in remaining if all(pair[0] != parent for _, parent in remaining)}:
        remaining -= leaves
    assert remaining == set()
