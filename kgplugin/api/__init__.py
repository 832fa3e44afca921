"""The Python API: one class with a method for each command."""

from kgplugin.api.backing_up import BackingUp
from kgplugin.api.checking import Checking
from kgplugin.api.classifying import Classifying
from kgplugin.api.comparing import Comparing
from kgplugin.api.extending import Extending
from kgplugin.api.ingesting import Ingesting
from kgplugin.api.learning import Learning
from kgplugin.api.querying import Querying
from kgplugin.api.removing import Removing
from kgplugin.api.reviewing import Reviewing


class KnowledgeGraph(
    Ingesting,
    Checking,
    Learning,
    Extending,
    Classifying,
    Querying,
    Reviewing,
    Comparing,
    Removing,
    BackingUp,
):
    """A corpus in a store, with its runs and review decisions.

    The store is held only during a call, so commands and other programs can use it between calls. Faults in the input
    raise `KgError`.
    """
