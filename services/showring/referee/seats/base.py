"""What the referee needs of a bot, wherever it runs."""

from collections.abc import Callable, Sequence
from time import monotonic

from showring.errors import CannotPlay
from showring.limits import BOT_LOG_CHARACTERS
from showring.records.model import Result
from showring.tournaments.model import Entrant
from showring_engine.bots import built_in
from showring_engine.bots.base import Bot
from showring_engine.errors import InputError
from showring_engine.game import State
from showring_engine.history import Step

History = Sequence[Step]
_CUT = f"[referee] The start of this log is cut, to keep it to {BOT_LOG_CHARACTERS:,} characters.\n..."


def cut_to_limit(log: str) -> str:
    """The log, or if it is too long to keep, its end under a line that says so."""
    return log if len(log) <= BOT_LOG_CHARACTERS else _CUT + log[len(_CUT) - BOT_LOG_CHARACTERS :]


class SeatFault(Exception):
    """A fault for which a bot forfeits. `what` completes a sentence that starts with "the bot"."""

    def __init__(self, reason: str, what: str, answer: str = "", seconds: float = 0.0) -> None:
        super().__init__(what)
        self.reason, self.what, self.answer, self.seconds = reason, what, answer, seconds


class Seat:
    """One bot through a run of matches. Any exception but `SeatFault` is the platform's."""

    _log = ""

    def begin(self, seat: int, bot_seed: str) -> None:
        """Called just before its first action of a match."""
        raise NotImplementedError

    def act(self, state: State, history: History, time_left: float) -> tuple[str | int, float]:
        """Its answer, as text or as a built-in bot's action, and the seconds that it is charged."""
        raise NotImplementedError

    def end(self, result: Result) -> None:
        """The match that it began is over, and it has not forfeited."""

    def drop(self) -> None:
        """It has forfeited, and starts afresh for its next match."""
        self.close()

    def take_log(self) -> str:
        log, self._log = self._log, ""
        return log

    def close(self) -> None:
        """End its process or connection, if it has one. It may begin again afterwards."""


def built_in_maker(entrant: Entrant) -> Callable[[str], Bot]:
    """What makes the bot from a seed. Raises `CannotPlay` if we have another version of it, or none."""
    try:
        bot = built_in(entrant.spec)
    except InputError as error:
        raise CannotPlay(f"the bot {entrant.name} cannot be run here: {error}") from None
    if bot.version != entrant.version:
        raise CannotPlay(
            f"the tournament has version {entrant.version} of the built-in bot {bot.name}, "
            f"and this installation has {bot.version}"
        )
    return bot.make


class BuiltInSeat(Seat):
    def __init__(self, make: Callable[[str], Bot]) -> None:
        self._make = make

    def begin(self, seat: int, bot_seed: str) -> None:
        self._bot = self._make(bot_seed)

    def act(self, state: State, history: History, time_left: float) -> tuple[int, float]:
        began = monotonic()
        return self._bot.choose(state), monotonic() - began


class StartBackoff:
    """The back-off for a bot that keeps failing to start, slowly, which spares a tournament the wait.

    After two slow failures in a row the bot forfeits untried for a while, which grows with each further one.
    """

    def __init__(self, startup_time: float) -> None:
        self._slow = min(startup_time, 1.0)
        self._failures = 0
        self._rest_until = 0.0
        self._last = ""

    def attempt(self, start: Callable[[], None]) -> None:
        began = monotonic()
        if began < self._rest_until:
            raise SeatFault("startup", f"was not tried, as it {self._last} the last {self._failures} times")
        try:
            start()
        except SeatFault as fault:
            took = monotonic() - began
            self._failures = self._failures + 1 if took >= self._slow else 0
            if self._failures >= 2:
                self._rest_until = monotonic() + max(took, 1.0) * 10 * min(self._failures - 1, 6)
                self._last = fault.what
            raise
        self._failures = 0
