import resource
import subprocess
import sys
from itertools import islice

import pytest

from benchmarks.kills import State, faults_in, fill_in_sheet, kills
from kgplugin.documents.tables import read_table


def test_two_rounds_of_kills(tmp_path):
    """The seed gives both signals, and no moment so late that a command could end first."""
    made = [kill for found in islice(kills(tmp_path, random_seed=259), 2) for kill in found]
    assert [kill for kill in made if kill.faults] == []
    assert {"SIGKILL", "SIGINT"} <= {kill.signal for kill in made}


def test_a_loss_would_be_noticed():
    before = State(frozenset({("a.txt", "whole")}), [frozenset({"triple"})], 1, b"export")
    damaged = State(frozenset({("b.txt", "half")}), [], 0, b"exp")
    assert len(list(faults_in(damaged, before, before))) == 5


@pytest.mark.parametrize(
    ("words", "room", "message"),
    [
        (["export", "-o", "out.owl"], 0, "is full"),
        (["export", "-o", "out.owl"], 80_000, "Any earlier file is unchanged"),
        (["backup", "out.nq"], 80_000, "Any earlier file is unchanged"),
        (["review", "-o", "out.csv"], 2_000, "is full"),
        (["review", "--reject", "tuba"], 2_000, "is full"),
    ],
)
def test_a_write_that_finds_no_room(learned, write, tmp_path, words, room, message):
    """No file may grow past `room` bytes, which stops the store's own files or, with more room, the output."""
    earlier = [write(f"out.{ending}", "earlier") for ending in ("owl", "csv", "nq")]
    proposals = learned.review()
    result = subprocess.run(
        [sys.executable, "-B", "-m", "kgplugin", *words, "--store", learned.store],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert result.stderr.startswith("Error: ")
    assert message in result.stderr
    assert [path.read_text() for path in earlier] == ["earlier"] * 3
    assert learned.review() == proposals
    assert not list(tmp_path.rglob("*.part"))


def test_a_sheet_can_be_read_again(learned, tmp_path):
    fill_in_sheet(tmp_path)
    assert len(learned.review_from(tmp_path / "sheet.csv")) == 5
    assert len(learned.review_from(tmp_path / "sheet.csv")) == 0
    learned.reject(next(row.cells["id"] for row in read_table(tmp_path / "sheet.csv", ["id"])))
    assert learned.review_from(tmp_path / "sheet.csv").column("decision") == ["accept"]
