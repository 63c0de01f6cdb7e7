"""Keeping all of a bot's threads on its share of the cores. Only Linux can."""

import os
import random
import re
from contextlib import suppress
from pathlib import Path

from showring.referee.process.system_calls import libc
from showring.referee.process.tree import HAS_PROC, Scheduling

_IDLE_TICKS = re.compile(r"^cpu(\d+) \d+ \d+ \d+ (\d+)", re.MULTILINE)
_CROWDED_SECONDS = 0.02
_CLEARLY_IDLER_TICKS = 4


def _nearest(count: int) -> list[int]:
    here = libc.sched_getcpu()
    return sorted(os.sched_getaffinity(0), key=lambda core: (core < here, core))[:count]


def take(count: int) -> None:
    """Keep this new process to the core on which the system has put it, and those that come next."""
    if count and HAS_PROC:
        os.sched_setaffinity(0, _nearest(count))


class Placement:
    """Moves a bot that queues for its cores to idle ones, since the system cannot."""

    def __init__(self, bot: int, count: int) -> None:
        self._bot, self._count = bot, count
        cores = os.sched_getaffinity(bot)
        self._cores = cores if len(cores) <= count else set()
        """Empty while the bot roams."""
        self._idle: dict[int, int] = {}
        self._waited = 0.0
        self._chance = random.SystemRandom()

    def hold(self) -> None:
        """End the bot's roaming."""
        if not self._cores:
            self._cores = set(_nearest(self._count))
            with suppress(ProcessLookupError):
                os.sched_setaffinity(self._bot, self._cores)

    def review(self, threads: dict[str, Scheduling]) -> None:
        if not self._cores and len(threads) <= 1:
            return
        self.hold()
        before, self._waited = self._waited, sum(thread.waited for thread in threads.values())
        if self._waited - before > _CROWDED_SECONDS:
            self._choose()
        else:
            self._idle = {}
        for thread in threads:
            with suppress(OSError):
                os.sched_setaffinity(int(thread), self._cores)

    def _choose(self) -> None:
        counts = _IDLE_TICKS.findall(Path("/proc/stat").read_text())
        before, self._idle = self._idle, {int(core): int(ticks) for core, ticks in counts}
        idle = {core: self._idle.get(core, 0) - before.get(core, 0) for core in os.sched_getaffinity(0)}
        # Two bots on one core must not both leave it for the same other one.
        if before and self._chance.random() < 0.5:
            for core in self._cores & idle.keys():
                idle[core] += _CLEARLY_IDLER_TICKS
            self._cores = set(sorted(idle, key=idle.__getitem__, reverse=True)[: self._count])
