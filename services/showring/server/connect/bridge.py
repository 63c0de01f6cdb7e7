"""The bridge: it passes each call on to the gRPC services, which check tokens and limits, and count it."""

import pkgutil
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from typing import Any

import grpc
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo
from protobuf.wkt import Any as Packed
from starlette.responses import PlainTextResponse

from showring import limits, v1
from showring.errors import Unauthenticated, Unavailable
from showring.rpc.connection import VISITOR, Connection
from showring.rpc.statuses import REASON_TRAILER, error_of, status_of
from showring.server.connect.origins import Origins
from showring_engine.errors import InputError, ShowringError

PREFIX = "/showring.v1."
_UNARY_SECONDS = 600
_NOT_FRAMED = (
    "This RPC answers with a stream. Send it as application/connect+json, with five bytes before the "
    "JSON: a zero, and then its length, high byte first.\n"
)
Context = RequestContext[Any, Any]
from_owner = ContextVar("from_owner", default=False)
"""Whether the request that is being served is a data folder's owner's."""


def public_methods() -> list[MethodDescriptor]:
    """Every RPC that a server has and a browser can make. `BotService` is the bots' own."""
    names = [found.name for found in pkgutil.iter_modules(v1.__path__) if found.name.endswith("_pb2")]
    files = [import_module(f"showring.v1.{name}").DESCRIPTOR for name in names]
    services = [
        each for file in files for each in file.services_by_name.values() if each.name != "BotService"
    ]
    return [method for service in services for method in service.methods if not method.client_streaming]


def _path(method: MethodDescriptor) -> str:
    return f"/{method.containing_service.full_name}/{method.name}"


class Bridge(ConnectASGIApplication[None]):
    """Guests' calls carry the token of `services`, marked so that the server gives them a guest's rights."""

    path = PREFIX

    def __init__(self, services: Connection, origins: Origins) -> None:
        self._services, self._origins = services, origins
        self._channel = services.async_channel()
        self._streams = {_path(method) for method in public_methods() if method.server_streaming}
        codecs = google_protobuf_binary_codec(), google_protobuf_json_codec(ignore_unknown_fields=False)
        super().__init__(
            service=None,
            endpoints=lambda _: dict(map(self._endpoint, public_methods())),
            interceptors=[_Checks(origins)],
            read_max_bytes=limits.MESSAGE_BYTES,
            codecs=codecs,
        )

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The library would raise on a header that is not UTF-8, and on plain gRPC, which needs HTTP/2."""
        headers = [(name, value.decode("latin-1").encode()) for name, value in scope["headers"]]
        kind = dict(headers).get(b"content-type", b"").partition(b";")[0]
        if kind.partition(b"+")[0] == b"application/grpc":
            await PlainTextResponse("Plain gRPC has a port of its own.\n", 415)(scope, receive, send)
        elif kind == b"application/json" and scope["path"] in self._streams:
            await PlainTextResponse(_NOT_FRAMED, 415)(scope, receive, send)
        else:
            await super().__call__(scope | {"headers": headers}, receive, send)

    async def aclose(self) -> None:
        await self._channel.close()

    def _endpoint(self, method: MethodDescriptor) -> tuple[str, Any]:
        info: MethodInfo[Any, Any] = MethodInfo(
            name=method.name,
            service_name=method.containing_service.full_name,
            input=GetMessageClass(method.input_type),
            output=GetMessageClass(method.output_type),
            idempotency_level=IdempotencyLevel.UNKNOWN,
            stream_type=StreamType.SERVER_STREAM if method.server_streaming else StreamType.UNARY,
        )
        path = _path(method)
        wire = path, info.input.SerializeToString, info.output.FromString
        if method.server_streaming:
            return path, Endpoint.server_stream(
                info, partial(self._stream, self._channel.unary_stream(*wire))
            )
        return path, Endpoint.unary(info, partial(self._unary, self._channel.unary_unary(*wire)))

    async def _unary(self, method: Any, request: Any, context: Context) -> Any:
        with self._passing_on(context) as metadata:
            return await method(request, metadata=metadata, timeout=_UNARY_SECONDS)

    async def _stream(self, method: Any, request: Any, context: Context) -> AsyncIterator[Any]:
        with self._passing_on(context) as metadata:
            context.response_headers["x-accel-buffering"] = "no"  # Or nginx would hold messages back.
            call = method(request, metadata=metadata)
            try:
                async for response in call:
                    yield response
            finally:
                call.cancel()

    @contextmanager
    def _passing_on(self, context: Context) -> Iterator[tuple[tuple[str, str], ...]]:
        """Gives the call's metadata, and turns its failure into Connect's."""
        token = context.request_headers.get("authorization", "")
        try:
            if not (token.isascii() and token.isprintable() and len(token) <= limits.TOKEN_LENGTH):
                raise Unauthenticated("this is not a token; check that it was copied whole")
            if token:
                yield (("authorization", token), (VISITOR, "token"))
            else:
                may = "play" if self._origins.may_play(context.request_headers) else "read"
                if from_owner.get():
                    may += "+private"
                yield (*self._services.metadata, (VISITOR, f"{may} {_address(context)}"))
        except grpc.RpcError as failure:
            error = error_of(failure, self._services.address)
            if isinstance(error, Unavailable):  # Its own words may name paths and addresses.
                error = Unavailable("the server is away just now; try again soon")
            raise _refusal(error, context) from None
        except ShowringError as error:
            raise _refusal(error, context) from None


def _address(context: Context) -> str:
    return (context.client_address or "").rpartition(":")[0].encode("ascii", "ignore").decode()[:64]


class _Checks:
    """What comes before the request is read, and a reason for the refusals that the library makes itself."""

    def __init__(self, origins: Origins) -> None:
        self._origins = origins

    async def on_start(self, ctx: Context) -> None:
        try:
            self._origins.check(ctx.request_headers)
        except ShowringError as error:
            raise _refusal(error, ctx) from None

    async def on_end(self, token: None, ctx: Context, error: Exception | None) -> None:
        unread = isinstance(error, ConnectError) and error.code in (
            Code.INVALID_ARGUMENT,
            Code.RESOURCE_EXHAUSTED,
        )
        if unread and REASON_TRAILER not in ctx.response_trailers:
            raise _refusal(InputError(str(error)), ctx)


def _refusal(error: ShowringError, context: Context) -> ConnectError:
    code, sentence, _ = status_of(error)
    context.response_trailers[REASON_TRAILER] = error.reason
    info = ErrorInfo(reason=error.reason, domain="showring").SerializeToString()
    detail = Packed(type_url=f"type.googleapis.com/{ErrorInfo.DESCRIPTOR.full_name}", value=info)
    return ConnectError(Code[code.name], sentence, [detail])
