"""One day's work, done on each kind of store, must give the same files and answers."""

import shutil

import pytest

from kgplugin import KgError, KnowledgeGraph
from kgplugin.api.named_queries import named_queries
from kgplugin.resources import ONTOLOGIES
from tests.servers import emptied

AWKWARD = """The Große Orgel is an organ. It has 1200 pipes and weighs 12.50 tonnes.
It was built on 4 March 1850. A "kazoo" 😀 is a toy."""
STEPS = [
    "learn",
    "topics",
    "topic-classes",
    "classify",
    *(f"query {name}" for name in named_queries()),
    "check",
    "review",
    "relearn",
    "diff",
    "prune",
    "extend",
    "remove",
]


def work(location, example, folder):
    """What each step gave. A step that fails gives its message, so that the others are still compared."""
    graph, docs, file = KnowledgeGraph(location, workers=1), folder / "docs", folder / "out.ttl"
    shutil.copytree(example / "docs", docs)
    (docs / "awkward é.txt").write_text(AWKWARD, encoding="utf-8")

    def exported(**settings):
        graph.export(file, **settings)
        return file.read_text(encoding="utf-8")

    def do(step):
        match step.split():
            case ["learn"]:
                graph.learn(docs)
            case ["topics" | "topic-classes" as view]:
                return exported(view=view)
            case ["classify"]:
                graph.classify(ontology=ONTOLOGIES / "instruments.ttl", output=folder / "terms.csv")
                return (folder / "terms.csv").read_text(encoding="utf-8")
            case ["query", name]:
                term = {"children": "string instrument", "instances": "violin maker"}.get(name, "violin")
                terms = [term] * len(named_queries()[name].parameters)
                return sorted(graph.query(name, *terms).cells())
            case ["check"]:
                return str(graph.check())
            case ["review"]:
                first, second = graph.review(limit=2).column("id")
                graph.accept(first)
                graph.reject(second)
                graph.rename("violin", 'fiddle "é"')
                graph.move("viola", "violin")
            case ["relearn"]:
                (docs / "flute.txt").write_text("The flute is a woodwind instrument.", encoding="utf-8")
                graph.learn(docs)
            case ["diff"]:
                return graph.diff().cells()
            case ["prune"]:
                graph.learn(seed_terms=["trumpet"])
            case ["extend"]:
                graph.extend(ONTOLOGIES / "instruments.ttl")
            case ["remove"]:
                graph.remove_documents("tuba.txt")
                return graph.query("SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p ORDER BY STR(?p)").cells()
        return exported()

    results = {}
    for step in STEPS:
        try:
            results[step] = do(step)
        except KgError as error:
            results[step] = error
    return results


@pytest.fixture(scope="module")
def embedded(example, tmp_path_factory):
    folder = tmp_path_factory.mktemp("embedded")
    return work(folder / "store", example, folder)


@pytest.fixture(scope="module", params=["oxigraph", "virtuoso"])
def remote(request, example, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kgplugin.api.workspace.cache_folder", lambda location: folder / "cache")
        return work(emptied(request.getfixturevalue(f"{request.param}_server")), example, folder)


@pytest.mark.parametrize("step", STEPS)
def test_a_server_gives_what_the_embedded_store_gives(embedded, remote, step):
    assert embedded[step]
    assert remote[step] == embedded[step]
