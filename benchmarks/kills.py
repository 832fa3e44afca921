"""Kills ingest, learn and review at random moments, and checks that nothing is lost.

python benchmarks/kills.py [--kills 50] [--random-seed 0]

Each round starts from a store that holds half of the example, a run and a decision. Every command is killed, checked
and run again, and the round must end with the export of an undisturbed round. Most of a command's time goes into
loading and parsing, so half of the kills are timed by a write to the store and not by the clock.
"""

import argparse
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from kgplugin import KnowledgeGraph
from kgplugin.api.display import Table
from kgplugin.store.layout import Layout
from kgplugin.store.opening import open_store

EXAMPLE = Path(__file__).parent.parent / "examples" / "instruments" / "docs"
COMMANDS = {
    "ingest": ["ingest", "docs", "--workers", "1"],
    "learn": ["learn", "-o", "learned.ttl", "--workers", "1"],
    "review": ["review", "--from", "sheet.csv"],
}
SHARE_OF_CTRL_C = 0.25


class Work(NamedTuple):
    """How far a command has come, in measures that do not depend on the machine's load."""

    seconds: float  # of CPU time
    writes: float  # seen in the store's folder


class State(NamedTuple):
    """What a user can see."""

    documents: frozenset[tuple[object, ...]]
    runs: list[frozenset[str]]
    decisions: int
    exported: bytes


class Kill(NamedTuple):
    command: str
    signal: str
    faults: list[str]


def run(command: str, folder: Path, until: Work | None = None, how: int = signal.SIGKILL) -> tuple[Work, int, str]:
    """Gives the work done, the exit status and the output. The signal is sent when either measure is reached."""
    layout, seconds, writes = Layout(folder / "store"), 0.0, 0
    words = [sys.executable, "-m", "kgplugin", *COMMANDS[command], "--store", "store"]
    with tempfile.TemporaryFile("w+") as output:
        seen = _last_write(layout)
        child = psutil.Popen(words, cwd=folder, stdout=output, stderr=output, start_new_session=True)
        while child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                seconds = sum(child.cpu_times()[:2])
            writes += seen != (seen := _last_write(layout))
            if until and (seconds >= until.seconds or writes >= until.writes):
                os.killpg(child.pid, how)
                break
            time.sleep(0.002)
        status = child.wait()
        output.seek(0)
        return Work(seconds, writes), status, output.read()


def _last_write(layout: Layout) -> tuple[str, list[Path]]:
    return layout.stamp(), list(layout.inbox.glob("*"))


def state_of(folder: Path) -> State:
    graph = KnowledgeGraph(folder / "store", workers=1)
    with open_store(graph.store) as store:
        runs = [frozenset(map(str, store.triples(found.graph))) for found in graph.status().runs]
        corpus = graph.read_corpus()
        decisions = len(graph.decisions())
    documents = frozenset(
        (document.names, tuple(found._replace(document=0) for found in corpus.sentences if found.document == index))
        for index, document in enumerate(corpus.documents)
    )
    return State(documents, runs, decisions, (folder / "learned.ttl").read_bytes())


def faults_in(now: State, before: State, after: State) -> Iterator[str]:
    """Each part must be as it was before the command, or as an undisturbed command leaves it."""
    if not now.documents <= before.documents | after.documents:
        yield "half a document is visible"
    if {name for name, *_ in before.documents} - {name for name, *_ in now.documents}:
        yield "a document is lost"
    for part in ("runs", "decisions", "exported"):
        if getattr(now, part) not in (getattr(before, part), getattr(after, part)):
            yield f"{part}: neither as before nor as after"


def prepare(folder: Path) -> None:
    """Leaves work for each command: documents to add, one to replace, and an export to overwrite."""
    docs = Path(shutil.copytree(EXAMPLE, folder / "docs"))
    changed = docs / "bassoon.txt"
    changed.write_text("A dulcian is a wind instrument.", encoding="utf-8")
    graph = KnowledgeGraph(folder / "store", workers=1)
    graph.learn(*sorted(docs.iterdir())[:15], output=folder / "learned.ttl")
    graph.accept(str(graph.review().column("id")[0]))
    shutil.copy(EXAMPLE / changed.name, changed)


def fill_in_sheet(folder: Path) -> None:
    proposals = KnowledgeGraph(folder / "store").review()
    identifiers = {row["subject"]: row["id"] for row in reversed(list(proposals))}
    choices = {
        "violin": ("accept", ""),
        "tuba": ("reject", ""),
        "cello": ("rename", "bass violin"),
        "oboe": ("merge", "clarinet"),
        "harp": ("move", "keyboard instrument"),
    }
    rows: list[tuple[object, ...]] = [(identifiers[term], *choice) for term, choice in choices.items()]
    Table(("id", "decision", "to"), rows).save(folder / "sheet.csv")


def final_export(folder: Path) -> bytes:
    KnowledgeGraph(folder / "store").export(folder / "final.ttl")
    return (folder / "final.ttl").read_bytes()


def kills(scratch: Path, random_seed: int) -> Iterator[list[Kill]]:
    """The kills of one round after another. A fault in a round's export is put down to its last kill."""
    chance, folder, start = random.Random(random_seed), scratch / "round", scratch / "start"
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would hand down that it ignores it
    prepare(folder)
    shutil.copytree(folder, start)
    states, whole = [state_of(folder)], {}
    for command in COMMANDS:
        if command == "review":
            fill_in_sheet(folder)
            shutil.copy(folder / "sheet.csv", start)
        whole[command], status, output = run(command, folder)
        if status:
            raise RuntimeError(output)
        states.append(state_of(folder))
    expected = final_export(folder)
    while True:
        shutil.rmtree(folder)
        shutil.copytree(start, folder)
        found = []
        for index, command in enumerate(COMMANDS):
            found.append(_kill_and_repeat(command, folder, whole[command], states[index : index + 2], chance))
        if final_export(folder) != expected:
            found[-1].faults.append("the export differs from the undisturbed one")
        yield found


def _kill_and_repeat(command: str, folder: Path, whole: Work, states: list[State], chance: random.Random) -> Kill:
    how = signal.SIGINT if chance.random() < SHARE_OF_CTRL_C else signal.SIGKILL
    by_clock, share = chance.random() < 0.5, chance.random()
    until = Work(share * whole.seconds, float("inf")) if by_clock else Work(float("inf"), share * whole.writes)
    before = state_of(folder)
    _, status, _ = run(command, folder, until, how)
    now = state_of(folder)
    after = states[1]._replace(runs=before.runs + states[1].runs[len(states[0].runs) :])  # a rerun may have added one
    faults = list(faults_in(now, before, after))
    _, failed, output = run(command, folder)
    if failed:
        faults.append(f"the rerun failed: {output}")
    if command == "ingest" and f" {len(now.documents & after.documents)} unchanged" not in output:
        faults.append(f"finished documents were parsed again: {output}")
    return Kill(command, how.name if status else "too late", faults)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("--kills", type=int, default=50)
    arguments.add_argument("--random-seed", type=int, default=0)
    options = arguments.parse_args()
    made: list[Kill] = []
    with tempfile.TemporaryDirectory() as scratch:
        for found in kills(Path(scratch), options.random_seed):
            for kill in found:
                print(f"{kill.command:<8}{kill.signal:<10}{'; '.join(kill.faults) or 'nothing lost'}", flush=True)
            made += found
            if sum(kill.signal != "too late" for kill in made) >= options.kills:
                break
    for (command, how), number in sorted(Counter(kill[:2] for kill in made).items()):
        print(f"{number:>3}  {command}, {how}")
    if faulty := sum(bool(kill.faults) for kill in made):
        sys.exit(f"{faulty} kills did harm.")
    print("No kill did harm.")


if __name__ == "__main__":
    main()
