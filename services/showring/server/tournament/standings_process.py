"""The tournament service's child that computes standings and Swiss pairings.

They can take seconds of pure Python. Beside the services they would hold the GIL that stores live moves.
There is one child, since it keeps the standings and the rounds that it has paired. Each question goes down
a pipe of its own, so that a slow one holds up no other. Callers on any thread hand their questions to an
event loop, which has a thread to itself and alone talks to the child.
"""

import asyncio
import logging
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from cachetools import LRUCache

from showring import limits
from showring.errors import Unavailable
from showring.processes.child import Child, ChildEnded, Pipe, is_wanted
from showring.processes.pool import answered
from showring.records.model import Luck, Record
from showring.rpc.wire.tournaments import standings_message
from showring.server.logs import log_as
from showring.sharing.quota import Turns
from showring.sharing.shared_reads import SharedReads
from showring.tournaments.luck import luck_of, still_sealed
from showring.tournaments.schedules.schedule import Bots
from showring.tournaments.schedules.swiss import History, next_round
from showring.tournaments.standings.model import Standings
from showring.tournaments.store_protocol import MatchLog
from showring.v1.tournament_pb2 import GetStandingsResponse
from showring_engine.errors import ShowringError

logger = logging.getLogger(__name__)

_PIPES = 16
"""At once for plain standings, and as many each for luck and for pairings."""


class _Question(NamedTuple):
    """A request for standings."""

    tournament: str
    without: tuple[str, ...]
    luck_adjusted: bool


class StandingsProcess:
    """The service's side. If the child dies, its callers get `Unavailable`, and the next starts another."""

    def __init__(self, open_log: Callable[[], MatchLog]) -> None:
        answerer = _Answerer(open_log)
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ}
        self._start = partial(Child, answerer.answer, answerer.prepare, environment)
        self._child = self._start()
        self._is_closed = False
        self._reads = SharedReads[GetStandingsResponse]()
        self._lanes = Turns(1)
        self._pipes = {kind: asyncio.Semaphore(_PIPES) for kind in ("plain", "luck", "pairings")}
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def standings(
        self, tournament_id: str, without: tuple[str, ...], luck_adjusted: bool
    ) -> "Future[GetStandingsResponse]":
        """Standings that count every match stored before the call.

        Cancelling the future stops the work, unless another caller waits for it too.
        """
        question = _Question(tournament_id, without, luck_adjusted)
        shared = self._reads.get(question, partial(self._read, question))
        return asyncio.run_coroutine_threadsafe(shared, self._loop)

    def next_round(self, history: History) -> list[Bots]:
        pairing = asyncio.run_coroutine_threadsafe(self._ask("pairings", history), self._loop)
        tables: list[Bots] = pairing.result()
        return tables

    def close(self) -> None:
        """End the child. The event loop goes on, to refuse late callers."""
        self._is_closed = True
        self._child.kill()
        asyncio.run_coroutine_threadsafe(self._close_child(), self._loop).result()

    async def _close_child(self) -> None:
        self._child.close()

    async def _read(self, question: _Question) -> GetStandingsResponse:
        """Ask in turn with the others of its lane, so that the plain standings never wait for a variant."""
        lane = (question.tournament, bool(question.without), question.luck_adjusted)
        async with self._lanes.of(lane):
            self._reads.admit_no_more(question)
            kind = "luck" if question.luck_adjusted else "plain"
            return GetStandingsResponse.FromString(await self._ask(kind, question))

    async def _ask(self, kind: str, question: _Question | History) -> Any:
        async with self._pipes[kind]:
            with closing(self._open_pipe()) as pipe:
                pipe.send(question)
                try:
                    await answered(pipe)
                except asyncio.CancelledError:
                    pipe.send(None)
                    await answered(pipe)  # The pipe counts until the child has given up.
                    raise
                return pipe.receive()

    def _open_pipe(self) -> Pipe[Any]:
        if self._is_closed:
            raise Unavailable("the tournament service is stopping")
        try:
            return self._child.open_pipe()
        except ChildEnded:
            self._child.close()
            if self._is_closed:
                raise
            self._child = self._start()
            return self._child.open_pipe()


class _Answerer:
    """The child's side, which all of its threads share."""

    def __init__(self, open_log: Callable[[], MatchLog]) -> None:
        self._open_log = open_log

    def prepare(self) -> None:
        from showring.tournaments.standings.cache import StandingsCache  # Only the child needs NumPy.

        log_as("standings")
        self._cache = StandingsCache(self._open_log(), _serialized)
        self._measure = LuckMeasure()

    def answer(self, question: _Question | History | None) -> bytes | list[Bots] | None:
        """Serialized standings, or a round's tables. None only takes back the question before it."""
        try:
            if isinstance(question, _Question):
                measure = self._measure if question.luck_adjusted else None
                return self._cache.get(question.tournament, question.without, is_wanted, measure)
            return next_round(question) if question else None
        except ShowringError:
            raise
        except Exception:
            logger.exception("standings or pairings could not be computed")
            raise ShowringError("the server has a fault; see its log") from None


class LuckMeasure:
    """A `Measure` for many threads. It measures a match once, and one at a time, to leave others the GIL."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_checksum = LRUCache[str, Luck](limits.LUCK_MATCHES)

    def __call__(self, records: Sequence[Record]) -> Iterator[Luck]:
        if any(record.sealed for record in records):
            raise still_sealed()
        return map(self._luck, records)

    def _luck(self, record: Record) -> Luck:
        with self._lock:
            if record.checksum not in self._by_checksum:
                self._by_checksum[record.checksum] = luck_of(record)
            return self._by_checksum[record.checksum]


def _serialized(standings: Standings) -> bytes:
    return GetStandingsResponse(standings=standings_message(standings)).SerializeToString()
