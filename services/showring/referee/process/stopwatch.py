"""The time that a bot is charged: what passes, less its queueing for a CPU and any pause of the host."""

import threading
from collections.abc import Callable
from time import perf_counter

from showring.referee.process.tree import Scheduling

_FIRST_LOOK = 0.02
_SHORTEST_WAIT = 0.005
_TICK = 0.05
"""We wake at least this often, and if we are later than this again, the whole host may have stood still."""
_ROUNDING = 0.02
"""Linux gives a whole process's time only in hundredths of a second."""
_NEW_THREAD = Scheduling(0.0, 0.0, False)


def unwatched_part(limit: float) -> float:
    """Looking at a bot's threads is slow, so an answer that comes within this time is simply timed."""
    return min(limit / 10, _FIRST_LOOK)


def _pause(due: float, now: float) -> float:
    return now - due if now - due > _TICK else 0.0


class Stopwatch:
    """Times one answer, from what `look` tells of the bot's threads.

    Neither a pause nor threads that queue behind each other earn a bot anything: it is never charged less
    than the CPU time that it used. However busy the host, the wait ends after 20 times the limit plus 5
    seconds, pauses apart.
    """

    def __init__(
        self,
        limit: float,
        look: Callable[[], dict[str, Scheduling]],
        began: float,
        now: Callable[[], float] = perf_counter,
    ) -> None:
        self._limit, self._look, self._now = limit, look, now
        self._began, self._paused = began, 0.0
        self._unwatched = unwatched_part(limit)
        self._tick = min(max(limit / 10, _SHORTEST_WAIT), _TICK)
        self._first: dict[str, Scheduling] | None = None
        self.due = self._began + self._unwatched
        """When to call `expired` next."""

    def expired(self) -> bool:
        """Whether the limit is certainly used up."""
        now, expired = self._now(), False
        if self._first is None:
            self._first, self._watched_from = self._look(), now
            self._looked, self._ran = now, 0.0
            self._next_look = now + self._limit - self._unwatched
        else:
            self._paused += _pause(self.due, now)
            expired = now >= self._next_look and self._is_used_up(now)
        self.due = min(self._next_look, now + self._tick)
        return expired

    def charged(self) -> float:
        """For an answer that has just come. It was accepted, so any excess was our lateness in seeing it."""
        now = self._now()
        if self._first is None:
            return min(now - self._began, self._unwatched)
        ran, waited, *_ = self._since_first_look()
        return min(self._charge(now - _pause(self.due, now), ran, waited), self._limit)

    def _is_used_up(self, now: float) -> bool:
        ran, waited, runnable, _ = self._since_first_look()
        # A runnable thread may be in a wait that is not counted yet, and that began when it last ran.
        known_until = now if not runnable else self._looked if ran > self._ran else self._watched_from
        certain = self._charge(known_until, ran, waited)
        self._looked, self._ran = now, ran
        self._next_look = now + max(self._limit - self._charge(now, ran, waited), _SHORTEST_WAIT)
        return certain >= self._limit or now - self._watched_from - self._paused > 20 * self._limit + 5

    def _charge(self, until: float, ran: float, waited: float) -> float:
        passed = self._now() - self._watched_from
        return self._unwatched + min(passed, max(until - self._watched_from - waited - self._paused, ran))

    def _since_first_look(self) -> Scheduling:
        first, threads = self._first or {}, self._look()
        ran = sum(thread.ran - first.get(name, _NEW_THREAD).ran for name, thread in threads.items())
        before, after = (sum(thread.in_all for thread in look.values()) for look in (first, threads))
        return Scheduling(
            max(ran, after - before - _ROUNDING),
            sum(thread.waited - first.get(name, _NEW_THREAD).waited for name, thread in threads.items()),
            any(thread.runnable for thread in threads.values()),
        )


class PauseWatch:
    """Adds up the host's pauses on a thread, for a caller that blocks while it waits."""

    def __init__(self) -> None:
        self._counted = (0.0, perf_counter() + _TICK)
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while not self._closed.wait(_TICK):
            self._counted = (self.seconds(), perf_counter() + _TICK)

    def seconds(self) -> float:
        """So far, with a pause that the thread has yet to wake from."""
        paused, due = self._counted
        return paused + _pause(due, perf_counter())

    def close(self) -> None:
        self._closed.set()
