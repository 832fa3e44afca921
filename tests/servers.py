"""Triple stores and mock endpoints on loopback, as fixtures."""

import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import pytest
import requests

from kgplugin.store.names import BASE

VIRTUOSO_USER = ("editor", "a test password")

_VIRTUOSO_INI = """
[Database]
DatabaseFile = virtuoso.db
ErrorLogFile = virtuoso.log
TransactionFile = virtuoso.trx
xa_persistent_file = virtuoso.pxa
TempStorage = TempDatabase
[TempDatabase]
DatabaseFile = virtuoso-temp.db
TransactionFile = virtuoso-temp.trx
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
NumberOfBuffers = 20000
MaxDirtyBuffers = 15000
CaseMode = 2
[HTTPServer]
ServerPort = 127.0.0.1:{http_port}
ServerThreads = 10
MaxKeepAlives = 10
[SPARQL]
ResultSetMaxRows = 10000
MaxQueryExecutionTime = 60
"""
_VIRTUOSO_GRANTS = """
GRANT SPARQL_UPDATE TO "SPARQL";
DB.DBA.RDF_DEFAULT_USER_PERMS_SET('nobody', 15);
DB.DBA.USER_CREATE('{0}', '{1}');
GRANT SPARQL_UPDATE TO "{0}";
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def _running(command, folder, address):
    with (folder / "output").open("w") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 180
        while not _answers(address):
            assert process.poll() is None and time.monotonic() < deadline, (folder / "output").read_text()
            time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()


def _answers(address):
    try:
        return requests.get(address, params={"query": "ASK {}"}, timeout=10).ok
    except requests.RequestException:
        return False


@contextmanager
def run_oxigraph(program, folder):
    """Gives the address of a new, empty `oxigraph serve`."""
    host = f"127.0.0.1:{free_port()}"
    with _running([program, "serve", "--location", "data", "--bind", host], folder, f"http://{host}/query"):
        yield f"http://{host}"


@contextmanager
def run_virtuoso(program, isql, folder):
    """Gives the /sparql address of a new Virtuoso, which takes updates there and cuts answers at 10,000 rows."""
    sql_port, http_port = free_port(), free_port()
    (folder / "virtuoso.ini").write_text(_VIRTUOSO_INI.format(sql_port=sql_port, http_port=http_port))
    address = f"http://127.0.0.1:{http_port}/sparql"
    with _running([program, "+foreground", "+configfile", "virtuoso.ini"], folder, address):
        grants = _VIRTUOSO_GRANTS.format(*VIRTUOSO_USER)
        subprocess.run([isql, f"127.0.0.1:{sql_port}"], input=grants, text=True, capture_output=True, check=True)
        yield address


@pytest.fixture(scope="session")
def oxigraph_server(require, tmp_path_factory):
    """The address of one `oxigraph serve` that all tests share."""
    program = shutil.which("oxigraph", path=Path(sys.executable).parent) or require("oxigraph")
    with run_oxigraph(program, tmp_path_factory.mktemp("oxigraph")) as address:
        yield address


@pytest.fixture(scope="session")
def virtuoso_server(require, tmp_path_factory):
    """The address of one Virtuoso that all tests share."""
    with run_virtuoso(require("virtuoso-t"), require("isql-vt"), tmp_path_factory.mktemp("virtuoso")) as address:
        yield address


@pytest.fixture(params=["embedded", "oxigraph", "virtuoso"])
def location(request, tmp_path):
    """Each kind of store in turn, with none of kgplugin's graphs in it."""
    if request.param == "embedded":
        return str(tmp_path / "store")
    return emptied(request.getfixturevalue(f"{request.param}_server"))


def emptied(address):
    """Deletes kgplugin's graphs from a server."""
    endpoint = address if address.endswith("/sparql") else address + "/query"
    listing = f'SELECT DISTINCT ?g {{ GRAPH ?g {{ ?s ?p ?o }} FILTER STRSTARTS(STR(?g), "{BASE}") }}'
    reply = requests.post(endpoint, {"query": listing}, headers={"Accept": "application/sparql-results+json"})
    update = address if address.endswith("/sparql") else address + "/update"
    for row in reply.json()["results"]["bindings"]:
        requests.post(update, {"update": f"DROP SILENT GRAPH <{row['g']['value']}>"}).raise_for_status()
    return address


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes


@pytest.fixture
def mock_server():
    """Starts a server from a function `Request -> (status, headers, body)`, or None to hang up. Gives its address."""
    servers = []

    def start(respond):
        class Handler(BaseHTTPRequestHandler):
            def handle_request(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                if reply := respond(Request(self.command, self.path, dict(self.headers), body)):
                    status, headers, content = reply
                    self.send_response(status)
                    for name, value in {"Content-Length": len(content), **headers}.items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(content)

            do_GET = do_POST = do_DELETE = handle_request

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.handle_error = lambda *_: None  # clients that time out hang up
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
