import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

from showring.records.positions import positions
from showring.v1 import bot_pb2, bot_pb2_grpc
from tests.services.referee.arena import SEED, log_of, play, reasons, seat_of, spec_of


class Listener(bot_pb2_grpc.BotServiceServicer):
    def __init__(self):
        self.heard = []

    def TakeSeat(self, request, context):
        self.heard.append(request)
        return bot_pb2.TakeSeatResponse()

    def Act(self, request, context):
        self.heard.append(request)
        return bot_pb2.ActResponse(action=f" {request.legal[-1].upper()}\n", log="hm\0")

    def LeaveSeat(self, request, context):
        self.heard.append(request)
        return bot_pb2.LeaveSeatResponse()


@contextmanager
def serving(bot):
    server = grpc.server(ThreadPoolExecutor(4))
    bot_pb2_grpc.add_BotServiceServicer_to_server(bot, server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield f"far=grpc:127.0.0.1:{port}"
    finally:
        server.stop(0).wait()


def test_a_remote_bot_is_told_its_seats_view_and_nothing_secret(monkeypatch):
    monkeypatch.setattr("showring.referee.seats.remote._PARTING_SECONDS", 30)
    with serving(bot := Listener()) as address:
        spec = spec_of([address, "greedy"], "forever-home")
        records = play(spec)
    assert reasons(records) == []
    for record in records:
        seat = seat_of(record, "far")
        assert record.outcome.players[seat].remote
        assert log_of(record, "far").startswith("hm\ufffdhm")
        take, *acts, leave = heard = [request for request in bot.heard if request.seat.seat == seat]
        assert json.loads(take.components_json) == spec.setup.components
        assert (tuple(leave.ranks), tuple(leave.scores), leave.ending) == record.outcome.result
        steps = list(positions(record, seat))
        for act, step in zip(acts, [step for step in steps if step.to_act == seat], strict=True):
            assert (json.loads(act.view_json), list(act.legal)) == (step.state, step.legal)
            assert [(s.seat, s.action) for s in act.history] == [
                (s.to_act, s.action) for s in steps[: step.step]
            ]
        wire = b"".join(request.SerializeToString() for request in heard)
        assert SEED.encode() not in wire
        assert record.seed.encode() not in wire
    assert len({request.seat.id for request in bot.heard}) == 2


def _hang(request, context):
    over = threading.Event()
    if context.add_callback(over.set):
        over.wait(60)
    return bot_pb2.ActResponse()


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda request, context: bot_pb2.ActResponse(action=request.legal[0]), None),
        (lambda request, context: bot_pb2.ActResponse(action="sit"), "illegal"),
        (lambda request, context: context.abort(grpc.StatusCode.INTERNAL, "oops"), "crash"),
        (lambda request, context: bot_pb2.ActResponse(log="x" * 100_000), "crash"),
        (_hang, "timeout"),
    ],
)
def test_a_remote_bot_needs_only_act_and_forfeits_like_any_other(act, reason):
    bot = bot_pb2_grpc.BotServiceServicer()
    bot.Act = act
    with serving(bot) as address:
        records = play(spec_of([address, "random"], move_time=0.2 if act is _hang else 20))
    assert reasons(records) == ([reason] * 2 if reason else [])


def test_a_remote_bot_that_is_down_is_waited_for_only_twice():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"far=grpc:127.0.0.1:{unanswered.getsockname()[1]}"
        records = play(spec_of([address, "random"], startup_time=0.2), deals=10)
    assert reasons(records) == ["startup"] * 20
    assert sum("was not tried" not in log_of(record, "far") for record in records) == 2
