"""The dispatcher that sends batches to Celery workers, and notices those that are lost."""

import secrets
import time
from collections import defaultdict
from contextlib import suppress

import redis
from celery import Celery
from kombu.exceptions import OperationalError

from showring.monitoring import metrics
from showring.tournaments.dispatch import Fate, Report
from showring.tournaments.model import Table
from showring.worker.board import BATCH_QUEUE, LEASE_SECONDS, Board, Word
from showring.worker.queue import PLAY

_AUDIT_SECONDS = 0.5


class CeleryDispatcher:
    def __init__(self, tournament: str, app: Celery, board: Board) -> None:
        self._tournament = tournament
        self._app = app
        self._board = board
        self._inbox = secrets.token_hex(8)
        self._sent: dict[str, Table] = {}
        self._sent_since_wipe: set[str] = set()
        self._adrift_since: dict[str, float] = {}
        self._declined: dict[tuple[int, ...], set[str]] = defaultdict(set)
        self._workers: dict[str, int] = {}
        self._redis_is_away = False
        self._setback = ""
        self._audited_at = 0.0

    def room(self) -> int:
        """A batch for each slot to play, and one for it to take next."""
        if not self._audited_at:
            self.collect(0)
        return 0 if self._redis_is_away else 2 * sum(self._workers.values()) - len(self._sent)

    def send(self, table: Table) -> None:
        batch = secrets.token_hex(16)
        self._sent[batch] = table
        arguments = (
            self._inbox,
            self._tournament,
            table.round,
            table.bots,
            (table.deals.start, table.deals.stop),
        )
        try:
            self._board.post(batch)
            self._app.send_task(PLAY, arguments, task_id=batch, queue=BATCH_QUEUE)
            self._sent_since_wipe.add(batch)
        except (redis.RedisError, OperationalError):
            self._redis_is_away = True

    def collect(self, timeout: float) -> list[Report]:
        reports: list[Report] = []
        try:
            self._hear(timeout, reports)
            if time.monotonic() - self._audited_at > _AUDIT_SECONDS:
                self._audit(reports)
            self._redis_is_away = False
        except redis.RedisError:
            self._redis_is_away = True
            time.sleep(timeout)
        for report in reports:
            if report.fate is not Fate.PLAYED:
                metrics.BATCH_RETRIES.labels(report.fate.name.lower()).inc()
        return reports

    def note(self) -> str:
        if self._redis_is_away:
            return "waiting for Redis"
        return "waiting for a worker" if self._audited_at and not self._workers else self._setback

    def close(self) -> None:
        with suppress(redis.RedisError):
            self._board.withdraw(self._sent)

    def _hear(self, timeout: float, reports: list[Report]) -> None:
        for word in self._board.listen(self._inbox, timeout):
            if table := self._forget(word.batch):
                reports.append(Report(table, self._fate(word, table), word.seconds, word.cause))
                self._setback = word.cause and f"trying again: {word.cause}"

    def _fate(self, word: Word, table: Table) -> Fate:
        """A table is impossible only when every live worker has said so."""
        if word.fate is not Fate.IMPOSSIBLE:
            return word.fate
        self._declined[table.bots].add(word.worker)
        return Fate.IMPOSSIBLE if self._declined[table.bots] >= self._workers.keys() else Fate.POSTPONED

    def _audit(self, reports: list[Report]) -> None:
        now = self._audited_at = time.monotonic()
        self._workers = {worker.name: worker.slots for worker in self._board.workers()}
        queue_is_empty = not self._board.queue_depth()
        states = dict(zip(self._sent, self._board.states(list(self._sent)), strict=True))
        if self._board.was_wiped(self._inbox):
            self._sent_since_wipe.clear()
        self._hear(0, reports)  # A batch loses its key and gains its report in one step.
        for batch in list(self._sent):
            state = states[batch]
            # A worker that dies between taking a task and claiming it leaves it marked as queued.
            if state == "queued" and queue_is_empty:
                if now - self._adrift_since.setdefault(batch, now) > LEASE_SECONDS:
                    self._board.withdraw([batch])
                    state = None
            else:
                self._adrift_since.pop(batch, None)
            if state is None:
                fate = Fate.FAILED if batch in self._sent_since_wipe else Fate.POSTPONED
                reports.append(Report(self._sent[batch], fate, cause="the worker playing it was lost"))
                self._forget(batch)

    def _forget(self, batch: str) -> Table | None:
        self._adrift_since.pop(batch, None)
        self._sent_since_wipe.discard(batch)
        return self._sent.pop(batch, None)
