"""Playing a bot on its author's machine, for a server's calls. It runs just as it would in a tournament."""

import json
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from time import monotonic

from showring.records.model import Result
from showring.referee.match import storable
from showring.referee.seats.base import Seat, SeatFault
from showring.referee.seats.lineup import Lineup
from showring.tournaments.model import BotLimits
from showring.v1 import bot_pb2
from showring.v1.serve_bot_pb2 import BotAnswer, ServeBotResponse
from showring_engine.chance import Rng
from showring_engine.history import Step
from showring_engine.setups import Setup, make_setup

_IDLE_SECONDS = 7_500
"""A series that is silent for longer than any two actions may take has lost its worker."""
_MOST_SERIES = 256


class BotServer:
    """The bot's side of `ServeBot`, for the one bot of a lineup. `tell` hears of each forfeit."""

    def __init__(self, lineup: Lineup, tell: Callable[[str], None]) -> None:
        self._lineup, self._tell = lineup, tell
        self._series: dict[str, _Series] = {}

    def take(self, call: ServeBotResponse) -> Future[BotAnswer | None] | None:
        """Start on a call. An exception in its answer is a fault of this host, not of the bot."""
        if call.HasField("take_seat") and call.series not in self._series:
            self._forget_lost()
            self._series[call.series] = _Series(self._lineup, self._tell)
        if call.series not in self._series:
            return None
        if call.end_series:
            self._series.pop(call.series).close()
            return None
        return self._series[call.series].take(call)

    def close(self) -> None:
        for series in self._series.values():
            series.close()

    def _forget_lost(self) -> None:
        for name, series in sorted(self._series.items(), key=lambda each: each[1].used_at):
            if len(self._series) >= _MOST_SERIES or monotonic() - series.used_at > _IDLE_SECONDS:
                self._series.pop(name).close()


class _Series:
    """One process of the bot, the match that it is in, and a thread that takes its calls in order."""

    def __init__(self, lineup: Lineup, tell: Callable[[str], None]) -> None:
        self._lineup, self._tell, self._thread = lineup, tell, ThreadPoolExecutor(1)
        [self._entrant] = lineup.entrants
        self._bot: Seat | None = None
        self._match, self.used_at = "", monotonic()

    def take(self, call: ServeBotResponse) -> Future[BotAnswer | None]:
        self.used_at = monotonic()
        return self._thread.submit(self._answer, call)

    def close(self) -> None:
        self._thread.submit(lambda: self._bot.close() if self._bot else None)
        self._thread.shutdown(wait=False)

    def _answer(self, call: ServeBotResponse) -> BotAnswer | None:
        bot = self._bot = self._bot or self._seat(call)
        try:
            if call.HasField("leave_seat"):
                if (left := call.leave_seat).seat.id == self._match:
                    bot.end(Result(tuple(left.ranks), tuple(left.scores), left.ending))
                return None
            action = (
                self._act(bot, call.act) if call.HasField("act") else self._begin(bot, call.take_seat.seat)
            )
        except SeatFault as fault:
            bot.drop()
            self._match, log = "", f"{bot.take_log().rstrip()}\nIt {fault.what}.".lstrip()
            self._tell(f"{self._entrant.name} forfeits a match:\n{log}")
            return BotAnswer(call=call.id, forfeit=fault.reason, log=storable(log))
        return BotAnswer(call=call.id, action=storable(action), log=storable(bot.take_log()))

    def _seat(self, call: ServeBotResponse) -> Seat:
        seat, components = call.take_seat.seat, call.take_seat.components_json
        setup = _setup(seat.game, seat.rules_version, seat.players, seat.options_json, components)
        self._rules = setup.rules
        limits = BotLimits(
            startup_time=call.startup_time,
            memory_mb=call.memory_mb,
            sandbox=False,  # It is its owner's bot, on their own machine.
            cores=call.cores or BotLimits.cores,
            helpers=call.helpers or BotLimits.helpers,
        )
        self._lineup = replace(self._lineup, setup=setup, limits=limits)
        return self._lineup.seat(self._entrant)

    def _begin(self, bot: Seat, seat: bot_pb2.BotSeat) -> str:
        if seat.id != self._match:
            bot.begin(seat.seat, seat.bot_seed)
            self._match, self._history, self._answered = seat.id, list[Step](), (-1, "")
        return ""

    def _act(self, bot: Seat, request: bot_pb2.ActRequest) -> str:
        """A step that is asked again, because its answer was lost, gets the same answer."""
        rules, history = self._rules, self._history
        history += [Step(step.seat, step.action) for step in request.history[len(history) :]]
        if self._answered[0] != len(history):
            state = rules.sample(json.loads(request.view_json), request.seat.seat, Rng(""))
            answer, _ = bot.act(state, history, request.time_left)
            self._answered = len(history), answer if isinstance(answer, str) else rules.action_text(answer)
        return self._answered[1]


@lru_cache(maxsize=8)
def _setup(game: str, rules_version: int, players: int, options: str, components: str) -> Setup:
    return make_setup(game, players, json.loads(options), json.loads(components) or None, rules_version)
