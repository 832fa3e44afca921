"""The version of the layout of a store's folder and graphs."""

from kgplugin.errors import KgError

FORMAT_VERSION = 1


def check_format(version: int, place: object) -> None:
    if version > FORMAT_VERSION:
        raise KgError(
            f"{place} has store format {version}, and this kgplugin knows formats up to {FORMAT_VERSION}. "
            "Nothing was changed. Upgrade kgplugin to use it."
        )
