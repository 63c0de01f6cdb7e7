"""Pickling for compiled classes, whose objects can be made only by calling the class."""

import copyreg
from collections.abc import Callable
from typing import Any, TypeVar

from showring_engine.chance import Chance, Rng

T = TypeVar("T")


def pickle_as(kind: type[T], arguments: Callable[[T], tuple[Any, ...]]) -> None:
    """Have an object remade with these arguments, which may be dummies, and then given its attributes."""
    copyreg.pickle(kind, lambda thing: (kind, arguments(thing), thing.__getstate__()))


pickle_as(Chance, lambda _: ("", ""))
pickle_as(Rng, lambda _: ("",))
