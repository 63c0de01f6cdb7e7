"""The bot that plays by a game's learned value, and the choice that analysis shares with it."""

from typing import final

from mypy_extensions import i64

from showring_engine.bots.base import Bot
from showring_engine.chance import Rng
from showring_engine.game import State
from showring_engine.proofs import Prover


def values_in_world(state: State, actions: list[int], seed: str) -> list[float]:
    """Each action's value in one world, sampled from the mover's view. All meet the same luck."""
    seat = state.to_act()
    assert seat is not None
    world = state.resample(seat, Rng(seed))
    return [world.action_value(action, Rng(seed + " on")) for action in actions]


def best_action(state: State, actions: list[int], seed: str) -> int:
    """By sequential halving: the worse half is dropped again and again, and the rest meet more worlds.

    Among equals, the earlier action is kept.
    """
    trials = state.rules.valuation().trials
    totals = dict.fromkeys(actions, 0.0)
    rounds = (len(actions) - 1).bit_length() if trials else min(1, len(actions) - 1)
    for done in range(rounds):
        for world in range(max(1, trials // rounds // len(actions))):
            values = values_in_world(state, actions, f"{seed} {done} {world}")
            for place, action in enumerate(actions):
                totals[action] += values[place]
        ranked = sorted([(-totals[action], place) for place, action in enumerate(actions)])
        actions = [actions[place] for _, place in ranked[: (len(actions) + 1) // 2]]
    return actions[0]


@final
class ExpertBot(Bot):
    def choose(self, state: State) -> i64:
        seat = state.to_act()
        assert seat is not None
        listed, seed = state.resample(seat, self.rng).shortlist(), str(self.rng.below(1 << 30))
        prover = Prover(state, seed)
        winning = prover.now().first
        if winning is not None:
            return winning
        return prover.soundest(listed, lambda actions: best_action(state, actions, seed))
