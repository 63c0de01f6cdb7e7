"""What workers and coordinators tell each other through Redis: who is alive, and how each batch stands.

A batch has a key from when it is sent until it is reported. The worker that holds it keeps renewing the key,
so a batch whose worker died, or whose Redis was emptied, is soon seen to have none. It works the other way
too: a worker ends a batch whose key is gone, or whose sender no longer keeps its inbox.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import redis
from msgspec import convert
from msgspec.json import decode, encode
from redis.backoff import NoBackoff
from redis.retry import Retry

from showring.errors import Unavailable, Unreachable
from showring.tournaments.dispatch import BatchStatus
from showring.tournaments.model import Entrant
from showring_engine.errors import InputError

BATCH_QUEUE = "showring.batches"
RATING_QUEUE = "showring.ratings"
ANNOUNCE_SECONDS = 1
LEASE_SECONDS = 6
OLDEST_REDIS = (6, 0)
_SENDER_SECONDS = 20
_QUEUED_SECONDS = 24 * 3600
_WORKERS = "showring:workers"


class Worker(NamedTuple):
    name: str
    slots: int
    bots: dict[str, Entrant]
    sandbox: bool = False
    """Whether it can run a bot in the sandbox, as leagues need."""


class BatchReport(NamedTuple):
    """A worker's report on a batch."""

    batch: str
    worker: str
    status: BatchStatus
    seconds: float
    cause: str
    starting: float = 0.0


def connect(url: str) -> redis.Redis:
    """It never resends a command, and never waits long on a frozen server."""
    try:
        return redis.Redis.from_url(
            url,
            decode_responses=True,
            socket_timeout=3,
            socket_connect_timeout=2,
            retry=Retry(NoBackoff(), 0),
        )
    except ValueError:
        raise InputError("a Redis URL looks like redis://HOST:PORT/0") from None


@contextmanager
def reaching_redis() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise Unavailable(f"Redis cannot be used: {error}") from error


def require_redis(url: str) -> None:
    try:
        with connect(url) as client:
            client.ping()
            _check_version(client)
    except redis.RedisError as error:
        raise Unreachable(
            f"Redis does not answer: {str(error).rstrip('.')}. Start it, or give its URL with --redis"
        ) from None


def _check_version(client: Any) -> None:
    try:
        version = str(client.info("server")["redis_version"])
    except (redis.ResponseError, KeyError):
        return  # Some hosts withhold INFO.
    if tuple(map(int, version.split(".")[:2])) < OLDEST_REDIS:
        oldest = ".".join(map(str, OLDEST_REDIS))
        raise InputError(f"this Redis is version {version}, and Showring needs {oldest} or newer")


class Leases:
    def __init__(self, client: redis.Redis) -> None:
        self._redis: Any = client

    def announce(self, worker: Worker) -> None:
        with self._redis.pipeline(transaction=False) as pipe:
            pipe.set(f"{_WORKERS}:{worker.name}", encode(worker), ex=LEASE_SECONDS)
            pipe.sadd(_WORKERS, worker.name)
            pipe.execute()

    def renew(self, inboxes: Mapping[str, str]) -> set[str]:
        """Renew these batches, each given with its inbox. Gives those that nobody waits for any longer."""
        with self._redis.pipeline(transaction=False) as pipe:
            for batch, inbox in inboxes.items():
                pipe.expire(_key(batch), LEASE_SECONDS).exists(_mark(inbox))
            answers = pipe.execute()
        return {batch for at, batch in enumerate(inboxes) if not all(answers[2 * at : 2 * at + 2])}

    def workers(self) -> list[Worker]:
        names = sorted(self._redis.smembers(_WORKERS))
        alive = []
        for name, said in zip(names, self._redis.mget([f"{_WORKERS}:{name}" for name in names]), strict=True):
            if said is None:
                self._redis.srem(_WORKERS, name)
            else:
                alive.append(decode(said, type=Worker))
        return alive

    def queue_depth(self) -> int:
        return int(self._redis.llen(BATCH_QUEUE))

    def keep_inbox(self, inbox: str) -> bool:
        """Say that its reports are still wanted. False if that had lapsed, or Redis has been emptied."""
        return self._swap(_mark(inbox), "kept", ex=_SENDER_SECONDS) is not None

    def post(self, batch: str) -> None:
        self._redis.set(_key(batch), "queued", ex=_QUEUED_SECONDS)

    def claim(self, batch: str) -> bool:
        """False for a batch that was withdrawn, or that Celery has delivered before."""
        return self._swap(_key(batch), "claimed", xx=True, ex=LEASE_SECONDS) == "queued"

    def states(self, batches: list[str]) -> list[str | None]:
        """For each, "queued", "claimed" or None."""
        return list(self._redis.mget([_key(batch) for batch in batches]))

    def withdraw(self, batches: list[str]) -> None:
        if batches:
            self._redis.delete(*map(_key, batches))

    def tell(self, inbox: str, report: BatchReport) -> None:
        with self._redis.pipeline() as pipe:
            pipe.rpush(_inbox(inbox), json.dumps(report._replace(status=report.status.value)))  # type: ignore[arg-type]
            pipe.expire(_inbox(inbox), 600)
            pipe.delete(_key(report.batch))
            pipe.execute()

    def listen(self, inbox: str, timeout: float) -> list[BatchReport]:
        """Wait so long for the next report. With no time to wait, take all that are there."""
        if timeout:
            said = (self._redis.blpop([_inbox(inbox)], timeout) or ())[1:]
        else:
            with self._redis.pipeline() as pipe:
                said, _ = pipe.lrange(_inbox(inbox), 0, -1).delete(_inbox(inbox)).execute()
        return [convert(json.loads(each), BatchReport) for each in said]

    def _swap(self, key: str, value: str, **options: object) -> str | None:
        """Set a key, and give what it held. `SET` itself can do that only from Redis 6.2."""
        with self._redis.pipeline() as pipe:
            before: str | None = pipe.get(key).set(key, value, **options).execute()[0]
        return before


def _key(batch: str) -> str:
    return f"showring:batch:{batch}"


def _inbox(inbox: str) -> str:
    return f"showring:inbox:{inbox}"


def _mark(inbox: str) -> str:
    return f"{_inbox(inbox)}:mark"
