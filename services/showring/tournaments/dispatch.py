"""How the coordinator hands out batches, and hears what became of them."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from showring.tournaments.model import Table


class Fate(Enum):
    PLAYED = auto()
    POSTPONED = auto()
    """It was not played, for a reason that has nothing to do with the batch."""
    FAILED = auto()
    """It may be what broke, so it gets only a few tries."""
    IMPOSSIBLE = auto()


class Report(NamedTuple):
    table: Table
    fate: Fate
    seconds: float = 0.0
    cause: str = ""


class Dispatcher(Protocol):
    """Gets one tournament's batches played, validated and appended. Each batch gets one report."""

    def room(self) -> int:
        """How many more batches it wants now."""

    def send(self, table: Table) -> None: ...

    def collect(self, timeout: float) -> list[Report]:
        """Wait for reports, but no longer than `timeout`."""

    def note(self) -> str:
        """What it is waiting for, if that needs saying."""

    def close(self) -> None: ...
