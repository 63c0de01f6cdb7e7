"""Refereeing one match: the clocks, the check of each answer, and forfeits."""

from collections.abc import Sequence
from functools import lru_cache
from time import monotonic
from typing import NamedTuple

from showring.records.model import (
    STAND_IN,
    VERDICT,
    BotLog,
    Clock,
    Forfeit,
    Result,
    ends_by_forfeit,
    result_of,
)
from showring.referee.seats.base import History, Seat, SeatFault, cut_to_limit
from showring.tournaments.model import BotLimits
from showring_engine.bots import built_in
from showring_engine.bots.base import Bot
from showring_engine.errors import IllegalAction, InputError, UnreadableAction, quoted
from showring_engine.game import Rules, State
from showring_engine.history import Step, has_secret_actions, step_of
from showring_engine.labels import read_action

_KEPT_ANSWER = 200


class Played(NamedTuple):
    actions: list[int]
    result: Result
    clocks: tuple[Clock, ...]
    forfeits: tuple[Forfeit, ...] = ()
    logs: tuple[BotLog, ...] = ()


class Contestant:
    """One seat of one match, with its clock and its time bank."""

    def __init__(self, bot: Seat, seat: int, bot_seed: str, limits: BotLimits) -> None:
        self._bot, self._seat, self._bot_seed = bot, seat, bot_seed
        self._move_time, self._bank = float(limits.move_time), float(limits.time_bank)
        self._times: list[float] = []
        self._begun, self._lost_us = False, 0
        self.fault: SeatFault | None = None
        self.fault_step = 0

    def move(self, state: State, history: History) -> int | None:
        """Make the bot's action on `state` and give it. None means that it forfeits, as `fault` says."""
        try:
            self._begin()
            answer, seconds = self._bot.act(state, history, self._move_time + self._bank)
            action = _apply(state, answer, seconds)
        except SeatFault as fault:
            self._forfeit(fault)
            self.fault_step = len(history)
            if fault.seconds:
                self._times.append(fault.seconds)
            return None
        self._times.append(seconds)
        if seconds > self._move_time:
            self._bank = max(self._bank + self._move_time - seconds, 0.0)
        return action

    def try_to_start(self) -> None:
        """Start the bot, unless it has started. A failure shows on its clock, as `no_contest` reads it."""
        began = monotonic()
        try:
            self._begin()
        except SeatFault as fault:
            self._forfeit(fault)
            self._lost_us = max(int((monotonic() - began) * 1e6), 1)

    def _forfeit(self, fault: SeatFault) -> None:
        """Drop the bot, and keep its fault without the tracebacks, whose frames hold its files open."""
        self._bot.drop()
        fault.__traceback__ = fault.__context__ = None
        self.fault = fault

    def _begin(self) -> None:
        if not self._begun:
            self._bot.begin(self._seat, self._bot_seed)
            self._begun = True

    @property
    def clock(self) -> Clock:
        total_us = int(sum(self._times) * 1e6) + self._lost_us
        return Clock(len(self._times), total_us, int(max(self._times, default=0) * 1e6))

    def take_log(self) -> BotLog:
        log, answer = self._bot.take_log(), ""
        if self.fault:
            log = f"{log.rstrip()}\n{VERDICT}{self.fault.what}.".lstrip("\n")
            answer = self.fault.answer[:_KEPT_ANSWER]
        return BotLog(self._seat, storable(answer), storable(log))

    def finish(self, result: Result) -> BotLog:
        log = self.take_log()
        if self._begun and not self.fault:
            self._bot.end(result)
        return log


def storable(text: str) -> str:
    """The text as a record or a message can hold it: within a log's limit, in UTF-8, and with no NUL."""
    return cut_to_limit(text).replace("\0", "\ufffd").encode(errors="replace").decode()


@lru_cache(maxsize=4096)
def _parse(rules: Rules, answer: str) -> int:
    return rules.parse_action(answer)


def read_answer(state: State, answer: str) -> int:
    try:
        try:
            return _parse(state.rules, answer)
        except UnreadableAction:
            return read_action(state, answer)  # A label depends on the position, so it is not remembered.
    except InputError:
        raise
    except Exception as error:  # A game that chokes on odd text must not let a bot stop the run.
        raise IllegalAction("it is not an action of this game") from error


def _apply(state: State, answer: str | int, seconds: float) -> int:
    if isinstance(answer, int):
        state.apply(answer)
        return answer
    try:
        action = read_answer(state, answer)
        state.apply(action)
    except InputError as error:
        why = " ".join(str(error).split())[:300].rstrip(".")
        raise SeatFault(
            "illegal", f"answered {quoted(answer)}, which is refused: {why}", answer, seconds
        ) from None
    return action


def play_match(state: State, bots: Sequence[Seat], bot_seeds: Sequence[str], limits: BotLimits) -> Played:
    contestants = [Contestant(bot, seat, bot_seeds[seat], limits) for seat, bot in enumerate(bots)]
    actions: list[int] = []
    history: list[Step] = []
    forfeits: list[Forfeit] = []
    stand_ins: dict[int, Bot] = {}
    keeps_secrets = has_secret_actions(state)
    while (seat := state.to_act()) is not None:
        before = state.clone() if keeps_secrets else state
        action: int | None
        if seat in stand_ins:
            action = stand_ins[seat].choose(state)
            state.apply(action)
        else:
            action = contestants[seat].move(state, history)
        if action is not None:
            actions.append(action)
            history.append(step_of(before, seat, action))
        elif fault := contestants[seat].fault:
            forfeits.append(Forfeit(seat, len(history), fault.reason))
            if ends_by_forfeit(len(bots), forfeits):
                break
            stand_ins[seat] = built_in(STAND_IN).make(bot_seeds[seat])
    result = result_of(state, forfeits)
    if ends_by_forfeit(len(bots), forfeits):
        # A bot starts only when it is first asked, so the one that is left may never have been tried.
        contestants[result.ranks.index(1)].try_to_start()
    logs = [contestant.finish(result) for contestant in contestants]
    clocks = tuple(contestant.clock for contestant in contestants)
    return Played(actions, result, clocks, tuple(forfeits), tuple(log for log in logs if log.log))
