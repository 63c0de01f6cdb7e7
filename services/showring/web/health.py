"""Whether the matches can be read, and a quick refusal of every request while they cannot."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from showring.backend.interface import Reader
from showring.errors import Unavailable
from showring.records.query import Query
from showring.sharing.shared_reads import SharedReads
from showring.web.responses import apology
from showring_engine.errors import ShowringError

ANSWER_SECONDS = 3.0
"""How long the server has to list one match before it is taken to be away."""


def health(backend: Reader) -> Response:
    backend.matches.outcomes(Query(limit=1))
    return PlainTextResponse("ok\n")


class HealthGate:
    """Middleware. Requests share one check at a time, so a frozen server holds one thread, not one each."""

    def __init__(self, app: ASGIApp, backend: Reader) -> None:
        self._app, self._backend = app, backend
        self._thread = ThreadPoolExecutor(1)
        self._checks = SharedReads[None]()
        self._running: Future[Response] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http":
            try:
                await self._checks.get("health", self._checked)
            except ShowringError as error:
                answer = apology(Request(scope), error)
        await answer(scope, receive, send)

    async def _checked(self) -> None:
        """A check that is still running belongs to requests that have given up, so it is overdue."""
        if self._running is None or self._running.done():
            self._running = self._thread.submit(health, self._backend)
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.wrap_future(self._running), ANSWER_SECONDS)
                return
        raise Unavailable(f"the server has not answered for over {ANSWER_SECONDS:g} seconds")
