"""How fast `kgplugin serve` answers one client, and whether it bears many.

python benchmarks/serving.py STORE [--clients 16] [--seconds 60]

STORE is a folder with a `learn` run. A copy of it is served, since the clients record decisions.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode, urlsplit

import numpy as np
from printing import show

from kgplugin.api.named_queries import named_queries

REQUESTS = 100
TERMS = "SELECT ?term ?label ?frequency { ?term rdfs:label ?label ; kg:frequency ?frequency } ORDER BY ?term"

type Term = tuple[str, str]  # its IRI and label
type Address = Callable[[Term], str]


class Client:
    def __init__(self, host: str) -> None:
        self._connection = HTTPConnection(host, timeout=120)

    def send(self, path: str, decision: dict[str, str] | None = None) -> bytes:
        body = json.dumps(decision) if decision else None
        self._connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
        reply = self._connection.getresponse()
        content = reply.read()
        if reply.status >= 300:
            raise HTTPException(f"{path}: {reply.status} {content.decode()}")
        return content

    def milliseconds(self, path: str, decision: dict[str, str] | None = None) -> float:
        started = time.perf_counter()
        self.send(path, decision)
        return (time.perf_counter() - started) * 1000


def address(path: str, **parameters: object) -> str:
    return f"{path}?{urlencode(parameters)}"


def named_query(name: str) -> Address:
    parameters = named_queries()[name].parameters
    return lambda term: address(f"/queries/{name}", **dict.fromkeys(parameters, term[1]))


BROWSING: dict[str, Address] = {
    "tree": lambda term: address("/api/tree", parent=term[0]),
    "search": lambda term: address("/api/search", text=term[1][:4]),
    "term": lambda term: address("/api/term", iri=term[0]),
    "queue": lambda term: address("/api/queue", offset=len(term[1])),
}
QUERIES = {f"query {name}": named_query(name) for name in named_queries()}


@contextmanager
def serving(store: Path) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(store, Path(folder, "store"))
        command = [sys.executable, "-m", "kgplugin", "serve", "--port", "0", "--store", str(copy)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield urlsplit(server.stdout.readline().split()[-1]).netloc
            finally:
                server.terminate()


def terms_by_use(client: Client) -> list[Term]:
    """All terms, shuffled so that the chance of coming early is in proportion to frequency."""
    rows = json.loads(client.send(address("/sparql", query=TERMS)))["results"]["bindings"]
    chance = random.Random(0)
    rows.sort(key=lambda row: chance.expovariate(int(row["frequency"]["value"])))
    return [(row["term"]["value"], row["label"]["value"]) for row in rows]


def summary(name: str, times: list[float]) -> tuple[object, ...]:
    return name, len(times), *(f"{value:.0f}" for value in np.percentile(times, [50, 95, 100]))


def one_client(client: Client, terms: list[Term]) -> Iterator[tuple[object, ...]]:
    """No request is sent twice, so none is answered from the cache, but for those of the last row."""
    for group, kinds in (("browsing", BROWSING), ("named queries", QUERIES)):
        every = []
        for name, make in kinds.items():
            times = [client.milliseconds(path) for path in dict.fromkeys(map(make, terms[:REQUESTS]))]
            every += times
            yield summary(name, times)
        yield summary(f"**all {group}**", every)
    again = [client.milliseconds(make(term)) for make in QUERIES.values() for term in terms[:REQUESTS]]
    yield summary("named queries, repeated", again)


def deciding(client: Client, terms: list[Term]) -> Iterator[tuple[object, ...]]:
    statements = json.loads(client.send("/api/queue"))["items"][:20]
    saving, showing = [], []
    for statement, term in zip(statements, terms, strict=False):
        saving.append(client.milliseconds("/api/decisions", {"action": "accept", "target": statement["id"]}))
        showing.append(client.milliseconds(BROWSING["term"](term)))
    yield summary("a decision", saving)
    yield summary("the first term after it", showing)


def keep_asking(host: str, terms: list[Term], seed: int, deadline: float) -> tuple[list[float], list[str]]:
    """Without a pause: four requests in five browse, the others query, and one in 500 is a decision."""
    client, chance = Client(host), random.Random(seed)
    times, errors = [], []
    while time.monotonic() < deadline:
        term, draw = chance.choice(terms[:2000]), chance.random()
        request: tuple[Any, ...] = (chance.choice([*(BROWSING if draw < 0.8 else QUERIES).values()])(term),)
        if draw < 0.002:
            request = "/api/decisions", {"action": "accept", "target": term[0]}
        try:
            times.append(client.milliseconds(*request))
        except (HTTPException, OSError) as error:
            errors.append(str(error))
            client = Client(host)
    return times, errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("store", type=Path)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    given = parser.parse_args()
    header = ("request", "count", "median ms", "p95 ms", "slowest ms")
    with serving(given.store) as host:
        client = Client(host)
        print(f"The first page came after {client.milliseconds('/api/tree') / 1000:.1f} s.")
        terms = terms_by_use(client)
        show("One client", header, one_client(client, terms))
        show("Reviewing", header, deciding(client, terms))
        deadline = time.monotonic() + given.seconds
        with ThreadPoolExecutor(given.clients) as threads:
            results = list(threads.map(lambda seed: keep_asking(host, terms, seed, deadline), range(given.clients)))
    errors = [error for _, found in results for error in found]
    row = *summary("mixed", [taken for times, _ in results for taken in times]), len(errors)
    show(f"{given.clients} clients for {given.seconds:g} s", (*header, "errors"), [row])
    sys.exit("\n".join(errors[:10]) or None)


if __name__ == "__main__":
    main()
