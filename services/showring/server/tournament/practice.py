"""Having workers play an entrant's practice. Nothing is stored: each match comes back in its worker's report.

A call waits on the event loop, with one match in the queue at a time. One thread makes every call to the
queue, so a withdrawal never overtakes the match that it withdraws.
"""

import asyncio
import logging
from base64 import b64decode
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import msgspec

from showring import limits
from showring.errors import Conflict
from showring.leagues.model import EntrantKey
from showring.leagues.practice import Practice
from showring.server.queue.batch_queue import BatchQueue, Sender
from showring.server.queue.celery_app import PRACTISE
from showring.sharing.quota import OpenLimit, Quota
from showring.tournaments.dispatch import LONG_SECONDS, BatchStatus, Pace, Report
from showring.tournaments.model import Table
from showring.v1 import league_pb2 as pb

logger = logging.getLogger(__name__)

_QUIET_SECONDS = 20
"""The longest silence. A proxy may hang up after a minute's."""


class Practices:
    """A league's practices have one share of the workers, and its slow ones another."""

    def __init__(self, queue: BatchQueue) -> None:
        self._queue = queue
        self._calling = ThreadPoolExecutor(1, "practice")
        self._open = OpenLimit("practices at once", limits.PRACTICES_AT_ONCE)
        self._quota = Quota("practices", limits.PRACTICES_AN_HOUR)

    async def play(
        self, who: EntrantKey, practice: Practice, matches: int, with_viewer: bool
    ) -> AsyncGenerator[pb.PractiseResponse, None]:
        """Each match as it ends, and an empty response after each silence."""
        loop, reports = asyncio.get_running_loop(), asyncio.Queue[Report]()
        until = loop.time() + limits.PRACTICE_SECONDS
        group = f"practice in {who.league}"
        sender = Sender(
            group=group,
            slow_group=f"slow {group}",
            pace=Pace(practice.limits, grace=limits.BUILD_SECONDS),
            deliver=lambda report: loop.call_soon_threadsafe(reports.put_nowait, report),
        )
        table = Table(0, tuple(range(practice.setup.players)), range(1))
        send = partial(self._queue.add, sender, table, PRACTISE, msgspec.json.encode(practice).decode())
        with self._open.holding(who):
            self._quota.spend(repr(who))
            try:
                played, is_out = 0, False
                while played < matches:
                    if not is_out:
                        seat = played % practice.setup.players
                        await loop.run_in_executor(self._calling, send, seat, with_viewer)
                    report = await _next_report(reports, until - loop.time())
                    is_out = report is None
                    if report is None:
                        yield pb.PractiseResponse()
                    elif report.status is BatchStatus.PLAYED:
                        played += 1
                        if report.seconds < LONG_SECONDS:
                            sender.group = group
                        response = pb.PractiseResponse.FromString(b64decode(report.cause))
                        yield response
                        if response.HasField("problem"):
                            return
            finally:
                self._calling.submit(self._queue.withdraw, sender)


async def _next_report(reports: asyncio.Queue[Report], seconds_left: float) -> Report | None:
    """None after a silence. Raises `Conflict` if the practice cannot go on."""
    if seconds_left <= 0:
        raise Conflict(f"the practice was ended at its limit of {limits.PRACTICE_SECONDS // 60} minutes")
    try:
        async with asyncio.timeout(min(seconds_left, _QUIET_SECONDS)):
            report = await reports.get()
    except TimeoutError:
        return None
    if report.status in (BatchStatus.FAILED, BatchStatus.IMPOSSIBLE):
        logger.warning("a practice match was not played", extra={"cause": report.cause})
        # The cause may quote the rival's files.
        raise Conflict("the server could not play this match, and its log says why; try again")
    return report
