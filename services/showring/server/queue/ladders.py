"""The public Elo ladders in Redis: a cache of the fold over the log."""

import json
from typing import Any, NamedTuple

import redis

from showring.ratings.ladder import Ladder, Rating
from showring.ratings.service import fold
from showring.records.audience import PUBLIC
from showring.records.query import Query, last_position
from showring.server.queue.leases import reaching_redis
from showring.tournaments.store_protocol import MatchLog
from showring_engine.setups import Setup

_LADDERS = "showring:ladders"
"""A hash, with each ladder under its pool's digest, and the cursor."""
_CURSOR = "cursor"


class _Cursor(NamedTuple):
    """The last match counted. Its id shows whether the log is still the same one, as after a restore."""

    position: int
    match: str
    k: float
    ruling: int
    """The newest when the fold began."""


class Ladders:
    def __init__(self, client: redis.Redis, log: MatchLog, k: float) -> None:
        self._redis: Any = client
        self._log = log
        self.k = k

    def advance(self) -> int:
        """Count one more page of the log, and say how many matches that was.

        Ratings and cursor are written as values in one transaction, so no match can count twice.
        """
        with self._redis.pipeline() as pipe:
            pipe.watch(_LADDERS)
            ruling = self._log.rulings.latest()
            position = self._trusted(pipe.hget(_LADDERS, _CURSOR), ruling)
            page = self._log.placings(position, audience=PUBLIC)
            last = self._id_at(page[-1].position) if page else ""
            if not last:
                return 0
            pools = list({placing.pool for placing in page})
            stored = pipe.hmget(_LADDERS, pools) if position else [None] * len(pools)
            ladders = {pool: Ladder(_ratings(each), self.k) for pool, each in zip(pools, stored, strict=True)}
            for placing in page:
                ladders[placing.pool].add_placing(placing)
            pipe.multi()
            if not position:
                pipe.delete(_LADDERS)
            pipe.hset(_LADDERS, mapping={pool: json.dumps(each.ratings()) for pool, each in ladders.items()})
            pipe.hset(_LADDERS, _CURSOR, json.dumps(_Cursor(page[-1].position, last, self.k, ruling)))
            try:
                pipe.execute()
            except redis.WatchError:
                return 0
            return len(page)

    def lag(self) -> int:
        newest = last_position(self._log)
        position = self._trusted(self._redis.hget(_LADDERS, _CURSOR), self._log.rulings.latest())
        return max(0, newest - position)

    def read(self, pool: Setup) -> list[Rating]:
        """What Redis has, brought up to the end of the log. Without Redis, the whole fold."""
        try:
            cursor, stored = self._redis.hmget(_LADDERS, [_CURSOR, pool.digest])
        except redis.RedisError:
            cursor = stored = None
        position = self._trusted(cursor, self._log.rulings.latest())
        ladder = Ladder(_ratings(stored if position else None), self.k)
        return fold(self._log, pool, ladder, PUBLIC, position)[1]

    def rebuild(self, pool: Setup) -> list[Rating]:
        """The whole fold. The stored ladders are dropped, for the rating task to make again."""
        with reaching_redis():
            self._redis.delete(_LADDERS)
        return fold(self._log, pool, Ladder(k=self.k), PUBLIC)[1]

    def _trusted(self, stored: str | None, ruling: int) -> int:
        """The stored cursor's position, or 0 if the ladders must be rebuilt."""
        if stored is None:
            return 0
        position: int = json.loads(stored)[0]
        expected = _Cursor(position, self._id_at(position), self.k, ruling)
        return position if json.loads(stored) == list(expected) else 0

    def _id_at(self, position: int) -> str:
        """Empty if the log has no match there."""
        there = self._log.outcomes(Query(after=position - 1, limit=1))
        return there[0].id if there and there[0].position == position else ""


def _ratings(stored: str | None) -> list[Rating]:
    return [Rating(*rating) for rating in json.loads(stored or "[]")]
