"""Callers on one event loop who want the same thing at the same time wait for one read."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextvars import Context
from dataclasses import dataclass
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


@dataclass
class _Read(Generic[Answer]):
    task: asyncio.Future[Answer]
    callers: int = 0


class SharedReads(Generic[Answer]):
    """The reads in progress, by key. Nothing is kept of one that has ended."""

    def __init__(self) -> None:
        self._reads: dict[Hashable, _Read[Answer]] = {}

    def __contains__(self, key: Hashable) -> bool:
        """Whether a read is in progress.

        One that has ended must not be joined: awaiting it would not yield, so a caller that asks in a loop
        would hold the event loop for ever.
        """
        return key in self._reads and not self._reads[key].task.done()

    def admit_no_more(self, key: Hashable) -> None:
        """Have later callers start a read of their own, since the one in progress may be too old for them."""
        self._reads.pop(key, None)

    async def get(self, key: Hashable, start: Callable[[], Awaitable[Answer]]) -> Answer:
        """Join the read of that key, or start it. It is cancelled when its last caller leaves.

        It runs with no context variable set, so it has neither its first caller's rights nor their queue.
        """
        if key not in self:
            self._reads[key] = _Read(Context().run(asyncio.ensure_future, start()))
        read = self._reads[key]
        read.callers += 1
        try:
            return await asyncio.shield(read.task)
        finally:
            read.callers -= 1
            if not read.callers:
                read.task.cancel()
                if self._reads.get(key) is read:
                    del self._reads[key]
