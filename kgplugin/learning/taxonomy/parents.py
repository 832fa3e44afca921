"""Which terms say enough to be a parent."""

from kgplugin.language.english import word_set
from kgplugin.language.wording import head

_EMPTY = word_set(
    """example aspect thing way kind sort type form instance case result part number amount lot variety use fact reason
    factor issue problem feature exception source cause consequence basis foundation key choice option name term word
    matter subject topic item one member set group"""
)


def is_empty(term: str) -> bool:
    return head(term) in _EMPTY
