"""The tournament service's child that computes standings and Swiss pairings.

They can take seconds of pure Python. Beside the services they would hold the GIL that stores live moves.
"""

import itertools
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from showring.errors import Unavailable
from showring.processes.spawning import spawn
from showring.rpc.wire.tournaments import standings_message
from showring.server.logs import log_as
from showring.server.tournament.shared_luck import SharedLuck
from showring.tournaments.schedules.schedule import Bots
from showring.tournaments.schedules.swiss import History, next_round
from showring.tournaments.standings.model import Standings
from showring.tournaments.store_protocol import Log
from showring.v1.tournament_pb2 import GetStandingsResponse
from showring_engine.errors import ShowringError

logger = logging.getLogger(__name__)

_THREADS = 16


class _Lane(NamedTuple):
    tournament: str
    leaves_out: bool
    luck_adjusted: bool


class _Question(NamedTuple):
    """A request for standings."""

    tournament: str
    without: tuple[str, ...]
    luck_adjusted: bool

    @property
    def lane(self) -> _Lane:
        """A lane's questions are answered in turn. The plain standings never wait for a variant."""
        return _Lane(self.tournament, bool(self.without), self.luck_adjusted)


class StandingsProcess:
    """The service's side. If the child dies, its callers get `Unavailable`, and the next starts another."""

    def __init__(self, open_log: Callable[[], Log]) -> None:
        self._serve = partial(_serve, open_log)
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._sending = ThreadPoolExecutor(1)  # So that a full pipe holds up no caller.
        self._closed = False
        self._start()

    def standings(
        self, tournament_id: str, without: tuple[str, ...], luck_adjusted: bool
    ) -> "Future[GetStandingsResponse]":
        """Cancelling the future stops the work, unless another caller waits for it too."""
        return self._ask(_Question(tournament_id, without, luck_adjusted))

    def next_round(self, history: History) -> list[Bots]:
        tables: list[Bots] = self._ask(history).result()
        return tables

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._process.kill()
        self._reader.join()

    def _start(self) -> None:
        self._process, self._pipe = spawn(self._serve)
        self._answers: dict[int, Future[Any]] = {}
        self._reader = threading.Thread(target=self._read, args=(self._process, self._pipe), daemon=True)
        self._has_ended = False
        self._reader.start()

    def _ask(self, question: _Question | History) -> "Future[Any]":
        answer, number = Future[Any](), next(self._numbers)
        with self._lock:
            if self._closed:
                raise Unavailable("the tournament service is stopping")
            if self._has_ended:
                self._start()
            self._answers[number] = answer
            self._sending.submit(self._pipe.send, (number, question))
        answer.add_done_callback(lambda _: self._take_back(number))
        return answer

    def _take_back(self, number: int) -> None:
        with self._lock:
            if self._answers.pop(number, None):
                self._sending.submit(self._pipe.send, (number, None))

    def _read(self, process: BaseProcess, pipe: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                numbers, outcome = pipe.recv()
                with self._lock:
                    waiting = [self._answers.pop(number) for number in numbers if number in self._answers]
                is_standings = isinstance(outcome, bytes)
                _give(waiting, GetStandingsResponse.FromString(outcome) if is_standings else outcome)
        process.join()
        with self._lock:
            waiting, self._answers, self._has_ended = list(self._answers.values()), {}, True
        _give(waiting, Unavailable(f"the process for standings ended with status {process.exitcode}"))


def _give(answers: "list[Future[Any]]", outcome: object) -> None:
    for answer in answers:
        if answer.set_running_or_notify_cancel():
            answer.set_exception(outcome) if isinstance(outcome, Exception) else answer.set_result(outcome)


def _serve(open_log: Callable[[], Log], pipe: Connection) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    log_as("standings")
    answerer = _Answerer(open_log(), pipe)
    while True:
        answerer.take(*pipe.recv())


def _serialized(standings: Standings) -> bytes:
    return GetStandingsResponse(standings=standings_message(standings)).SerializeToString()


class _Answerer:
    """The child's side. All who ask the same while their lane is busy share the next answer."""

    def __init__(self, log: Log, pipe: Connection) -> None:
        from showring.tournaments.standings.cache import StandingsCache  # Only the child needs NumPy.

        self._cache, self._pipe = StandingsCache(log, _serialized), pipe
        self._lock, self._sending = threading.Lock(), threading.Lock()
        self._waiting: dict[int, _Question] = {}
        self._busy: set[_Lane] = set()
        self._for_standings, self._for_pairings = ThreadPoolExecutor(_THREADS), ThreadPoolExecutor(_THREADS)
        self._for_luck, self._luck = ThreadPoolExecutor(_THREADS), SharedLuck()

    def take(self, number: int, question: _Question | History | None) -> None:
        """None takes back the question of that number."""
        with self._lock:
            if question is None:
                self._waiting.pop(number, None)
            elif isinstance(question, History):
                self._for_pairings.submit(self._answer, [number], partial(next_round, question))
            else:
                self._waiting[number] = question
                if question.lane not in self._busy:
                    self._busy.add(question.lane)
                    self._queue(question.lane)

    def _take_turn(self, lane: _Lane) -> None:
        with self._lock:
            question = next((each for each in self._waiting.values() if each.lane == lane), None)
            if question is None:
                self._busy.remove(lane)
                return
            numbers = [number for number, each in self._waiting.items() if each == question]

        def wanted() -> bool:
            return any(number in self._waiting for number in numbers)

        measure = self._luck if question.luck_adjusted else None
        self._answer(
            numbers, partial(self._cache.get, question.tournament, question.without, wanted, measure)
        )
        self._queue(lane)

    def _queue(self, lane: _Lane) -> None:
        (self._for_luck if lane.luck_adjusted else self._for_standings).submit(self._take_turn, lane)

    def _answer(self, numbers: list[int], work: Callable[[], object]) -> None:
        try:
            outcome = work()
        except ShowringError as error:
            outcome = error
        except Exception:
            logger.exception("standings or pairings could not be computed")
            outcome = ShowringError("the server has a fault; see its log")
        with self._lock:
            for number in numbers:
                self._waiting.pop(number, None)
        with self._sending:
            self._pipe.send((numbers, outcome))
