"""Errors across the wire: a status code, a reason for programs and a sentence for people."""

import re
import typing

import grpc
from google.protobuf.any_pb2 import Any
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status
from grpc import StatusCode
from grpc_status import rpc_status

from showring import errors
from showring_engine.errors import IllegalAction, InputError, ShowringError, UnreadableAction

REASON_TRAILER = "showring-reason"

_CODES: dict[type[ShowringError], StatusCode] = {
    InputError: StatusCode.INVALID_ARGUMENT,
    UnreadableAction: StatusCode.INVALID_ARGUMENT,
    IllegalAction: StatusCode.INVALID_ARGUMENT,
    errors.InvalidRecord: StatusCode.INVALID_ARGUMENT,
    errors.NotFound: StatusCode.NOT_FOUND,
    errors.Conflict: StatusCode.FAILED_PRECONDITION,
    errors.NotYourTurn: StatusCode.FAILED_PRECONDITION,
    errors.MatchOver: StatusCode.FAILED_PRECONDITION,
    errors.StaleStep: StatusCode.ABORTED,
    errors.Forbidden: StatusCode.PERMISSION_DENIED,
    errors.BadSeatToken: StatusCode.PERMISSION_DENIED,
    errors.Sealed: StatusCode.PERMISSION_DENIED,
    errors.Unauthenticated: StatusCode.UNAUTHENTICATED,
    errors.Busy: StatusCode.RESOURCE_EXHAUSTED,
    errors.Unavailable: StatusCode.UNAVAILABLE,
    ShowringError: StatusCode.INTERNAL,
}
_BY_REASON = {kind.reason: kind for kind in _CODES}
_BY_CODE: dict[StatusCode, type[ShowringError]] = {
    code: kind for kind, code in reversed(_CODES.items()) if code is not StatusCode.ABORTED
}
"""Each code's first kind, for a reason that only a newer server knows, or a proxy's refusal with none."""
_CUT = re.compile(r"^(?!.*with status).*(RST_STREAM|Stream removed|Socket closed|GOAWAY)", re.DOTALL)
"""How gRPC words a broken connection, for which it has no status of its own. An HTTP status is an answer."""


def status_of(error: ShowringError) -> tuple[StatusCode, str, tuple[tuple[str, str | bytes], ...]]:
    """The arguments of `context.abort`. The sentence is cut, because trailers hold only a few kilobytes."""
    code = next(_CODES[kind] for kind in type(error).__mro__ if kind in _CODES)
    sentence = str(error).encode(errors="replace")[:1200].decode(errors="ignore")
    detail = Any()
    detail.Pack(ErrorInfo(reason=error.reason, domain="showring"))
    rich = rpc_status.to_status(Status(code=code.value[0], message=sentence, details=[detail]))
    return code, sentence, (*rich.trailing_metadata, (REASON_TRAILER, error.reason))


def reason_of(failure: grpc.RpcError) -> str:
    """Empty if the failure is not a Showring server's own answer."""
    trailers: typing.Any = failure.trailing_metadata() or ()
    return str(dict(iter(trailers)).get(REASON_TRAILER, ""))


def error_of(failure: grpc.RpcError, address: str) -> ShowringError:
    """The error that the server raised, or the nearest one for a failure on the way."""
    reason, code, sentence = reason_of(failure), failure.code(), failure.details() or ""
    if reason in _BY_REASON:
        return _BY_REASON[reason](sentence)
    if reason:
        return _BY_CODE.get(code, ShowringError)(sentence)
    if code in (StatusCode.UNAVAILABLE, StatusCode.CANCELLED, StatusCode.DEADLINE_EXCEEDED):
        return errors.Unavailable(f"the server at {address} does not answer ({sentence})")
    if code in (StatusCode.INTERNAL, StatusCode.UNKNOWN) and _CUT.match(sentence):
        return errors.Unavailable(f"the call to {address} broke off ({sentence})")
    if code is StatusCode.UNIMPLEMENTED:
        return errors.NotHosted(
            f"the server at {address} does not host the service that this needs, or is of an older version"
        )
    if code is StatusCode.RESOURCE_EXHAUSTED and "larger than max" in sentence:
        return InputError(f"the message is past the server's size limit ({sentence})")
    return _BY_CODE.get(code, ShowringError)(
        f"the call to {address} was refused, perhaps by a proxy ({code.name}: {sentence})"
    )
