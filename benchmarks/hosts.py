"""Workers on four hosts, whose bots sleep through each move. The services share a process, as in `up`.

Run it under scripts/private-network, with the Python that has Showring installed, and some numbers of slots.
For each it prints a `Rate`, as a line of JSON.
"""

import json
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import linear_regression
from typing import NamedTuple

import psutil

from showring import Client
from showring.records.query import Query, every, last_position
from showring.server.queue.leases import Leases, connect
from showring.store.store import Store
from tests.system import network, stack

HOSTS = 4
SLEEP_SECONDS = 0.02
_WARMING_SECONDS, _TIMED_SECONDS = 10, 30
_SHORT = {"max_rounds": 16}
"""It makes a match of random moves as long as one of `greedy`'s, about 70 actions."""
_BOTS = ("ada", "bob", "cleo", "dev")
_BOT = f"""
import time

def act(turn):
    time.sleep({SLEEP_SECONDS})
    return turn.rng.choice(turn.legal)
"""
_TOKENS = {"SHOWRING_SERVICE_TOKEN": "s" * 16, "SHOWRING_OPERATOR_TOKEN": "o" * 16}


class Rate(NamedTuple):
    """Each is for one second."""

    slots: int
    moves: float
    services_cpu: float
    workers_cpu: float
    """With their bots'."""
    machine_cpu: float


def measure(python: str, folder: Path, slots: int) -> Rate:
    """How fast moves are stored during a spell of a tournament.

    It is the slope of a fitted line, since batches end in waves, which a count between two moments would cut.
    """
    (bots := folder / "bots").mkdir()
    for name in _BOTS:
        (bots / f"{name}.py").write_text(f"# {name}{_BOT}")
    database = f"sqlite:///{folder}/showring.db"
    with network.Network() as net, stack.redis_server(net.ip) as redis, connect(redis.url) as client:
        settings = _TOKENS | {"SHOWRING_REDIS": f"redis://{net.ip}:{redis.port}/0"}
        showring, port = [python, "-m", "showring"], stack.free_ports()
        flags = ("--host", "0.0.0.0", "--port", port, "--database", database)
        serve = [*showring, "serve", "engine", "matchlog", "tournament", *flags]
        with (
            stack.Part(serve, settings, port, fresh=True) as services,
            Client(services.listening().address, token=_TOKENS["SHOWRING_OPERATOR_TOKEN"]) as operator,
            closing(Store.open(database)) as store,
            ExitStack() as hosts,
        ):
            command = [*showring, "worker", "--server", f"{net.ip}:{port}", "--workers", slots // HOSTS]
            workers = []
            for number in range(HOSTS):
                own = {"XDG_CACHE_HOME": folder / f"host{number}"} | (
                    {} if number else {"SHOWRING_BOTS": bots}
                )
                workers.append(hosts.enter_context(net.add_host().part(command, settings | own)))
            workers[0].wait_until(lambda: sum(each.slots for each in Leases(client).workers()) == slots)
            operator.start_tournament(
                "fetch", _BOTS, name="sleepers", deals=1000, options=_SHORT, seed="benchmark"
            )
            stack.eventually(lambda: last_position(store))
            time.sleep(_WARMING_SECONDS)
            first, before = last_position(store), _clocks(services, workers)
            looks = []
            while (now := time.monotonic()) < before[0] + _TIMED_SECONDS:
                looks.append((now, last := last_position(store)))
                time.sleep(0.2)
            after = _clocks(services, workers)
            operator.cancel("sleepers")
            for worker in workers:
                worker.stop()
            matches = [match for match in every(store.outcomes, Query(after=first)) if match.position <= last]
    assert not any(match.forfeits for match in matches), "a bot forfeited"
    assert len({match.worker for match in matches}) == HOSTS, "a host played nothing"
    seconds, *cpu = (end - start for start, end in zip(before, after, strict=True))
    moves = {match.position: sum(clock.moves for clock in match.clocks) for match in matches}
    totals = [sum(count for at, count in moves.items() if at <= position) for _, position in looks]
    line = linear_regression([when for when, _ in looks], totals)
    return Rate(slots, line.slope, *(each / seconds for each in cpu))


def _clocks(services: stack.Part, workers: list[stack.Part]) -> tuple[float, float, float, float]:
    """Wall time, and then the CPU time of the services, the workers and the whole machine."""
    now, machine = time.monotonic(), psutil.cpu_times()
    busy = machine.user + machine.nice + machine.system + machine.irq + machine.softirq
    return now, services.cpu_seconds(), sum(worker.cpu_seconds() for worker in workers), busy


if __name__ == "__main__":
    for count in sys.argv[2:] if network.is_private() else ():
        with tempfile.TemporaryDirectory(prefix="showring-hosts-") as scratch:
            print(json.dumps(measure(sys.argv[1], Path(scratch), int(count))), flush=True)
