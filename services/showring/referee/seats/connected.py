"""A bot that has dialled in, and is reached through the tournament service's relay."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from showring.errors import Unavailable
from showring.internal.v1.relay_pb2 import RelayRequest, RelayResponse
from showring.limits import CONNECT_GRACE_SECONDS
from showring.records.model import Result
from showring.referee.seats.base import History, Seat, SeatFault, cut_to_limit
from showring.referee.seats.calls import Requests
from showring.tournaments.model import BotLimits, Entrant
from showring.v1.serve_bot_pb2 import ServeBotResponse
from showring_engine.game import State
from showring_engine.setups import Setup

RelayCall = Callable[[RelayRequest], RelayResponse]
_LEAST_COST_OF_A_CUT = 0.1


class ConnectedSeat(Seat):
    """A seat that outlasts breaks in the connection. They share one grace, through all its matches."""

    def __init__(self, relay: RelayCall, entrant: Entrant, setup: Setup, limits: BotLimits) -> None:
        self._relay, self._entrant, self._setup, self._limits = relay, entrant, setup, limits
        self._series, self._connection, self._grace_used = secrets.token_hex(16), 0, 0.0

    def begin(self, seat: int, bot_seed: str) -> None:
        self._requests = Requests(self._setup, seat, bot_seed)
        self._take_seat(again=False)

    def act(self, state: State, history: History, time_left: float) -> tuple[str, float]:
        used = 0.0
        while True:
            request = self._requests.act(state, history, time_left - used)
            heard = self._send(ServeBotResponse(act=request), time_left - used, self._connection)
            used += heard.seconds
            if heard.ending == RelayResponse.ENDING_ANSWERED:
                return self._answer(heard, "crash", used), used
            if heard.ending == RelayResponse.ENDING_LATE:
                raise SeatFault("timeout", f"did not answer within {time_left:.3g} s", seconds=time_left)
            self._take_seat(again=True)

    def end(self, result: Result) -> None:
        self._send(ServeBotResponse(leave_seat=self._requests.leave_seat(result)), 0, self._connection)

    def close(self) -> None:
        if self._connection:
            with suppress(Unavailable):
                self._send(ServeBotResponse(end_series=True), 0, 0)
        self._series, self._connection = secrets.token_hex(16), 0

    def _take_seat(self, again: bool) -> None:
        """A second start is paid for from the grace, or hanging up would buy time to think."""
        limit, reason = self._limits.startup_time, "abandoned" if again else "startup"
        call = ServeBotResponse(
            take_seat=self._requests.take_seat,
            startup_time=limit,
            memory_mb=self._limits.memory_mb,
            cores=self._limits.cores,
            helpers=self._limits.helpers,
        )
        while True:
            heard = self._send(call, limit, 0)
            is_seated = heard.ending == RelayResponse.ENDING_ANSWERED
            self._connection = heard.connection or self._connection
            self._grace_used += heard.waited
            if again or not is_seated:
                self._grace_used += max(heard.seconds, _LEAST_COST_OF_A_CUT)
                if heard.ending == RelayResponse.ENDING_AWAY or self._grace_used > CONNECT_GRACE_SECONDS:
                    raise SeatFault(
                        reason, f"was not connected, and its {CONNECT_GRACE_SECONDS} s of grace are over"
                    )
            if heard.ending == RelayResponse.ENDING_LATE:
                raise SeatFault(reason, f"was not ready within {limit:g} s")
            if is_seated:
                self._answer(heard, reason, 0.0)
                return

    def _answer(self, heard: RelayResponse, otherwise: str, seconds: float) -> str:
        answer = heard.answer
        self._log = cut_to_limit(self._log + answer.log)
        if answer.forfeit:
            is_timeout = answer.forfeit == "timeout" and otherwise == "crash"
            raise SeatFault(
                "timeout" if is_timeout else otherwise, "failed on its own machine", seconds=seconds
            )
        return answer.action

    def _send(self, call: ServeBotResponse, seconds: float, connection: int) -> RelayResponse:
        call.series, bot = self._series, self._entrant
        return self._relay(
            RelayRequest(
                bot=bot.spec,
                version=bot.version,
                call=call,
                connection=connection,
                seconds=seconds,
                grace_used=self._grace_used,
            )
        )
