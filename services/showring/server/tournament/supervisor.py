"""The background of the tournament service: a coordinator for each running tournament, and rating tasks."""

import logging
import re
import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from hashlib import sha256
from queue import Empty, SimpleQueue

import msgspec
import redis
from kombu.exceptions import OperationalError

from showring import limits, metrics
from showring.errors import Conflict, NotFound, Unavailable
from showring.leagues.model import EntrantKey, League
from showring.server.queue.batch_queue import BatchQueue, Sender
from showring.server.queue.celery_app import CHECK, RATE, TRY_ANCHOR, celery_app
from showring.server.queue.dispatcher import CeleryDispatcher
from showring.server.queue.ladders import Ladders
from showring.server.queue.leases import RATING_QUEUE, Leases, connect, reaching_redis
from showring.server.queue.waiting import WaitingDispatcher
from showring.server.tournament.relay import Relay
from showring.tournaments.coordinator import coordinate
from showring.tournaments.dispatch import BatchStatus, Pace, Report
from showring.tournaments.model import Entrant, Progress, State, Table, Tournament
from showring.tournaments.schedules.swiss import Pairing
from showring.tournaments.store_protocol import MatchLog
from showring_engine.errors import ShowringError

logger = logging.getLogger(__name__)

_ROUND_SECONDS = 1.0
_TEND_SECONDS = 0.25
_POLL_SECONDS = 5.0
"""A coordinator is woken when there is news, so it seldom looks by itself."""
_TRIAL_SECONDS = limits.BUILD_SECONDS + 60


@dataclass
class _Coordinator:
    thread: threading.Thread
    dispatcher: CeleryDispatcher
    revision: int


class Supervisor:
    """The thread that starts and stops coordinators. After a restart, the log tells it what is running.

    Each tournament has a share of the workers, and a league's rounds have one between them.
    """

    def __init__(self, log: MatchLog, redis_url: str, k: float, pairing: Pairing) -> None:
        self._log, self._k = log, k
        self._pairing = pairing
        # It is the same after a restart, and differs between two servers on one database.
        without_password = re.sub("//.*@", "//", redis_url)  # `up` makes a new one at each start.
        self._owner = sha256(f"{socket.gethostname()} {without_password}".encode()).hexdigest()[:16]
        self._app = celery_app(redis_url)
        self.redis = connect(redis_url)
        self.leases = Leases(self.redis)
        self.ladders = Ladders(self.redis, log, k)
        self.relay = Relay()
        self.queue = BatchQueue(self._app, self.leases)
        self._coordinators: dict[str, _Coordinator] = {}
        self._wake = threading.Event()
        self._stopping = False
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._tend_queue, self._run)]
        for status in set(BatchStatus) - {BatchStatus.PLAYED}:
            metrics.BATCH_RETRIES.labels(status.name.lower())

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def take(self, tournament: Tournament) -> None:
        """Run one that was just started or resumed here, whichever server had it before."""
        self._log.take_tournament(tournament.id, self._owner)
        self.wake()

    def check(self, league: League, who: EntrantKey, number: int, deliver: Callable[[Report], None]) -> None:
        self._queue_check(league, deliver, CHECK, *who, number)

    def try_anchor(self, league: League, bot: Entrant) -> str:
        """Have a worker check a bot as it does an upload. Gives the reason if it fails.

        One that has shown no fault when its time is up is slow rather than broken, and passes.
        """
        reports = SimpleQueue[Report]()
        trial = msgspec.json.encode((league, bot)).decode()
        until = time.monotonic() + _TRIAL_SECONDS
        while True:
            sender = self._queue_check(league, reports.put, TRY_ANCHOR, trial)
            try:
                report = reports.get(timeout=max(0, until - time.monotonic()))
            except Empty:
                self.queue.withdraw(sender)
                return ""
            if report.status is BatchStatus.PLAYED:
                return report.cause
            if report.status is not BatchStatus.POSTPONED:
                raise Conflict(f"the server could not try {bot.name}: {report.cause}")

    def _queue_check(
        self, league: League, deliver: Callable[[Report], None], task: str, *arguments: object
    ) -> Sender:
        """A check may take as long as a build and a deal, in a share of its league's."""
        pace = Pace(league.limits, grace=limits.BUILD_SECONDS)
        sender = Sender(group=f"checks of {league.id}", pace=pace, deliver=deliver)
        self.queue.add(sender, Table(0, tuple(range(league.setup.players)), range(1)), task, *arguments)
        return sender

    def sandboxed_slots(self) -> int:
        with reaching_redis():
            return sum(worker.slots for worker in self.leases.workers() if worker.sandbox)

    def is_away(self, bot: Entrant) -> bool:
        """Whether this is a bot that dials in, and is not connected."""
        return bot.dials_in and not self.relay.is_here(bot.spec, bot.version)

    def wake(self) -> None:
        """Look at the log now, rather than at the next round."""
        self._wake.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        until = time.monotonic() + 3
        for thread in self._threads:
            thread.join(max(0, until - time.monotonic()))
        self._wake_coordinators()
        for coordinator in list(self._coordinators.values()):
            coordinator.thread.join(max(0, until - time.monotonic()))

    def _wake_coordinators(self) -> None:
        for coordinator in list(self._coordinators.values()):
            coordinator.dispatcher.wake()

    def _tend_queue(self) -> None:
        seen = None
        while not self._stopping:
            try:
                self.queue.tend(_TEND_SECONDS)
            except Exception:
                logger.exception("the tournament service could not tend its batches")
                time.sleep(_ROUND_SECONDS)
            if seen != (seen := (self.queue.slots, self.queue.note)):
                self._wake_coordinators()

    def _run(self) -> None:
        while not self._stopping:
            self._wake.clear()
            try:
                self._adopt()
                self._tend_redis()
            except (ShowringError, redis.RedisError, OperationalError):
                pass  # The health check reports what is away.
            except Exception:
                logger.exception("the tournament service could not make its round")
            self._wake.wait(_ROUND_SECONDS)

    def _adopt(self) -> None:
        self._coordinators = {key: each for key, each in self._coordinators.items() if each.thread.is_alive()}
        ours = {tournament.id: tournament for tournament in self._log.hold_tournaments(self._owner)}
        for key, coordinator in self._coordinators.items():
            if key not in ours:
                coordinator.dispatcher.close()
            elif coordinator.revision != ours[key].revision:
                coordinator.dispatcher.wake()
        for key, tournament in reversed(ours.items()):
            if key not in self._coordinators:
                dispatcher = CeleryDispatcher(self.queue, tournament)
                thread = threading.Thread(target=self._coordinate, args=(tournament, dispatcher), daemon=True)
                self._coordinators[key] = _Coordinator(thread, dispatcher, tournament.revision)
                thread.start()
        metrics.TOURNAMENTS_RUNNING.set(len(self._coordinators))

    def _tend_redis(self) -> None:
        metrics.QUEUE_DEPTH.set(self.leases.queue_depth())
        metrics.WORKER_SLOTS.set(sum(worker.slots for worker in self.leases.workers()))
        lag = self.ladders.lag()
        metrics.RATING_LAG.set(lag)
        if lag and not self.redis.llen(RATING_QUEUE):
            self._app.send_task(RATE, (self._k,), queue=RATING_QUEUE)

    def _coordinate(self, tournament: Tournament, dispatcher: CeleryDispatcher) -> None:
        about = {"tournament": tournament.id}
        logger.info("a tournament is running", extra=about)
        try:
            with closing(dispatcher):
                waiting = WaitingDispatcher(dispatcher, tournament.spec.entrants, self.relay)
                for progress in coordinate(self._log, tournament, waiting, self._pairing, _POLL_SECONDS):
                    tournament, self._coordinators[progress.id].revision = progress, progress.revision
                    if self._stopping or (dispatcher.closed and progress.state == State.RUNNING):
                        return
        except Unavailable as error:
            logger.warning("a tournament waits for the match log", extra=about | {"cause": str(error)})
        except NotFound:
            logger.info("a round was deleted with its league", extra=about)
        except Exception:
            logger.exception("a tournament's coordinator failed", extra=about)
            cause = "its coordinator has a fault; see the tournament service's log"
            with suppress(ShowringError):
                self._log.report(
                    Progress(tournament.id, tournament.revision, State.FAILED, tournament.planned, cause)
                )
        else:
            logger.info("a tournament is %s", tournament.state, extra=about | {"count": tournament.played})
            self.wake()
