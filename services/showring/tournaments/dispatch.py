"""How the coordinator hands out batches, and hears what became of them."""

import os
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


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
