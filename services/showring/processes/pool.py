"""The pool of children that search and analyse for a service, since compiled code holds the GIL.

Owners, such as live matches, share the cores by the time that they have used. A call that has had its turn
is paused, so a long search delays a quick one by a turn and no more.
"""

import asyncio
import operator
import os
import sys
import time
from bisect import bisect
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from showring.processes.child import Child, ChildEnded, Pipe, give_way
from showring.processes.cores import usable_cores
from showring.sharing.quota import Turns

Answer = TypeVar("Answer")

_MOST_CORES = 4
_TURN_SECONDS = 0.025
_LANE_SECONDS = (0.1, 2, 20)
_LANE_PROCESSES = (4, 4, 4, 8)
"""A paused call keeps its process, so a call waits for a process only behind calls of about its length."""
_IDLE_PROCESSES = 4
_OWNERS_REMEMBERED = 10_000


async def answered(pipe: Pipe[Any]) -> None:
    """Wait until the pipe's child has answered or ended."""
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(pipe.fileno(), ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(pipe.fileno())
        if sys.platform != "win32":
            os.set_blocking(pipe.fileno(), True)  # uvloop leaves it otherwise.


@dataclass(eq=False)
class _Call:
    child: Child[Any]
    used: float
    """The seconds that its owner has had, on the scale of `_CpuShares`."""
    running: bool = True


class _CpuShares:
    """Which calls have a core: those whose owners have used the least time."""

    def __init__(self, cores: int) -> None:
        self._cores, self._calls = cores, list[_Call]()
        self._used: dict[Hashable, float] = {}
        self._floor = 0.0
        """The time at which an owner joins: a turn less than any call has used, so idleness saves none."""
        self._charged_at = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None

    def join(self, owner: Hashable, child: Child[Any]) -> _Call:
        self._charge()
        call = _Call(child, max(self._used.pop(owner, 0), self._floor))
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
        call.child.set_running(running)


class ProcessPool:
    """Use it from one event loop. By default it leaves a core to the service."""

    def __init__(self, cores: int | None = None) -> None:
        self._shares = _CpuShares(cores or max(min(usable_cores() - 1, _MOST_CORES), 1))
        self._lanes = [asyncio.Semaphore(processes) for processes in _LANE_PROCESSES]
        self._owners = Turns(1)
        self._idle: list[Child[Any]] = []

    async def call(self, owner: Hashable, work: Callable[[], Answer], seconds: float) -> Answer:
        """Run `work` in another process, and give its answer or raise its error. Cancelling this stops it.

        `work` must pickle, as a `partial` of a module's function does. `seconds` is a rough guess at its
        time. One owner's calls run one at a time.
        """
        lane = self._lanes[bisect(_LANE_SECONDS, seconds)]
        async with self._owners.of(owner), lane:
            child: Child[Answer] = self._idle.pop() if self._idle else await _start_child()
            try:
                await self._run(owner, child, work)
            except BaseException:
                child.close()
                raise
            self._idle.append(child)
            try:
                return child.receive()
            except ChildEnded:
                self._idle.pop().close()
                raise
            finally:
                if len(self._idle) > _IDLE_PROCESSES:
                    self._idle.pop(0).close()

    def close(self) -> None:
        """End the idle children. Cancel every call first."""
        while self._idle:
            self._idle.pop().close()

    async def _run(self, owner: Hashable, child: Child[Any], work: Callable[[], object]) -> None:
        """Let the child work in its owner's turns, until it answers."""
        child.send(work)
        call = self._shares.join(owner, child)
        try:
            await answered(child)
        finally:
            self._shares.leave(owner, call)


async def _start_child() -> Child[Any]:
    """A child that has finished starting, so that no owner is charged for that. It holds no token."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SHOWRING_")}
    child = Child[Any](operator.call, environment=environment)
    try:
        child.send(give_way)
        await answered(child)
        child.receive()
    except BaseException:
        child.close()
        raise
    return child
