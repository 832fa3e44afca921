import re
from pathlib import Path

import rdflib

from kgplugin.store.names import KG

ROOT = Path(__file__).parents[2]


def test_every_term_in_the_code_and_the_queries_is_documented():
    vocabulary = rdflib.Graph().parse(ROOT / "ontologies" / "kg.ttl")
    documented = {str(term).removeprefix(KG) for term in vocabulary.subjects(rdflib.RDFS.comment)}
    used = set()
    for folder, files, term in (
        ("kgplugin", "*.py", r'KG \+ "(\w+)"|\{KG\}(\w+)>'),
        ("sparql", "*.rq", r"\bkg:(\w+)()"),
    ):
        for file in (ROOT / folder).rglob(files):
            used.update(map("".join, re.findall(term, file.read_text(encoding="utf-8"))))
    assert len(used) > 50
    assert " ".join(sorted(used - documented)) == ""
