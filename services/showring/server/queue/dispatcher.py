"""One tournament's dispatcher on a server. All of them share the `BatchQueue`."""

import math
import secrets
import threading
from collections import deque

from showring.limits import CONNECT_GRACE_SECONDS
from showring.server.queue.batch_queue import BatchQueue, Sender
from showring.server.queue.celery_app import PLAY
from showring.tournaments.dispatch import LONG_SECONDS, BatchStatus, Pace, Report
from showring.tournaments.model import Table, Tournament


class CeleryDispatcher:
    """A tournament or a league has one share of the workers. Any thread may call `wake` and `close`.

    A league's round plays one batch by itself, which shows its pace. If a deal takes long, the round moves to
    a group for its order of magnitude, so that the league's quicker rounds never queue behind it.
    """

    def __init__(self, queue: BatchQueue, tournament: Tournament) -> None:
        self._queue = queue
        self._group = tournament.league or tournament.id
        self._is_round = self._is_untried = bool(tournament.league)
        dials_in = any(entrant.dials_in for entrant in tournament.spec.entrants)
        pace = Pace(tournament.spec.limits, CONNECT_GRACE_SECONDS if dials_in else 0)
        self._sender = Sender(tournament=tournament.id, group=self._group, pace=pace, deliver=self._deliver)
        self._run = secrets.token_hex(8)
        """Workers read the tournament once for each run. A change that affects its batches starts another."""
        self._reports: deque[Report] = deque()
        self._news = threading.Event()
        self._out = 0
        self._setback = ""
        self.closed = False

    def room(self) -> int:
        """Enough to fill every slot and its place in the queue, should no other tournament want them."""
        places = 2 * self._queue.slots
        return 0 if self.closed else (min(1, places) if self._is_untried else places) - self._out

    def send(self, table: Table) -> None:
        self._out += 1
        batch = (table.round, table.bots, (table.deals.start, table.deals.stop))
        self._queue.add(self._sender, table, PLAY, self._sender.tournament, self._run, *batch)

    def collect(self, timeout: float) -> list[Report]:
        self._news.wait(0 if self.closed else timeout)
        self._news.clear()
        reports = [self._reports.popleft() for _ in range(len(self._reports))]
        self._out -= len(reports)
        for report in reports:
            self._setback = report.cause and f"trying again: {report.cause}"
            if self._is_round and report.status is BatchStatus.PLAYED:
                self._regroup(report.seconds / len(report.table.deals))
        return reports

    def note(self) -> str:
        return self._queue.note or self._setback

    def wake(self) -> None:
        """Make `collect` return, so that the coordinator looks at its tournament and the queue again."""
        self._news.set()

    def close(self) -> None:
        self.closed = True
        self._queue.withdraw(self._sender)
        self.wake()

    def _regroup(self, seconds_a_deal: float) -> None:
        order = math.ceil(math.log10(max(1, seconds_a_deal / LONG_SECONDS)))
        self._sender.group = f"{self._group}, slower by {order}" if order else self._group
        self._is_untried = False

    def _deliver(self, report: Report) -> None:
        self._reports.append(report)
        self.wake()
