"""What holds for every file in sparql/. The tests of each feature check the answers."""

import re

import pytest
from pyoxigraph import NamedNode

from kgplugin.api.term_functions import term_functions
from kgplugin.resources import QUERIES
from kgplugin.store.catalogue import corpus_graph, current_graphs
from kgplugin.store.opening import open_store
from kgplugin.store.queries import keywords, parameter_names, query_text

NAMES = sorted(path.relative_to(QUERIES).with_suffix("").as_posix() for path in QUERIES.rglob("*.rq"))


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_with_what_it_answers_and_takes(name):
    text = query_text(name)
    header = "".join(re.findall(r"^#.*", text, re.MULTILINE))
    assert text.startswith("# ")
    assert [parameter for parameter in parameter_names(text) if f"?{parameter}" not in header] == []


def test_each_runs_and_changes_nothing_when_given_unknown_things(learned):
    with open_store(learned.store) as store, term_functions(store, "default"):
        graphs, corpus = current_graphs(store, "default"), corpus_graph("default")
        before = set(store.triples(corpus))
        for name in NAMES:
            text = query_text(name)
            unknown = dict.fromkeys(parameter_names(text), NamedNode("urn:x:unknown"))
            if keywords(text) & {"INSERT", "DELETE"}:
                store.update(name, corpus, **unknown)
            else:
                answer = store.query(text, graphs, **unknown)
                assert answer.variables or answer.boolean is not None or answer.triples is not None, name
        assert set(store.triples(corpus)) == before
