"""Limits for each caller: how often it may start something, and how much it may have open or running."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from cachetools import FIFOCache

from showring.errors import Busy

_CALLERS = 10_000


class Quota:
    """An allowance for each caller, which refills evenly. It is kept in memory, for the latest callers."""

    def __init__(self, what: str, an_hour: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._what, self._an_hour, self._clock = what, an_hour, clock
        self._full_at = FIFOCache[str, float](_CALLERS)
        self._lock = threading.Lock()

    def spend(self, caller: str) -> None:
        """Count one use, or raise `Busy`."""
        with self._lock:
            now = self._clock()
            full_at = max(self._full_at.get(caller, now), now) + 3600 / self._an_hour
            if (wait := full_at - now - 3600) > 1e-3:
                raise Busy(
                    f"you have had the limit of {self._an_hour:,} {self._what} an hour; "
                    f"try again in {wait + 1:.0f} seconds"
                )
            self._full_at[caller] = full_at


class OpenLimit:
    """At most so many of something open for each caller, and perhaps for all callers together."""

    def __init__(self, what: str, each: int, together: int | None = None) -> None:
        self._what, self._each, self._together = what, each, together
        self._open = Counter[Hashable]()
        self._total = 0
        self._lock = threading.Lock()

    def take(self, caller: Hashable) -> None:
        """Count one more as open, or raise `Busy`."""
        with self._lock:
            if self._open[caller] >= self._each:
                raise Busy(f"you have the limit of {self._each:,} {self._what}; let one end first")
            if self._total == self._together:
                raise Busy(f"the server has no room for more {self._what} just now; try again later")
            self._open[caller] += 1
            self._total += 1

    def give_back(self, caller: Hashable) -> None:
        with self._lock:
            self._open[caller] -= 1
            self._total -= 1
            if not self._open[caller]:
                del self._open[caller]

    @contextmanager
    def holding(self, caller: Hashable) -> Iterator[None]:
        self.take(caller)
        try:
            yield
        finally:
            self.give_back(caller)


class Turns:
    """A semaphore for each caller on one event loop, so that its excess waits in nobody else's way."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._semaphores = WeakValueDictionary[Hashable, asyncio.Semaphore]()

    def of(self, caller: Hashable) -> asyncio.Semaphore:
        return self._semaphores.setdefault(caller, asyncio.Semaphore(self._at_once))
