"""A match of an OpenSpiel game. Its chance nodes are settled at once, so a seat is always to act."""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import copy
from operator import index
from typing import Any

from showring_engine.chance import Rng, stream
from showring_engine.errors import IllegalAction
from showring_engine.game import Json, Rules, State, shares
from showring_engine.openspiel.catalogue import Entry
from showring_engine.openspiel.rows import fen_rows

CHANCE = -1
"""OpenSpiel's player at a chance node. Any other negative player means that the match is over."""
_FINE = 1 << 30
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def label_of(position: Any, action: int) -> str:
    return " ".join(position.action_to_string(action).split())


def made_up_seed(rng: Rng) -> str:
    return f"{rng.below(_FINE)} {rng.below(_FINE)}"


def _outcome(position: Any, number: int) -> int:
    """The outcome of a chance node that a number below 2**30 picks, by the outcomes' probabilities."""
    outcomes: list[tuple[int, float]] = position.chance_outcomes()
    left = number / _FINE
    for outcome, probability in outcomes:
        left -= probability
        if left < 0:
            return outcome
    return outcomes[-1][0]


def _scores(position: Any) -> list[int]:
    return [(gain > 0) - (gain < 0) for gain in position.returns()]


def _grid(fen: str) -> str:
    """The board of a FEN, with chess's coordinates, or with shogi's if it has nine ranks."""
    rows = fen_rows(fen)
    files, ranks = ("987654321", "abcdefghi") if len(rows) == 9 else ("abcdefgh", "87654321")
    lines = [[" ", *files]]
    for rank, row in zip(ranks, rows, strict=True):
        lines.append([rank, *re.findall(r"\+?[^+~]~?", row)])
    return "\n".join(line[0] + "".join(cell.rjust(3) for cell in line[1:]) for line in lines)


class OpenSpielState(State):
    def __init__(self, rules: Rules, entry: Entry, position: Any, seed: str) -> None:
        """It takes over a `pyspiel.State`, whose history so far counts as the set-up."""
        super().__init__(rules)
        self._entry = entry
        self.position, self.seed = position, seed
        self.played: list[str] = []
        self._draws = 0
        self._settle_luck()
        self.set_up: int = len(position.history())

    def _settle_luck(self) -> None:
        """Records depend on this. The n-th draw has a stream of its own, so a clone needs only the count."""
        while self.position.current_player() == CHANCE:
            number = int.from_bytes(stream(self.seed, f"chance {self._draws}", 4), "big") >> 2
            self.position.apply_action(_outcome(self.position, number))
            self._draws += 1
        self._legal: list[int] | None = None
        self._labels: dict[int, str] = {}
        """OpenSpiel is slow to give these two, so they are kept until the next action. Clones share them."""

    def to_act(self) -> int | None:
        player: int = self.position.current_player()
        return None if player < 0 else player

    def legal_actions(self) -> list[int]:
        if self._legal is None:
            self._legal = self.position.legal_actions()
        return self._legal.copy()

    def action_label(self, action: int) -> str:
        if action not in self._labels:
            self._labels[action] = label_of(self.position, action)
        return self._labels[action]

    def apply(self, action: int) -> None:
        code, legal = index(action), self.legal_actions()
        if code not in legal:  # OpenSpiel does not check, and may crash.
            raise IllegalAction(self._objection(code, legal))
        self.played.append(self.action_label(code))
        self.position.apply_action(code)
        self._settle_luck()

    def _objection(self, code: int, legal: list[int]) -> str:
        if not legal:
            return "the match is over"
        actions = self.position.num_distinct_actions()
        if not 0 <= code < actions:
            return f"this game's actions are 0 to {actions - 1}"
        some = ", ".join(f"{action} ({self.action_label(action)})" for action in legal[:8])
        return f"{code}: that is not legal here; the legal actions are {some}{', ...' if legal[8:] else ''}"

    def clone(self) -> OpenSpielState:
        twin = copy(self)
        twin.position, twin.played = self.position.clone(), self.played.copy()
        return twin

    def view(self, seat: int | None) -> Json:
        to_act, text = self.to_act(), self._text()
        return {
            "to_act": to_act,
            **({"rows": self._entry.rows(text)} if self._entry.rows else {}),
            "board": f"{_grid(text)}\n\n{text}" if self._entry.fen else text,
            "observation": self.position.observation_tensor(to_act or 0),
            "observation_shape": self.position.get_game().observation_tensor_shape(),
            "labels": {str(action): self.action_label(action) for action in self.legal_actions()},
            "played": self.played.copy(),
            "history": self.position.history(),
            "set_up": self.set_up,
        }

    def _text(self) -> str:
        lines = _COLOUR.sub("", str(self.position)).splitlines()
        return "\n".join(line.rstrip() for line in lines).strip("\n")

    def scores(self) -> list[int]:
        return _scores(self.position)

    def ending(self) -> str:
        return "won" if any(self.scores()) else "drawn"

    def resample(self, seat: int, rng: Rng) -> OpenSpielState:
        return self.redraw(rng)

    def redraw(self, rng: Rng) -> OpenSpielState:
        twin = self.clone()
        twin.seed, twin._draws = made_up_seed(rng), 0
        return twin

    def outcomes(self, action: int, rng: Rng) -> list[tuple[float, State]]:
        return super().outcomes(action, rng) if self.position.child(action).is_chance_node() else []

    def estimate(self, rng: Rng) -> list[float]:
        """A random playout, made on OpenSpiel's own state for speed."""
        position = self.position.clone()
        below: Callable[[int], int] = rng.below
        for _ in range(self._entry.horizon):
            player = position.current_player()
            if player >= 0:
                legal = position.legal_actions()
                position.apply_action(legal[below(len(legal))])
            elif player == CHANCE:
                position.apply_action(_outcome(position, below(_FINE)))
            else:
                break
        return shares([-score for score in _scores(position)])
