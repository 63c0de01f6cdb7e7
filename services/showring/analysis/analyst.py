"""Analysis for a service's callers: in the process pool, behind the seal, and within limits."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from showring import limits
from showring.analysis.matches import Analysis, analyse_record
from showring.analysis.positions import (
    LiveSeat,
    PositionAnalysis,
    PositionSource,
    StoredStep,
    analyse_seat_view,
    analyse_step,
    view_for_hint,
)
from showring.callers import Caller, Right
from showring.errors import Busy
from showring.live.service import LivePlay
from showring.live.views import Viewpoint
from showring.records.model import Record
from showring.records.privacy import Matches, SeenMatches
from showring.sharing.quota import OpenLimit, Quota, Turns
from showring.sharing.shared_reads import SharedReads
from showring_engine.analysis import ANALYSER_VERSION
from showring_engine.errors import InputError

Answer = TypeVar("Answer")
_Key = tuple[str, int]

_SECONDS_A_STEP = 0.02


class Analyst:
    """Use it from the event loop of `play`. Cancelling a call stops its work."""

    def __init__(self, matches: Matches, play: LivePlay) -> None:
        self._matches, self._play = matches, play
        self._quotas = {
            "matches": Quota("matches analysed", limits.ANALYSES_AN_HOUR),
            "positions": Quota("positions analysed", limits.HINTS_AN_HOUR),
        }
        self._waiting = {
            kind: OpenLimit(f"{kind} waiting to be analysed", limits.ANALYSES_WAITING)
            for kind in self._quotas
        }
        self._turns = Turns(1)
        self._analyses = SharedReads[Analysis]()
        self._cache = LRUCache[_Key, Analysis](limits.CACHED_ANALYSIS_STEPS, _size)

    async def match(self, match: str, who: Caller) -> Analysis:
        """Callers who ask for one match together share the work, and a cached answer costs no quota."""
        record = await self._record(match, who)
        if (steps := record.outcome.steps) > limits.ANALYSIS_STEPS:
            raise InputError(
                f"this match has {steps:,} steps, and a server analyses at most {limits.ANALYSIS_STEPS:,}; "
                "export it, and analyse the file"
            )
        key = record.checksum, ANALYSER_VERSION
        if key not in self._cache:
            async with self._turn("matches", who):
                if key not in self._cache:
                    if key not in self._analyses:
                        self._spend("matches", who)
                    return await self._analyses.get(key, partial(self._analyse, key, record, who))
        return self._cache[key]

    async def position(self, source: PositionSource, who: Caller) -> PositionAnalysis:
        if isinstance(source, LiveSeat):
            source = view_for_hint(*await self._play.view(Viewpoint(source.token)))
        if isinstance(source, StoredStep):
            work = partial(analyse_step, await self._record(source.match, who), source.step)
        else:
            work = partial(analyse_seat_view, source)
        async with self._turn("positions", who):
            self._spend("positions", who)
            return await self._run("positions", who, work, 10 * _SECONDS_A_STEP)

    async def _analyse(self, key: _Key, record: Record, who: Caller) -> Analysis:
        work = partial(analyse_record, record)
        analysis = await self._run("matches", who, work, record.outcome.steps * _SECONDS_A_STEP)
        self._cache[key] = analysis
        return analysis

    async def _record(self, match: str, who: Caller) -> Record:
        return await asyncio.to_thread(SeenMatches(self._matches, who).record, match)

    @asynccontextmanager
    async def _turn(self, kind: str, who: Caller) -> AsyncIterator[None]:
        """A caller's requests wait here, where they hold nothing that another caller needs.

        Each kind has its own turns, so that a hint never waits behind the same caller's matches.
        """
        with self._waiting[kind].holding(who.key):
            async with self._turns.of((kind, who.key)):
                yield

    def _spend(self, kind: str, who: Caller) -> None:
        if who.name or Right.INSPECT not in who.rights:
            self._quotas[kind].spend(who.key)

    async def _run(self, kind: str, who: Caller, work: Callable[[], Answer], seconds: float) -> Answer:
        try:
            async with asyncio.timeout(limits.ANALYSIS_SECONDS):
                return await self._play.pool.call((kind, who.key), work, seconds)
        except TimeoutError:
            raise Busy(
                f"the analysis was stopped at the limit of {limits.ANALYSIS_SECONDS} seconds; "
                "try when the server is less busy, or analyse an export on your own machine"
            ) from None


def _size(analysis: Analysis) -> int:
    """What an analysis takes of the cache, in steps. The longest still fits, alone."""
    return min(len(analysis.steps) + 10, limits.CACHED_ANALYSIS_STEPS)
