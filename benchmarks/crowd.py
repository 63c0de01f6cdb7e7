"""One `showring up` under a crowd: visitors on a large Swiss page, the largest searches, and slow bots."""

import multiprocessing
import os
import statistics
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import showring
from benchmarks.live_moves import timed_moves
from showring.rpc.connection import Connection
from showring.v1.engine_pb2_grpc import EngineServiceStub
from showring_engine.bots import MAX_SEARCH_NODES
from tests.system import stack

VISITORS, SEARCHES, SLOTS = 32, 8, 2
_MOVING_SECONDS = 8
_SWISS = "--players 5 --format swiss --rounds 45 --deals 1 -o max_rounds=2 --name league --seed s"
_SLOW_BOT = "import time\n\ndef act(turn):\n    time.sleep(0.8)\n    return turn.legal[0]\n"


class Crowd(NamedTuple):
    idle_move_ms: float
    crowded_move_ms: float
    quick_tournament_seconds: float
    freeing_seconds: float
    """From cancelling the slow tournament until another's bots are playing in every slot."""
    pages: int


def measure(folder: Path) -> Crowd:
    (bots := folder / "bots").mkdir(parents=True)
    for name in ("slow", "next"):
        (bots / f"{name}.py").write_text(_SLOW_BOT)
    stack.showring("run", "forever-home", *["random"] * 200, *_SWISS.split(), "--data", folder / "data")

    def is_in_every_slot(name: str) -> bool:
        """A bot's process is known by the copy that it runs in."""
        return sum(os.path.exists(f"/proc/{each.pid}/cwd/{name}.py") for each in up.descendants()) >= SLOTS

    def fill_the_slots(name: str) -> None:
        client.start_tournament("fetch", [name, "random"], name=name, options={"max_rounds": 1000})
        stack.eventually(lambda: is_in_every_slot(name))

    with (
        stack.up(folder / "data", "--bots", bots, "--workers", SLOTS) as up,
        showring.Client(up.address) as client,
        closing(Connection(up.address)) as connection,
    ):
        moves = timed_moves(EngineServiceStub(connection.channel), "fetch")
        _median_ms(moves)  # The server's parts finish starting meanwhile.
        idle = _median_ms(moves)
        fill_the_slots("slow")
        for _ in range(SEARCHES):
            client.create_match("forever-home", bots=[f"search:nodes={MAX_SEARCH_NODES}"] * 2)
        with _visitors(f"http://127.0.0.1:{up.port + 1}/tournaments/league") as pages:
            cold = _median_ms(moves)
            stack.eventually(lambda: pages.value, 300)
            crowded = max(cold, _median_ms(moves))
            quick = _seconds(lambda: _play_four_matches(client))
            stack.eventually(lambda: is_in_every_slot("slow"))  # It has its slot back.
            freeing = _seconds(lambda: (client.cancel("slow"), fill_the_slots("next")))
            return Crowd(idle, crowded, quick, freeing, pages.value)


def _play_four_matches(client: showring.Client) -> None:
    client.start_tournament("fetch", ["greedy", "random"], name="quick", deals=2)
    *_, last = client.follow("quick")
    assert (last.state, last.played) == ("complete", 4)


def _median_ms(moves: Iterator[tuple[object, float]]) -> float:
    until, times = time.monotonic() + _MOVING_SECONDS, []
    while time.monotonic() < until:
        times.append(next(moves)[1])
        time.sleep(0.01)
    return statistics.median(times) * 1000


def _seconds(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


@contextmanager
def _visitors(url: str) -> Iterator[Any]:
    """Gives the count of pages that they have read. They have a process of their own, and its GIL."""
    context = multiprocessing.get_context("spawn")
    pages, started = context.Value("i"), context.Event()
    process = context.Process(target=_visit, args=(url, pages, started), daemon=True)
    process.start()
    try:
        started.wait(120)
        yield pages
        assert process.is_alive(), "a visitor got an error"
    finally:
        process.kill()
        process.join()


def _visit(url: str, pages: Any, started: Any) -> None:
    """Each visitor asks for the page again as soon as it has arrived."""

    def reload() -> None:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            while opener.open(url).read():
                with pages.get_lock():
                    pages.value += 1
        finally:
            os._exit(1)

    with ThreadPoolExecutor(VISITORS) as threads:
        for _ in range(VISITORS):
            threads.submit(reload)
        started.set()
