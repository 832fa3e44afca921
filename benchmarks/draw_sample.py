"""Draws random statements from a store's current run, for a judge who sees neither rules nor confidences.

python benchmarks/draw_sample.py STORE [--size 100] [--random-seed 0] [--together]

Prints JSON Lines. Is-a links that share a head, other is-a links and relations are drawn apart, unless --together.
"""

import argparse
import json
import random
from collections import defaultdict

from kgplugin import KnowledgeGraph
from kgplugin.language.wording import fold, head

SHOWN = ("id", "subject", "relation", "object", "evidence", "source")


def stratum(row: dict[str, str]) -> str:
    if row["relation"] not in ("subclass of", "instance of"):
        return "relation"
    return "shared head" if fold(head(row["subject"]).lower()) == fold(head(row["object"]).lower()) else "other is-a"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--random-seed", type=int, default=0)
    parser.add_argument("--together", action="store_true")
    options = parser.parse_args()
    strata = defaultdict(list)
    for row in KnowledgeGraph(options.store).review():
        shown = {column: str(row[column]) for column in SHOWN}
        strata["any" if options.together else stratum(shown)].append(shown)
    draw = random.Random(options.random_seed)
    for name, rows in sorted(strata.items()):
        for shown in draw.sample(rows, min(options.size, len(rows))):
            print(json.dumps({"stratum": name, "of": len(rows), **shown}, ensure_ascii=False))


if __name__ == "__main__":
    main()
