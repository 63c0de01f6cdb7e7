"""A learner's opponents: built-in bots, and bots of one's own, which are refereed as in a tournament."""

import random
import weakref
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.random.mtrand import get_bit_generator, set_bit_generator

from showring.api import entering
from showring.bots.entrants import enter
from showring.bots.turn import module_seed, numpy_seed
from showring.records.model import result_of
from showring.referee.match import Contestant
from showring.referee.seats.base import History, Seat, built_in_maker
from showring.referee.seats.function import FunctionSeat
from showring.referee.seats.lineup import line_up
from showring.tournaments.model import BotLimits, Entrant
from showring_engine.bots.base import Bot, GreedyBot, NoisyBot, RandomBot
from showring_engine.bots.expert import ExpertBot
from showring_engine.bots.search import SearchBot
from showring_engine.errors import ShowringError
from showring_engine.game import State
from showring_engine.history import Step, step_of
from showring_engine.pickling import pickle_as
from showring_engine.setups import Setup

for _kind in (RandomBot, GreedyBot, ExpertBot):
    pickle_as(_kind, lambda _: ("",))
pickle_as(NoisyBot, lambda _: ("", 0.0))
pickle_as(SearchBot, lambda _: ("", 0, 0.0))


class Opponent:
    """Any bot that `showring.play` takes, entered once for all of an environment's matches."""

    def __init__(self, setup: Setup, bot: entering.Bot) -> None:
        self.setup, self._bot = setup, bot
        entries, self._acts = entering.read_bots([bot])
        [self.entrant] = enter(entries)
        self._seats = weakref.WeakSet[Seat]()

    def __reduce__(self) -> tuple[Any, ...]:
        return Opponent, (self.setup, self._bot)

    def maker(self, played: list[int]) -> Callable[[str], Bot]:
        """What makes it for each match of one series, whose actions are kept in `played`."""
        return built_in_maker(self.entrant) if self.entrant.is_built_in else _OwnBot(self, played)

    def seat(self) -> Seat:
        lineup = line_up(self.setup, [self.entrant], BotLimits())
        seat = replace(lineup, function_seat=self._function_seat).seat(self.entrant)
        self._seats.add(seat)
        return seat

    def _function_seat(self, entrant: Entrant) -> Seat:
        def where(seat: int, step: int) -> str:
            return f"This was the opponent {entrant.name}, in seat {seat} at step {step}."

        return _SeededFunction(self._acts[entrant.spec], entrant, self.setup, "", where, None)

    def close(self) -> None:
        for seat in self._seats:
            seat.close()


class _SeededFunction(FunctionSeat):
    """The learner runs between its actions, and neither disturbs the other's random numbers."""

    def begin(self, seat: int, bot_seed: str) -> None:
        super().begin(seat, bot_seed)
        self._python = random.Random(module_seed(bot_seed)).getstate()
        self._numpy = np.random.MT19937(0)
        np.random.RandomState(self._numpy).seed(numpy_seed(module_seed(bot_seed)))

    def act(self, state: State, history: History, time_left: float) -> tuple[int, float]:
        # NumPy's generator is swapped whole, since copying its state takes far longer than a quick action.
        python, numpy = random.getstate(), get_bit_generator()
        random.setstate(self._python)
        set_bit_generator(self._numpy)
        try:
            return super().act(state, history, time_left)
        finally:
            self._python = random.getstate()
            random.setstate(python)
            set_bit_generator(numpy)


class _OwnBot(Bot):
    """A function or a program, through one series. A copy is asked its match's earlier turns again."""

    def __init__(self, opponent: Opponent, played: list[int], seed: str = "") -> None:
        super().__init__(seed)
        self._opponent, self._played, self._seed = opponent, played, seed
        self._seat = opponent.seat()
        self._contestant: Contestant | None = None
        weakref.finalize(self, self._seat.close)

    def __reduce__(self) -> tuple[Any, ...]:
        return _OwnBot, (self._opponent, self._played, self._seed)

    def __call__(self, seed: str) -> Self:
        """Leave the last match, for the one whose seed is all of `seed` but its last word."""
        if self._contestant and self._live.to_act() is None:
            self._contestant.finish(result_of(self._live, []))
        elif self._contestant:
            self._seat.drop()
        self._seed, self._contestant = seed, None
        return self

    def choose(self, state: State) -> int:
        own = state.to_act() or 0
        if not self._contestant:
            self._contestant = Contestant(self._seat, own, self._seed, BotLimits())
            self._live, self._followed = state, state.rules.start(self._seed.rpartition(" ")[0])
            self._history: list[Step] = []
        for action in self._played[len(self._history) :]:
            if self._followed.to_act() == own:
                self._ask(self._contestant)
            self._follow(action)
        self._follow(action := self._ask(self._contestant))
        return action

    def _ask(self, contestant: Contestant) -> int:
        action = contestant.move(self._followed.clone(), self._history)
        if action is None:
            name = self._opponent.entrant.name
            raise ShowringError(f"the opponent {name} cannot go on:\n{contestant.take_log().log}")
        return action

    def _follow(self, action: int) -> None:
        self._history.append(step_of(self._followed, self._followed.to_act() or 0, action))
        self._followed.apply(action)
