"""A pool of threads that no one caller can fill.

A server sets `working_for` as it admits a call, and whatever the call hands to a `FairThreads`, as by
`asyncio.to_thread`, counts as that caller's. Only a few of a caller's jobs are in the pool at once.
The rest wait in a queue of the caller's own, and each job that ends lets in the next.
"""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
_Job = tuple["Future[Any]", Callable[[], object]]

working_for = ContextVar[str]("working_for", default="")
"""The caller whose work this is. It is empty for the operator, the server's own parts and shared work."""


@dataclass
class _Share:
    in_pool: int = 0
    waiting: deque[_Job] = field(default_factory=deque)


class FairThreads(ThreadPoolExecutor):
    """Callers share `threads`, and have at most `each`. Work that is no caller's has as many again."""

    def __init__(self, threads: int, each: int) -> None:
        super().__init__(threads)
        self._each = each
        self._for_callers = ThreadPoolExecutor(threads)
        self._shares: dict[str, _Share] = {}
        self._sharing = threading.Lock()

    def submit(
        self, work: Callable[Arguments, Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> "Future[Answer]":
        if not (caller := working_for.get()):
            return super().submit(work, *args, **kwargs)
        answer = Future[Answer]()
        with self._sharing:
            share = self._shares.setdefault(caller, _Share())
            share.waiting.append((answer, partial(work, *args, **kwargs)))
            self._let_in(caller)
        return answer

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._sharing:
            for share in self._shares.values():
                while share.waiting:
                    share.waiting.pop()[0].cancel()
        self._for_callers.shutdown(wait)
        super().shutdown(wait, cancel_futures=cancel_futures)

    def _let_in(self, caller: str) -> None:
        share = self._shares[caller]
        if share.waiting and share.in_pool < self._each:
            self._for_callers.submit(self._run, caller, *share.waiting.popleft())
            share.in_pool += 1
        if not share.in_pool:
            del self._shares[caller]

    def _run(self, caller: str, answer: "Future[Any]", work: Callable[[], object]) -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(work())
            except BaseException as error:
                answer.set_exception(error)
        with self._sharing:
            self._shares[caller].in_pool -= 1
            self._let_in(caller)
