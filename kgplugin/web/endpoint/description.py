"""The SPARQL 1.1 service description."""

from collections.abc import Iterator, Sequence

from kgplugin.store.names import TYPE
from kgplugin.store.ntriples import link
from kgplugin.web.endpoint.formats import GRAPH_FORMATS, TABLE_FORMATS

_SD = "http://www.w3.org/ns/sparql-service-description#"


def description_lines(address: str, graphs: Sequence[str], functions: Sequence[str]) -> Iterator[str]:
    service, dataset, default = (f"{address}#{part}" for part in ("service", "dataset", "default-graph"))
    yield link(service, TYPE, _SD + "Service")
    yield link(service, _SD + "endpoint", address)
    yield link(service, _SD + "supportedLanguage", _SD + "SPARQL11Query")
    for known in (*TABLE_FORMATS.values(), *GRAPH_FORMATS.values()):
        yield link(service, _SD + "resultFormat", known.iri)  # type: ignore[attr-defined]
    for function in functions:
        yield link(service, _SD + "extensionFunction", function)
        yield link(function, TYPE, _SD + "Function")
    yield link(service, _SD + "defaultDataset", dataset)
    yield link(dataset, TYPE, _SD + "Dataset")
    yield link(dataset, _SD + "defaultGraph", default)
    yield link(default, TYPE, _SD + "Graph")
    for graph in graphs:
        yield link(dataset, _SD + "namedGraph", graph)
        yield link(graph, TYPE, _SD + "NamedGraph")
        yield link(graph, _SD + "name", graph)
