"""The background of leagues: one thread keeps their rounds going, and another their checks."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from showring import metrics
from showring.leagues.checks import Checks
from showring.leagues.rounds import Rounds
from showring.leagues.store_protocol import LeagueLog
from showring.server.queue.leases import reaching_redis
from showring.server.tournament.supervisor import Supervisor
from showring.tournaments.model import BotKind, Entrant
from showring_engine.errors import ShowringError

logger = logging.getLogger(__name__)

_BUSY_SECONDS, _QUIET_SECONDS = 0.5, 2.0


class LeagueRunner:
    def __init__(self, log: LeagueLog, supervisor: Supervisor) -> None:
        self._log, self._supervisor = log, supervisor
        self._checks = Checks(log.leagues, supervisor.queue)
        self._rounds = defaultdict[str, Rounds](lambda: Rounds(log, supervisor.take, self._is_away))
        self._stopping = threading.Event()
        for result in ("stored", "unreadable"):
            metrics.LEAGUE_UPLOADS.labels(result)

    def start(self) -> None:
        for job in (self._play, self._check):
            threading.Thread(target=self._repeat, args=(job,), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def sandboxed_slots(self) -> int:
        with reaching_redis():
            return sum(worker.slots for worker in self._supervisor.leases.workers() if worker.sandbox)

    def _is_away(self, bot: Entrant) -> bool:
        return bot.kind is BotKind.CONNECTED and not self._supervisor.relay.is_here(bot.spec, bot.version)

    def _repeat(self, job: Callable[[], None]) -> None:
        while not self._stopping.wait(_BUSY_SECONDS if self._rounds else _QUIET_SECONDS):
            with _surviving():
                job()

    def _play(self) -> None:
        if leagues := self._log.leagues.all():
            ruling, slots = self._log.rulings.latest(), self.sandboxed_slots()
            for league in leagues:
                with _surviving():
                    self._rounds[league.id].advance(league, ruling, slots)
            metrics.LEAGUE_PROVISIONAL.set(sum(each.provisional for each in self._rounds.values()))

    def _check(self) -> None:
        if self._rounds:
            leagues = {league.id: league for league in self._log.leagues.all()}
            self._checks.advance(leagues, self.sandboxed_slots())


@contextmanager
def _surviving() -> Iterator[None]:
    try:
        yield
    except ShowringError:
        pass  # The health check reports what is away, and a conflict means that another server came first.
    except Exception:
        logger.exception("a league could not be advanced")
