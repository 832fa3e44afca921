"""Who may use the server, and what a query may do. Every address in these queries is a mock of the test's own."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from kgplugin import KnowledgeGraph
from tests.servers import emptied

TOKEN = "a-token-for-this-test-only"
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
GREEDY = f"SELECT (GROUP_CONCAT('{'x' * 10_000}') AS ?text) {{ ?a ?b ?c . ?d ?e ?f }}"
CALLS = [
    "SELECT * { SERVICE <MOCK> { ?s ?p ?o } }",
    "ASK { service silent # a comment\n <MOCK> {} }",
    "PREFIX : <MOCK> ASK { SERVICE:{} }",
    "ASK { VALUES ?place { <MOCK> } SERVICE ?place {} }",
    "ASK { FILTER EXISTS { SERVICESILENT<MOCK>{} } }",
    "ASK { OPTIONAL { ?s ?p 1SERVICE<MOCK>{} } }",
    "ASK { ?s rdfs:label?trueSERVICE<MOCK>{} }",
    "PREFIX : <MOCK> ASK { FILTER(1<2)SERVICE:#>\n{} }",
    "ASK { \\u0053ERVICE <MOCK> {} }",
]


@pytest.fixture
def listener(mock_server):
    """A mock's address, and the requests that it has had."""
    heard = []
    return mock_server(lambda request: heard.append(request) or (500, {}, b"")) + "/", heard


@pytest.mark.parametrize("call", CALLS)
def test_service_is_refused_however_it_is_written(served, listener, call):
    address, heard = listener
    reply = served.query(call.replace("MOCK", address))
    assert (reply.status_code, heard) == (403, [])
    assert "SERVICE is refused" in reply.text


def test_a_value_cannot_bring_service_in(served, listener):
    address, heard = listener
    text = "ASK { FILTER ('VALUES ?x { UNDEF }' != '') }"
    assert served.query(text, **{"$x": f"') SERVICE <{address}> {{}} FILTER ('"}).status_code == 403
    assert heard == []


def test_the_word_service_is_allowed(served):
    text = 'SELECT ?service ?n { BIND ("service" AS ?service) OPTIONAL { ?n a term:service } } # SERVICE'
    assert served.values(text) == ["service"]


def test_the_endpoint_is_read_only(served, listener):
    address, heard = listener
    for update in (f"LOAD <{address}>", "DROP ALL", "INSERT DATA { <urn:x:a> <urn:x:b> 1 }"):
        assert served.post("/sparql", data={"update": update}).status_code == 403
        direct = {"Content-Type": "application/sparql-update"}
        assert served.post("/sparql", data=update, headers=direct).status_code == 403
        assert served.query(update).status_code == served.query(f"ASK {{}} ; {update}").status_code == 400
    assert served.values(f"SELECT * FROM <{address}> {{ ?s ?p ?o }}") == []
    assert heard == []


def test_a_server_gets_standard_sparql_only(serve, virtuoso_server, listener):
    address, heard = listener
    client = serve(KnowledgeGraph(emptied(virtuoso_server)))
    assert client.values("SELECT (xsd:integer('2') AS ?n) { OPTIONAL { term:a (rdf:a|rdf:b) 'rdf:c(' } }") == ["2"]
    for text in (
        f"SELECT * {{ SERVICE <{address}> {{ ?s ?p ?o }} }}",
        f'SELECT (<bif:http_get>("{address}") AS ?page) {{}}',
        f'SELECT ?s {{ ?s ?p ?o FILTER (false && <bif:http_get>("{address}")) }}',
        f'PREFIX xsd: <bif:http_> SELECT ?s {{ ?s ?p ?o }} ORDER BY xsd:get # a comment\n ("{address}")',
        f'SELECT ?s {{ BIND ("{address}" AS ?s) FILTER (1<bif:http_get(?s)&&1>2) }}',
        f'DEFINE get:soft "soft" SELECT * FROM <{address}> {{ ?s ?p ?o }}',
    ):
        reply = client.query(text)
        assert any(words in reply.text for words in ("is refused", "Only SPARQL", "not valid SPARQL")), reply.text
    assert heard == []


def test_a_slow_query_is_stopped_while_others_are_answered(serve, learned):
    client = serve(learned, time_limit=2)
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(client.query, ENDLESS)
        assert "string instrument" in client.parents("violin")
        assert (slow.result().status_code, "time limit of 2 s" in slow.result().text) == (503, True)
    assert client.query("ASK {}").json()["boolean"]


def test_a_greedy_or_crashing_query_harms_only_itself(serve, learned):
    client = serve(learned, memory_limit=200, time_limit=100)
    assert "memory limit of 200 MB" in client.query(GREEDY).text
    assert not client.query("ASK " + "{" * 100_000 + "}" * 100_000).ok
    assert client.query("ASK {}").json()["boolean"]


@pytest.mark.parametrize("path", ["/", "/sparql", "/api/state", "/export/ontology.ttl"])
def test_other_hosts_and_origins_are_refused(served, path):
    for headers in ({"Host": "example.org"}, {"Host": "localhost.example.org"}, {"Origin": "null"}):
        assert served.get(path, headers).status_code == 403
    assert served.get(path, {"Origin": "http://127.0.0.1:1"}).status_code == 403
    assert served.get(path, {"Sec-Fetch-Site": "cross-site"}).status_code == (200 if path == "/" else 403)
    reply = served.get(path, {"Host": "localhost:7890", "Origin": "http://localhost:7890"})
    assert reply.ok and "Access-Control-Allow-Origin" not in reply.headers
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]


def test_another_site_cannot_decide(served):
    decision = {"action": "reject", "target": "violin"}
    assert served.post("/api/decisions", json=decision, headers={"Origin": "http://example.org"}).status_code == 403
    assert served.post("/api/decisions", data=decision).status_code == 415
    assert served.read("decisions")["total"] == 0


def test_only_the_pages_own_files_are_served(served):
    assert served.get("/static/main.js").ok
    assert served.get("/static/..%2Faccess.py").status_code == 404


def test_a_token_is_needed_for_everything(serve, learned):
    client = serve(learned, token=TOKEN)
    for path in ("/", "/sparql", "/api/state", "/export/ontology.ttl"):
        assert client.get(path).status_code == client.get(path, token="é" + TOKEN).status_code == 401
    assert client.post("/api/decisions", json={"action": "reject", "target": "violin"}).status_code == 401
    assert client.get("/api/state", {"Authorization": f"Bearer {TOKEN}", "Host": "example.org"}).ok
    assert requests.get(client.url + "/api/state", auth=("anyone", TOKEN)).ok
    with requests.Session() as browser:
        assert browser.get(client.url, params={"token": TOKEN}).url == client.url + "/"
        assert browser.get(client.url + "/api/state").ok


def test_the_command_refuses_unsafe_or_impossible_settings(cli, monkeypatch, write):
    monkeypatch.delenv("KGPLUGIN_SERVE_TOKEN", raising=False)
    assert "needs a token" in cli("serve", "--host", "0.0.0.0").output
    assert "above zero" in cli("serve", "--time-limit", "0").output
    assert "is a file" in cli("serve", "--store", write("notes.txt", "")).output
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in cli("serve", "--port", taken.getsockname()[1]).output
    monkeypatch.setenv("KGPLUGIN_SERVE_TOKEN", "short")
    assert "16 or more" in cli("serve").output
