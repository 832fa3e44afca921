import pytest


@pytest.fixture
def extract(cli, write, tmp_path):
    def rows(text):
        assert cli("extract", write("note.txt", text), "-o", "out.tsv").exit_code == 0
        header, *lines = (tmp_path / "out.tsv").read_text(encoding="utf-8-sig").splitlines()
        assert header == "document\tsubject\trelation\tobject"
        return [tuple(line.split("\t")) for line in lines]

    return rows


@pytest.mark.parametrize(
    ("text", "triplet"),
    [
        ("It does not have gills.", ("It", "does not have", "gills")),
        ("Berlin is the capital of Germany.", ("Berlin", "is the capital of", "Germany")),
        ("The board agreed to sell the plant.", ("The board", "agreed to sell", "the plant")),
        ("She sold the house in 1990.", ("She", "sold the house in", "1990")),
        ("The rate on Treasury bills reached a peak.", ("The rate on Treasury bills", "reached", "a peak")),
        ("He was born and raised in Rome.", ("He", "was born in", "Rome")),
    ],
)
def test_triplets_keep_the_texts_own_wording(extract, text, triplet):
    assert ("note.txt", *triplet) in extract(text)


def test_a_text_without_clauses_gives_only_the_header(extract):
    assert extract("Violins and cellos") == []


def test_without_a_file_it_prints_a_table_and_makes_no_store(cli, write, tmp_path):
    result = cli("extract", write("note.txt", "Owls eat mice."))
    assert ["note.txt", "Owls", "eat", "mice"] in [line.split() for line in result.stdout.splitlines()]
    assert not (tmp_path / "store").exists()


def test_a_missing_path_is_named(cli):
    result = cli("extract", "absent.txt")
    assert result.exit_code != 0
    assert "absent.txt" in result.stderr


def test_a_scheduler_does_the_parsing(cli, write, monkeypatch):
    asked = []

    def on_cluster(function, tasks, scheduler):
        asked.append(scheduler)
        return map(function, tasks)

    monkeypatch.setattr("kgplugin.language.analysis.map_on_cluster", on_cluster)
    assert "Owls" in cli("extract", write("note.txt", "Owls eat mice."), "--scheduler", "the-address").stdout
    assert asked == ["the-address"]
