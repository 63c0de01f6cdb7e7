"""Having uploads checked by workers. A check is a batch, so it is leased, bounded and shared like any."""

import logging
from collections import Counter, deque
from collections.abc import Mapping

from showring import limits, metrics
from showring.leagues.model import League, Who
from showring.leagues.store_protocol import LeagueStore
from showring.server.queue.batch_queue import BatchQueue, Sender
from showring.server.queue.celery_app import check_subject
from showring.tournaments.coordinator import ATTEMPTS
from showring.tournaments.dispatch import Fate, Pace, Report
from showring.tournaments.model import Table

logger = logging.getLogger(__name__)

_GAVE_UP = "the server could not finish checking it ({}). Your last accepted version, if any, plays on"


class Checks:
    """An entrant's uploads are checked one by one, in order. Each league's checks have their own share."""

    def __init__(self, store: LeagueStore, queue: BatchQueue) -> None:
        self._store, self._queue = store, queue
        self._out: dict[Who, Sender] = {}
        self._reports = deque[tuple[Who, int, Report]]()
        self._failures = Counter[tuple[Who, int]]()

    def advance(self, leagues: Mapping[str, League], slots: int) -> None:
        while self._reports:
            who, number, report = self._reports.popleft()
            del self._out[who]
            self._failures[who, number] += report.fate is Fate.FAILED
            if self._failures[who, number] >= ATTEMPTS:
                logger.warning("an upload could not be checked", extra={"cause": report.cause})
                self._store.judge(who, number, _GAVE_UP.format(report.cause), "")
        waiting = self._store.unchecked()
        self._failures = Counter({key: self._failures[key] for key in waiting})
        metrics.LEAGUE_CHECKS_WAITING.set(len(waiting))
        for who, number in sorted(waiting, key=lambda each: each[1]):
            if slots and who not in self._out and who.league in leagues:
                self._send(leagues[who.league], who, number)

    def _send(self, league: League, who: Who, number: int) -> None:
        self._out[who] = sender = Sender(
            tournament=check_subject(*who, number),
            group=f"checks of {league.id}",
            pace=Pace(league.limits, grace=limits.BUILD_SECONDS),
            deliver=lambda report: self._reports.append((who, number, report)),
        )
        self._queue.add(sender, Table(0, tuple(range(league.setup.players)), range(1)))
