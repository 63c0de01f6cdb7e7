"""The Celery tasks that a worker's children run: play a batch or a practice, check an upload, and rate.

On macOS a child is a fresh interpreter, not a fork. It imports this module, and knows of its parent only
what was pickled with the application's settings.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import redis
from celery import Celery, shared_task, signals

from showring import metrics
from showring.backend.remote.log import RemoteMatchLog
from showring.backend.remote.matches import RemoteMatches
from showring.errors import CannotPlay, Unavailable
from showring.internal.v1.relay_pb2 import RelayRequest, RelayResponse
from showring.internal.v1.relay_pb2_grpc import RelayServiceStub
from showring.leagues.model import EntrantKey, League, Status
from showring.leagues.practice import Practice
from showring.limits import CONNECT_GRACE_SECONDS, PAGE_MATCHES
from showring.records.model import Record
from showring.referee.batch import play_table
from showring.referee.containment import settle_sandbox
from showring.referee.practice import practise
from showring.referee.process.sandbox import has_sandbox
from showring.referee.upload_check import Verdict, check_upload
from showring.rpc.connection import Connection
from showring.server.grpc.access import Tokens
from showring.server.logs import log_as
from showring.server.metrics import forget_process
from showring.server.queue.celery_app import CHECK, PLAY, PRACTISE, RATE, TRY_ANCHOR
from showring.server.queue.ladders import Ladders
from showring.server.queue.leases import BatchReport, Leases, connect
from showring.server.worker.practice import practice_answer
from showring.tournaments.dispatch import BatchStatus, starting_seconds
from showring.tournaments.labelling import labelled
from showring.tournaments.model import Entrant, Spec, State, Table, Tournament
from showring_engine.errors import InputError, ShowringError

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.5
_RATING_SECONDS = 5


class Settings(NamedTuple):
    engine_server: str
    log_server: str
    redis: str
    bots: Path | None
    sandbox: bool | None
    data: Path


def equip(app: Celery, name: str, settings: Settings) -> None:
    """Make the application's children those of the worker with this name and these settings."""
    _Work(name, settings)  # A bad token is refused now, and not by each task.
    app.conf.update(imports=[__name__], showring_worker=(name, settings))


@shared_task(name=PLAY, bind=True)
def _play(
    task: Any, inbox: str, tournament: str, run: str, round_: int, bots: list[int], deals: list[int]
) -> None:
    """The task names its tournament, and the log gives the rest, so Redis never holds a seed."""
    work = _work(task.app)
    table = Table(round_, tuple(bots), range(*deals))
    work.under_lease(task.request.id, inbox, partial(work.play, tournament, run, table), tournament)


@shared_task(name=CHECK, bind=True)
def _check(task: Any, inbox: str, league: str, entrant: str, number: int) -> None:
    work = _work(task.app)
    work.under_lease(task.request.id, inbox, partial(work.check, EntrantKey(league, entrant), number))


@shared_task(name=TRY_ANCHOR, bind=True)
def _try_anchor(task: Any, inbox: str, trial: str) -> None:
    """The task holds the league and the bot, since the store gets neither unless the bot passes."""
    work = _work(task.app)
    league, bot = msgspec.json.decode(trial, type=tuple[League, Entrant])
    work.under_lease(task.request.id, inbox, partial(work.try_anchor, league, bot))


@shared_task(name=PRACTISE, bind=True)
def _practise(task: Any, inbox: str, asked: str, seat: int, with_viewer: bool) -> None:
    work = _work(task.app)
    practice = msgspec.json.decode(asked, type=Practice)
    work.under_lease(task.request.id, inbox, partial(work.practise, practice, seat, with_viewer))


@shared_task(name=RATE, bind=True)
def _rate(task: Any, k: float) -> None:
    _work(task.app).rate(k)


class _Work:
    """Channels are opened on first use, in the child: one made before a fork can hang."""

    def __init__(self, name: str, settings: Settings) -> None:
        self._name = name
        self._settings = settings
        self._redis = connect(settings.redis)
        self._token = Tokens.from_environment().first("service")
        for status in ("accepted", "rejected"):
            metrics.LEAGUE_VERDICTS.labels(status)

    @cached_property
    def _engine(self) -> RemoteMatches:
        return RemoteMatches(Connection.from_environment(self._settings.engine_server, self._token))

    @cached_property
    def _relay(self) -> Callable[[RelayRequest], RelayResponse]:
        """It outwaits a restart of the server, so that a begun match goes on."""
        connection = Connection.from_environment(
            self._settings.engine_server, self._token, CONNECT_GRACE_SECONDS
        )
        relay = RelayServiceStub(connection.channel).Relay
        return lambda request: connection.call(relay, request, request.seconds + 10 * CONNECT_GRACE_SECONDS)

    @cached_property
    def _log(self) -> RemoteMatchLog:
        return RemoteMatchLog(Connection.from_environment(self._settings.log_server, self._token))

    def rate(self, k: float) -> None:
        """It stops at the log's end, or after a while. The tournament service sends it again for more."""
        ladders, until = Ladders(self._redis, self._log, k), time.monotonic() + _RATING_SECONDS
        count = PAGE_MATCHES
        try:
            while count == PAGE_MATCHES and time.monotonic() < until:
                count = ladders.advance()
                metrics.MATCHES_RATED.inc(count)
        except (redis.RedisError, ShowringError) as error:
            logger.warning("the ladders were not updated", extra={"cause": str(error)})

    def under_lease(
        self, batch: str, inbox: str, work: Callable[[], tuple[BatchStatus, str]], tournament: str = ""
    ) -> None:
        """Do the work if its lease can be had, and report to the inbox what became of it."""
        leases = Leases(self._redis)
        try:
            if leases.claim(batch):
                began = time.monotonic()
                starting_seconds.set(0.0)
                status, cause = _attempt(work, tournament)
                metrics.BATCHES.labels(status.name.lower()).inc()
                if status is BatchStatus.PLAYED:
                    metrics.BATCH_SECONDS.observe(time.monotonic() - began)
                else:
                    logger.warning("a batch was not played", extra={"tournament": tournament, "cause": cause})
                    time.sleep(_PAUSE_SECONDS)
                seconds, starting = time.monotonic() - began, starting_seconds.get()
                leases.tell(inbox, BatchReport(batch, self._name, status, seconds, cause, starting))
        except redis.RedisError as error:
            logger.warning("Redis is away", extra={"tournament": tournament, "cause": str(error)})

    def play(self, tournament_id: str, run: str, table: Table) -> tuple[BatchStatus, str]:
        settings = self._settings
        tournament = _running(self._log, tournament_id, run)
        if tournament.league and not has_sandbox():
            return BatchStatus.IMPOSSIBLE, "a league's rounds need a worker that has a sandbox"
        spec = _on_this_worker(tournament.spec, settings.sandbox)
        records = play_table(
            tournament.id, spec, table, settings.bots, [settings.data], self._log.bots, self._relay
        )
        records = labelled(records, tournament, self._name, self._log.rulings)
        if refused := [receipt.id for receipt in self._engine.send(records) if receipt.status == "refused"]:
            return (
                BatchStatus.FAILED,
                f"the engine service refused match {refused[0]}; is it of the same version?",
            )
        _observe_move_times(records)
        return BatchStatus.PLAYED, ""

    def check(self, who: EntrantKey, number: int) -> tuple[BatchStatus, str]:
        if not has_sandbox():
            return BatchStatus.POSTPONED, "an upload's check needs a worker that has a sandbox"
        leagues = self._log.leagues
        if (upload := leagues.submission(who, number)).status == Status.CHECKING:
            verdict = self._verdict(leagues.get(who.league), upload.entrant(who.league))
            if leagues.judge(who, number, *verdict):
                metrics.LEAGUE_VERDICTS.labels("rejected" if verdict.reason else "accepted").inc()
        return BatchStatus.PLAYED, ""

    def try_anchor(self, league: League, bot: Entrant) -> tuple[BatchStatus, str]:
        """The report's cause is the verdict's reason."""
        if not has_sandbox():
            return BatchStatus.POSTPONED, "an anchor's check needs a worker that has a sandbox"
        return BatchStatus.PLAYED, self._verdict(league, bot, with_style=False).reason

    def practise(self, practice: Practice, seat: int, with_viewer: bool) -> tuple[BatchStatus, str]:
        """The report's cause is the match."""
        if not has_sandbox():
            return BatchStatus.POSTPONED, "practice needs a worker that has a sandbox"
        practised = practise(practice, seat, self._log.bots, self._hidden)
        return BatchStatus.PLAYED, practice_answer(practised, with_viewer)

    def _verdict(self, league: League, bot: Entrant, with_style: bool = True) -> Verdict:
        return check_upload(league, bot, self._log.bots, self._hidden, with_style)

    @property
    def _hidden(self) -> list[Path]:
        return [self._settings.data, *filter(None, [self._settings.bots])]


@cache
def _work(app: Celery) -> _Work:
    return _Work(*app.conf.showring_worker)


@lru_cache(maxsize=64)
def _running(log: RemoteMatchLog, tournament_id: str, run: str) -> Tournament:
    """The tournament, read once for each run. When a run ends, its batches lose their leases."""
    tournament = log.tournament(tournament_id)
    if tournament.state != State.RUNNING or not tournament.on_server:
        raise Unavailable("its tournament is no longer running here")
    return tournament


def _attempt(work: Callable[[], tuple[BatchStatus, str]], tournament: str) -> tuple[BatchStatus, str]:
    try:
        return work()
    except ShowringError as error:
        return BatchStatus.after(error), str(error)
    except Exception as error:
        logger.exception("a batch failed", extra={"tournament": tournament})
        return BatchStatus.after(error), f"{type(error).__name__} in a worker; see its log"


def _on_this_worker(spec: Spec, sandbox: bool | None) -> Spec:
    """A tournament can insist on the sandbox, but only the worker's own setting can turn it off."""
    try:
        limits = settle_sandbox(replace(spec.limits, sandbox=spec.limits.sandbox or sandbox), spec.entrants)
    except InputError as error:
        raise CannotPlay(f"on a worker, {error}") from None
    return replace(spec, limits=limits)


def _observe_move_times(records: list[Record]) -> None:
    used: dict[str, list[int]] = {}
    for outcome, *_ in records:
        for player, clock in zip(outcome.players, outcome.clocks, strict=True):
            totals = used.setdefault(player.name, [0, 0])
            totals[0] += clock.moves
            totals[1] += clock.total_us
    for moves, total_us in used.values():
        if moves:
            metrics.BOT_MOVE_SECONDS.labels(records[0].outcome.setup.game).observe(total_us / moves / 1e6)


signals.setup_logging.connect(lambda **_: log_as("worker"), weak=False)
signals.worker_process_shutdown.connect(lambda pid, **_: forget_process(pid), weak=False)
