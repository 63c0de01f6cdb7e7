"""The Celery tasks, as a worker's children run them.

On macOS a child is a fresh interpreter, not a fork. It imports this module, and knows of its parent only
what was pickled with the application's settings.
"""

from functools import cache
from typing import Any

from celery import Celery, shared_task, signals

from showring.leagues.model import EntrantKey
from showring.server.logs import log_as
from showring.server.metrics import forget_process
from showring.server.queue.celery_app import CHECK, PLAY, RATE
from showring.server.worker.tasks import Settings, Tasks
from showring.tournaments.model import Table


def equip(app: Celery, name: str, settings: Settings) -> None:
    """Make the application's children those of the worker with this name and these settings."""
    Tasks(name, settings)  # A bad token is refused now, and not by each task.
    app.conf.update(imports=[__name__], showring_worker=(name, settings))


@shared_task(name=PLAY, bind=True)
def play_batch(
    task: Any, inbox: str, tournament: str, round_: int, bots: list[int], deals: list[int]
) -> None:
    _tasks(task.app).play_batch(task.request.id, inbox, tournament, Table(round_, tuple(bots), range(*deals)))


@shared_task(name=CHECK, bind=True)
def check_upload(task: Any, inbox: str, league: str, entrant: str, number: int) -> None:
    _tasks(task.app).check_upload(task.request.id, inbox, EntrantKey(league, entrant), number)


@shared_task(name=RATE, bind=True)
def rate(task: Any, k: float) -> None:
    _tasks(task.app).rate(k)


@cache
def _tasks(app: Celery) -> Tasks:
    return Tasks(*app.conf.showring_worker)


signals.setup_logging.connect(lambda **_: log_as("worker"), weak=False)
signals.worker_process_shutdown.connect(lambda pid, **_: forget_process(pid), weak=False)
