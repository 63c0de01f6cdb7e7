"""One gRPC server for any set of services, with health, reflection, TLS and a drain on SIGTERM."""

import asyncio
import logging
import os
import signal
import ssl
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from showring import limits, metrics
from showring.rpc.addresses import address, listen
from showring.rpc.connection import read_pem
from showring.server.grpc.access import Tokens
from showring.server.grpc.interceptor import Interceptor
from showring.sharing.threads import FairThreads
from showring_engine.errors import InputError, ShowringError

logger = logging.getLogger(__name__)

_DESCRIPTORS = 4 * limits.OPEN_STREAMS
"""Each stream may have a connection of its own, and so may callers with no stream."""
_DRAIN_SECONDS = 5
_PROBE_SECONDS = 1
_PROBE_LIMIT_SECONDS = 5
_OPTIONS = [
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", limits.MESSAGE_BYTES),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
    ("grpc.keepalive_time_ms", 30_000),
]


class Service(NamedTuple):
    name: str
    """In full, as reflection and health give it."""
    add: Callable[[Any, Any], None]
    servicer: object
    probe: Callable[[], object]
    """Raises a `ShowringError` while something that it depends on is away."""
    listed: bool = True
    """Whether reflection tells of it."""


def credentials_from_environment() -> grpc.ServerCredentials | None:
    certificate, key = os.environ.get("SHOWRING_TLS_CERT"), os.environ.get("SHOWRING_TLS_KEY")
    if not certificate and not key:
        return None
    if not certificate or not key:
        raise InputError("TLS needs both SHOWRING_TLS_CERT and SHOWRING_TLS_KEY")
    pair = read_pem(key), read_pem(certificate)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise InputError(f"{certificate} and {key} are not a certificate and its unencrypted key") from None
    return grpc.ssl_server_credentials([pair])


def reading_threads() -> FairThreads:
    """The default executor for a loop that serves calls."""
    return FairThreads(32, each=4)


def guarded_server(tokens: Tokens) -> grpc.aio.Server:
    server = grpc.aio.server(interceptors=[Interceptor(tokens)], options=_OPTIONS)
    # Stubs add each method twice. For each call, gRPC would go through a future for every registered one.
    vars(server)["add_registered_method_handlers"] = lambda service, handlers: None
    return server


async def serve(
    services: Sequence[Service],
    host: str,
    port: int,
    tokens: Tokens,
    credentials: grpc.ServerCredentials | None = None,
) -> None:
    """Serve until SIGINT or SIGTERM. Then refuse new calls, and give those in progress time to end."""
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    loop.set_default_executor(reading_threads())
    raise_descriptor_limit()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stopping.set)
    server = guarded_server(tokens)
    for service in services:
        service.add(service.servicer, server)
    states = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(states, server)
    listed = [service.name for service in services if service.listed]
    names = [*listed, health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server)
    listen(host, port).close()
    if credentials:
        server.add_secure_port(address(host, port), credentials)
    else:
        server.add_insecure_port(address(host, port))
    for name in ("", *(service.name for service in services)):
        await states.set(name, health_pb2.HealthCheckResponse.NOT_SERVING)
    await server.start()
    logger.info("serving on %s", address(host, port))
    probing = asyncio.create_task(_keep_health(services, states))
    await stopping.wait()
    probing.cancel()
    await states.enter_graceful_shutdown()
    logger.info("draining")
    await server.stop(_DRAIN_SECONDS)


def raise_descriptor_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _DESCRIPTORS if hard == resource.RLIM_INFINITY else min(_DESCRIPTORS, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    if allowed < limits.OPEN_STREAMS * 1.25:
        logger.warning(
            "this process may open only %d files, too few for %d streams; raise its hard limit to %d",
            *(allowed, limits.OPEN_STREAMS, _DESCRIPTORS),
        )


async def _keep_health(services: Sequence[Service], states: Any) -> None:
    """The server as a whole, named by the empty text, is healthy when all its services are."""
    faults = dict.fromkeys((service.name for service in services), "")
    probes: dict[str, asyncio.Future[object]] = {}
    loop, threads = asyncio.get_running_loop(), ThreadPoolExecutor(len(services))
    answer = health_pb2.HealthCheckResponse
    while True:
        for service in services:
            fault = ""
            try:
                # A probe that hangs is waited for again, not joined by another.
                probe = probes.pop(service.name, None) or loop.run_in_executor(threads, service.probe)
                if not (await asyncio.wait([probe], timeout=_PROBE_LIMIT_SECONDS))[0]:
                    probes[service.name] = probe
                    raise ShowringError("what it depends on does not answer")
                probe.result()
            except Exception as error:
                fault = str(error) or type(error).__name__
            if bool(fault) != bool(faults[service.name]):
                health_now = "unhealthy" if fault else "healthy again"
                logger.warning("%s is %s", service.name, health_now, extra={"cause": fault})
            faults[service.name] = fault
            metrics.UNHEALTHY.labels(service.name.rpartition(".")[2]).set(bool(fault))
            await states.set(service.name, answer.NOT_SERVING if fault else answer.SERVING)
        await states.set("", answer.NOT_SERVING if any(faults.values()) else answer.SERVING)
        await asyncio.sleep(_PROBE_SECONDS)
