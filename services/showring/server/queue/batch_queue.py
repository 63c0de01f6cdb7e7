"""The batches of all running tournaments: sent to Celery in fair turns, watched, and ended when need be.

One thread listens to Redis for all of them, and every other call is made under one lock. So the number of
connections does not grow with the number of tournaments.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import redis
from celery import Celery
from kombu.exceptions import OperationalError

from showring import metrics
from showring.server.queue.leases import BATCH_QUEUE, LEASE_SECONDS, BatchReport, Leases
from showring.server.queue.shares import Claim, Shares
from showring.tournaments.dispatch import BatchStatus, Pace, Report
from showring.tournaments.model import Table

logger = logging.getLogger(__name__)

_AUDIT_SECONDS = 0.5
_PLAINLY: dict[str, Any] = {"queue": BATCH_QUEUE, "argsrepr": "", "kwargsrepr": "", "declare": ()}
"""No monitor reads a task's description, and Redis needs no queue declared. Both make sending dearer."""


@dataclass(eq=False, kw_only=True)
class Sender:
    """A tournament, the check of an upload or a practice, as the queue knows it."""

    tournament: str = ""
    group: str
    slow_group: str = ""
    """The group that it moves to, if any, once a batch turns out long. Its own then has a slot to give."""
    pace: Pace
    deliver: Callable[[Report], object]
    declined: dict[tuple[int, ...], dict[str, float]] = field(default_factory=dict)
    """For a table's bots, when each worker first declined them."""


@dataclass(eq=False, kw_only=True)
class _Batch(Claim):
    sender: Sender
    table: Table
    task: str
    arguments: tuple[object, ...]
    key: str = field(default_factory=lambda: secrets.token_hex(16))
    adrift_since: float | None = None
    blameless: bool = False
    """Redis was away or emptied while it was out."""


class BatchQueue:
    """Each batch that is added gets one report, unless it is withdrawn. Keep calling `tend` on one thread."""

    def __init__(self, app: Celery, leases: Leases) -> None:
        self._app, self._leases = app, leases
        self._inbox = secrets.token_hex(8)
        self._lock = threading.Lock()
        self._shares = Shares[_Batch]()
        self._batches: dict[str, _Batch] = {}
        self._unwanted: list[str] = []
        """Keys that are still to be taken out of Redis, which is what ends their batches."""
        self._workers: dict[str, int] = {}
        self._redis_is_away = False
        self._audited_at = self._emptied_at = 0.0
        self._taken_up_to = 0.0
        """When the latest batch that has left the queue was sent."""

    @property
    def slots(self) -> int:
        return sum(self._workers.values())

    @property
    def note(self) -> str:
        """What every tournament is waiting for, if anything."""
        if self._redis_is_away:
            return "waiting for Redis"
        return "waiting for a worker" if self._audited_at and not self._workers else ""

    def add(self, sender: Sender, table: Table, task: str, *arguments: object) -> None:
        """Queue a Celery task that plays this table. It gets the inbox for its report, then `arguments`."""
        with self._changing():
            quick = sender.pace.is_quick(table)
            batch = _Batch(
                group=sender.group, quick=quick, sender=sender, table=table, task=task, arguments=arguments
            )
            self._batches[batch.key] = batch
            self._shares.ask(batch, time.monotonic())

    def withdraw(self, sender: Sender) -> None:
        """End all of a tournament's batches, those being played too."""
        with self._changing():
            for batch in [batch for batch in self._batches.values() if batch.sender is sender]:
                self._end(batch)

    def tend(self, timeout: float) -> None:
        """Wait so long for workers' reports, and do whatever is due."""
        try:
            heard = self._leases.listen(self._inbox, timeout)
            with self._changing():
                self._hear(heard)
                if self._redis_is_away or time.monotonic() - self._audited_at > _AUDIT_SECONDS:
                    self._audit()
                    self._redis_is_away = False
                    self._make_way()
        except redis.RedisError:
            self._redis_is_away = True
            time.sleep(timeout)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock, and afterwards bring Redis into line with what has changed."""
        with self._lock:
            yield
            self._send()

    def _send(self) -> None:
        if self._redis_is_away:
            return
        batch = None
        try:
            self._leases.withdraw(self._unwanted)
            self._unwanted.clear()
            while batch := self._shares.grant(self.slots, time.monotonic()):
                arguments = (self._inbox, *batch.arguments)
                self._leases.post(batch.key)
                self._app.send_task(batch.task, arguments, task_id=batch.key, **_PLAINLY)
        except (redis.RedisError, OperationalError):
            self._redis_is_away = True
            if batch:
                batch.blameless = True

    def _make_way(self) -> None:
        self._send()
        while not self._redis_is_away and (batch := self._shares.interrupt(self.slots, time.monotonic())):
            seconds = self._end(batch)
            logger.info("a batch makes way for another", extra={"tournament": batch.sender.tournament})
            batch.sender.pace.interrupted(batch.table, seconds)
            batch.sender.deliver(Report(batch.table, BatchStatus.POSTPONED, seconds))
            self._send()

    def _end(self, batch: _Batch) -> float:
        """Gives the seconds for which it was played."""
        now = time.monotonic()
        del self._batches[batch.key]
        self._shares.settle(batch, batch.seconds(now), now)
        if batch.sent_at is not None:
            self._unwanted.append(batch.key)
        return batch.seconds(now)

    def _report(self, batch: _Batch, report: Report) -> None:
        if report.status is not BatchStatus.PLAYED:
            metrics.BATCH_RETRIES.labels(report.status.name.lower()).inc()
        batch.sender.pace.learn(report)
        batch.sender.deliver(report)

    def _hear(self, reports: list[BatchReport]) -> None:
        for heard in reports:
            if batch := self._batches.pop(heard.batch, None):
                self._taken_up_to = max(self._taken_up_to, batch.sent_at or 0)
                self._shares.settle(
                    batch, heard.seconds, time.monotonic(), heard.status is BatchStatus.PLAYED
                )
                status = self._status(heard, batch)
                self._report(batch, Report(batch.table, status, heard.seconds, heard.cause, heard.starting))

    def _status(self, heard: BatchReport, batch: _Batch) -> BatchStatus:
        """A table is impossible when every worker has declined it, and any other has had time to appear."""
        if heard.status is not BatchStatus.IMPOSSIBLE:
            batch.sender.declined.pop(batch.table.bots, None)
            return heard.status
        declined = batch.sender.declined.setdefault(batch.table.bots, {})
        now = time.monotonic()
        if min(declined.values(), default=now) < self._emptied_at:  # Workers may not all be back yet.
            declined.clear()
        declined.setdefault(heard.worker, now)
        by_all = self._workers and declined.keys() >= self._workers.keys()
        if by_all and now - min(declined.values()) > LEASE_SECONDS:
            return BatchStatus.IMPOSSIBLE
        return BatchStatus.POSTPONED

    def _audit(self) -> None:
        """Find the batches that have begun, and end those that are lost or stuck."""
        self._workers = {worker.name: worker.slots for worker in self._leases.workers()}
        now = self._audited_at = time.monotonic()
        queue_is_empty = not self._leases.queue_depth()
        sent = [batch for batch in self._batches.values() if batch.sent_at is not None]
        states = self._leases.states([batch.key for batch in sent])
        if not self._leases.keep_inbox(self._inbox):
            self._emptied_at = now
            for batch in sent:
                batch.blameless = True
        self._hear(self._leases.listen(self._inbox, 0))  # A batch loses its key and gains its report at once.
        for batch, state in zip(sent, states, strict=True):
            if batch.key not in self._batches:
                continue
            if state == "claimed":
                batch.begun_at = batch.begun_at or now
                self._taken_up_to = max(self._taken_up_to, batch.sent_at or 0)
                if report := batch.sender.pace.stuck(batch.table, batch.seconds(now)):
                    self._end(batch)
                    self._report(batch, report)
                elif batch.is_long(now) and batch.sender.slow_group not in ("", batch.group):
                    batch.sender.group = batch.sender.slow_group
                    self._shares.move(batch, batch.sender.group, now)
            elif state != "queued" or self._is_adrift(batch, now, queue_is_empty):
                self._end(batch)
                status = BatchStatus.POSTPONED if batch.blameless else BatchStatus.FAILED
                self._report(batch, Report(batch.table, status, cause="the worker playing it was lost"))

    def _is_adrift(self, batch: _Batch, now: float, queue_is_empty: bool) -> bool:
        """Marked as queued, yet not in the queue: it never got there, or its worker died as it took it."""
        if not queue_is_empty and (batch.sent_at or 0) >= self._taken_up_to:
            batch.adrift_since = None
            return False
        batch.adrift_since = batch.adrift_since or now
        return now - batch.adrift_since > LEASE_SECONDS
