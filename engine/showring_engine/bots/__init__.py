"""The built-in bots, by the names that users give them."""

from collections.abc import Callable
from typing import NamedTuple

from showring_engine.bots.base import Bot, GreedyBot, RandomBot
from showring_engine.errors import InputError
from showring_engine.typed_files import pick

BUILT_IN = {
    "random": "any legal action, each as likely",
    "greedy": "the best that it can see in its own turn",
}


class BuiltIn(NamedTuple):
    name: str
    spec: str
    """The name with any settings, in one spelling."""
    version: str
    """Raised by hand when the bot's play changes. Settings are part of it."""
    make: Callable[[str], Bot]
    """From a seed, the bot for one seat of one match."""


def built_in(spec: str) -> BuiltIn:
    """Read `NAME` or `NAME:KEY=VALUE,...`, or raise `InputError`."""
    typed, _, settings = spec.partition(":")
    name = pick("bot", typed, BUILT_IN)
    if settings:
        raise InputError(f"the bot {name} has no settings")
    return BuiltIn(name, name, "1", RandomBot if name == "random" else GreedyBot)
