from tests.servers import location, mock_server, oxigraph_server, virtuoso_server  # noqa: F401
