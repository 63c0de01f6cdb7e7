"""The live-match host: it stores moves, prompts bots and ends idle matches.

All here is a cache: the log's store decides every race.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import Context
from dataclasses import replace
from functools import partial
from typing import TypeVar

from showring import metrics
from showring.errors import Unavailable
from showring.live.bot_moves import LiveBots
from showring.live.match import TAKE_OVER, Match
from showring.live.model import SECOND, MatchProgress, Running, now
from showring.live.store_protocol import LiveLog, Revision
from showring.processes.pool import ProcessPool
from showring.records.validation import admit
from showring.sharing.threads import FairThreads
from showring_engine.errors import InputError, ShowringError

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")

_MOVE_THREADS = 16
_SURVEY_SECONDS = 0.5
_WATCHED_SURVEY_SECONDS = 0.025
"""How soon a stream here hears of a move that another service took."""
_AFTER_A_FAULT_SECONDS = 2
_AFTER_A_REFUSAL_SECONDS = 3600
_OUTAGE_SECONDS = 2
"""A longer gap between two surveys means that this process or the log was frozen, or away."""
_GRACE_SECONDS = 60
"""For clients to come back after an outage of ours, before any is held to have abandoned its match."""


class CachedMatch:
    """The latest that this service knows of one match."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.lock = asyncio.Lock()
        self.changed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def show(self, match: Match) -> None:
        self.match = match
        self.changed.set_result(None)
        self.changed = asyncio.get_running_loop().create_future()


class LiveHost:
    """Changes and surveys have threads of their own, and readers take no lock, so no reader delays a move."""

    def __init__(self, log: LiveLog) -> None:
        self._log, self._store = log, log.running
        self._threads = FairThreads(_MOVE_THREADS, each=_MOVE_THREADS // 2)
        self.pool = ProcessPool()
        self._bots = LiveBots(self.pool, partial(self._promptly, self._store.claim))
        self._cached: dict[str, CachedMatch] = {}
        """Only open matches stay, so the limits on those are its size."""
        self._chores: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._followed = Counter[CachedMatch]()
        self._newly_followed = asyncio.Event()
        self._in_touch_since = self._surveyed_at = 0

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        loops = [asyncio.create_task(self._keep_surveying()), asyncio.create_task(self._bots.keep_claims())]
        try:
            yield
        finally:
            tasks = [*loops, *self._chores.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self.pool.close()
            await asyncio.to_thread(self._threads.shutdown)

    async def open(self, match: Match) -> Running:
        """The new match, or the one that its request made before."""
        stored = await asyncio.to_thread(self._store.add, Running(match.config, match.progress))
        if stored.config.id == match.config.id:
            logger.info("a live match began", extra={"match": match.config.id})
            match = replace(match, config=match.config._replace(holders=stored.config.holders))
            self._prompt_bot(self._cached.setdefault(match.config.id, CachedMatch(match)), match)
        return stored

    async def cached(self, match: str) -> CachedMatch:
        """For a change. It may be behind, which `change` finds out."""
        return self._cached.get(match) or self._keep(await self._promptly(self._read, match, None))

    async def current(self, match: str) -> CachedMatch:
        """For a reader."""
        known = self._cached.get(match)
        return self._keep(await asyncio.to_thread(self._read, match, known.match if known else None))

    async def change(self, cached: CachedMatch, decide: Callable[[Match], Match]) -> Match:
        """Make what `decide` gives durable. A refusal, or no change, stands only on the stored revision."""
        async with cached.lock:
            while True:
                before = cached.match
                try:
                    after = decide(before)
                except InputError:
                    if await self._catch_up(cached) is not before:
                        continue
                    raise
                if after is before:
                    if await self._catch_up(cached) is before:
                        return after
                elif written := self._write_at_once(after) or await self._promptly(self._write, after):
                    self._show(cached, written)
                    self._prompt_bot(cached, written)
                    return written
                else:
                    await self._catch_up(cached)

    @contextmanager
    def following(self, cached: CachedMatch) -> Iterator[None]:
        """Meanwhile `cached.changed` tells of every change, whichever service makes it."""
        self._followed[cached] += 1
        self._newly_followed.set()
        try:
            yield
        finally:
            self._followed[cached] -= 1
            if not self._followed[cached]:
                del self._followed[cached]

    def _promptly(self, call: Callable[..., Answer], *arguments: object) -> Awaitable[Answer]:
        return asyncio.get_running_loop().run_in_executor(self._threads, call, *arguments)

    def _keep(self, match: Match) -> CachedMatch:
        cached = self._cached.get(match.config.id) or CachedMatch(match)
        self._show(cached, match)
        if not match.progress.logged:
            self._cached[match.config.id] = cached
        return cached

    def _show(self, cached: CachedMatch, match: Match) -> None:
        """Reads and writes end in any order, so only a newer match is shown."""
        if _stage(match.progress) > _stage(cached.match.progress):
            cached.show(match)
            self._bots.stop(match.config.id, match.progress.revision - 1)
        if match.progress.logged:
            self._cached.pop(match.config.id, None)

    async def _catch_up(self, cached: CachedMatch) -> Match:
        self._show(cached, await self._promptly(self._read, cached.match.config.id, cached.match))
        return cached.match

    def _read(self, match: str, known: Match | None) -> Match:
        running = self._store.find(match)
        if known and _stage(known.progress) == _stage(running.progress):
            return known
        return self._logged_if_over(Match.replayed(running, known))

    def _write_at_once(self, match: Match) -> Match | None:
        """On the event loop, since a quick disk takes less time than waking a thread and being woken."""
        if match.to_act is None:
            return None
        return match if self._log.advance_at_once(match.config.id, match.progress) else None

    def _write(self, match: Match) -> Match | None:
        return self._logged_if_over(match) if self._store.advance(match.config.id, match.progress) else None

    def _logged_if_over(self, match: Match) -> Match:
        if match.to_act is not None or match.progress.logged:
            return match
        if not match.progress.situation.aborted and not self._append(match):
            return match
        self._store.mark_logged(match.config.id)
        logger.info("a live match ended", extra={"match": match.config.id})
        return match.logged()

    def _append(self, match: Match) -> bool:
        """A match that the log refuses stays open, with all its moves, and is offered again later."""
        [receipt] = admit([match.record()], self._log.append)
        metrics.MATCHES_SUBMITTED.labels(receipt.status).inc()
        if receipt.status in ("stored", "duplicate"):
            return True
        logger.error(
            "a live match could not be logged", extra={"match": receipt.id, "cause": receipt.message}
        )
        seen = Revision(match.progress.revision, match.progress.due)
        self._store.claim({receipt.id: seen}, now() + _AFTER_A_REFUSAL_SECONDS * SECOND)
        return False

    def _prompt_bot(self, cached: CachedMatch, match: Match, claimed_until: int = 0) -> None:
        """Whoever stores a change has a claim on the bot's move that follows, until it is due."""
        if match.bot_to_act:
            move = partial(self._move_bot, cached, match, claimed_until or match.progress.due)
            self._start(f"move at {match.progress.revision}", match.config.id, move)

    async def _move_bot(self, cached: CachedMatch, asked: Match, claimed_until: int) -> None:
        if cached.match.progress.revision == asked.progress.revision:
            action = await self._bots.choose(asked, claimed_until)
            if action is not None:
                await self.change(cached, partial(_answered, asked.step, action))

    async def _step_in(self, match: str, seen: Revision) -> None:
        """For a match that is overdue: its client has gone, or the service that was moving its bot."""
        known = self._cached.get(match)
        if known and known.match.progress.revision == seen.number and self._is_excused(known.match):
            return
        cached = known or await self.cached(match)
        found = await self._catch_up(cached) if known else cached.match
        if found.progress.revision != seen.number:
            return
        if found.to_act is None:
            if known:  # Otherwise reading it has just offered it to the log.
                found = replace(found, progress=found.progress._replace(due=seen.due))
                self._show(cached, await self._promptly(self._logged_if_over, found))
        elif not found.bot_to_act:
            await self.change(cached, lambda at: at if self._is_excused(at) else at.timed_out(now()))
        elif await self._promptly(self._store.claim, {match: seen}, until := now() + TAKE_OVER):
            self._prompt_bot(cached, found, until)

    def _is_excused(self, match: Match) -> bool:
        """Whether it waits for a client that has not been able to reach us for long enough to be blamed."""
        grace = min(match.config.idle_seconds, _GRACE_SECONDS) * SECOND
        reachable = self._in_touch_since + grace <= now() <= self._surveyed_at + _OUTAGE_SECONDS * SECOND
        return match.to_act is not None and not match.bot_to_act and not reachable

    async def _keep_surveying(self) -> None:
        while True:
            began = time.monotonic()
            try:
                await self._survey()
            except Exception as error:
                self._surveyed_at = 0
                if not isinstance(error, ShowringError):  # The health probe tells of those.
                    logger.exception("the live matches could not be surveyed")
            took = time.monotonic() - began
            await asyncio.sleep(min(max(_WATCHED_SURVEY_SECONDS, 10 * took), _SURVEY_SECONDS))
            if not self._followed:
                self._newly_followed.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_SURVEY_SECONDS):
                        await self._newly_followed.wait()

    async def _survey(self) -> None:
        """Ask the store which matches are open, and act on those that ended, changed or are overdue."""
        # Both are taken first, since the answer may miss a match that begins meanwhile.
        known = set(self._cached)
        searching = self._bots.searching()
        revisions = await self._promptly(self._store.survey)
        before, self._surveyed_at = self._surveyed_at, now()
        if not 0 <= self._surveyed_at - before <= _OUTAGE_SECONDS * SECOND:
            self._in_touch_since = self._surveyed_at
        metrics.LIVE_MATCHES.set(len(revisions))
        for match in known - revisions.keys():
            self._cached.pop(match, None)
        for match, number in searching.items():
            if match not in revisions or revisions[match].number > number:
                self._bots.stop(match, number)
        for cached in self._followed:
            match, progress = cached.match.config.id, cached.match.progress
            if not progress.logged and (
                match not in revisions or revisions[match].number > progress.revision
            ):
                self._start("read", match, partial(self._catch_up, cached))
        for match, revision in revisions.items():
            if revision.due <= self._surveyed_at and match not in searching:
                self._start("step in", match, partial(self._step_in, match, revision))

    def _start(self, kind: str, match: str, chore: Callable[[], Awaitable[object]]) -> None:
        """One of each kind at a time. If it fails, a later survey starts it again."""

        async def run() -> None:
            try:
                await chore()
            except Exception as error:
                cause = str(error) if isinstance(error, Unavailable) else "a fault"
                logger.warning(
                    "a live match is held up",
                    extra={"match": match, "cause": cause},
                    exc_info=not isinstance(error, ShowringError),
                )
                await asyncio.sleep(_AFTER_A_FAULT_SECONDS)
            finally:
                del self._chores[kind, match]

        if (kind, match) not in self._chores:
            self._chores[kind, match] = asyncio.create_task(run(), context=Context())  # No caller's work.


def _stage(progress: MatchProgress) -> tuple[int, bool]:
    return progress.revision, progress.logged


def _answered(step: int, action: int, match: Match) -> Match:
    return match.after(action, now()) if match.step == step and match.bot_to_act else match
