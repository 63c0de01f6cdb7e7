"""The Celery tasks that a worker's children run: play a batch or a practice, check an upload, and rate.

On macOS a child is a fresh interpreter, not a fork. It imports this module, and knows of its parent only
what was pickled with the application's settings.
"""

import logging
import time
from base64 import b64encode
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
from showring.errors import CannotPlay, InvalidRecord, Unavailable
from showring.internal.v1.relay_pb2 import RelayRequest, RelayResponse
from showring.internal.v1.relay_pb2_grpc import RelayServiceStub
from showring.leagues.model import EntrantKey, League, Status
from showring.leagues.practice import Practice
from showring.leagues.store_protocol import LeagueLog
from showring.limits import CONNECT_GRACE_SECONDS, PAGE_MATCHES
from showring.records.model import BotLog, Record
from showring.referee.batch import play_table
from showring.referee.containment import settle_sandbox
from showring.referee.practice import practise
from showring.referee.process.sandbox import has_sandbox
from showring.referee.seats.lineup import Host
from showring.referee.upload_check import check_upload
from showring.rpc.connection import Connection
from showring.rpc.wire.leagues import practised_message
from showring.server.grpc.access import Tokens
from showring.server.logs import log_as
from showring.server.metrics import forget_process
from showring.server.queue.celery_app import CHECK, PLAY, PRACTISE, RATE, TRY_ANCHOR
from showring.server.queue.ladders import Ladders
from showring.server.queue.leases import BatchReport, Leases, connect
from showring.tournaments.dispatch import BatchStatus, starting_seconds
from showring.tournaments.labelling import labelled
from showring.tournaments.model import Entrant, Spec, State, Table, Tournament
from showring.web.pages import View, render
from showring.web.replay import prepare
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


def _leased(name: str) -> Callable[[Callable[..., str]], object]:
    """Make a method of `_Work` the task of this name. What it returns or raises becomes its report."""

    def register(job: Callable[..., str]) -> object:
        def run(task: Any, inbox: str, *arguments: Any) -> None:
            work, tournament = _work(task.app), arguments[0] if name == PLAY else ""
            work.under_lease(task.request.id, inbox, partial(job, work, *arguments), tournament)

        return shared_task(name=name, bind=True)(run)

    return register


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
        self._running = lru_cache(maxsize=64)(self._read_running)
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
    def _log(self) -> LeagueLog:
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

    def under_lease(self, batch: str, inbox: str, work: Callable[[], str], tournament: str) -> None:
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

    @_leased(PLAY)
    def play(self, tournament_id: str, run: str, round_: int, bots: list[int], deals: list[int]) -> str:
        """The task names its tournament, and the log gives the rest, so Redis never holds a seed."""
        tournament = self._running(tournament_id, run)
        if tournament.league and not has_sandbox():
            raise CannotPlay("a league's rounds need a worker that has a sandbox")
        spec = _on_this_worker(tournament.spec, self._settings.sandbox)
        table = Table(round_, tuple(bots), range(*deals))
        folder = self._settings.bots
        host = Host(bots_folder=folder, hidden=self._hidden, packages=self._log.bots, relay=self._relay)
        records = play_table(tournament.id, spec, table, **host)
        records = labelled(records, tournament, self._name, self._log.rulings)
        if refused := [receipt.id for receipt in self._engine.send(records) if receipt.status == "refused"]:
            raise InvalidRecord(f"the engine service refused match {refused[0]}; is it of the same version?")
        _observe_move_times(records)
        return ""

    @_leased(CHECK)
    def check(self, league: str, entrant: str, number: int) -> str:
        _postpone_without_sandbox("an upload's check")
        leagues, who = self._log.leagues, EntrantKey(league, entrant)
        if (upload := leagues.submission(who, number)).status == Status.CHECKING:
            verdict = check_upload(leagues.get(league), upload.entrant(league), self._log.bots, self._hidden)
            if leagues.judge(who, number, *verdict):
                metrics.LEAGUE_VERDICTS.labels("rejected" if verdict.reason else "accepted").inc()
        return ""

    @_leased(TRY_ANCHOR)
    def try_anchor(self, trial: str) -> str:
        """Why it fails. `trial` has the league and the bot, since the store gets neither until it passes."""
        _postpone_without_sandbox("an anchor's check")
        league, bot = msgspec.json.decode(trial, type=tuple[League, Entrant])
        return check_upload(league, bot, self._log.bots, self._hidden, with_style=False).reason

    @_leased(PRACTISE)
    def practise(self, asked: str, seat: int, with_viewer: bool) -> str:
        """A `PractiseResponse`, in base64. The worker draws it, so that the server has only to pass it on."""
        _postpone_without_sandbox("practice")
        practised = practise(msgspec.json.decode(asked, type=Practice), seat, self._log.bots, self._hidden)
        response = practised_message(practised)
        if with_viewer and (record := practised.record):
            # With no log at all, the viewer would say that the organiser can read it.
            blank = tuple(BotLog(each.seat, "", "") for each in record.outcome.forfeits)
            view = View("bare_viewer.html", replay=prepare(record._replace(logs=blank)))
            response.viewer_html = render(view).html
        return b64encode(response.SerializeToString()).decode()

    def _read_running(self, tournament_id: str, run: str) -> Tournament:
        """The tournament, read once for each run. When a run ends, its batches lose their leases."""
        tournament = self._log.tournament(tournament_id)
        if tournament.state != State.RUNNING or not tournament.on_server:
            raise Unavailable("its tournament is no longer running here")
        return tournament

    @property
    def _hidden(self) -> list[Path]:
        return [self._settings.data, *filter(None, [self._settings.bots])]


@cache
def _work(app: Celery) -> _Work:
    return _Work(*app.conf.showring_worker)


def _postpone_without_sandbox(job: str) -> None:
    if not has_sandbox():
        raise Unavailable(f"{job} needs a worker that has a sandbox")


def _attempt(work: Callable[[], str], tournament: str) -> tuple[BatchStatus, str]:
    try:
        return BatchStatus.PLAYED, work()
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
