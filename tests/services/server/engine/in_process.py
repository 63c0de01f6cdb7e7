"""An engine service inside this process, so that a test can change its constants."""

import asyncio
import secrets
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

import grpc
import uvloop

from showring.live.service import LivePlay
from showring.live.store_protocol import LiveLog
from showring.records.service import LocalMatches
from showring.server.engine.servicer import EngineServicer
from showring.server.grpc.access import Tokens
from showring.server.grpc.interceptor import Interceptor
from showring.v1.engine_pb2_grpc import add_EngineServiceServicer_to_server


@contextmanager
def private_engine(log: LiveLog) -> Iterator[tuple[str, str]]:
    """Gives its loopback address, and the one token that it accepts, which is an operator's."""
    token, port, stopping = secrets.token_hex(16), Future[int](), Future[None]()

    async def serve() -> None:
        try:
            play = LivePlay(log, rated=False)
            engine = EngineServicer(LocalMatches(log), play)
            server = grpc.aio.server(interceptors=[Interceptor(Tokens({"operator": token}))])
            add_EngineServiceServicer_to_server(engine, server)
            bound = server.add_insecure_port("127.0.0.1:0")
            await server.start()
        except Exception as error:
            port.set_exception(error)
            return
        async with play.working():
            port.set_result(bound)
            await asyncio.wrap_future(stopping)
            await server.stop(1)

    thread = threading.Thread(target=lambda: uvloop.run(serve()), daemon=True)
    thread.start()
    try:
        yield f"127.0.0.1:{port.result()}", token
    finally:
        stopping.set_result(None)
        thread.join()
