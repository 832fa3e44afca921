"""Names that tell apart the things of an ontology that share a label."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import count

_PART = re.compile(r"[^#/:]+")


def distinct_names(labels: Mapping[str, str]) -> dict[str, str]:
    """By IRI, for namesakes only: the label with as much of the IRI's end as it takes, like "Gate (logic#Gate)"."""
    bearers = defaultdict(list)
    for iri, label in labels.items():
        bearers[label].append(iri)
    return {
        iri: f"{label} ({ending})"
        for label, iris in bearers.items()
        if len(iris) > 1
        for iri, ending in zip(iris, _distinct_endings(iris, label), strict=True)
    }


def _distinct_endings(iris: list[str], label: str) -> list[str]:
    starts = [[0, *(part.start() for part in _PART.finditer(iri))] for iri in iris]
    for parts in count(1):
        endings = [iri[found[-parts:][0] :] for iri, found in zip(iris, starts, strict=True)]
        if endings == iris or (len(set(endings)) == len(iris) and label not in endings):
            break
    return endings
