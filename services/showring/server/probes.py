"""How `up` asks each part whether it still answers. A refusal is an answer, so no part needs another."""

import http.client
from contextlib import closing
from pathlib import Path

import grpc
import redis
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from showring.rpc.connection import Connection
from showring.server.queue.leases import connect

_SECONDS = 3


def redis_answers(url: str) -> bool:
    try:
        with connect(url) as client:
            client.ping()
    except redis.RedisError as error:
        return isinstance(error, redis.ResponseError)
    return True


def services_answer(server: str, trusted: str) -> bool:
    """Only silence counts. A connection that fails, as for a lapsed certificate, no restart would mend."""
    with closing(Connection(server, tls=trusted)) as connection:
        try:
            HealthStub(connection.channel).Check(HealthCheckRequest(), timeout=_SECONDS)  # type: ignore[attr-defined]
        except grpc.RpcError as failure:
            return failure.code() is not grpc.StatusCode.DEADLINE_EXCEEDED
    return True


def pages_answer(host: str, port: int) -> bool:
    """It asks for an RPC that does not exist, which the pages refuse without calling the services."""
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=_SECONDS)) as connection:
            connection.request("GET", "/showring.v1.")
            connection.getresponse()
    except (OSError, http.client.HTTPException):
        return False
    return True


def worker_answers(alive_file: Path, redis_url: str) -> bool:
    """Whether it has made its file again since the last look. While Redis is away, it rightly does not."""
    try:
        alive_file.unlink()
    except FileNotFoundError:
        return not redis_answers(redis_url)
    return True
