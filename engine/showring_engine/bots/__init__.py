"""The built-in bots, by the names that users give them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from showring_engine.bots.base import Bot, GreedyBot, NoisyBot, RandomBot
from showring_engine.bots.expert import ExpertBot
from showring_engine.bots.search import SearchBot
from showring_engine.errors import InputError, quoted
from showring_engine.names import pick

BUILT_IN = {
    "random": "any legal action, each as likely",
    "greedy": "the best that it can see in its own turn; greedy:noise=0.2 plays a fifth at random",
    "search": "Monte Carlo tree search; set its budget with search:nodes=2000 or search:time=0.1 (seconds)",
    "expert": "sees forced wins and losses, and otherwise looks ahead with the game's best value",
}
RESERVED = ("random", "greedy", "search")
"""The names that only a built-in bot may have. Any other gives way to someone's own bot of that name."""
MAX_SEARCH_NODES = 1_000_000
MAX_SEARCH_SECONDS = 10
_WITHOUT_SETTINGS: dict[str, type[Bot]] = {"random": RandomBot, "greedy": GreedyBot, "expert": ExpertBot}


class BuiltIn(NamedTuple):
    name: str
    spec: str
    """The name with any settings, in one spelling."""
    version: str
    """Which bot, with what settings, and a number raised by hand when its play changes."""
    make: Callable[[str], Bot]
    """From a seed, the bot for one seat of one match."""


def built_in(spec: str) -> BuiltIn:
    """Read `NAME` or `NAME:KEY=VALUE,...`, or raise `InputError`."""
    typed, _, settings = spec.partition(":")
    name = pick("bot", typed, BUILT_IN)
    if name == "search":
        return _search(settings)
    if name == "greedy" and settings:
        return _noisy(settings)
    if settings:
        raise InputError(f"the bot {name} has no settings")
    return BuiltIn(name, name, "expert-2" if name == "expert" else f"{name}-1", _WITHOUT_SETTINGS[name])


def _noisy(settings: str) -> BuiltIn:
    key, _, value = settings.partition("=")
    pick("greedy setting", key, ["noise"])
    noise = round(_number("greedy's noise is a chance", float, value, 0, 1), 6)
    if not noise:
        return built_in("greedy")
    setting = f"noise={noise:g}"
    return BuiltIn("greedy", f"greedy:{setting}", f"greedy-1:{setting}", partial(NoisyBot, noise=noise))


def _search(settings: str) -> BuiltIn:
    nodes, seconds, spec = 0, 0.0, "search"
    if settings.strip():
        if "," in settings:
            raise InputError("search takes one budget, either nodes or time")
        key, _, value = settings.partition("=")
        if pick("search setting", key, ["nodes", "time"]) == "nodes":
            nodes = int(_number("search's nodes is a whole number", int, value, 1, MAX_SEARCH_NODES))
            spec = f"search:nodes={nodes}"
        else:
            seconds = _number("search's time is a number of seconds", float, value, 0.001, MAX_SEARCH_SECONDS)
            nodes, spec = MAX_SEARCH_NODES, f"search:time={seconds:g}"
    return BuiltIn(
        "search", spec, spec.replace("search", "search-1"), partial(SearchBot, nodes=nodes, seconds=seconds)
    )


def _number(what: str, read: Callable[[str], float], text: str, least: float, most: int) -> float:
    with suppress(ValueError):
        if least <= read(text) <= most:
            return read(text)
    raise InputError(f"{what} from {least} to {most:,}, not {quoted(text)}")
