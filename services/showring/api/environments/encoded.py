"""What the three environments share: a game's spaces, seeds, arrays, rewards and text."""

import operator
import secrets
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, Self, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from showring.api.entering import Bot
from showring.api.environments.opponents import Opponent
from showring.text_files import load_setup
from showring_engine.errors import IllegalAction, InputError, prefixed, quoted
from showring_engine.game import State, shares
from showring_engine.pickling import pickle_as
from showring_engine.training import Series, action_mask, checked_action, encoding_of, observation

Observed = dict[str, NDArray[Any]]
RENDER_MODES = ["ansi", "human"]
NOT_RESET = "call reset() first"

pickle_as(Series, lambda series: (series.state.rules, "", [], [0]))


class CopiedWhole:
    """Even `copy.copy` gives an environment with matches of its own, as it does a state."""

    def __copy__(self) -> Self:
        return deepcopy(self)


class EncodedGame:
    """A game as it is set up, with a version of its encoding and the learner's opponents."""

    def __init__(
        self,
        game: str,
        players: int,
        options: Mapping[str, object] | None,
        version: int,
        opponents: Bot | Sequence[Bot] | None = None,
        seat: int | None = None,
    ) -> None:
        setup = load_setup(game, players, options or {})
        self.rules, self.players, self._version = setup.rules, players, version
        with prefixed(f"{setup.game}: "):
            self.encoding = encoding_of(self.rules, version)
        self.name = f"{setup.game.replace('-', '_')}_v{version}"
        specs = _one_for_each(opponents, players - 1)
        if opponents is not None and len(specs) != players - 1:
            raise InputError(f"{players} players take one bot or a list of {players - 1} as opponents")
        if seat is not None and not specs:
            raise InputError("with no opponents you play every seat, so leave seat out or name opponents")
        if seat is not None and seat not in range(players):
            raise InputError(f"the seats are 0 to {players - 1}, not {quoted(seat)}")
        self._opponents = [Opponent(setup, spec) for spec in specs]
        self._seats = list(range(players)) if seat is None else [int(seat)]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"encoding": None}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        vars(self).update(kept, encoding=encoding_of(kept["rules"], kept["_version"]))

    def series(self, seed: object, number: int = 0) -> Series:
        """Side by side, series start on different seats. With no seed, one is drawn."""
        first = number % len(self._seats)
        key = secrets.token_hex(8) if seed is None else seed
        seats, played = self._seats[first:] + self._seats[:first], list[int]()
        makers = [opponent.maker(played) for opponent in self._opponents]
        all_built_in = all(opponent.entrant.is_built_in for opponent in self._opponents)
        return Series(self.rules, f"{key}/{number}", makers, seats, None if all_built_in else played)

    def close(self) -> None:
        """End the processes of opponents that are files."""
        for opponent in self._opponents:
            opponent.close()

    def observation_space(self) -> spaces.Space[Any]:
        most = np.concatenate([np.full(part.stop - part.start, part.most) for part in self.encoding.parts])
        return spaces.Dict(
            observation=spaces.Box(0, most.astype(np.uint8), dtype=np.uint8),
            action_mask=spaces.Box(0, 1, (self.encoding.actions,), np.int8),
        )

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(self.encoding.actions)

    def observed(self, state: State, seat: int) -> Observed:
        return {
            "observation": np.frombuffer(observation(self.encoding, state, seat), np.uint8),
            "action_mask": np.frombuffer(action_mask(self.encoding, state, seat), np.int8),
        }

    def unpack(self, observations: NDArray[Any]) -> Observed:
        """The parts of one observation or of many, by name and in their shapes."""
        rows = observations.shape[:-1]
        if observations.shape[-1:] != (self.encoding.size,):
            raise InputError(f"an observation has {self.encoding.size} numbers, not {observations.shape}")
        return {
            part.name: observations[..., part.start : part.stop].reshape(rows + part.shape)
            for part in self.encoding.parts
        }

    def action(self, series: Series, index: SupportsIndex) -> int:
        """The action for an index that the mask allows."""
        match = f"the match with seed {series.match_seed!r}"
        try:
            number = operator.index(index)
        except TypeError:
            raise IllegalAction(f"{match}: an action is a whole number, not {quoted(index)}") from None
        return checked_action(self.encoding, series.state, number, match)


class OneMatchAtATime(CopiedWhole):
    """The base of the two environments that play a single series."""

    def __init__(self, game: EncodedGame, render_mode: str | None) -> None:
        if render_mode not in (*RENDER_MODES, None):
            raise InputError(f"render_mode is 'ansi', 'human' or None, not {quoted(render_mode)}")
        self._game = game
        self._begun: Series | None = None
        self.render_mode = render_mode
        self.unpack = game.unpack

    def _start_match(self, seed: object) -> Series:
        """Start the series of a seed, or with none the next match of this one."""
        if self._begun and seed is None:
            self._begun.start_next()
        else:
            self._begun = self._game.series(seed)
        return self._begun

    def _series(self) -> Series:
        if not self._begun:
            raise InputError(NOT_RESET)
        return self._begun

    def render(self) -> Any:
        """The board as the learner's seat sees it."""
        series = self._series()
        board = self._game.rules.board(series.state.view(series.seat))
        if self.render_mode == "human":
            print(board)
        return board if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._game.close()


def _one_for_each(opponents: Any, seats: int) -> list[Bot]:
    """A list of bots as it is, or one bot for every seat. A function and its parameters are one bot."""
    is_list = isinstance(opponents, Sequence) and not isinstance(opponents, str)
    if opponents is None or (is_list and not any(isinstance(each, Mapping) for each in opponents)):
        return list(opponents or ())
    return [opponents] * seats


def rewards_of(state: State) -> list[float]:
    """At the end of a match, from 1 for beating every other seat to -1 for losing to them all."""
    return [2 * share - 1 for share in shares(state.ranks())]
