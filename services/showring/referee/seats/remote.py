"""A bot that implements `BotService`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TypeVar

import grpc

from showring.records.model import Result
from showring.referee.process.stopwatch import PauseWatch
from showring.referee.seats.base import History, Seat, SeatFault, StartBackoff, cut_to_limit
from showring.referee.seats.calls import Requests
from showring.v1 import bot_pb2_grpc
from showring_engine.game import State
from showring_engine.setups import Setup

T = TypeVar("T")

_PARTING_SECONDS = 0.5
_TRIES = 5
_CHANNEL_OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.max_receive_message_length", 1 << 16),
    ("grpc.use_local_subchannel_pool", 1),
)


class RemoteSeat(Seat):
    def __init__(self, address: str, setup: Setup, startup_time: float, backoff: StartBackoff) -> None:
        self._address, self._setup = address, setup
        self._startup_time, self._backoff = startup_time, backoff
        self._channel: grpc.Channel | None = None

    def begin(self, seat: int, bot_seed: str) -> None:
        self._requests = Requests(self._setup, seat, bot_seed)
        self._backoff.attempt(self._start)

    def _start(self) -> None:
        if not self._channel:
            self._channel = grpc.insecure_channel(f"dns:///{self._address}", _CHANNEL_OPTIONS)
            self._bot = bot_pb2_grpc.BotServiceStub(self._channel)
            self._pauses = PauseWatch()
        request = self._requests.take_seat
        try:
            self._call(partial(self._bot.TakeSeat, request, wait_for_ready=True), self._startup_time)
        except grpc.RpcError as error:
            if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED:
                raise SeatFault("startup", f"was not ready within {self._startup_time:g} s") from None
            if error.code() != grpc.StatusCode.UNIMPLEMENTED:
                self._log = error.details() or ""
                raise SeatFault("startup", f"answered TakeSeat with the status {error.code().name}") from None

    def _call(self, call: Callable[..., T], limit: float, before_repeat: Callable[[], object] = tuple) -> T:
        """Make a call with a deadline, and again if that passed while this host stood still.

        Afterwards `_took` is the time that the bot is charged.
        """
        for _ in range(_TRIES):
            began, paused_before = monotonic(), self._pauses.seconds()
            try:
                return call(timeout=limit)
            except grpc.RpcError as error:
                is_late = error.code() == grpc.StatusCode.DEADLINE_EXCEEDED or monotonic() - began >= limit
                if not is_late or self._pauses.seconds() - paused_before < min(limit / 4, 0.25):
                    raise
            finally:
                paused = self._pauses.seconds() - paused_before
                self._took = min(max(monotonic() - began - paused, 0.0), limit)
            before_repeat()
        raise OSError("this host keeps standing still, so a remote bot cannot be timed")

    def _take_seat_anew(self) -> None:
        """A bot may have acted on an answer that we never got, so no seat's id is asked the same twice."""
        self._requests.renew_id()
        self._start()

    def act(self, state: State, history: History, time_left: float) -> tuple[str, float]:
        request = self._requests.act(state, history, time_left)
        try:
            response = self._call(partial(self._bot.Act, request), time_left, self._take_seat_anew)
        except grpc.RpcError as error:
            took = self._took
            # A server that sees the deadline pass may cancel the call just before we do.
            if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED or took == time_left:
                raise SeatFault("timeout", f"did not answer within {time_left:.3g} s", seconds=took) from None
            self._log += error.details() or ""
            raise SeatFault(
                "crash", f"answered Act with the status {error.code().name}", seconds=took
            ) from None
        self._log = cut_to_limit(self._log + response.log)
        return response.action, self._took

    def end(self, result: Result) -> None:
        with suppress(grpc.RpcError):
            self._bot.LeaveSeat(self._requests.leave_seat(result), timeout=_PARTING_SECONDS)

    def close(self) -> None:
        if self._channel:
            self._pauses.close()
            self._channel.close()
            self._channel = None
