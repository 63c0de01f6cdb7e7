"""A durable live move's round trip against a bare grpc.aio echo, and many matches at once.

Run it as `python -m benchmarks.live_moves [FOLDER]`. The database goes in FOLDER, whose disk decides much.
"""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import grpc

from showring.rpc.connection import Connection
from showring.v1 import live_pb2 as pb
from showring.v1.engine_pb2_grpc import EngineServiceStub
from tests.system import stack

ECHO = """
import asyncio, sqlite3, sys, grpc

database = sqlite3.connect(sys.argv[2], isolation_level=None) if sys.argv[2:] else None
if database:
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t AS SELECT 0 n")

async def echo(request, context):
    if database:
        database.execute("UPDATE t SET n = n + 1")
    return request

async def main():
    server = grpc.aio.server()
    methods = {"Echo": grpc.unary_unary_rpc_method_handler(echo)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("Bare", methods)])
    server.add_insecure_port(f"127.0.0.1:{sys.argv[1]}")
    await server.start()
    await server.wait_for_termination()

asyncio.run(main())
"""
_RUN = 50
"""Moves and echoes take turns in runs of this many, so both meet the same load and neither starts cold."""


class RoundTrip(NamedTuple):
    move_us: float
    echo_us: float
    synced_echo_us: float
    """The least that a durable answer could take."""

    @property
    def ratio(self) -> float:
        return self.move_us / self.echo_us


class Crowd(NamedTuple):
    finished: int
    moves: int
    seconds: float
    errors: list[str]


@contextmanager
def engine_and_log(folder: str | None = None) -> Iterator[str]:
    """The address of a fresh `showring serve engine matchlog` on SQLite."""
    with (
        tempfile.TemporaryDirectory(dir=folder) as data,
        stack.serve("engine", "matchlog", "--data", data) as server,
    ):
        yield server.address


def round_trip(address: str, game: str = "fetch", moves: int = 3000) -> RoundTrip:
    """The medians of `SubmitAction` and of two echoes of its request, each served by another process."""
    with (
        tempfile.TemporaryDirectory() as folder,
        _timed_echo() as bare,
        _timed_echo(f"{folder}/echo.db") as synced,
        closing(Connection(address)) as to_engine,
    ):
        timed = timed_moves(EngineServiceStub(to_engine.channel), game)
        move_times, bare_times, synced_times = times = list[float](), list[float](), list[float]()
        while len(move_times) < moves:
            requests, seconds = zip(*(next(timed) for _ in range(_RUN)), strict=True)
            move_times += seconds
            bare_times += map(bare, requests)
            synced_times += map(synced, requests)
    return RoundTrip(*(statistics.median(each) * 1e6 for each in times))


@contextmanager
def _timed_echo(*database: str) -> Iterator[Callable[[pb.SubmitActionRequest], float]]:
    port = stack.free_ports()
    with (
        stack.Part([sys.executable, "-c", ECHO, port, *database], port=port) as server,
        closing(Connection(server.listening().address)) as connection,
    ):
        echo: Any = connection.channel.unary_unary("/Bare/Echo", pb.SubmitActionRequest.SerializeToString)

        def seconds(request: pb.SubmitActionRequest) -> float:
            began = time.perf_counter()
            echo(request)
            return time.perf_counter() - began

        yield seconds


def crowd(address: str, game: str = "fetch", matches: int = 200, rounds: int = 10) -> Crowd:
    """All are open before any move, and every seat has its own `Play` stream. Nothing is retried."""

    async def play() -> Crowd:
        async with grpc.aio.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
            engine: Any = EngineServiceStub(channel)
            began = time.perf_counter()
            made = await asyncio.gather(
                *(engine.CreateLiveMatch(_creation(game, rounds)) for _ in range(matches))
            )
            seats = (_play_seat(engine, ticket.seat_token) for match in made for ticket in match.tickets)
            ends = await asyncio.gather(*seats, return_exceptions=True)
        steps = {end.match_id: end.step for end in ends if isinstance(end, pb.LiveView)}
        errors = [str(end) for end in ends if not isinstance(end, pb.LiveView)]
        return Crowd(len(steps), sum(steps.values()), time.perf_counter() - began, errors)

    return asyncio.run(play())


def _creation(game: str, rounds: int) -> pb.CreateLiveMatchRequest:
    request = pb.CreateLiveMatchRequest(
        players=[pb.WantedPlayer(client=name) for name in "ab"], keep_order=True
    )
    request.setup.game, request.setup.options_json = game, json.dumps({"max_rounds": rounds})
    return request


def timed_moves(engine: EngineServiceStub, game: str) -> Iterator[tuple[pb.SubmitActionRequest, float]]:
    rng = random.Random(0)
    while True:
        tokens = [ticket.seat_token for ticket in engine.CreateLiveMatch(_creation(game, 100)).tickets]
        view = engine.GetView(pb.GetViewRequest(seat_token=tokens[0])).view
        while view.HasField("to_act"):
            token = tokens[view.to_act]
            if not view.legal_actions:
                view = engine.GetView(pb.GetViewRequest(seat_token=token, from_step=view.step)).view
            request = pb.SubmitActionRequest(
                seat_token=token, step=view.step, action=rng.choice(view.legal_actions)
            )
            began = time.perf_counter()
            view = engine.SubmitAction(request).view
            yield request, time.perf_counter() - began


async def _play_seat(engine: Any, token: str) -> pb.LiveView:
    stream, rng = engine.Play(), random.Random(token)
    await stream.write(pb.PlayRequest(join=pb.PlayRequest.Join(seat_token=token)))
    async for response in stream:
        view: pb.LiveView = response.view
        if response.HasField("refusal"):
            raise RuntimeError(response.refusal.message)
        if view.HasField("result"):
            return view
        if view.legal_actions:
            move = pb.PlayRequest.Move(step=view.step, action=rng.choice(view.legal_actions))
            await stream.write(pb.PlayRequest(move=move))
    raise RuntimeError("the stream ended with no result")


def main() -> None:
    with engine_and_log(*sys.argv[1:2]) as address:
        for game in ("fetch", "forever-home"):
            trip = round_trip(address, game)
            print(
                f"{game}: a move {trip.move_us:.0f} µs, an echo {trip.echo_us:.0f} µs, ratio {trip.ratio:.2f}"
            )
        played = crowd(address)
        print(
            f"200 matches at once: {played.finished} finished, {len(played.errors)} errors, "
            f"{played.moves / played.seconds:.0f} moves a second"
        )


if __name__ == "__main__":
    main()
