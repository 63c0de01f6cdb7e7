"""The feed of finished matches. However many watch it, the log is polled once."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from showring.records.query import POLL_SECONDS, MatchReader, Query, last_position
from showring.rpc.wire import matches as wire
from showring.sharing.quota import Turns
from showring.sharing.shared_reads import SharedReads
from showring.sharing.threads import working_for
from showring.v1.match_log_pb2 import WatchMatchesResponse

_PAGE_MATCHES = 200
_READS_AT_ONCE = 2


class MatchFeed:
    """A watcher is only its position, so a slow one costs no memory and delays nobody."""

    def __init__(self, matches: MatchReader) -> None:
        self._matches = matches
        self._ends = SharedReads[int]()
        self._pages = SharedReads[WatchMatchesResponse]()
        self._callers_pages = SharedReads[WatchMatchesResponse]()
        self._turns = Turns(_READS_AT_ONCE)
        self._reads = asyncio.Semaphore(_READS_AT_ONCE)

    async def pages(self, query: Query, only_new: bool) -> AsyncIterator[WatchMatchesResponse]:
        end = await self._ends.get("end", self._next_end)
        query = query._replace(after=end if only_new else query.after, limit=_PAGE_MATCHES)
        caller, first = working_for.get(), True
        while True:
            page = await self._callers_pages.get(
                (caller, query, end), partial(self._in_turn, caller, query, end)
            )
            if page.matches or first:
                yield page
            query, first = query._replace(after=page.position), False
            while end <= query.after:
                end = await self._ends.get("end", self._next_end)

    async def _next_end(self) -> int:
        await asyncio.sleep(POLL_SECONDS)
        return await asyncio.to_thread(last_position, self._matches)

    async def _in_turn(self, caller: str, query: Query, end: int) -> WatchMatchesResponse:
        """A caller with many different feeds waits here, and not in the queue that all callers share."""
        async with self._turns.of(caller):
            return await self._pages.get((query, end), partial(self._page, query, end))

    async def _page(self, query: Query, end: int) -> WatchMatchesResponse:
        async with self._reads:
            return await asyncio.to_thread(self._read_page, query, end)

    def _read_page(self, query: Query, end: int) -> WatchMatchesResponse:
        """It stops at `end`, so watchers that have caught up are at one position, and share the next page."""
        found = [outcome for outcome in self._matches.outcomes(query) if outcome.position <= end]
        page = next(wire.chunks(found, wire.weigh_outcome), [])
        more = len(page) < len(found) or len(found) == query.limit
        return WatchMatchesResponse(
            matches=[wire.summary_fields(outcome) for outcome in page],  # type: ignore[misc]
            pools=wire.pool_messages(page),
            position=page[-1].position if more else max(end, query.after),
        )
