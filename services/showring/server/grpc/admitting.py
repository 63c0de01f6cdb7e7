"""Checking a call's token as it arrives, and again for as long as its stream is open."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from functools import partial
from typing import NamedTuple

from showring.callers import Caller
from showring.errors import Unavailable
from showring.server.grpc.access import Tokens
from showring.sharing.shared_reads import SharedReads
from showring.sharing.threads import FairThreads, working_for

RECHECK_SECONDS = 1


class Credentials(NamedTuple):
    """The arguments of `Tokens.admit`."""

    method: str
    authorization: str
    visitor: str


class Admitting:
    """Only entrants' tokens are in the store. The others cannot change while the server runs."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._threads = FairThreads(16, each=4)
        self._once_good: set[str] = set()
        """Each of these has a share of the threads, so that a flood of made-up tokens does not delay it."""
        self._rechecks = SharedReads[None]()

    async def admit(self, sent: Credentials) -> Caller:
        if not self._tokens.may_block(sent.method, sent.authorization):
            return self._tokens.admit(*sent)
        token = sent.authorization.partition(" ")[2].strip()
        context = Context()
        context.run(working_for.set, token if token in self._once_good else "unknown")
        who = await asyncio.wrap_future(context.run(lambda: self._threads.submit(self._tokens.admit, *sent)))
        if who.league:
            self._once_good.add(token)
        return who

    @asynccontextmanager
    async def while_good(self, sent: Credentials) -> AsyncIterator[None]:
        """Cancel the body once the token is withdrawn, and raise what a new call would be told."""
        if not self._tokens.may_block(sent.method, sent.authorization):
            yield
            return
        refusals: list[Exception] = []

        async def watch(body: asyncio.Timeout) -> None:
            try:
                while True:
                    await self._rechecks.get(sent, partial(self._recheck, sent))
            except Exception as refusal:
                refusals.append(refusal)
                body.reschedule(0)

        try:
            async with asyncio.timeout(None) as body:
                watching = asyncio.create_task(watch(body))
                try:
                    yield
                finally:
                    watching.cancel()
        except TimeoutError:
            if not refusals:
                raise
            raise refusals[0] from None

    async def _recheck(self, sent: Credentials) -> None:
        await asyncio.sleep(RECHECK_SECONDS)
        with suppress(Unavailable):  # An outage of ours must not cost a dialled-in bot its match.
            await self.admit(sent)
