"""The built-in bots' moves that one host is working on.

A host searches only while it has a claim on the match, which it renews, so no other repeats the search.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from showring.live import built_in_move
from showring.live.match import TAKE_OVER, Match
from showring.live.model import SECOND, now
from showring.live.store_protocol import Revision
from showring.processes.pool import ProcessPool
from showring_engine.chance import Rng, derive
from showring_engine.errors import ShowringError

logger = logging.getLogger(__name__)

_RENEW_SECONDS = 0.5

ClaimMoves = Callable[[dict[str, Revision], int], Awaitable[list[str]]]


@dataclass(eq=False)
class _Search:
    claimed: Revision
    task: asyncio.Task[int]


class LiveBots:
    def __init__(self, pool: ProcessPool, claim: ClaimMoves) -> None:
        self._pool, self._claim = pool, claim
        self._searches: dict[str, _Search] = {}

    def searching(self) -> dict[str, int]:
        """The revision of each match that is being searched."""
        return {match: search.claimed.number for match, search in self._searches.items()}

    async def choose(self, match: Match, claimed_until: int) -> int | None:
        """The next action, or None if the search was stopped."""
        claimed = Revision(match.progress.revision, claimed_until)
        search = self._searches[match.config.id] = _Search(claimed, asyncio.create_task(self._action(match)))
        try:
            await asyncio.wait([search.task])
            return None if search.task.cancelled() else search.task.result()
        finally:
            if self._searches.get(match.config.id) is search:
                del self._searches[match.config.id]
            if search.task.cancel():
                await asyncio.wait([search.task])

    def stop(self, match: str, revision: int) -> None:
        """Stop a search of this revision, or of an earlier one."""
        if (search := self._searches.get(match)) and search.claimed.number <= revision:
            search.task.cancel()

    async def keep_claims(self) -> None:
        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            try:
                await self._renew(now() + TAKE_OVER)
            except Exception as error:
                if not isinstance(error, ShowringError):  # The health probe tells of those.
                    logger.exception("the claims on bots' moves could not be renewed")

    async def _renew(self, until: int) -> None:
        aging = {match: each for match, each in self._searches.items() if each.claimed.due < until - SECOND}
        if aging:
            kept = set(await self._claim({match: each.claimed for match, each in aging.items()}, until))
            for match, search in aging.items():
                if match in kept:
                    search.claimed = search.claimed._replace(due=until)
                else:
                    search.task.cancel()

    async def _action(self, match: Match) -> int:
        """It depends on the match alone, so services choose alike, but for a time budget."""
        spec, seat, config = match.bot_to_act, match.to_act, match.config
        assert seat is not None
        seed = derive(config.seed, f"live bot at step {match.step}")
        if spec == "random":
            return match.state.random_action(Rng(seed))
        work = partial(built_in_move.choose, config.setup, spec, seed, seat, match.state.view(seat))
        return await self._pool.call(config.id, work, built_in_move.likely_seconds(spec))
