"""The one interceptor: it checks the token, reads the request, counts the call and maps its error.

Servicers' methods may be coroutines, or plain functions and generators, which run off the event loop.
Those that only read share the loop's threads. The rest have their own, so readers cannot hold up a write.
"""

import asyncio
import inspect
import logging
import time
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, contextmanager
from contextvars import copy_context
from functools import cache
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from showring import limits, metrics
from showring.backend.access import Caller, Right
from showring.errors import Busy
from showring.rpc.connection import VISITOR
from showring.rpc.statuses import status_of
from showring.server.grpc.access import Tokens, caller, needed_for
from showring.server.grpc.arrivals import noting_arrival
from showring_engine.errors import InputError, ShowringError

logger = logging.getLogger(__name__)

_THREADS_FOR_A_RIGHT = 16


class Interceptor(grpc.aio.ServerInterceptor):
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._guarded: dict[str, Any] = {}
        self._streams = Counter[str]()
        self._for_tokens = ThreadPoolExecutor(_THREADS_FOR_A_RIGHT)
        self._threads = {
            right: ThreadPoolExecutor(_THREADS_FOR_A_RIGHT)
            for right in Right
            if right not in Right.READ | Right.INSPECT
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
        tokenless = name if needed is Right.NONE else ""
        loop = asyncio.get_running_loop()
        counter_of = cache(lambda code: metrics.RPCS.labels(name, code.name))
        timer = metrics.RPC_SECONDS.labels(name) if handler.unary_unary else None

        def read(raw: bytes) -> Any:
            try:
                return handler.request_deserializer(raw)
            except DecodeError:
                raise InputError("the request is not a well-formed message of its type") from None

        def count(code: grpc.StatusCode, seconds: float) -> None:
            counter_of(code).inc()
            if timer:
                timer.observe(seconds)

        async def unary(raw: bytes, context: Any) -> Any:
            if on_loop:
                return await behaviour(read(raw), context)
            return await loop.run_in_executor(threads, copy_context().run, behaviour, read(raw), context)

        async def streaming(raw: Any, context: Any) -> None:
            with self._stream(tokenless):
                request = (read(each) async for each in raw) if handler.request_streaming else read(raw)
                if inspect.iscoroutinefunction(behaviour):
                    await behaviour(request, context)
                    return
                answers = behaviour(request, context)
                async with aclosing(answers if on_loop else _off_loop(answers)) as responses:
                    async for response in responses:
                        await _write(context, response)

        async def guarded(raw: Any, context: Any) -> Any:
            began, code = time.perf_counter(), grpc.StatusCode.CANCELLED
            try:
                with noting_arrival(name):
                    caller.set(await self._admit(method, context))
                    response = await (unary if handler.unary_unary else streaming)(raw, context)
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
                loop.call_soon(count, code, time.perf_counter() - began)  # Once the answer is on its way.

        if handler.unary_unary:
            return grpc.unary_unary_rpc_method_handler(guarded, None, handler.response_serializer)
        make = (
            grpc.stream_stream_rpc_method_handler
            if handler.request_streaming
            else grpc.unary_stream_rpc_method_handler
        )
        return make(guarded, None, handler.response_serializer)

    async def _admit(self, method: str, context: Any) -> Caller:
        sent = dict(iter(context.invocation_metadata()))
        authorization, visitor = sent.get("authorization", ""), sent.get(VISITOR, "")
        if not self._tokens.may_block(method, authorization):
            return self._tokens.admit(method, authorization, visitor)
        return await asyncio.get_running_loop().run_in_executor(
            self._for_tokens, self._tokens.admit, method, authorization, visitor
        )

    @contextmanager
    def _stream(self, tokenless: str) -> Iterator[None]:
        """An RPC that needs no token, as health and reflection do, is counted by itself under its name."""
        most = limits.TOKENLESS_STREAMS if tokenless else limits.OPEN_STREAMS
        if self._streams[tokenless] >= most:
            kind = f"{tokenless} streams".strip()
            raise Busy(f"the server has its limit of {most:,} {kind} open; try again later")
        self._streams[tokenless] += 1
        try:
            with metrics.OPEN_STREAMS.track_inprogress():
                yield
        finally:
            self._streams[tokenless] -= 1


async def _write(context: Any, response: Any) -> None:
    try:
        await context.write(response)
    except (grpc.aio.BaseError, asyncio.InvalidStateError):
        raise asyncio.CancelledError from None  # The reader has gone, which is no fault of ours.


async def _off_loop(responses: Any) -> AsyncGenerator[Any, None]:
    """A thread is held only while a response is made, never while a slow reader is waited for."""
    while (response := await asyncio.to_thread(next, responses, None)) is not None:
        yield response
