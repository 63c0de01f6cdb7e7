"""The bot pool: processes that run searches for a service, since compiled code holds the GIL.

Owners, such as live matches, share the cores by the time that they have used. A call that has had its turn
is paused with a signal, so a long search delays a quick one by a turn and no more.
"""

import asyncio
import os
import pickle
import socket
import sys
import time
from bisect import bisect
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import psutil

from showring.errors import Unavailable
from showring.processes.pool_process import HEADER, framed
from showring.referee.process.die_with_parent import kill_child, start_child
from showring.tournaments.dispatch import usable_cores

Answer = TypeVar("Answer")

_COMMAND = [sys.executable, "-P", "-m", f"{__package__}.bot_pool_process"]
_MOST_CORES = 4
_TURN_SECONDS = 0.025
_LANE_SECONDS = (0.1, 2, 20)
_LANE_PROCESSES = (4, 4, 4, 8)
"""A paused call keeps its process, so a call waits for a process only behind calls of about its length."""
_IDLE_PROCESSES = 4
_OWNERS_REMEMBERED = 10_000


class _PoolProcess:
    """One process of the pool. It dies with the service, even if it is searching or paused."""

    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("SHOWRING_")}
        with theirs:
            self._wrapper = start_child(_COMMAND, environment, theirs.fileno())
        self._worker: psutil.Process | None = None

    async def ready(self) -> None:
        """Only the worker is ever paused. Its wrapper must stay awake, to notice the service's death."""
        if not self._worker:
            self._worker = psutil.Process(await self._receive())

    async def ask(self, question: bytes) -> Any:
        with suppress(ConnectionError):  # Receiving reports it.
            await asyncio.get_running_loop().sock_sendall(self._socket, question)
        return await self._receive()

    def set_running(self, running: bool) -> None:
        assert self._worker
        with suppress(psutil.NoSuchProcess):
            self._worker.resume() if running else self._worker.suspend()

    def end(self) -> None:
        kill_child(self._wrapper)
        self._socket.close()

    async def _receive(self) -> Any:
        [size] = HEADER.unpack(await self._read(HEADER.size))
        return pickle.loads(await self._read(size))

    async def _read(self, size: int) -> bytearray:
        loop, got = asyncio.get_running_loop(), bytearray()
        with suppress(ConnectionError):
            while more := await loop.sock_recv(self._socket, size - len(got)):
                got += more
                if len(got) == size:
                    return got
        raise Unavailable("a built-in bot's process ended before it answered")


@dataclass(eq=False)
class _Call:
    process: _PoolProcess
    used: float
    """The seconds that its owner has had, on the scale of `_Turns`."""
    running: bool = True


class _Turns:
    """Which calls have a core: those whose owners have used the least time."""

    def __init__(self, cores: int) -> None:
        self._cores, self._calls = cores, list[_Call]()
        self._used: dict[Hashable, float] = {}
        self._floor = 0.0
        """A turn behind the call that has had least. Owners start here, so that idleness saves up nothing."""
        self._charged_at = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None

    def join(self, owner: Hashable, process: _PoolProcess) -> _Call:
        self._charge()
        call = _Call(process, max(self._used.pop(owner, 0), self._floor))
        _set_running(call, len(self._calls) < self._cores)
        self._calls.append(call)
        self._keep_turning()
        return call

    def leave(self, owner: Hashable, call: _Call) -> None:
        self._charge()
        self._calls.remove(call)
        _set_running(call, True)
        self._used[owner] = call.used
        if not self._calls or len(self._used) > _OWNERS_REMEMBERED:
            self._used.clear()
        self._share()

    def _charge(self) -> None:
        before, self._charged_at = self._charged_at, time.monotonic()
        for call in self._calls:
            if call.running:
                call.used += self._charged_at - before
        if self._calls:
            self._floor = max(self._floor, min(call.used for call in self._calls) - _TURN_SECONDS)

    def _share(self) -> None:
        self._calls.sort(key=lambda call: call.used)
        for place, call in enumerate(self._calls):
            _set_running(call, place < self._cores)

    def _keep_turning(self) -> None:
        if not self._timer and len(self._calls) > self._cores:
            self._timer = asyncio.get_running_loop().call_later(_TURN_SECONDS, self._turn)

    def _turn(self) -> None:
        self._timer = None
        self._charge()
        self._share()
        self._keep_turning()


def _set_running(call: _Call, running: bool) -> None:
    if call.running != running:
        call.running = running
        call.process.set_running(running)


class ProcessPool:
    """Use it from one event loop. By default it leaves a core to the service."""

    def __init__(self, cores: int | None = None) -> None:
        self._turns = _Turns(cores or max(min(usable_cores() - 1, _MOST_CORES), 1))
        self._lanes = [asyncio.Semaphore(processes) for processes in _LANE_PROCESSES]
        self._owners = WeakValueDictionary[Hashable, asyncio.Lock]()
        self._idle: list[_PoolProcess] = []

    async def call(self, owner: Hashable, work: Callable[[], Answer], seconds: float) -> Answer:
        """Run `work` in another process, and give its answer or raise its error. Cancelling this stops it.

        `work` must pickle, as a `partial` of a module's function does. `seconds` is a rough guess at its
        time. One owner's calls run one at a time.
        """
        question, lane = framed(work), bisect(_LANE_SECONDS, seconds)
        async with self._owners.setdefault(owner, asyncio.Lock()), self._lanes[lane]:
            process = self._idle.pop() if self._idle else _PoolProcess()
            try:
                answer, error = await self._ask(owner, process, question)
            except BaseException:
                process.end()
                raise
            self._idle.append(process)
            if len(self._idle) > _IDLE_PROCESSES:
                self._idle.pop(0).end()
        if error:
            raise error
        found: Answer = answer
        return found

    def close(self) -> None:
        """Cancel every call first."""
        while self._idle:
            self._idle.pop().end()

    async def _ask(self, owner: Hashable, process: _PoolProcess, question: bytes) -> Any:
        await process.ready()
        call = self._turns.join(owner, process)
        try:
            return await process.ask(question)
        finally:
            self._turns.leave(owner, call)
