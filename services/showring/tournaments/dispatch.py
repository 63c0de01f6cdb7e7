"""How the coordinator hands out batches, and hears what became of them."""

from contextvars import ContextVar
from enum import Enum, auto
from typing import NamedTuple, Protocol

from showring.errors import CannotPlay, InvalidRecord, Unavailable
from showring.tournaments.model import BotLimits, Table
from showring_engine.errors import InputError

LONG_SECONDS = 2.0
"""Batches are cut to take far less, so one that takes longer has slow bots."""
STUCK_SECONDS = 60.0
_USUAL_ACTIONS = 200


class BatchStatus(Enum):
    PLAYED = auto()
    POSTPONED = auto()
    """It was not played, for a reason that has nothing to do with the batch."""
    FAILED = auto()
    """It may be what broke, so it gets only a few tries."""
    IMPOSSIBLE = auto()

    @classmethod
    def after(cls, error: Exception) -> "BatchStatus":
        """The status of a batch that raised this, which decides whether it is tried again."""
        if isinstance(error, CannotPlay | InputError) and not isinstance(error, InvalidRecord):
            return cls.IMPOSSIBLE
        return cls.POSTPONED if isinstance(error, Unavailable) else cls.FAILED


class Report(NamedTuple):
    table: Table
    status: BatchStatus
    seconds: float = 0.0
    cause: str = ""
    starting: float = 0.0
    """The part of `seconds` in which its bots started, which more deals would not lengthen."""


starting_seconds = ContextVar("starting_seconds", default=0.0)
"""Seats add to it as their bots start. Whoever plays a batch sets it to 0, and reports what it comes to."""


class Pace:
    """How long one tournament's batches have taken, and so what to expect of the next."""

    def __init__(self, limits: BotLimits, grace: float = 0.0) -> None:
        """`grace` is how long a batch may wait for each seat, if its bots dial in."""
        self._limits, self._grace = limits, grace
        self._latest: dict[int, float] = {}
        """For each bot, the seconds of the last batch that it was in."""
        self._patience = STUCK_SECONDS

    def learn(self, report: Report) -> None:
        if report.status is BatchStatus.PLAYED:
            self._latest.update(dict.fromkeys(report.table.bots, report.seconds))
            self._patience = max(self._patience, 10 * report.seconds)

    def interrupted(self, table: Table, seconds: float) -> None:
        if seconds > LONG_SECONDS:
            for bot in table.bots:
                self._latest.pop(bot, None)

    def is_quick(self, table: Table) -> bool:
        return all(self._latest.get(bot, LONG_SECONDS) < LONG_SECONDS for bot in table.bots)

    def stuck(self, table: Table, seconds: float) -> Report | None:
        """The report for a batch that has run so long that it must be ended.

        It may only be slow, so its next try gets four times as long. A bot that has not finished a batch
        yet is allowed what its limits would permit in a match of the usual length.
        """
        allowed, seats, limits = self._patience, len(table.bots), self._limits
        if not self._latest.keys() >= set(table.bots):
            a_match = seats * (limits.startup_time + limits.time_bank) + _USUAL_ACTIONS * limits.move_time
            allowed = max(allowed, seats * a_match)
        if seconds <= allowed + seats * self._grace:
            return None
        self._patience = 4 * allowed
        return Report(
            table, BatchStatus.FAILED, seconds, f"a batch seemed stuck, and was ended after {seconds:.0f} s"
        )


class Dispatcher(Protocol):
    """Gets one tournament's batches played, validated and appended. Each batch gets one report."""

    def room(self) -> int:
        """How many more batches it wants now."""

    def send(self, table: Table) -> None: ...

    def collect(self, timeout: float) -> list[Report]:
        """Wait for reports, but no longer than `timeout`."""

    def note(self) -> str:
        """What it is waiting for, if that needs saying."""

    def close(self) -> None:
        """End its batches, those being played too."""
