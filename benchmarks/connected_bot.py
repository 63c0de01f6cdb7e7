"""An action of a bot that has dialled in, as its referee waits for it, against a bare grpc.aio echo."""

import sys
import time
from contextlib import closing
from functools import partial
from statistics import median

from benchmarks.live_moves import ECHO
from showring.bots.entrants import enter
from showring.internal.v1.relay_pb2 import RelayRequest
from showring.internal.v1.relay_pb2_grpc import RelayServiceStub
from showring.referee.seats.connected import ConnectedSeat
from showring.rpc.connection import Connection
from showring.tournaments.connected_names import connected_bot
from showring.tournaments.model import BotLimits
from showring_engine.history import step_of
from showring_engine.setups import make_setup
from tests.system import stack

TOKEN = "a-service-token-for-benchmarks"


def action_and_echo(scratch, actions=3000):
    """The medians, in µs. After each match, the requests of its actions are echoed."""
    (file := scratch / "ada.py").write_text("def act(turn):\n    return turn.rng.choice(turn.legal)\n")
    port, setup = stack.free_ports(), make_setup("fetch", 2, {"max_rounds": 10})
    with (
        stack.up(scratch / "connect", env={"SHOWRING_SERVICE_TOKEN": TOKEN}) as up,
        stack.Part(
            [*stack.SHOWRING, "connect", file, "--server", up.address], {"XDG_CONFIG_HOME": scratch}
        ) as bot,
        stack.Part([sys.executable, "-c", ECHO, port], port=port) as bare,
        closing(Connection(bare.listening().address)) as to_echo,
        closing(Connection(up.address, TOKEN)) as to_relay,
    ):
        bot.saying("is connected")
        echo = to_echo.channel.unary_unary("/Bare/Echo", RelayRequest.SerializeToString)
        call, sent = partial(to_relay.call, RelayServiceStub(to_relay.channel).Relay), []
        entrant = connected_bot("ada", enter([str(file)])[0].version)
        seat = ConnectedSeat(
            lambda request: sent.append(request) or call(request), entrant, setup, BotLimits()
        )
        action_times, echo_times = [], []
        while len(action_times) < actions:
            state, history = setup.rules.start(str(len(action_times))), []
            seat.begin(0, "seed")
            sent.clear()
            while (mover := state.to_act()) is not None:
                action = state.legal_actions()[0]
                if mover == 0:
                    began = time.perf_counter()
                    action = state.rules.parse_action(seat.act(state, history, 10)[0])
                    action_times.append(time.perf_counter() - began)
                history.append(step_of(state, mover, action))
                state.apply(action)
            for request in sent:
                began = time.perf_counter()
                echo(request)
                echo_times.append(time.perf_counter() - began)
    return median(action_times) * 1e6, median(echo_times) * 1e6
