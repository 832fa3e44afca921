import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgplugin.documents.tables import Row, read_table, table_text
from kgplugin.documents.text import clean_characters
from kgplugin.errors import KgError


@pytest.mark.parametrize(
    "text",
    [
        'concept,term\nplace,"Cremona, Italy"\n',
        "\ufeffsep=;\r\nConcept;TERM;\r\n;;\r\nplace;Cremona, Italy;\r\n",
        "My seeds\n\nnote\t Term \tconcept\nx\tCremona,\xa0Italy \tplace",
        'concept, term\nplace, "Cremona, Italy"\nconcept, term\n',
    ],
)
def test_tables_as_saved(write, text):
    rows = read_table(write("seeds.csv", text), ["concept", "term"], ["weight"])
    assert [row.cells for row in rows] == [{"concept": "place", "term": "Cremona, Italy", "weight": ""}]


def test_a_row_knows_its_first_line(write):
    rows = read_table(write("a.csv", 'Title\ntext\n"One\ntwo"\n\nThree\n'), ["text"])
    assert rows == [Row(3, {"text": "One\ntwo"}), Row(6, {"text": "Three"})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("place,Cremona\n", 'no header row names the columns "concept" and "term"'),
        ("concept,term\nplace,Cremona, Italy\n", "line 2: more cells"),
        ('concept,term\nplace,"Cremona\nplace,Paris\n', "line 2: a quoted cell"),
        ("concept,term,Term\n", 'line 1: two columns are named "term"'),
    ],
)
def test_ambiguous_tables_are_refused(write, text, message):
    with pytest.raises(KgError, match=f"seeds.csv.*{message}"):
        read_table(write("seeds.csv", text), ["concept", "term"])


def test_formulas_are_disarmed():
    assert table_text(["a"], [["=1+1"], ["@x"], [" +1"], [-0.5]]) == "a\n'=1+1\n'@x\n' +1\n-0.5\n"


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("='-@\"\t,;\n a1é🎻", max_size=6), max_size=5), st.sampled_from(",\t"))
def test_what_is_written_is_read_back(write, cells, delimiter):
    path = write("a.csv", table_text(["n", "term"], enumerate(cells), delimiter))
    assert [row.cells["term"] for row in read_table(path, ["term"])] == [clean_characters(c).strip() for c in cells]
