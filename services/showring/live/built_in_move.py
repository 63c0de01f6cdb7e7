"""A built-in bot's move, as work for the pool. It is shown a seat's view, and never the match's seed."""

from showring_engine.bots import built_in
from showring_engine.chance import Rng
from showring_engine.game import Json
from showring_engine.setups import Setup

_SECONDS_EACH = {"search:nodes": 0.0001, "search:time": 1}


def choose(setup: Setup, spec: str, seed: str, seat: int, view: Json) -> int:
    return built_in(spec).make(seed).choose(setup.rules.sample(view, seat, Rng(f"{seed} guess")))


def likely_seconds(spec: str) -> float:
    """A rough guess at a move's time, from a spec as `built_in` spells it."""
    setting, _, budget = spec.partition("=")
    return float(budget) * _SECONDS_EACH[setting] if setting in _SECONDS_EACH else 0
