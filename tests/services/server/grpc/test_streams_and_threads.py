"""What one kind of caller cannot take from the others."""

import asyncio
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing

import grpc
import psutil
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from showring import limits
from showring.callers import Caller, Right
from showring.server.grpc.access import ROLES, Tokens, caller
from showring.server.grpc.interceptor import Interceptor
from showring.server.grpc.server import reading_threads
from tests.services.server.engine.raw import Engine, refusal
from tests.system import stack


@pytest.mark.slow
def test_health_watches_have_their_own_limit_and_the_descriptor_limit_is_raised(tmp_path):
    port = stack.free_ports()
    serve = [*stack.SHOWRING, "serve", "engine", "matchlog", "--data", tmp_path, "--port", port]
    with (
        stack.Part(["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *serve], port=port) as server,
        closing(Engine(server.listening().address)) as engine,
        grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        ada, _ = engine.tokens("ada", "bo")
        watches = [HealthStub(channel).Watch(HealthCheckRequest()) for _ in range(limits.TOKENLESS_STREAMS)]
        for watch in watches:
            next(watch)
        assert refusal(next, HealthStub(channel).Watch(HealthCheckRequest()))[1] == "BUSY"
        assert next(engine.watch(ada)).step == 0
        if psutil.LINUX:
            soft, hard = psutil.Process(server.process.pid).rlimit(resource.RLIMIT_NOFILE)
            assert soft == min(hard, 8000)


def test_a_write_is_served_while_readers_hold_every_shared_thread():
    stuck, written = threading.Event(), threading.Event()

    def read(request):
        stuck.set()
        return b"freed" if written.wait(30) else b"starved"

    async def run():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        server = grpc.aio.server(interceptors=[Interceptor(Tokens({}))])
        calls = {"ListMatches": read, "AppendMatches": lambda *_: written.set() or b""}
        handlers = {name: grpc.unary_unary_rpc_method_handler(call, bytes) for name, call in calls.items()}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("test.Log", handlers)])
        address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        await server.start()
        async with grpc.aio.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
            reading = channel.unary_unary("/test.Log/ListMatches")(b"")
            while not stuck.is_set():
                await asyncio.sleep(0.01)
            await channel.unary_unary("/test.Log/AppendMatches")(b"")
            assert await reading == b"freed"
        await server.stop(None)

    asyncio.run(run())


class AnyToken(Tokens):
    """Its tokens are a role and a name."""

    def admit(self, method, authorization, visitor=""):
        role, _, name = authorization.partition(" ")
        rights = ROLES.get(role, Right.READ)
        return Caller(role=role, rights=rights, name=name, league="club" if role == "entrant" else "")


@asynccontextmanager
async def serving(**handlers):
    """Gives a function that makes a call as some caller."""
    asyncio.get_running_loop().set_default_executor(reading_threads())
    server = grpc.aio.server(interceptors=[Interceptor(AnyToken({}))])
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("test.LeagueService", handlers)])
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    async with grpc.aio.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:

        def call(name, who):
            kind = channel.unary_unary if handlers[name].unary_unary else channel.unary_stream
            return kind(f"/test.LeagueService/{name}")(b"", metadata=[("authorization", who)], timeout=60)

        yield call
    await server.stop(None)


@pytest.mark.parametrize("hog", ["entrant ada", "guest 10.0.0.1", "reader", "player"])
def test_a_caller_at_its_limit_of_streams_leaves_room_for_everybody_else(hog, monkeypatch):
    for name, most in {"OPEN_STREAMS": 20, "ENTRANT_CALLS": 5, "GUEST_CALLS": 5}.items():
        monkeypatch.setattr(limits, name, most)

    async def watch(request):
        yield b"first"
        await asyncio.Future()

    async def run():
        async with serving(WatchMatches=grpc.unary_stream_rpc_method_handler(watch, bytes)) as call:
            held = [call("WatchMatches", hog) for _ in range(30)]
            firsts = await asyncio.gather(*(each.read() for each in held), return_exceptions=True)
            assert firsts.count(b"first") == (5 if " " in hog else 20)
            assert {each.code().name for each in firsts if each != b"first"} == {"RESOURCE_EXHAUSTED"}
            for other in {"operator", "pages", "entrant bo", "guest 10.0.0.2", "reader", "player"} - {hog}:
                assert await call("WatchMatches", other).read() == b"first"

    asyncio.run(run())


@pytest.mark.parametrize(
    ("rpc", "hog"),
    [
        ("ListMatches", "guest 10.0.0.1"),
        ("ListMatches", "reader"),
        ("GetEntrant", "entrant ada"),
        ("SubmitBot", "entrant ada"),
    ],
)
def test_a_caller_whose_calls_are_slow_holds_up_nobody_else(rpc, hog):
    stuck, release = threading.Event(), threading.Event()

    def answer(request):
        if f"{caller.get().role} {caller.get().name}".strip() == hog:
            stuck.set()
            release.wait(90)
        return b"answered"

    async def run():
        async with serving(**{rpc: grpc.unary_unary_rpc_method_handler(answer, bytes)}) as call:
            held = asyncio.gather(*(call(rpc, hog) for _ in range(60)), return_exceptions=True)
            try:
                await asyncio.to_thread(stuck.wait, 60)
                for other in ["operator", "entrant bo"] * 10:
                    assert await call(rpc, other) == b"answered"
            finally:
                release.set()
            assert (await held).count(b"answered") == (limits.UPLOADS_WAITING if rpc == "SubmitBot" else 60)

    asyncio.run(run())
