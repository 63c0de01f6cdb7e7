"""The simplest built-in bots. A bot serves one seat of one match."""

from mypy_extensions import i64, mypyc_attr

from showring_engine.chance import Rng
from showring_engine.game import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    def __init__(self, seed: str) -> None:
        self.rng = Rng(seed)

    def choose(self, state: State) -> i64:
        """A legal action, from what the seat to act may know. The state is left as it was."""
        raise NotImplementedError


class RandomBot(Bot):
    def choose(self, state: State) -> i64:
        return state.random_action(self.rng)


class GreedyBot(Bot):
    def choose(self, state: State) -> i64:
        return state.greedy_action(self.rng)
