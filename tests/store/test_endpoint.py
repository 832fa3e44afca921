import json
import time
from urllib.parse import parse_qs

import pyoxigraph as ox
import pytest

from kgplugin.errors import KgError
from kgplugin.store.endpoint import Endpoint
from kgplugin.store.names import BASE
from kgplugin.store.opening import open_store
from tests.servers import emptied, free_port

GRAPH = BASE + "test:large"
JSON = {"Content-Type": "application/sparql-results+json"}
ALL = "SELECT ?s ?n { ?s <urn:x:n> ?n }"


def lines(size):
    return [f"<urn:x:{number}> <urn:x:n> {ox.Literal(number)} .\n" for number in range(size)]


def numbers(answer):
    return [int(row[-1].value) for row in answer.rows]


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds that were to be waited, none of which are."""
    asked = []
    monkeypatch.setattr("kgplugin.store.connection.sleep", asked.append)
    return asked


@pytest.fixture(scope="module")
def virtuoso(virtuoso_server):
    with open_store(emptied(virtuoso_server)) as store:
        store.load(GRAPH, lines(10_500))
    with Endpoint(virtuoso_server) as endpoint:
        yield endpoint


def test_virtuoso_gives_every_row_past_its_limit(virtuoso):
    assert sorted(numbers(virtuoso.query(ALL, [GRAPH]))) == list(range(10_500))


def test_virtuoso_keeps_an_order_past_its_limit(virtuoso):
    query = f"PREFIX x: <urn:x:> SELECT ?n FROM <{GRAPH}> {{ ?s x:n ?n }} ORDER BY DESC(?n) # the end"
    assert numbers(virtuoso.query(query)) == list(reversed(range(10_500)))


def test_virtuoso_keeps_repeated_rows_and_unbound_values(virtuoso):
    query = "SELECT ?none (FLOOR(?n / 2) AS ?half) { ?s <urn:x:n> ?n OPTIONAL { ?s <urn:x:no> ?none } }"
    rows = virtuoso.lexical_rows(query, {"default-graph-uri": [GRAPH]})
    assert sorted(rows) == sorted(("", str(number // 2)) for number in range(10_500))


def test_a_graph_that_virtuoso_cuts_is_an_error(virtuoso):
    query = "CONSTRUCT { ?s <urn:x:m> ?n } WHERE { ?s <urn:x:n> ?n FILTER (?n < %d) }"
    assert len(virtuoso.query(query % 500, [GRAPH]).triples) == 500
    with pytest.raises(KgError, match="cuts this answer off"):
        virtuoso.query(query % 10_500, [GRAPH])


def capped(size, limit, *, header=True, before=lambda database, query: query):
    """A real engine behind a limit on rows."""
    database = ox.Store()
    database.load("".join(lines(size)), ox.RdfFormat.N_TRIPLES)

    def respond(request):
        query = before(database, parse_qs(request.body.decode())["query"][0])
        results = json.loads(database.query(query).serialize(format=ox.QueryResultsFormat.JSON))
        del results["results"]["bindings"][limit:]
        reached = header and len(results["results"]["bindings"]) == limit
        return 200, {**JSON, **({"X-SPARQL-MaxRows": limit} if reached else {})}, json.dumps(results).encode()

    return respond


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("size", [0, 99, 100, 101, 199, 200, 350])
def test_a_limit_is_noticed_with_or_without_a_header(mock_server, size, header):
    endpoint = Endpoint(mock_server(capped(size, 100, header=header)))
    assert sorted(numbers(endpoint.query(ALL))) == list(range(size))
    assert numbers(endpoint.query(ALL + " ORDER BY ?n LIMIT 150")) == list(range(min(size, 150)))


def test_a_server_with_no_steady_order_is_paged_by_key(mock_server):
    def shuffle(database, query):
        return query.replace("OFFSET", "ORDER BY RAND() OFFSET")

    endpoint = Endpoint(mock_server(capped(350, 100, before=shuffle)))
    assert sorted(numbers(endpoint.query(ALL))) == list(range(350))
    with pytest.raises(KgError, match="cuts this answer off"):
        endpoint.query(ALL + " ORDER BY ?n")


def test_a_deletion_between_pages_loses_no_other_row(mock_server):
    def delete(database, query):
        if "OFFSET 99" in query:
            database.update("DELETE WHERE { <urn:x:5> ?p ?o }")
        return query.replace("OFFSET", "ORDER BY ?n OFFSET")

    endpoint = Endpoint(mock_server(capped(250, 100, before=delete)))
    assert set(numbers(endpoint.query(ALL))) >= set(range(250)) - {5}


@pytest.mark.parametrize("status", [429, 405, 503])
def test_throttling_is_waited_out(mock_server, pauses, status):
    refusals, answer = [(status, {"Retry-After": 7}, b"")] * 2, capped(3, 100)
    endpoint = Endpoint(mock_server(lambda request: refusals.pop() if refusals else answer(request)))
    assert len(endpoint.query(ALL).rows) == 3
    assert pauses == [7, 7]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((429, {}, b""), "limiting requests"),
        ((429, {"Retry-After": 86400}, b""), "limiting requests"),
        ((200, {**JSON, "X-SQL-State": "S1TAT"}, b'{"head":{"vars":[]},"results":{"bindings":[]}}'), "only part"),
        ((200, JSON, b'{"head":{"vars":["s"]},"results":{"bindings":[{"s":'), "cut off"),
        ((200, {**JSON, "Content-Length": 999}, b"{"), "connection was lost"),
        ((200, {"Content-Type": "text/html"}, b"<html>Welcome</html>"), "not SPARQL results"),
        ((301, {"Location": "/elsewhere"}, b""), "moved to /elsewhere"),
        ((404, {}, b""), "not a SPARQL address"),
        ((500, {}, b"out of memory\nat line 1"), "HTTP 500.*out of memory$"),
        (None, "connection was lost"),
    ],
)
def test_a_failure_names_the_endpoint(mock_server, pauses, reply, message):
    address = mock_server(lambda request: reply)
    with pytest.raises(KgError, match=f"{address} .*{message}"):
        Endpoint(address).query(ALL)
    assert sum(pauses) < 10


def test_silence_and_absence(mock_server):
    with pytest.raises(KgError, match=r"did not answer within 0\.1 seconds"):
        Endpoint(mock_server(lambda request: time.sleep(1)), timeout=0.1).query(ALL)
    with pytest.raises(KgError, match="cannot be reached"):
        Endpoint(f"http://127.0.0.1:{free_port()}").query(ALL)


def test_the_cache_keeps_whole_answers_only(mock_server, tmp_path):
    answer, allowed = capped(250, 100), [True, True]
    address = mock_server(lambda request: answer(request) if allowed and allowed.pop() else (500, {}, b""))
    with pytest.raises(KgError):
        Endpoint(address, cache=tmp_path).query(ALL)
    assert list(tmp_path.iterdir()) == []
    allowed += [True] * 10
    whole = Endpoint(address, cache=tmp_path).query(ALL)
    allowed.clear()
    assert len(whole.rows) == 250
    assert Endpoint(address, cache=tmp_path).query(ALL) == whole


def test_the_dialects_of_public_endpoints(mock_server):
    def table(*bindings):
        content = json.dumps({"head": {"vars": ["a"]}, "results": {"bindings": [{"a": one} for one in bindings]}})
        return Endpoint(mock_server(lambda request: (200, JSON, content.encode())))

    one = {"type": "typed-literal", "datatype": "http://www.w3.org/2001/XMLSchema#integer", "value": "1"}
    assert table(one).query("ASK {}").boolean is True
    assert table().query("ASK {}").boolean is False
    answer = table({"type": "uri", "value": 'http://example.org/"A" b'}).query(ALL)
    assert answer.rows == [(ox.NamedNode("http://example.org/%22A%22%20b"),)]
