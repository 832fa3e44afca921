"""Review decisions, as the page sends and lists them."""

import json
from typing import Any

from kgplugin.errors import KgError
from kgplugin.results.decisions import Decision, undoing
from kgplugin.web.browsing.viewer import Viewer


def decide(viewer: Viewer, request: str) -> Decision:
    """Checks and records the decision that a JSON text asks for."""
    match _fields(request):
        case {"action": "accept" | "reject" as action, "target": target}:
            try:
                decision = viewer.last_read().proposals().judge(action, target)
            except KgError:  # the target may be newer than anything that a page has read
                decision = viewer.view().proposals().judge(action, target)
        case {"action": "move" | "merge" | "rename" as action, "target": target, "value": value}:
            decision = getattr(viewer.view().proposals(), action)(target, value)
        case {"action": "undo", "target": target}:
            decision = undoing(viewer.state().view.decisions, target)
        case _:
            raise KgError(
                'A decision has an "action" (accept, reject, move, merge, rename or undo) and a "target". '
                'To move, merge or rename, it has a "value" too.'
            )
    viewer.record(decision)
    return decision


def decision_entry(decision: Decision) -> dict[str, Any]:
    words = list(filter(None, decision.words))
    return {"id": decision.id, "action": decision.action, "words": words, "time": decision.time}


def _fields(request: str) -> dict[str, Any]:
    try:
        fields = json.loads(request)
        for value in fields.values():
            value.encode()  # it must be text, and JSON allows half a surrogate pair
    except ValueError, AttributeError, RecursionError:
        raise KgError("A decision must be a JSON object whose values are text.") from None
    return dict(fields)
