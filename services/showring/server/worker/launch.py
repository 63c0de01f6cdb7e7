"""Starting a prefork Celery worker, whose main process announces it and renews its batches' leases."""

import logging
import secrets
import socket
import warnings
from typing import Any

from celery import signals
from celery.exceptions import CPendingDeprecationWarning
from celery.worker import state
from celery.worker.consumer import Consumer

from showring.processes.cores import usable_cores
from showring.referee.process.sandbox import has_sandbox, require_sandbox
from showring.rpc.addresses import host_of
from showring.server.logs import log_as
from showring.server.queue.celery_app import celery_app
from showring.server.queue.leases import (
    BATCH_QUEUE,
    RATING_QUEUE,
    Leases,
    Worker,
    connect,
    require_redis,
)
from showring.server.worker.folder_process import FolderProcess
from showring.server.worker.heartbeat import Heartbeat
from showring.server.worker.tasks import Settings, equip

logger = logging.getLogger(__name__)


class _EagerConsumer(Consumer):
    """Tries Redis each second. Celery would back off to half a minute, and has no setting for it."""

    def ensure_connected(self, conn: Any) -> Any:
        conn.ensure_connection(
            interval_start=0.25, interval_step=0.25, interval_max=1, callback=state.maybe_shutdown
        )
        return super().ensure_connected(conn)


def run_worker(settings: Settings, slots: int | None) -> None:
    """Run until SIGTERM, and then finish the batches in hand. Signal this process, not its group."""
    host_of(settings.engine_server)
    host_of(settings.log_server)
    require_redis(settings.redis)
    if settings.sandbox:
        require_sandbox()
    sandbox = has_sandbox()
    log_as("worker")
    warnings.simplefilter("ignore", CPendingDeprecationWarning)
    name, slots = f"{socket.gethostname()}-{secrets.token_hex(4)}", slots or usable_cores()
    app, leases = celery_app(settings.redis), Leases(connect(settings.redis))
    equip(app, name, settings)
    read_bots = FolderProcess(settings.log_server, settings.bots).catalogue if settings.bots else dict
    read_bots()  # So that a worker that has started offers its bots at once.

    def on_ready(sender: Any, **_: object) -> None:
        Heartbeat(leases, Worker(name, slots, {}, sandbox), read_bots).start(sender)
        logger.info("the worker has started", extra={"count": slots})

    signals.worker_ready.connect(on_ready, weak=False)
    app.Worker(
        hostname=f"showring@{name}",
        concurrency=slots,
        pool_cls="prefork",
        consumer_cls=_EagerConsumer,
        queues=[BATCH_QUEUE, RATING_QUEUE],
        quiet=True,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    ).start()
