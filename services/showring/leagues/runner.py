"""The background of leagues on a server: one thread keeps their rounds going, and another their checks.

Each thread looks at the store at intervals and does what is due, so a restart loses nothing. They share only
the note on checks that keep failing.
"""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from showring import metrics
from showring.leagues.checks import Checks
from showring.leagues.model import EntrantKey, League
from showring.leagues.rounds import Rounds
from showring.leagues.store_protocol import LeagueLog
from showring.tournaments.dispatch import Report
from showring.tournaments.model import Entrant, Tournament
from showring_engine.errors import ShowringError

logger = logging.getLogger(__name__)

_BUSY_SECONDS, _QUIET_SECONDS = 0.5, 2.0


class Workers(Protocol):
    """What leagues need of the server that plays them."""

    def sandboxed_slots(self) -> int: ...

    def take(self, tournament: Tournament) -> None: ...

    def is_away(self, bot: Entrant) -> bool: ...

    def check(
        self, league: League, who: EntrantKey, number: int, deliver: Callable[[Report], None]
    ) -> None: ...


class LeagueRunner:
    def __init__(self, log: LeagueLog, workers: Workers) -> None:
        self._log, self._workers = log, workers
        self._checks = Checks(log.leagues, workers.check)
        self._rounds = defaultdict[str, Rounds](lambda: Rounds(log, workers.take, workers.is_away))
        self._stopping = threading.Event()
        for result in ("stored", "unreadable"):
            metrics.LEAGUE_UPLOADS.labels(result)

    def start(self) -> None:
        for job in (self._play, self._check):
            threading.Thread(target=self._repeat, args=(job,), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _repeat(self, job: Callable[[], None]) -> None:
        while not self._stopping.wait(_BUSY_SECONDS if self._rounds else _QUIET_SECONDS):
            with _surviving():
                job()

    def _play(self) -> None:
        leagues = self._log.leagues.all()
        for deleted in self._rounds.keys() - {league.id for league in leagues}:
            del self._rounds[deleted]
        if leagues:
            ruling, slots = self._log.rulings.latest(), self._workers.sandboxed_slots()
            for league in leagues:
                with _surviving():
                    self._rounds[league.id].advance(league, ruling, slots, self._checks.note(league.id))
        metrics.LEAGUE_PROVISIONAL.set(sum(each.provisional for each in self._rounds.values()))

    def _check(self) -> None:
        if self._rounds:
            self._checks.advance(self._workers.sandboxed_slots())


@contextmanager
def _surviving() -> Iterator[None]:
    try:
        yield
    except ShowringError:
        pass  # The health check reports what is away, and a conflict means that another server came first.
    except Exception:
        logger.exception("a league could not be advanced")
