"""A class that uploads all at once, just before its league closes, and what that costs another caller."""

import multiprocessing
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from statistics import median
from typing import NamedTuple

from showring.backend.remote.assembly import connect
from showring.leagues.model import Status
from showring_engine.errors import ShowringError
from tests.system.leagues import ME, bot, entering, found, league_server, zipped
from tests.system.stack import up

ENTRANTS = 30
_FILES, _FILE_BYTES = 50, 4_000
_BEFORE_CLOSING_SECONDS = 2
_PREPARING_SECONDS = 20


class Rush(NamedTuple):
    not_in_time: int
    """Uploads that were refused, found unreadable, or timed after the closing."""
    seconds: float
    idle_ms: float
    rushed_ms: float
    calls: int


def measure(data):
    """The uploaders have a process of their own, so that they do not hold the GIL of the timed caller."""
    with (
        league_server(data, start=up) as server,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as uploaders,
    ):
        closes_at = int(time.time()) + _PREPARING_SECONDS
        names = [f"entrant{number}" for number in range(ENTRANTS + 1)]
        watcher, *entrants = found(server, "Rush", *names, closes_at=closes_at).values()
        begins_at = closes_at - _BEFORE_CLOSING_SECONDS
        rush = uploaders.submit(_upload_all, server.address, [each.token for each in entrants], closes_at)
        with entering(server, watcher) as leagues:
            time.sleep(max(begins_at - 6 - time.time(), 0))
            idle = _times_ms(leagues, lambda: time.time() > begins_at - 1)
            time.sleep(max(begins_at - time.time(), 0))
            rushed = _times_ms(leagues, rush.done)
        seconds = time.time() - begins_at
        return Rush(rush.result().count(False), seconds, median(idle), median(rushed), len(rushed))


def _times_ms(leagues, is_over):
    times = []
    while not is_over():
        began = time.perf_counter()
        leagues.show("Rush")
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(0.01)
    return times


def _upload_all(address, tokens, closes_at):
    """Whether each upload was in time."""

    def upload(number):
        rng = random.Random(number)
        files = {f"data/{each}.bin": rng.randbytes(_FILE_BYTES) for each in range(_FILES - 1)}
        content = zipped(files | {"bot.py": bot(f"entrant {number}")})
        with closing(connect(address, tokens[number])) as backend:
            backend.leagues.entrant(ME)
            time.sleep(max(closes_at - _BEFORE_CLOSING_SECONDS - time.time(), 0))
            try:
                submission = backend.leagues.submit(ME, "bot.zip", content)
            except ShowringError as error:
                print(f"an upload was refused: {error}", file=sys.stderr)
                return False
        return submission.status != Status.REJECTED and submission.submitted_at < closes_at

    with ThreadPoolExecutor(len(tokens)) as threads:
        return list(threads.map(upload, range(len(tokens))))
