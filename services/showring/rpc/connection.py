"""A client's channel: its token, TLS, retries, and errors as the server raised them."""

import copy
import os
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self, TypeVar

import grpc

from showring.errors import Unavailable, Unreachable
from showring.records.audience import Audience
from showring.rpc.addresses import host_of, is_loopback
from showring.rpc.statuses import error_of, reason_of
from showring_engine.errors import InputError, os_errors_as

Request = TypeVar("Request")
Response = TypeVar("Response")

VISITOR = "showring-visitor"
"""Metadata on a call that is made for someone else. It can only take rights away.

From the pages' port it is `token`, or for a guest, who has none, `read` or `play` and an address. Those two
end in `+private` for a data folder's owner. From anywhere, `public` hides all that is private, except the
league whose id may follow it.
"""

_FIRST_CONTACT_SECONDS = 1.5
_LONGEST_PAUSE_SECONDS = 2


def read_pem(path: str | Path) -> bytes:
    with os_errors_as(f"{path}: cannot be read"):
        pem = Path(path).read_bytes()
    if b"-----BEGIN" not in pem:
        raise InputError(f"{path}: is not a PEM certificate or key")
    return pem


class Connection:
    """Every RPC is safe to repeat, so one that finds the server away is retried for `patience` seconds.

    `tls` is a file of trusted certificates, "system" for the usual ones, or empty for no TLS.
    """

    def __init__(self, address: str, token: str = "", tls: str | Path = "", patience: float = 30) -> None:
        if not (token.isascii() and token.isprintable()):
            raise InputError("a token has only printable ASCII characters")
        self.address = address
        self.metadata: tuple[tuple[str, str], ...] = (("authorization", f"Bearer {token}"),) if token else ()
        self._patience = patience
        self._has_answered = False
        options: list[tuple[str, int | str]] = [
            ("grpc.enable_http_proxy", int(not is_loopback(host_of(address)))),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1000),
            ("grpc.dns_min_time_between_resolutions_ms", 1000),
            ("grpc.keepalive_time_ms", 10_000),
            # Each of these would let a frozen server go unnoticed for 20 to 60 seconds more.
            ("grpc.keepalive_timeout_ms", 5000),
            ("grpc.http2.ping_timeout_ms", 5000),
            ("grpc.min_reconnect_backoff_ms", 5000),
            ("grpc.http2.max_pings_without_data", 0),
            ("grpc.max_receive_message_length", -1),
            ("grpc.use_local_subchannel_pool", 1),
        ]
        if tls and (name := os.environ.get("SHOWRING_TLS_NAME")):
            options.append(("grpc.ssl_target_name_override", name))
        self._options = options
        self._trusted = (
            grpc.ssl_channel_credentials(None if tls == "system" else read_pem(tls)) if tls else None
        )
        self.channel: grpc.Channel = self._open(grpc)

    def on_behalf_of(self, audience: Audience) -> Self:
        """The same channel, for calls whose answers go to someone who may see less than its token does."""
        if audience.everything:
            return self
        narrowed = copy.copy(self)
        narrowed.metadata = (*self.metadata, (VISITOR, f"public {audience.league}".strip()))
        return narrowed

    def async_channel(self) -> grpc.aio.Channel:
        """Another channel to the same server, for the running event loop. The caller closes it."""
        channel: grpc.aio.Channel = self._open(grpc.aio)
        return channel

    def _open(self, api: Any) -> Any:
        if self._trusted:
            return api.secure_channel(self.address, self._trusted, self._options)
        return api.insecure_channel(self.address, self._options)

    @classmethod
    def from_environment(
        cls, address: str, token: str | None = None, patience: float = 30, tls: str | None = None
    ) -> Self:
        token = os.environ.get("SHOWRING_TOKEN", "").strip() if token is None else token
        return cls(address, token, os.environ.get("SHOWRING_TLS_CA", "") if tls is None else tls, patience)

    def call(
        self,
        method: "grpc.UnaryUnaryMultiCallable[Request, Response]",
        request: Request,
        timeout: float = 120,
    ) -> Response:
        away_since = None
        while True:
            try:
                response = method(request, timeout=timeout, metadata=self.metadata)
            except grpc.RpcError as failure:
                away_since = self.wait_or_raise(failure, away_since)
            else:
                self._has_answered = True
                return response

    def stream(
        self, method: "grpc.UnaryStreamMultiCallable[Request, Response]", request: Callable[[], Request]
    ) -> Iterator[Response]:
        """After a break it is opened again, with a request that should say where to go on from."""
        away_since = None
        while True:
            responses: Any = method(request(), metadata=self.metadata)
            try:
                for response in responses:
                    self._has_answered, away_since = True, None
                    yield response
                return
            except grpc.RpcError as failure:
                away_since = self.wait_or_raise(failure, away_since)
            finally:
                responses.cancel()

    def wait_or_raise(self, failure: grpc.RpcError, away_since: float | None) -> float:
        """Pause if the call is worth another try. Gives the time since when the server has been away."""
        error = error_of(failure, self.address)
        self._has_answered |= bool(reason_of(failure))
        if not isinstance(error, Unavailable):
            raise error from None
        away_since = away_since or time.monotonic()
        away = time.monotonic() - away_since
        if not self._has_answered and away >= min(_FIRST_CONTACT_SECONDS, self._patience):
            cause = (
                (failure.details() or "").rpartition("; last error: ")[2].rpartition(f"{self.address}: ")[2]
            )
            raise Unreachable(
                f"no Showring server answers at {self.address} ({cause}). "
                "Check the address (not the pages' port) and SHOWRING_TLS_CA. Start a service with "
                "`systemctl --user restart showring`, or a new server with `showring up`"
            ) from None
        if away >= self._patience:
            raise error from None
        # Pauses grow with the outage, and vary, so that callers do not all come back at once.
        pause = min(0.1 + away / 4, _LONGEST_PAUSE_SECONDS) * random.SystemRandom().uniform(0.5, 1)
        time.sleep(min(pause, self._patience - away))
        return away_since

    def close(self) -> None:
        self.channel.close()
