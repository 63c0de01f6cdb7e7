"""What a worker's main process does between tasks: it says that it lives, and ends unwanted batches.

None of it is left to the children, because compiled code can hold a child's GIL for a whole match.
"""

import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import redis
from celery.worker import state

from showring.server.queue.celery_app import RATE
from showring.server.queue.leases import ANNOUNCE_SECONDS, Leases, Worker
from showring.tournaments.model import Entrant

logger = logging.getLogger(__name__)

_RENEW_SECONDS = 0.5


class Heartbeat:
    """`read_bots` hashes files, which may take long. So it has a thread, and no lease waits for it."""

    def __init__(self, leases: Leases, worker: Worker, read_bots: Callable[[], dict[str, Entrant]]) -> None:
        self._leases = leases
        self._worker = worker
        self._read_bots = read_bots
        self._bots: dict[str, Entrant] | None = None
        self._unwanted: set[str] = set()

    def start(self, consumer: Any) -> None:
        threading.Thread(target=self._keep_reading_bots, daemon=True).start()
        consumer.timer.call_repeatedly(_RENEW_SECONDS, self.beat, (consumer.pool,))
        # Celery looks for a dead child when its pipe closes, which may be too soon, and then only after 5 s.
        consumer.timer.call_repeatedly(_RENEW_SECONDS, consumer.pool.maintain_pool)
        if alive_file := os.environ.get("SHOWRING_ALIVE_FILE"):
            consumer.timer.call_repeatedly(_RENEW_SECONDS, Path(alive_file).touch)

    def beat(self, pool: Any) -> None:
        requests = {*state.reserved_requests, *state.active_requests}
        batches = {request.id: request for request in requests if request.name != RATE}
        with suppress(redis.RedisError):  # Celery logs the outage, and reconnects.
            unwanted = self._leases.renew({key: request.args[0] for key, request in batches.items()})
            # A batch that has just been reported has no lease either, so it gets one beat to return.
            for key in unwanted & self._unwanted:
                logger.info("a batch that is no longer wanted is ended")
                batches[key].terminate(pool, "SIGKILL")
            self._unwanted = unwanted - self._unwanted
        self._announce()

    def _announce(self) -> None:
        if self._bots is not None:
            with suppress(redis.RedisError):
                self._leases.announce(self._worker._replace(bots=self._bots))

    def _keep_reading_bots(self) -> None:
        while True:
            try:
                bots = self._read_bots()
            except Exception:
                logger.exception("the bots folder could not be read")
                bots = self._bots or {}
            if bots != self._bots:
                self._bots = bots
                self._announce()
            time.sleep(ANNOUNCE_SECONDS)
