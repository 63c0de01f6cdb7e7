"""`Match`, a finished match to look into."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from showring.analysis.matches import Analysis, analyse_record
from showring.bots.engine_turns import TurnMaker, bot_match
from showring.bots.parameters import checked_params
from showring.bots.turn import BotTurn, Draws
from showring.records.model import Forfeit, Record, Result
from showring.records.positions import at_step
from showring.tournaments.fixtures import bot_seeds
from showring.tournaments.model import BotLimits, Entrant
from showring_engine.errors import InputError
from showring_engine.game import shares
from showring_engine.playout import unpack
from showring_engine.training import action_mask, encoding_of, observation

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Match:
    """A finished match, from `play`, `load` or `matches`. In a notebook it shows as the replay viewer."""

    id: str
    game: str
    players: tuple[str, ...]
    """Their names, by seat."""
    seed: str
    """The deal's own seed, from which `showring_engine.new_match` sets the same match up."""
    result: Result
    forfeits: tuple[Forfeit, ...]
    logs: tuple[str, ...]
    """By seat, the end of what a bot in its own process printed, and why it forfeited."""

    def __init__(
        self,
        record: Record,
        seed: str,
        entrants: Sequence[Entrant],
        limits: BotLimits,
        asked: Mapping[int, tuple[float, Draws]],
    ) -> None:
        """Showring makes matches. `seed` is the tournament's, and `asked` what functions had at each step."""
        outcome, logs = record.outcome, {log.seat: log.log for log in record.logs}
        self.id, self.game, self.seed = outcome.id, outcome.setup.game, record.seed
        self.players = tuple(player.name for player in outcome.players)
        self.result, self.forfeits = outcome.result, outcome.forfeits
        self.logs = tuple(logs.get(seat, "") for seat in range(len(self.players)))
        self._record, self._asked = record, asked
        self._bot_seeds = bot_seeds(seed, outcome.round, outcome.deal, len(self.players))
        self._params = {entrant.name: entrant.params for entrant in entrants}
        self._time = float(limits.move_time + limits.time_bank)
        self._helpers = limits.helpers

    @cached_property
    def actions(self) -> list[str]:
        """The text of the action at each step."""
        return list(map(self._record.outcome.setup.rules.action_text, unpack(self._record.actions)))

    def turn(self, step: int, *, params: Mapping[str, object] | None = None) -> BotTurn:
        """The turn of the seat that was to act at `step`, with other `params` if you give them.

        For a function that `play` ran, its `rng` is as it was then. Otherwise it is as at the match's start.
        """
        setup, actions = self._record.outcome.setup, unpack(self._record.actions)
        last = len(actions) - (self.result.ending != "forfeit")
        if not 0 <= step <= last:
            raise InputError(f"this match has turns at steps 0 to {last}, not {step}")
        state, history = at_step(self._record, step)
        seat = state.to_act() or 0
        own = (
            self._params.get(self.players[seat], "") if params is None else json.dumps(checked_params(params))
        )
        match = bot_match(setup, own, seat, self._bot_seeds[seat], self._helpers)
        time_left = self._time
        if step in self._asked:
            time_left, draws = self._asked[step]
            match.go_back_to(draws)
        return TurnMaker(setup).turn(match, state, history, time_left)

    def arrays(self, version: int = 1) -> "dict[str, NDArray[Any]]":
        """A row for each step: the `seat`, its `observation` and `action_mask`, its `action` and `reward`.

        They are as the training environments give and take them. The reward is the seat's at the end.
        """
        import numpy as np

        state, _ = at_step(self._record, 0)
        encoding = encoding_of(state.rules, version)
        seats, indices, observations, masks = list[int](), list[int](), bytearray(), bytearray()
        for action in unpack(self._record.actions):
            seats.append(state.to_act() or 0)
            indices.append(encoding.index(state, action))
            observations += observation(encoding, state, seats[-1])
            masks += action_mask(encoding, state, seats[-1])
            state.apply(action)
        rewards = 2 * np.array(shares(list(self.result.ranks)), np.float32) - 1
        return {
            "seat": np.array(seats, np.int64),
            "observation": np.frombuffer(observations, np.uint8).reshape(len(seats), encoding.size),
            "action_mask": np.frombuffer(masks, np.int8).reshape(len(seats), encoding.actions),
            "action": np.array(indices, np.int64),
            "reward": rewards[seats],
        }

    def analyse(self) -> Analysis:
        """Each step's chances and loss, and each seat's luck. Its fields are the keys of `analyse --json`."""
        return analyse_record(self._record)

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write the replay viewer as one page that works offline."""
        Path(path).write_text(self._page(), "utf-8")

    def _page(self) -> str:
        from showring.web.replay import replay_page

        return replay_page(self._record)

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{escape(repr(self))}" sandbox="allow-scripts" '
            f'style="width: 100%; height: 820px; border: 0" srcdoc="{escape(self._page())}"></iframe>'
        )

    def __repr__(self) -> str:
        seats = ", ".join(
            f"{name} {score}" for name, score in zip(self.players, self.result.scores, strict=True)
        )
        return f"<Match of {self.game}: {seats} ({self.result.ending})>"
