"""The form of the hrLDA paper's Table 1: rules learned around a seed, against DBpedia's types.

python benchmarks/dbpedia_rules.py FOLDER

FOLDER holds docs.jsonl (abstracts), ontology.ttl (DBpedia's classes) and gold.ttl (entities with their classes).
The abstract "d7" is about the entity whose IRI ends in /7.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import rdflib
from printing import show
from rdflib import RDF, RDFS

from kgplugin import KnowledgeGraph

DBO = rdflib.Namespace("http://dbpedia.org/ontology/")
DOMAINS = {"village": DBO.Settlement, "building": DBO.Building, "species": DBO.Species}


def write_domain(folder: Path, domain: rdflib.URIRef, docs: Path, gold: Path) -> None:
    """As in the paper, each domain has a corpus of its own. The gold is the classes and that domain's entities."""
    kept, entities = (rdflib.Graph().parse(folder / name) for name in ("ontology.ttl", "gold.ttl"))
    ids = set()
    for kind in list(kept.transitive_subjects(RDFS.subClassOf, domain)):
        for entity in entities.subjects(RDF.type, kind):
            kept += entities.triples((entity, None, None))
            ids.add("d" + str(entity).rpartition("/")[2])
    kept.serialize(gold, format="nt", encoding="utf-8")
    records = (folder / "docs.jsonl").read_text(encoding="utf-8").splitlines()
    docs.write_text("\n".join(line for line in records if json.loads(line)["id"] in ids), encoding="utf-8")


def measure(folder: Path, scratch: Path) -> Iterator[tuple[object, ...]]:
    for seed, domain in DOMAINS.items():
        write_domain(folder, domain, docs := scratch / f"{seed}.jsonl", gold := scratch / "gold.nt")
        graph = KnowledgeGraph(scratch / "store", corpus=seed)
        methods = {
            "published, seeded": partial(graph.learn, seed_terms=[seed], model="published"),
            "default, seeded": partial(graph.learn, seed_terms=[seed]),
            "default, no seed": graph.learn,
            "extend": partial(graph.extend, folder / "ontology.ttl"),
        }
        for name, method in methods.items():
            method(docs)
            types = next(iter(graph.compare(gold, gold_entities=True, ignore_below=True).scores))
            yield seed, name, types["precision"], types["recall"], types["f"]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        rows = measure(arguments.parse_args().folder, Path(scratch))
        show("Type rules", ("seed", "method", "precision", "recall", "F"), rows)


if __name__ == "__main__":
    main()
