"""The relay, which holds the streams of bots that have dialled in, and passes workers' calls on to them."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import closing
from functools import partial
from itertools import count
from math import inf
from time import monotonic

from cachetools import FIFOCache

from showring import limits, metrics
from showring.errors import Busy, Conflict
from showring.internal.v1.relay_pb2 import RelayRequest, RelayResponse
from showring.v1.serve_bot_pb2 import BotAnswer, ServeBotRequest, ServeBotResponse
from showring_engine.errors import InputError

_TICK_SECONDS = 0.05
_UNREAD_CALLS = 1_000
_ANSWERED, _LATE = RelayResponse.ENDING_ANSWERED, RelayResponse.ENDING_LATE
_CUT, _AWAY = RelayResponse.ENDING_CUT, RelayResponse.ENDING_AWAY


class _Stream:
    """One connection of one bot."""

    def __init__(self, version: str) -> None:
        self.version, self.id = version, secrets.randbits(62) + 1
        self.calls = asyncio.Queue[ServeBotResponse | None]()
        self.answers: dict[int, asyncio.Future[BotAnswer | None]] = {}
        self.fault: Exception | None = None

    async def read(self, requests: AsyncIterator[ServeBotRequest]) -> None:
        try:
            async for request in requests:
                if not request.HasField("answer"):
                    raise InputError("after `hello`, each message is an `answer`")
                self.settle(request.answer.call, request.answer)
        except Exception as error:
            self.end(error)
        else:
            self.end()

    def end(self, fault: Exception | None = None) -> None:
        self.fault = self.fault or fault
        self.calls.put_nowait(None)
        for call in list(self.answers):
            self.settle(call, None)

    def settle(self, call: int, answer: BotAnswer | None) -> None:
        if (waiting := self.answers.pop(call, None)) is not None and not waiting.done():
            waiting.set_result(answer)


class Relay:
    """Bots are known by their entrants' specs. Other threads may only ask who is here."""

    def __init__(self, grace: float = limits.CONNECT_GRACE_SECONDS) -> None:
        self.grace, self._started = grace, monotonic()
        self._streams: dict[str, _Stream] = {}
        self._left = FIFOCache[str, tuple[str, float]](limits.CONNECTED_NAMES)
        """For each bot that is away, its last version and when it left."""
        self._ids = count(1)
        self._called_at = self._woken_at = -inf
        """When a worker last called, and when one last did so after a long silence."""

    def has(self, bot: str) -> bool:
        return bot in self._streams

    def is_here(self, bot: str, version: str) -> bool:
        stream = self._streams.get(bot)
        return stream is not None and stream.version == version

    async def serve(
        self, bot: str, version: str, requests: AsyncIterator[ServeBotRequest]
    ) -> AsyncGenerator[ServeBotResponse, None]:
        """The calls for a bot that has been given its name. It takes the place of an earlier connection."""
        if earlier := self._streams.get(bot):
            self._part(bot, earlier, Conflict("this bot has connected again, from another process"))
        league = bot.rpartition("/")[0]  # Each league has its own room, and so have the bots of none.
        if sum(each.rpartition("/")[0] == league for each in self._streams) >= limits.BOTS:
            raise Busy(f"the server has its limit of {limits.BOTS} connected bots; try again later")
        self._streams[bot] = stream = _Stream(version)
        metrics.CONNECTED_BOTS.set(len(self._streams))
        reading = asyncio.create_task(stream.read(requests))
        try:
            yield ServeBotResponse()
            while call := await stream.calls.get():
                yield call
            if stream.fault:
                raise stream.fault
        finally:
            reading.cancel()
            self._part(bot, stream)

    async def Relay(self, request: RelayRequest) -> RelayResponse:
        bot, version, call = request.bot, request.version, request.call
        if (now := monotonic()) - self._called_at > self.grace / 2:
            self._woken_at = now
        self._called_at = now
        waited = await self._wait_for(request) if call.HasField("take_seat") else 0.0
        if not self.is_here(bot, version):
            return RelayResponse(ending=_AWAY if call.HasField("take_seat") else _CUT, waited=waited)
        stream = self._streams[bot]
        if stream.calls.qsize() >= _UNREAD_CALLS:
            self._part(bot, stream, Busy("this bot does not read its calls"))
        if stream.fault or request.connection not in (0, stream.id):
            return RelayResponse(ending=_CUT, waited=waited)
        call.id = next(self._ids)
        stream.calls.put_nowait(call)
        if call.WhichOneof("call") not in ("take_seat", "act"):
            return RelayResponse(ending=_ANSWERED)
        stream.answers[call.id] = answer = asyncio.get_running_loop().create_future()
        with closing(_Timer(request.seconds, partial(stream.settle, call.id, None))) as timer:
            try:
                said = await answer
            finally:
                stream.answers.pop(call.id, None)
        ending = _ANSWERED if said else _LATE if timer.seconds >= request.seconds else _CUT
        return RelayResponse(
            ending=ending, answer=said, connection=stream.id, seconds=timer.seconds, waited=waited
        )

    async def _wait_for(self, request: RelayRequest) -> float:
        """Wait for an absent bot, and give the seconds that count against it. After our own start none do."""
        is_to_blame, over = request.bot in self._left, asyncio.Event()
        left = min(self.grace - request.grace_used, self._grace_left(request.bot, request.version))
        with closing(_Timer(left, over.set)) as timer:
            while not (over.is_set() or self.is_here(request.bot, request.version)):
                await asyncio.sleep(_TICK_SECONDS)
        return timer.seconds if is_to_blame else 0.0

    def _grace_left(self, bot: str, version: str) -> float:
        """A silence of the workers may have been the gateway's outage, so bots get a while to dial again."""
        left_as, since = self._left.get(bot, ("", self._started))
        over_at = (since if left_as == version else self._started) + self.grace
        return max(over_at, self._woken_at + self.grace / 6) - monotonic()

    def _part(self, bot: str, stream: _Stream, fault: Exception | None = None) -> None:
        stream.end(fault)
        if self._streams.get(bot) is stream:
            del self._streams[bot]
            self._left[bot] = stream.version, monotonic()
            metrics.CONNECTED_BOTS.set(len(self._streams))


class _Timer:
    """A clock that calls `when_up` at `most` seconds. It hardly counts while this process stands still."""

    def __init__(self, most: float, when_up: Callable[[], None]) -> None:
        self.seconds, self._most, self._when_up = 0.0, max(0.0, most), when_up
        self._wind()

    def close(self) -> None:
        if not self._ticking.cancelled():
            self._ticking.cancel()
            took = monotonic() - self._wound_at
            self.seconds = min(
                self.seconds + (took if took < 2 * _TICK_SECONDS else _TICK_SECONDS / 10), self._most
            )

    def _wind(self) -> None:
        self._wound_at, tick = monotonic(), min(_TICK_SECONDS, self._most - self.seconds)
        self._ticking = asyncio.get_running_loop().call_later(tick, self._tick)

    def _tick(self) -> None:
        self.close()
        if self.seconds < self._most:
            self._wind()
        else:
            self._when_up()
