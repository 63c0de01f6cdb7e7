"""Sharing the site between its visitors' addresses.

Pages are drawn on a few threads, and read from the services under one token. So each address may have only
so many requests open, and only a few of those at work. One that waits for its reader to take what was sent
is not at work, so a slow download holds up nobody.
"""

from contextlib import ExitStack

from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from showring import limits
from showring.errors import Busy
from showring.sharing.quota import OpenLimit, Turns

_AT_WORK = 8


class FairToVisitors:
    """Middleware for HTTP requests."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open = OpenLimit("pages open", limits.GUEST_CALLS, limits.OPEN_STREAMS // 2)
        self._turns = Turns(_AT_WORK)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address, _ = scope.get("client") or ("", 0)
        try:
            self._open.take(address)
        except Busy as error:
            await PlainTextResponse(f"{error}\n", 429)(scope, receive, send)
            return
        turns, turn = self._turns.of(address), ExitStack()

        async def take_turn() -> None:
            await turns.acquire()
            turn.callback(turns.release)

        async def send_out_of_turn(message: Message) -> None:
            turn.close()
            await send(message)
            if message.get("more_body", message["type"] == "http.response.start"):
                await take_turn()

        try:
            await take_turn()
            await self._app(scope, receive, send_out_of_turn)
        finally:
            turn.close()
            self._open.give_back(address)
