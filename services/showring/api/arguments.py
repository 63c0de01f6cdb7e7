"""Reading the arguments that several of the client's calls take."""

import json
from collections.abc import Mapping, Sequence
from typing import TypeVar

from showring_engine.errors import InputError
from showring_engine.setups import Setup

Settings = Mapping[str, object]
Item = TypeVar("Item")


def listed(what: str, items: Sequence[Item]) -> tuple[Item, ...]:
    if isinstance(items, str):
        raise InputError(f"`{what}` is a list, such as [{items!r}]")
    return tuple(items)


def asked_setup(game: str, players: int, options: Settings | None, components: Settings | None) -> Setup:
    """Unchecked, because the server may have games that are not installed here."""
    own = "" if components is None else json.dumps(dict(components))
    return Setup(game, 0, players, json.dumps(dict(options or {})), own)
