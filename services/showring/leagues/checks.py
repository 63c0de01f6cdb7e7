"""Having workers check uploads. A check is sent again until the store has its verdict."""

import logging
import time
from collections import Counter, deque
from collections.abc import Callable
from functools import partial

from showring import metrics
from showring.leagues.model import EntrantKey, League
from showring.leagues.store_protocol import LeagueStore
from showring.tournaments.coordinator import ATTEMPTS
from showring.tournaments.dispatch import BatchStatus, Report

logger = logging.getLogger(__name__)

SendCheck = Callable[[League, EntrantKey, int, Callable[[Report], None]], None]
"""Queues the check of the upload with this number. Another thread calls back with its one report."""

_REST_SECONDS = 60


class Checks:
    """An entrant's uploads are checked one by one, in order.

    A check that keeps failing is the server's fault, so it rejects nothing. It rests between tries, and lets
    the entrant's later uploads pass.
    """

    def __init__(self, store: LeagueStore, send: SendCheck) -> None:
        self._store, self._send = store, send
        self._busy: set[EntrantKey] = set()
        self._reports = deque[tuple[EntrantKey, int, Report]]()
        self._failures = Counter[tuple[EntrantKey, int]]()
        self._resting: dict[tuple[EntrantKey, int], float] = {}
        """When each check that keeps failing may be tried again."""

    def advance(self, slots: int) -> None:
        now = time.monotonic()
        while self._reports:
            who, number, report = self._reports.popleft()
            self._busy.remove(who)
            self._failures[who, number] += report.status is BatchStatus.FAILED
            if report.status is BatchStatus.FAILED and self._failures[who, number] >= ATTEMPTS:
                logger.warning("an upload could not be checked", extra={"cause": report.cause})
                self._resting[who, number] = now + _REST_SECONDS
        waiting = self._store.unchecked()
        self._failures = Counter({upload: self._failures[upload] for upload in waiting})
        self._resting = {upload: self._resting[upload] for upload in waiting if upload in self._resting}
        metrics.LEAGUE_CHECKS_WAITING.set(len(waiting))
        for who, number in sorted(waiting, key=lambda upload: upload[1]):
            is_due = who not in self._busy and self._resting.get((who, number), now) <= now
            if slots and is_due:
                self._send(self._store.get(who.league), who, number, partial(self._hear, who, number))
                self._busy.add(who)

    def note(self, league: str) -> str:
        """Whose checks keep failing in this league, if anybody's. Any thread may ask."""
        names = ", ".join(sorted({who.name for who, _ in self._resting.copy() if who.league == league}))
        return names and f"the server could not check an upload by {names} and keeps trying; see its log"

    def _hear(self, who: EntrantKey, number: int, report: Report) -> None:
        self._reports.append((who, number, report))
