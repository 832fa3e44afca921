"""Protégé reads with the OWL API. Debian's libowlapi-java provides it."""

import os
import subprocess
from pathlib import Path

import pytest

from kgplugin import KnowledgeGraph

JARS = Path("/usr/share/java")
LIBRARIES = (
    "owlapi-distribution atinject-jsr330-api caffeine commons-* guava hppcrt http* jackson-* rdf4j-* slf4j-api xz"
)


@pytest.fixture
def profile(require):
    require("javac")
    require(JARS / "owlapi-distribution.jar")
    jars = {str(jar.resolve()) for name in LIBRARIES.split() for jar in JARS.glob(f"{name}.jar")}

    def load(*files):
        command = [require("java"), "-cp", os.pathsep.join(sorted(jars)), Path(__file__).with_name("OwlProfile.java")]
        done = subprocess.run([*command, *files], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return load


@pytest.mark.parametrize(("view", "name"), [("ontology", "a.ttl"), ("ontology", "a.owl"), ("topic-classes", "a.ttl")])
def test_an_export_is_in_owl_2_dl(profile, learned, tmp_path, view, name):
    learned.export(tmp_path / name, view=view)
    axioms, *breaches = profile(tmp_path / name)
    assert int(axioms) > 10
    assert breaches == []


def test_additions_are_in_owl_2_dl_together_with_their_base(profile, learned, example, tmp_path):
    base = example.parent.parent / "ontologies" / "instruments.ttl"
    learned.extend(base, output=tmp_path / "additions.ttl")
    _, axioms, *breaches = profile(base, tmp_path / "additions.ttl")
    assert int(axioms) > 10
    assert breaches == []


def test_names_with_accents_and_punctuation_load(profile, write, tmp_path):
    text = 'Albrecht Dürer is a painter. AT&T is a company. The U.S. is a country. Dürer wrote "a:b\\c".'
    KnowledgeGraph(tmp_path / "store").learn(write("names.txt", text), output=tmp_path / "names.ttl")
    assert "D%C3%BCrer" in (tmp_path / "names.ttl").read_text(encoding="utf-8")
    axioms, *breaches = profile(tmp_path / "names.ttl")
    assert int(axioms) >= 3
    assert breaches == []


def test_a_breach_would_be_noticed(profile, write):
    turtle = "<urn:x:a> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <urn:x:undeclared> ."
    assert "undeclared" in " ".join(profile(write("bad.ttl", turtle)))
