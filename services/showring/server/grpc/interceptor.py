"""The one interceptor: it admits a call, reads its request, counts it and maps its error.

Servicers' methods take the request alone. They may be coroutines, or plain functions and generators, which
run off the event loop. Those that only read share the loop's threads. Each other right has its own, so
readers cannot hold up a write, and so have uploads. No caller can fill any of them.
"""

import asyncio
import inspect
import logging
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from contextvars import copy_context
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from showring import metrics
from showring.callers import Right
from showring.leagues.arrivals import noting_arrival
from showring.rpc.connection import VISITOR
from showring.rpc.statuses import status_of
from showring.server.grpc.access import Tokens, caller, needed_for
from showring.server.grpc.admitting import Admitting, Credentials
from showring.server.grpc.rooms import Rooms, share_of
from showring.sharing.threads import FairThreads, working_for
from showring_engine.errors import InputError, ShowringError

logger = logging.getLogger(__name__)

_UPLOAD = "LeagueService/SubmitBot"
_UPLOAD_THREADS = 2
"""Unpacking holds the GIL, so more would store uploads no sooner, and slow every other call."""


class Interceptor(grpc.aio.ServerInterceptor):
    def __init__(self, tokens: Tokens) -> None:
        self._admitting, self._rooms = Admitting(tokens), Rooms()
        self._guarded: dict[str, Any] = {}
        self._for_uploads = FairThreads(_UPLOAD_THREADS, each=1)
        self._threads = {
            right: FairThreads(16, each=4) for right in Right if right not in Right.READ | Right.INSPECT
        }

    async def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], Awaitable[Any]],
        details: grpc.HandlerCallDetails,
    ) -> Any:
        method = details.method
        if method not in self._guarded:
            handler = await continuation(details)
            if handler is None:
                return None
            self._guarded[method] = self._guard(method, handler)
        return self._guarded[method]

    def _guard(self, method: str, handler: Any) -> Any:
        behaviour = handler.unary_unary or handler.unary_stream or handler.stream_stream
        name = method.rpartition(".")[2]
        on_loop = inspect.iscoroutinefunction(behaviour) or inspect.isasyncgenfunction(behaviour)
        needed = needed_for(method)
        threads = self._threads.get(needed) if needed else None
        room = self._rooms.call if handler.unary_unary else self._rooms.stream
        if name == _UPLOAD:
            threads, room = self._for_uploads, self._rooms.upload
        loop = asyncio.get_running_loop()

        def read(raw: bytes) -> Any:
            try:
                return handler.request_deserializer(raw)
            except DecodeError:
                raise InputError("the request is not a well-formed message of its type") from None

        def answer(request: Any, context: Any) -> Any:
            """Health and reflection, which alone need no right, are gRPC's own and take its context."""
            return behaviour(request, context) if needed is Right.NONE else behaviour(request)

        async def unary(raw: bytes, context: Any) -> Any:
            if on_loop:
                return await answer(read(raw), context)
            return await loop.run_in_executor(threads, copy_context().run, answer, read(raw), context)

        async def streaming(raw: Any, context: Any) -> None:
            with metrics.OPEN_STREAMS.track_inprogress():
                request = (read(each) async for each in raw) if handler.request_streaming else read(raw)
                if inspect.iscoroutinefunction(behaviour):
                    await answer(request, context)
                    return
                answers = answer(request, context)
                async with aclosing(answers if on_loop else _off_loop(answers)) as responses:
                    async for response in responses:
                        await _write(context, response)

        async def admitted(raw: Any, context: Any) -> Any:
            metadata = dict(iter(context.invocation_metadata()))
            sent = Credentials(method, metadata.get("authorization", ""), metadata.get(VISITOR, ""))
            who = await self._admitting.admit(sent)
            caller.set(who)
            working_for.set(share_of(who))
            if handler.unary_unary:
                with room(who):
                    return await unary(raw, context)
            with self._rooms.tokenless(name, context.peer()) if needed is Right.NONE else room(who):
                async with self._admitting.while_good(sent):
                    return await streaming(raw, context)

        async def guarded(raw: Any, context: Any) -> Any:
            began, code = time.perf_counter(), grpc.StatusCode.CANCELLED
            try:
                with noting_arrival(name):
                    response = await admitted(raw, context)
                code = grpc.StatusCode.OK
                return response
            except grpc.aio.AbortError:
                code = context.code()
                raise
            except Exception as error:
                ours = ShowringError("the server has a fault; see its log")
                code, sentence, trailers = status_of(error if isinstance(error, ShowringError) else ours)
                if code is grpc.StatusCode.INTERNAL:
                    logger.exception("an RPC failed", extra={"method": name})
                await context.abort(code, sentence, trailers)
            finally:
                metrics.RPCS.labels(name, code.name).inc()
                if handler.unary_unary:
                    metrics.RPC_SECONDS.labels(name).observe(time.perf_counter() - began)

        if handler.unary_unary:
            return grpc.unary_unary_rpc_method_handler(guarded, None, handler.response_serializer)
        if handler.unary_stream:
            return grpc.unary_stream_rpc_method_handler(guarded, None, handler.response_serializer)
        return grpc.stream_stream_rpc_method_handler(guarded, None, handler.response_serializer)


async def _write(context: Any, response: Any) -> None:
    try:
        await context.write(response)
    except (grpc.aio.BaseError, asyncio.InvalidStateError):
        raise asyncio.CancelledError from None  # The reader has gone, which is no fault of ours.


async def _off_loop(responses: Any) -> AsyncGenerator[Any, None]:
    """A thread is held only while a response is made, never while a slow reader is waited for."""
    while (response := await asyncio.to_thread(next, responses, None)) is not None:
        yield response
