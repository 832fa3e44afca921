import base64

import pytest
import requests

from kgplugin.errors import KgError
from kgplugin.store.catalogue import publish_run, remove_corpus, runs
from kgplugin.store.names import CATALOGUE, KG
from kgplugin.store.ntriples import attribute
from kgplugin.store.opening import open_store
from tests.servers import VIRTUOSO_USER, emptied

LINES = [attribute(f"urn:x:{number}", KG + "text", f"é 😀 {number}") for number in range(2_500)]


def publish(address, lines=LINES[:20]):
    with open_store(address) as store:
        run = publish_run(store, corpus="default", kind="learn", lines=lines, settings={}, sources=[])
        assert {f"{triple} .\n" for triple in store.triples(run.graph)} == set(lines)
        return run


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("kgplugin.store.connection.sleep", lambda seconds: None)


@pytest.fixture
def relay(oxigraph_server):
    """Passes a request on to an empty Oxigraph."""
    emptied(oxigraph_server)

    def forward(request, path=None):
        headers = {name: request.headers[name] for name in ("Accept", "Content-Type")}
        reply = requests.post(oxigraph_server + (path or request.path), request.body, headers=headers)
        return reply.status_code, {"Content-Type": reply.headers.get("Content-Type", "")}, reply.content

    return forward


def test_separate_addresses(mock_server, relay, monkeypatch):
    paths, real = set(), {"/read": "/query", "/write": "/update", "/graphs": "/store"}

    def respond(request):
        path, mark, parameters = request.path.partition("?")
        paths.add(path)
        return relay(request, real[path] + mark + parameters)

    address = mock_server(respond)
    monkeypatch.setenv("KGPLUGIN_UPDATE_URL", address + "/write")
    publish(address + "/read")
    assert paths == {"/read", "/write"}
    monkeypatch.setenv("KGPLUGIN_GRAPH_STORE_URL", address + "/graphs")
    publish(address + "/read")
    assert paths == set(real)


def test_virtuoso_without_its_graph_store(virtuoso_server, monkeypatch):
    monkeypatch.setenv("KGPLUGIN_GRAPH_STORE_URL", "")
    publish(emptied(virtuoso_server), LINES)


def test_digest_on_virtuoso(virtuoso_server, monkeypatch):
    address = emptied(virtuoso_server) + "-auth"
    with pytest.raises(KgError, match="KGPLUGIN_USER"):
        publish(address)
    monkeypatch.setenv("KGPLUGIN_USER", VIRTUOSO_USER[0])
    monkeypatch.setenv("KGPLUGIN_PASSWORD", "wrong")
    with pytest.raises(KgError, match="does not allow"):
        publish(address)
    monkeypatch.setenv("KGPLUGIN_PASSWORD", VIRTUOSO_USER[1])
    assert publish(address, LINES) != publish(virtuoso_server)


@pytest.mark.parametrize(
    ("environment", "header"),
    [
        (
            {"KGPLUGIN_USER": "me", "KGPLUGIN_PASSWORD": "sécret"},
            "Basic " + base64.b64encode("me:sécret".encode()).decode(),
        ),
        ({"KGPLUGIN_TOKEN": "secret\n"}, "Bearer secret"),
    ],
)
def test_basic_and_bearer_are_sent_and_never_stored(mock_server, relay, monkeypatch, environment, header):
    challenge = (401, {"WWW-Authenticate": 'Basic realm="store"'}, b"")
    address = mock_server(
        lambda request: relay(request) if request.headers.get("Authorization") == header else challenge
    )
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    publish(address)
    with open_store(address) as store:
        assert "cret" not in str(store.triples(CATALOGUE))


def test_no_message_holds_a_secret(mock_server, monkeypatch):
    monkeypatch.setenv("KGPLUGIN_TOKEN", "secret")
    echoing = mock_server(lambda request: (400, {}, request.headers["Authorization"].encode()))
    for address in (echoing, echoing.replace("//", "//me:secret@"), echoing.replace("//", "//me:a/secret@")):
        with pytest.raises(KgError) as raised:
            publish(address)
        assert "secret" not in str(raised.value)


@pytest.mark.parametrize("applied", [False, True])
def test_a_connection_lost_at_any_request_leaves_whole_runs_only(mock_server, relay, oxigraph_server, applied):
    first, left = publish(oxigraph_server), 0

    def respond(request):
        nonlocal left
        left -= 1
        reply = relay(request) if left >= 0 or (applied and left == -1) else None
        return reply if left >= 0 else None

    address = mock_server(respond)
    for allowed in range(100):
        left = allowed
        try:
            last = publish(address)
            break
        except KgError as error:
            assert "connection was lost" in str(error)
    with open_store(oxigraph_server) as store:
        assert allowed > 5
        assert (runs(store)[0], runs(store)[-1]) == (first, last)
        assert {len(store.triples(run.graph)) for run in runs(store)} == {20}


def test_the_users_own_graphs_can_be_read_and_are_left_alone(oxigraph_server):
    theirs = "http://example.org/theirs"
    update = f'INSERT DATA {{ GRAPH <{theirs}> {{ <urn:x:0> <urn:x:abstract> "mine" }} }}'
    requests.post(emptied(oxigraph_server) + "/update", {"update": update}).raise_for_status()
    publish(oxigraph_server)
    with open_store(oxigraph_server) as store:
        remove_corpus(store, "default")
        assert store.query(f"ASK {{ GRAPH <{theirs}> {{ ?s ?p ?o }} }}", []).boolean
        assert store.query("ASK { ?s <urn:x:abstract> ?text }", None).boolean


def test_a_newer_format_is_refused(oxigraph_server):
    with open_store(emptied(oxigraph_server)) as store:
        store.load(CATALOGUE, [attribute(CATALOGUE, KG + "formatVersion", 99)])
    with pytest.raises(KgError, match="format 99"):
        publish(oxigraph_server)
    emptied(oxigraph_server)


@pytest.mark.parametrize("address", ["ftp://127.0.0.1/store", "http://", "http://127.0.0.1:port"])
def test_a_bad_address(address):
    with pytest.raises(KgError, match="is not an address"):
        publish(address)
