"""Reads from any SPARQL endpoint. An answer is whole, or it is an error."""

import json
import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import pyoxigraph as ox
import requests

from kgplugin.errors import KgError
from kgplugin.files import atomic_write
from kgplugin.store import replies
from kgplugin.store.connection import Connection, Credentials, RefusedError, checked_address
from kgplugin.store.interface import Answer
from kgplugin.store.names import PREFIXES, digest
from kgplugin.store.paging import CutOffError, Page, all_rows
from kgplugin.store.queries import Parameter, bind, csv_table, keywords, query_form, query_text, syntax_checked, tokens

_JSON = "application/sparql-results+json"
_CACHE_SECONDS = 30 * 24 * 3600

type Dataset = dict[str, Sequence[str]]
"""Parameters of the SPARQL protocol, such as default-graph-uri."""


class Endpoint:
    """Pages past a server's row limit, waits when it asks for that, and names it in every `KgError`."""

    def __init__(
        self, address: str, *, timeout: float = 60, cache: Path | None = None, credentials: Credentials | None = None
    ) -> None:
        """
        Args:
            timeout: Seconds of silence before giving up. `KGPLUGIN_TIMEOUT` overrides it.
            cache: A folder that keeps whole answers for 30 days.
        """
        self.address = checked_address(address)
        self.connection = Connection(timeout=_timeout(timeout), credentials=credentials)
        self._software = ""  # the Server header of the latest reply
        self._cache = cache

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def rows(self, name: str, graphs: Sequence[str] = (), /, **parameters: Parameter) -> list[tuple[str, ...]]:
        """As `Store.rows`. With no `graphs`, the server's own default graph is used."""
        return self.lexical_rows(bind(query_text(name), parameters), {"default-graph-uri": graphs})

    def query(self, text: str, graphs: Sequence[str] = (), /, **parameters: Parameter) -> Answer:
        """As `Store.query`."""
        return self.answer(bind(text, parameters), {"default-graph-uri": graphs})

    def lexical_rows(self, text: str, dataset: Dataset) -> list[tuple[str, ...]]:
        _, rows = self._whole("values", text, dataset, partial(self._table, lexical=True))
        return list(map(tuple, rows))

    def answer(self, text: str, dataset: Dataset) -> Answer:
        form = query_form(text)  # Virtuoso would carry out an update that came as a query
        if form == "ASK":
            return Answer(boolean=self._whole(form, text, dataset, self._boolean))
        if form == "SELECT":
            variables, rows = self._whole(form, text, dataset, self._table)
            terms = [tuple(cell and replies.term(*cell) for cell in row) for row in rows]
            return Answer(variables=tuple(variables), rows=terms)
        lines = self._whole(form, text, dataset, self._graph)
        return Answer(triples=[quad.triple for quad in ox.parse(lines, ox.RdfFormat.N_TRIPLES, lenient=True)])

    @property
    def is_virtuoso(self) -> bool:
        return self._software.startswith("Virtuoso")

    @property
    def is_oxigraph(self) -> bool:
        return self._software.startswith("Oxigraph")

    def _whole(self, purpose: str, text: str, dataset: Dataset, read: Callable[[str, Dataset], Any]) -> Any:
        file = self._cache and self._cache / f"{digest(self.address, purpose, text, json.dumps(dataset))}.json"
        with suppress(OSError, ValueError):
            if file and time.time() - file.stat().st_mtime < _CACHE_SECONDS:
                return json.loads(file.read_bytes())
        try:
            found = read(_with_prefixes(text), dataset)
        except CutOffError:
            raise KgError(
                f"{self.address} cuts this answer off at its limit of rows. Ask for less with LIMIT, "
                "or use a SELECT DISTINCT without ORDER BY, which can be read in pages."
            ) from None
        except ValueError, SyntaxError:
            raise KgError(
                f"{self.address} sent an answer that is cut off or is not SPARQL results. "
                "Check the address, and the server's time limit for queries."
            ) from None
        except RefusedError:
            if "SERVICE" not in keywords(text):  # which the local engine would call
                with syntax_checked(text):
                    ox.Store().query(text, prefixes=PREFIXES)
            raise
        if file:
            with atomic_write(file) as kept:
                kept.write(json.dumps(found).encode())
        return found

    def _table(self, text: str, dataset: Dataset, *, lexical: bool = False) -> tuple[Any, Any]:
        return all_rows(partial(self._page, dataset=dataset, lexical=lexical), text)[:2]

    def _page(self, text: str, dataset: Dataset, lexical: bool) -> Page:
        # A cut shows in JSON but not in CSV. Virtuoso tells of one in its headers, and writes CSV eight times as fast.
        if lexical and self.is_virtuoso:
            reply = self._ask(text, dataset, "text/csv")
            if "csv" not in reply.headers.get("Content-Type", ""):
                raise ValueError
            variables, rows = csv_table(reply.content)
            if b"nodeID://" in reply.content:  # a blank node, which other stores write as _:label
                rows = [tuple(re.sub("^nodeID://", "_:", cell) for cell in row) for row in rows]
        else:
            reply = self._ask(text, dataset, _JSON)
            variables, rows = replies.json_table(reply.content, replies.lexical_cell if lexical else replies.term_cell)
        limit = reply.headers.get("X-SPARQL-MaxRows")
        return Page(variables, rows, limit is not None and len(rows) >= int(limit))

    def _boolean(self, text: str, dataset: Dataset) -> bool:
        return replies.json_boolean(self._ask(text, dataset, _JSON).content)

    def _graph(self, text: str, dataset: Dataset) -> str:
        reply = self._ask(text, dataset, "application/n-triples, text/turtle;q=0.9")
        triples = [quad.triple for quad in ox.parse(reply.content, ox.RdfFormat.TURTLE, lenient=True)]
        if "X-SPARQL-MaxRows" in reply.headers or (self.is_virtuoso and self._reaches_limit(len(triples))):
            raise CutOffError
        return "".join(f"{triple} .\n" for triple in triples)

    def _reaches_limit(self, size: int) -> bool:
        """Virtuoso cuts a graph in silence, but at the limit that it admits to for a table."""
        return size >= 100 and self._page(f"{query_text('catalogue/any-rows')} LIMIT {size}", {}, True).capped

    def _ask(self, text: str, dataset: Dataset, accept: str) -> requests.Response:
        reply = self.connection.post(self.address, data={"query": text, **dataset}, headers={"Accept": accept})
        self._software = reply.headers.get("Server", "")
        if reply.status_code == 206 or reply.headers.get("X-SQL-State", "00000") != "00000":
            raise KgError(f"{self.address} ran out of time and sent only part of the answer. Try again later.")
        return reply


def _with_prefixes(text: str) -> str:
    """On the first line, so that the server's line numbers stay right."""
    words = [token[0] for token in tokens(text)]
    used = {word.partition(":")[0] for word in words if ":" in word}
    declared = {words[place + 1][:-1] for place, word in enumerate(words[:-1]) if word.upper() == "PREFIX"}
    return "".join(f"PREFIX {name}: <{iri}> " for name, iri in PREFIXES.items() if name in used - declared) + text


def _timeout(default: float) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get("KGPLUGIN_TIMEOUT") or default)) < 1e6:
            return seconds
    raise KgError("KGPLUGIN_TIMEOUT must be a number of seconds, such as 600.")
