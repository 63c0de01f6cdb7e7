"""Monte Carlo tree search over states sampled from the seat's view, for any game and number of seats.

The root is searched by sequential halving: all its actions are tried in the same sampled states, so luck
cancels out between them, and the worse half is dropped again and again. Below the root, each seat picks
for itself by UCB1, counting only the visits in which an action could be played.
"""

from __future__ import annotations

from math import sqrt
from time import perf_counter
from typing import Final, final

from mypy_extensions import i64

from showring_engine.bots.base import Bot
from showring_engine.game import State, shares

_EXPLORATION: Final = 0.25
_VISITS_TO_EXPAND: Final = 8


def _rough_log(count: i64) -> float:
    """`math.log` may differ between systems in its last digit, and a seeded search must not."""
    return 0.69 * float(int(count).bit_length()) - 0.35


@final
class _Node:
    """An action, with its worth to the seat that played it."""

    def __init__(self, action: i64, seat: i64) -> None:
        self.action = action
        self.seat = seat
        self.visits: i64 = 0
        self.chances: i64 = 0
        self.total = 0.0
        self.children: dict[int, _Node] = {}

    def mean(self) -> float:
        return self.total / float(self.visits) if self.visits else 0.0

    def select(self, actions: list[int], seat: i64) -> _Node:
        best, top = self, -1.0
        for action in actions:
            key = action << 8 | int(seat)
            child = self.children.get(key)
            if child is None:
                child = self.children[key] = _Node(action, seat)
                return child
            child.chances += 1
            bound = child.mean() + _EXPLORATION * sqrt(_rough_log(child.chances) / float(child.visits))
            if bound > top:
                best, top = child, bound
        return best


@final
class SearchBot(Bot):
    """It stops at `nodes` estimates, 0 meaning the game's own number, or after `seconds` unless that is 0."""

    def __init__(self, seed: str, nodes: int, seconds: float) -> None:
        super().__init__(seed)
        self._nodes = nodes
        self._seconds = seconds

    def choose(self, state: State) -> i64:
        began = perf_counter()
        seat = state.to_act()
        assert seat is not None
        nodes = self._nodes or state.rules.search_nodes()
        arms = [_Node(action, seat) for action in state.resample(seat, self.rng).candidates()[:nodes]]
        rounds = (len(arms) - 1).bit_length()
        for done in range(rounds):
            deadline = began + self._seconds * (done + 1) / rounds
            for _ in range(max(1, nodes // (rounds - done) // len(arms))):
                if nodes < len(arms) or (self._seconds and perf_counter() >= deadline):
                    break
                guess = state.resample(seat, self.rng)
                for arm in arms:
                    self._visit(arm, guess.clone())
                nodes -= len(arms)
            arms = sorted(arms, key=_Node.mean, reverse=True)[: (len(arms) + 1) // 2]
        return arms[0].action

    def _visit(self, node: _Node, state: State) -> None:
        path = [node]
        state.apply(node.action)
        seat = state.to_act()
        while seat is not None and node.visits >= _VISITS_TO_EXPAND:
            node = node.select(state.candidates(), seat)
            path.append(node)
            state.apply(node.action)
            seat = state.to_act()
        worth = shares(state.ranks()) if seat is None else state.estimate(self.rng)
        for step in path:
            step.visits += 1
            step.total += worth[step.seat]
