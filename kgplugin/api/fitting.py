"""How the additions of a run fit the ontology that they extend, once the user has decided on them."""

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from kgplugin.errors import KgError, KgWarning
from kgplugin.export.views import Selection
from kgplugin.results.decisions import in_force
from kgplugin.results.ontology import Statement
from kgplugin.results.proposals import Proposals, statement_id
from kgplugin.results.revision import REVIEWED
from kgplugin.results.subsets import unplaced
from kgplugin.store.catalogue import Run

if TYPE_CHECKING:
    from kgplugin.sources import Source

_SHOWN = 5


def base_of(run: Run, *, fetch_imports: bool = False) -> Source:
    """The ontology that a run extends, read again from its file."""
    from kgplugin.sources import read_ontology

    if run.kind != "extend":
        raise KgError(f"Run {run.id} extends no ontology, so there is nothing to merge it with.")
    return read_ontology(run.settings["locations"][run.settings["base"]], fetch_imports=fetch_imports)


def overruled(run: Run, proposals: Proposals, selection: Selection) -> set[str]:
    """The ids of the open proposals that the decisions have put in conflict with the ontology.

    The user's own statements always stay. One that does not fit, or leads nowhere, brings a warning.
    """
    if run.kind != "extend" or not any(decision.base == proposals.base for decision in in_force(proposals.decisions)):
        return set()
    refused = _refused(run, proposals, selection)
    own, proposed = ([s for s in refused if (REVIEWED in s.methods) == wanted] for wanted in (True, False))
    _warn(
        "Left out, since with your decisions they conflict with the ontology's axioms",
        (_described(proposals, statement) for statement in proposed),
        "To keep one, undo the decision that it conflicts with.",
    )
    _warn(
        "You accepted statements that may contradict the ontology's axioms",
        (_described(proposals, statement) for statement in own),
        "They are exported. `kgplugin check` tells more.",
    )
    without = set(map(statement_id, proposed))
    _warn(
        "These new classes have no parent in this export",
        (proposals.name(entity.iri) for entity in unplaced(selection.of(proposals, without))),
        "Accept a link for each, or move it.",
    )
    return without


def _refused(run: Run, proposals: Proposals, selection: Selection) -> list[Statement]:
    from kgplugin.learning.extension.guard import admitted
    from kgplugin.sources import read_schema_in_memory

    try:
        schema = read_schema_in_memory(base_of(run))
    except KgError as error:
        warnings.warn(f"Your decisions were not tested against the ontology's axioms. {error}", KgWarning, stacklevel=1)
        return []
    ontology = selection.of(proposals)
    fitting = set(admitted(ontology, schema))
    return [statement for statement in ontology.statements if statement not in fitting]


def _described(proposals: Proposals, statement: Statement) -> str:
    proposal = proposals.describe(statement)
    return f"{proposal.subject} | {proposal.relation} | {proposal.object} ({proposal.id})"


def _warn(problem: str, items: Iterable[str], remedy: str) -> None:
    if listed := sorted(items):
        more = f" and {len(listed) - _SHOWN:,} more" * (len(listed) > _SHOWN)
        warnings.warn(f"{problem}: {'; '.join(listed[:_SHOWN])}{more}. {remedy}", KgWarning, stacklevel=1)
