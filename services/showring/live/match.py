"""A live match at one revision, and each way that it can change. No change alters a `Match`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self
from weakref import WeakValueDictionary

from showring import limits
from showring.errors import MatchOver, NotYourTurn, StaleStep
from showring.live.model import SECOND, MatchConfig, MatchProgress, Running, Situation
from showring.records.model import (
    STAND_IN,
    Clock,
    Forfeit,
    Outcome,
    Record,
    Result,
    ends_by_forfeit,
    forfeit_of,
    make_record,
    result_of,
)
from showring.records.positions import played_on
from showring_engine.errors import InputError, UnreadableAction
from showring_engine.game import Rules, State
from showring_engine.history import Step, step_of
from showring_engine.labels import read_action
from showring_engine.playout import pack, unpack
from showring_engine.setups import Setup

TAKE_OVER = 4 * SECOND
"""How long a bot's move, or the logging of a result, is left to the service that last claimed it."""


@dataclass(frozen=True)
class _Shared:
    """A setup and its rules. They can take megabytes, so all matches in memory share one copy."""

    setup: Setup
    rules: Rules


_in_use = WeakValueDictionary[Setup, _Shared]()


@dataclass(frozen=True, slots=True)
class Match:
    config: MatchConfig
    progress: MatchProgress
    state: State
    history: tuple[Step, ...]
    shared: _Shared

    @classmethod
    def begun(cls, config: MatchConfig, actions: bytes = b"") -> Self:
        """A branch begins after its parent's `actions`. Its clocks start at 0, and nobody has forfeited."""
        shared = _in_use.get(config.setup) or _in_use.setdefault(
            config.setup, _Shared(config.setup, config.setup.rules)
        )
        config = config._replace(setup=shared.setup)
        state = shared.setup.start(config.seed, config.written_deal)
        history = tuple(played_on(state, unpack(actions)))
        clocks = (Clock(0, 0, 0),) * config.setup.players
        situation = Situation(len(history), state.to_act(), (), clocks, config.started)
        progress = MatchProgress(0, _due(config, situation, situation.asked), situation, actions)
        return cls(config, progress, state, history, shared)

    @classmethod
    def replayed(cls, running: Running, known: "Match | None" = None) -> Self:
        """`known`, an earlier revision, saves replaying its actions."""
        config, progress = running
        if known is None or not progress.actions.startswith(known.progress.actions):
            known = cls.begun(config)
        state = known.state.clone()
        history = (*known.history, *played_on(state, unpack(progress.actions), known.step))
        return cls(known.config, progress, state, history, known.shared)

    @property
    def step(self) -> int:
        return len(self.history)

    @property
    def to_act(self) -> int | None:
        return self.progress.situation.to_act

    @property
    def forfeits(self) -> tuple[Forfeit, ...]:
        return self.progress.situation.forfeits

    @property
    def bot_to_act(self) -> str:
        """The spec of the built-in bot whose action is awaited, if it is one's."""
        return _bot_to_act(self.config, self.progress.situation)

    def moves(self, seat: int | None, start: int = 0, most: int | None = None) -> Iterator[tuple[int, str]]:
        """Who made each action, and what that seat, or with None a spectator, is told of it."""
        return (step.seen_by(seat) for step in islice(self.history[start:], most))

    def legal(self, seat: int | None) -> list[str]:
        if seat is None or seat != self.to_act or self.bot_to_act:
            return []
        return list(map(self.state.rules.action_text, self.state.legal_actions()))

    def moved(self, seat: int, step: int, text: str, now: int) -> Self:
        """After a client's move, or this very match if that move was made already."""
        if self._has_made(seat, step, text):
            return self
        self._require_playing(seat)
        if step != self.step:
            raise StaleStep(f"the move answers step {step}, but the match is at step {self.step}")
        if seat != self.to_act:
            raise NotYourTurn(f"it is seat {self.to_act}'s turn, and you have seat {seat}")
        return self.after(self._parse(text), now)

    def after(self, action: int, now: int) -> Self:
        """After an action of the seat to act. A stand-in's time is not charged to the seat."""
        seat, situation, state = self.to_act, self.progress.situation, self.state.clone()
        assert seat is not None
        state.apply(action)
        clocks = list(situation.clocks)
        if not forfeit_of(seat, self.forfeits):
            (moves, total, longest), took = clocks[seat], max(now - situation.asked, 0)
            clocks[seat] = Clock(moves + 1, total + took, max(longest, took))
        situation = Situation(self.step + 1, state.to_act(), situation.forfeits, tuple(clocks), now)
        progress = self._next(situation, self.progress.actions + pack([action]), now)
        history = (*self.history, step_of(self.state, seat, action))
        return type(self)(self.config, progress, state, history, self.shared)

    def resigned(self, seat: int, now: int) -> Self:
        if forfeit_of(seat, self.forfeits):
            return self
        self._require_playing(seat)
        return self._forfeited(seat, "resigned", now)

    def timed_out(self, now: int) -> Self:
        """After the client to act has forfeited, if its time is up."""
        if self.to_act is None or self.bot_to_act or now < self.progress.due:
            return self
        return self._forfeited(self.to_act, "abandoned", now)

    def aborted(self, now: int) -> Self:
        """Ended with no record. That is also the way to close a match whose record the log refuses."""
        if self.progress.situation.aborted:
            return self
        if self.progress.logged:
            raise MatchOver(f"the match ended at step {self.step}, and is in the log")
        situation = self.progress.situation._replace(to_act=None, asked=now, aborted=True)
        return replace(self, progress=self._next(situation, self.progress.actions, now))

    def require_not_aborted(self) -> None:
        if self.progress.situation.aborted:
            raise MatchOver(f"the match was aborted at step {self.step}, and has no record")

    def logged(self) -> Self:
        return replace(self, progress=self.progress._replace(logged=True))

    def result(self) -> Result:
        return result_of(self.state, self.forfeits)

    def record(self) -> Record:
        """The same from every service, so that appending it twice stores it once."""
        config, situation = self.config, self.progress.situation
        players = tuple(holder.player for holder in config.holders)
        how = self.result(), situation.forfeits, situation.clocks, self.step, situation.asked // SECOND
        outcome = Outcome(
            config.id, config.setup, players, *how, config.rated, round=config.round, deal=config.deal
        )
        record = make_record(outcome, config.seed, self.progress.actions, written_deal=config.written_deal)
        return record._replace(from_match=config.played_on_from, from_step=config.played_on_at)

    def _forfeited(self, seat: int, reason: str, now: int) -> Self:
        situation = self.progress.situation._replace(
            forfeits=(*self.forfeits, Forfeit(seat, self.step, reason))
        )
        if ends_by_forfeit(self.config.setup.players, situation.forfeits):
            situation = situation._replace(to_act=None, asked=now)
        return replace(self, progress=self._next(situation, self.progress.actions, now))

    def _next(self, situation: Situation, actions: bytes, now: int) -> MatchProgress:
        return MatchProgress(
            self.progress.revision + 1, _due(self.config, situation, now), situation, actions
        )

    def _require_playing(self, seat: int) -> None:
        self.require_not_aborted()
        if left := forfeit_of(seat, self.forfeits):
            raise MatchOver(f"seat {seat} {left.reason} the match at step {left.step}")
        if self.to_act is None:
            raise MatchOver(f"the match ended at step {self.step}")

    def _has_made(self, seat: int, step: int, text: str) -> bool:
        left = forfeit_of(seat, self.forfeits)
        if not self.config.from_step <= step < (left.step if left else self.step):
            return False
        if self.state.rules.capabilities().labels:  # It may have been made by its label, in that position.
            label = self.state.view(seat)["played"][step]
            if (seat, " ".join(text.lower().split())) == (self.history[step].seat, label.lower()):
                return True
        try:
            return self.history[step][:2] == (seat, self.state.rules.action_text(self._parse(text)))
        except InputError:
            return False

    def _parse(self, text: str) -> int:
        if len(text) > limits.ACTION_LENGTH:
            raise UnreadableAction(f"an action has at most {limits.ACTION_LENGTH} characters")
        return read_action(self.state, text)


def _bot_to_act(config: MatchConfig, situation: Situation) -> str:
    if situation.to_act is None:
        return ""
    if forfeit_of(situation.to_act, situation.forfeits):
        return STAND_IN
    return config.holders[situation.to_act].bot


def _due(config: MatchConfig, situation: Situation, now: int) -> int:
    waits_for_client = situation.to_act is not None and not _bot_to_act(config, situation)
    return situation.asked + config.idle_seconds * SECOND if waits_for_client else now + TAKE_OVER
