"""Running a tournament: keep a few batches in flight, and issue again whatever the log lacks.

That one mechanism is resume, retry and crash recovery. The coordinator itself holds nothing that matters.
"""

import logging
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import replace

from showring.limits import BATCH_MATCHES
from showring.tournaments.dispatch import LONG_SECONDS, BatchStatus, Dispatcher, Report
from showring.tournaments.model import Progress, State, Table, Tournament
from showring.tournaments.schedules import schedule_for
from showring.tournaments.schedules.swiss import Pairing, next_round
from showring.tournaments.store_protocol import MatchLog, every_page

BATCH_SECONDS = 0.5
ATTEMPTS = 5
_GROWTH = 3
"""A table can be quick because one bot forfeits at once, so batches grow only by steps."""
_BUILT_IN_GROWTH = 25
_REPORT_SECONDS = 0.5
_ALIVE_SECONDS = 5.0
"""An embedded run reports this often even with nothing new, to show that it has not been killed."""

logger = logging.getLogger(__name__)


def coordinate(
    log: MatchLog,
    tournament: Tournament,
    dispatcher: Dispatcher,
    pairing: Pairing = next_round,
    poll_seconds: float = _REPORT_SECONDS,
) -> Iterator[Tournament]:
    """Yield the tournament as it goes on, until it stops running or is replaced by another spec or host."""
    schedule, cursor = schedule_for(tournament.spec, pairing), 0
    built_in = all(entrant.is_built_in for entrant in tournament.spec.entrants)
    backlog = _Backlog(schedule.open_tables, _BUILT_IN_GROWTH if built_in else _GROWTH)
    failures: Counter[tuple[object, ...]] = Counter()
    reports: list[Report] = []
    looked_at = reported_at = 0.0
    while True:
        for page in every_page(log, cursor, tournament.id):
            schedule.add_page(page)
            cursor = page[-1].position
        failure = ""
        for report in reports:
            if missing := list(schedule.lacks(report.table)):
                backlog.retry(missing)
                failure = _failure(tournament, report, failures) or failure
        state = State.COMPLETE if schedule.complete else State.FAILED if failure else State.RUNNING
        note = failure if state == State.FAILED else dispatcher.note() or schedule.note
        if state != State.RUNNING or not reports or time.monotonic() - looked_at > _REPORT_SECONDS:
            looked_at = time.monotonic()
            is_news = (state, schedule.planned, note) != (State.RUNNING, tournament.planned, tournament.note)
            if is_news or (not tournament.on_server and looked_at - reported_at > _ALIVE_SECONDS):
                now = log.report(Progress(tournament.id, tournament.revision, state, schedule.planned, note))
                reported_at = looked_at
            else:
                now = log.tournament(tournament.id)
            replaced = (now.spec, now.on_server) != (tournament.spec, tournament.on_server)
            if now.state != State.RUNNING or replaced or now.replays != tournament.replays:
                yield now
                return
            tournament = now
        backlog.refill()
        backlog.feed(dispatcher)
        yield replace(tournament, played=schedule.played, planned=schedule.planned, note=note)
        reports = _gather(backlog, dispatcher, poll_seconds, until=looked_at + _REPORT_SECONDS)


def _gather(backlog: "_Backlog", dispatcher: Dispatcher, timeout: float, until: float) -> list[Report]:
    """Wait for reports. While batches are played and more are ready, send those and go on until that time.

    So one read of the log checks many quick batches.
    """
    gathered: list[Report] = []
    while reports := dispatcher.collect(timeout):
        gathered += reports
        for report in reports:
            backlog.learn(report)
        timeout = until - time.monotonic()
        all_played = all(report.status is BatchStatus.PLAYED for report in reports)
        if timeout <= 0 or not all_played or not backlog.feed(dispatcher):
            break
    return gathered


def _failure(tournament: Tournament, report: Report, failures: Counter[tuple[object, ...]]) -> str:
    """Why the tournament must stop, now that a batch has come back short, or nothing if it may go on."""
    table = report.table
    cause = report.cause or "its matches did not reach the log"
    logger.info("a batch is issued again", extra={"tournament": tournament.id, "cause": cause})
    if report.status is BatchStatus.IMPOSSIBLE:
        return cause
    if report.status is not BatchStatus.POSTPONED:
        batch = (table.round, table.bots, table.deals.start)
        failures[batch] += 1
        if failures[batch] >= ATTEMPTS:
            names = " v ".join(tournament.spec.entrants[bot].name for bot in table.bots)
            return f"{names} failed {ATTEMPTS} times on deal {table.deals.start}: {cause}"
    return ""


class _Backlog:
    """Tables still to play, cut into batches that play for `BATCH_SECONDS`, or as long as they take to start.

    Tables take turns, so that the ladder and unfinished standings see every bot alike.
    """

    def __init__(self, open_tables: Callable[[], Iterator[Table]], growth: int) -> None:
        self._open_tables, self._growth = open_tables, growth
        self._unseen: Iterator[Table] = iter(())
        self._retries: deque[Table] = deque()
        self._waiting: deque[Table] = deque()
        self._deals_for_bot: dict[int, int] = {}
        self._in_flight = 0

    def refill(self) -> None:
        """With nothing in flight and nothing waiting, ask the schedule what is open."""
        if self._in_flight or self._retries or self._waiting:
            return
        first = next(self._unseen, None)
        if first is None:
            self._unseen = self._open_tables()
        else:
            self._retries.append(first)

    def feed(self, dispatcher: Dispatcher) -> bool:
        """Send the batches that it has room for, and say whether there were any."""
        before = self._in_flight
        while dispatcher.room() > 0 and (batch := self._next_batch()):
            dispatcher.send(batch)
            self._in_flight += 1
        return self._in_flight > before

    def retry(self, missing: list[Table]) -> None:
        self._retries.extend(missing)

    def _next_batch(self) -> Table | None:
        table = self._retries.popleft() if self._retries else next(self._unseen, None)
        if table is None:
            if not self._waiting:
                return None
            table = self._waiting.popleft()
        size = min(self._deals_for_bot.get(bot, 1) for bot in table.bots)
        if len(table.deals) > size:
            self._waiting.append(table._replace(deals=table.deals[size:]))
        return table._replace(deals=table.deals[:size])

    def learn(self, report: Report) -> None:
        self._in_flight -= 1
        if report.status is BatchStatus.PLAYED:
            deals, bots = len(report.table.deals), report.table.bots
            playing = max(report.seconds - report.starting, 1e-6)
            fit = int(deals * max(BATCH_SECONDS, report.starting) / playing)
            # A table's last batch is short, which is no reason to start growing again.
            most = max(self._growth * deals, min(self._deals_for_bot.get(bot, 1) for bot in bots))
            size = max(1, min(fit, most, BATCH_MATCHES // len(bots)))
            self._deals_for_bot.update(dict.fromkeys(bots, size))
        elif report.seconds > LONG_SECONDS:
            self._deals_for_bot.update(dict.fromkeys(report.table.bots, 1))
