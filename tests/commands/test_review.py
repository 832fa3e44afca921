import csv
import shutil

import pytest
import rdflib
from rdflib import OWL, RDF, RDFS, SKOS

from kgplugin import KgError


def open_links(graph):
    return [row for row in graph.review() if row["relation"] == "subclass of"]


def exported_links(graph, path, **options):
    graph.export(path, **options)
    found = rdflib.Graph().parse(path)
    pairs = found.subject_objects(RDFS.subClassOf)
    return {tuple(str(found.value(end, RDFS.label)) for end in pair) for pair in pairs}


def ends(row):
    return row["subject"], row["object"]


def test_decisions_hold_at_once_and_outlast_new_documents(learned, write, tmp_path):
    good, bad = open_links(learned)[:2]
    learned.accept(good["id"])
    learned.reject(bad["id"])
    assert not {good["id"], bad["id"]} & set(learned.review().column("id"))
    assert ends(bad) not in exported_links(learned, tmp_path / "now.ttl")
    learned.ingest(write("more.txt", f"A {bad['subject']} is a {bad['object']}. A zorbophone is a wind instrument."))
    learned.learn()
    assert ends(bad) not in [(row["child"], row["parent"]) for row in learned.query("taxonomy")]
    assert exported_links(learned, tmp_path / "accepted.ttl", accepted=True) == {ends(good)}
    changes = learned.diff().rows
    assert ("added", "zorbophone", "subclass of", "wind instrument") in changes


def test_undo(learned, tmp_path):
    link = open_links(learned)[0]
    learned.undo(learned.reject(link["id"]).column("id")[0])
    assert len(learned.decisions()) == 0
    assert ends(link) in exported_links(learned, tmp_path / "out.ttl")


def fill_in(sheet, verdicts):
    """Saves it as Excel does in much of Europe: semicolons, Windows-1252, and a title row on top."""
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    for row, (verdict, argument) in zip(rows, verdicts, strict=False):
        row[header.index("decision")], row[header.index("to")] = verdict, argument
    with sheet.open("w", encoding="cp1252", errors="replace", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["My review"], [], [name.title() for name in header], *rows])


def test_a_sheet_survives_a_spreadsheet(learned, cli, tmp_path):
    assert cli("review", "-o", "sheet.csv").exit_code == 0
    fill_in(tmp_path / "sheet.csv", [("Accept", ""), ("no", ""), ("", ""), ("rename", "Flöte")])
    assert cli("review", "--from", "sheet.csv").exit_code == 0
    assert learned.decisions().column("decision") == ["accept", "reject", "rename"]
    assert learned.query("ASK { ?decision kg:decidedObject 'Flöte' }").rows == [(True,)]


def test_a_sheet_with_a_bad_row_records_nothing(learned, tmp_path):
    learned.review(output=tmp_path / "sheet.csv")
    fill_in(tmp_path / "sheet.csv", [("accept", ""), ("perhaps", "")])
    with pytest.raises(KgError, match='line 5: "perhaps" is no decision'):
        learned.review_from(tmp_path / "sheet.csv")
    assert len(learned.decisions()) == 0


@pytest.mark.parametrize("options", [{}, {"base_iri": "http://example.org/music#", "min_confidence": 0.7}])
def test_an_untouched_export_holds_no_decision_even_after_later_work(learned, tmp_path, example, options):
    learned.export(tmp_path / "out.owl", **options)
    learned.reject(open_links(learned)[0]["id"])
    learned.learn(sorted((example / "docs").iterdir())[0])
    assert len(learned.review_from(tmp_path / "out.owl")) == 0


def test_edits_in_an_editor_become_decisions(learned, tmp_path):
    learned.export(tmp_path / "out.ttl", base_iri="http://example.org/music#")
    edited, music = rdflib.Graph().parse(tmp_path / "out.ttl"), rdflib.Namespace("http://example.org/music#")
    parents = [str(edited.value(parent, RDFS.label)) for parent in edited.objects(music.violin, RDFS.subClassOf)]
    for parent in list(edited.objects(music.violin, RDFS.subClassOf)):
        if isinstance(parent, rdflib.URIRef):
            edited.remove((music.violin, RDFS.subClassOf, parent))
    edited.add((music.Fiddle, RDF.type, OWL.Class))
    edited.add((music.violin, RDFS.subClassOf, music.Fiddle))
    edited.set((music.cello, RDFS.label, rdflib.Literal("bass violin", lang="en")))
    for gone in (music.tuba, music.oboe):
        edited.remove((gone, None, None))
        edited.remove((None, None, gone))
    edited.add((music.clarinet, SKOS.altLabel, rdflib.Literal("oboe", lang="en")))
    edited.serialize(tmp_path / "edited.owl", format="xml")
    made = {row[1:] for row in learned.review_from(tmp_path / "edited.owl").rows}
    assert made >= {
        ("accept", "violin", "subclass of", "Fiddle"),
        ("rename", "cello", "", "bass violin"),
        ("reject", "tuba", "", ""),
        ("merge", "oboe", "", "clarinet"),
        *(("reject", "violin", "subclass of", parent) for parent in parents if parent != "None"),
    }
    learned.learn()
    assert [row["parent"] for row in learned.query("taxonomy") if row["child"] == "violin"] == ["Fiddle"]


def test_a_file_that_was_not_exported_here_is_refused(learned, tmp_path, example):
    shutil.copy(example.parent.parent / "ontologies" / "instruments.ttl", tmp_path)
    with pytest.raises(KgError, match="fingerprint"):
        learned.review_from(tmp_path / "instruments.ttl")
