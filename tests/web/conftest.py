import shutil
from contextlib import ExitStack

import pytest
import requests

from kgplugin import KnowledgeGraph
from kgplugin.web import Server


class Client:
    def __init__(self, url):
        self.url = url

    def get(self, path, headers=None, **parameters):
        return requests.get(self.url + path, parameters, headers=headers, timeout=120)

    def post(self, path, **arguments):
        return requests.post(self.url + path, timeout=120, **arguments)

    def read(self, reader, /, **parameters):
        reply = self.get(f"/api/{reader}", **parameters)
        assert reply.ok, reply.text
        return reply.json()

    def term(self, name):
        return self.read("term", iri=self.read("search", text=name)[0]["iri"])

    def parents(self, name):
        return [statement["object"]["label"] for statement in self.term(name)["parents"]["items"]]

    def decide(self, action, target, **value):
        reply = self.post("/api/decisions", json={"action": action, "target": target, **value})
        assert reply.status_code == 201, reply.text
        return reply.json()

    def query(self, text, accept="*/*", **parameters):
        return self.post("/sparql", data={"query": text, **parameters}, headers={"Accept": accept})

    def values(self, text, **parameters):
        reply = self.query(text, **parameters)
        assert reply.ok, reply.text
        return [term["value"] for row in reply.json()["results"]["bindings"] for term in row.values()]


@pytest.fixture(scope="session")
def served(learned_store, tmp_path_factory):
    """A client of one server on the example, for the tests that change nothing."""
    store = shutil.copytree(learned_store, tmp_path_factory.mktemp("served") / "store")
    with Server(KnowledgeGraph(store), port=0) as server:
        yield Client(server.url)


@pytest.fixture
def serve():
    """Starts a server of the test's own on a graph, and gives a client."""
    with ExitStack() as stack:
        yield lambda graph, **settings: Client(stack.enter_context(Server(graph, port=0, **settings)).url)
