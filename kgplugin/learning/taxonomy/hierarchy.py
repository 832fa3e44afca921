"""From candidate links to a hierarchy without cycles or redundant edges."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kgplugin.learning.taxonomy.model import Link


def ancestors(parents: Mapping[str, Sequence[str]], term: str) -> set[str]:
    found: set[str] = set()
    frontier = [term]
    while frontier:
        above = [parent for parent in parents.get(frontier.pop(), ()) if parent not in found]
        found.update(above)
        frontier += above
    return found


def parents_of(links: Iterable[Link]) -> dict[str, list[str]]:
    parents = defaultdict(list)
    for link in links:
        parents[link.child].append(link.parent)
    return dict(parents)


def build_hierarchy(links: Iterable[Link]) -> list[Link]:
    """Sorted. A cycle loses its least confident link, and a link that others imply is left out."""
    parents: dict[str, list[str]] = defaultdict(list)
    acyclic = []
    for link in sorted(_merged(links), key=lambda link: (-link.confidence, -len(link.evidence), link)):
        if link.child != link.parent and link.child not in ancestors(parents, link.parent):
            parents[link.child].append(link.parent)
            acyclic.append(link)
    implied = {
        child: set().union(*(ancestors(parents, parent) for parent in above))
        for child, above in parents.items()
        if len(above) > 1
    }
    return sorted(link for link in acyclic if link.parent not in implied.get(link.child, ()))


def _merged(links: Iterable[Link]) -> Iterable[Link]:
    """One link for each pair. Its sources are independent, so it is wrong only if all are."""
    merged: dict[tuple[str, str], Link] = {}
    for link in links:
        if earlier := merged.get(link[:2]):
            doubt = (1 - earlier.confidence) * (1 - link.confidence)
            link = link._replace(
                confidence=round(1 - max(doubt, 0.01), 2) if doubt else 1.0,
                methods=tuple(dict.fromkeys(earlier.methods + link.methods)),
                evidence=tuple(dict.fromkeys(earlier.evidence + link.evidence)),
            )
        merged[link[:2]] = link
    return merged.values()
