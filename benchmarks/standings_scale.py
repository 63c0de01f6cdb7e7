"""Do standings scale? 100 bots and a million matches, against 100,000, each in a process of its own.

    python benchmarks/standings_scale.py [--seats N]

Exits with 1 if the peak is over 500 MB, or the CPU time over 12 times the smaller run's.
"""

import argparse
import random
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from typing import NamedTuple

from showring.records.model import Clock, Outcome, Result, placing_of
from showring.tournaments.model import BotLimits, Entrant, Plan, Spec, Tournament
from showring.tournaments.standings.compute import RunningStandings
from showring_engine.setups import Setup

BOTS = 100


class Scale(NamedTuple):
    peak_mb: float
    cpu_ratio: float
    small_cpu_seconds: float
    large_cpu_seconds: float


def _pages(spec: Spec, matches: int, making: list[float]) -> Iterator[list[Outcome]]:
    """A new deal every 10,000 matches. The CPU time spent making them is added to `making`."""
    rng, seats = random.Random(1), spec.setup.players
    players, clocks = [entrant.player for entrant in spec.entrants], (Clock(20, 4_000, 900),) * seats
    for first in range(0, matches, 1_000):
        started, page = time.process_time(), []
        for _ in range(min(1_000, matches - first)):
            bots = rng.sample(range(BOTS), seats)
            scores = tuple(bot + rng.randrange(200) for bot in bots)
            ranks = tuple(1 + sum(other > score for other in scores) for score in scores)
            seated, result = tuple(players[bot] for bot in bots), Result(ranks, scores, "won")
            page.append(Outcome("", spec.setup, seated, result, (), clocks, 40, 0, deal=first // 10_000))
        making.append(time.process_time() - started)
        yield page


def _run(matches: int, seats: int) -> tuple[float, float]:
    entrants = tuple(Entrant(f"bot{number}", "random", "1") for number in range(BOTS))
    spec = Spec(Setup("fetch", 1, seats, "{}", ""), entrants, Plan(), BotLimits(), "seed")
    making: list[float] = []
    started = time.process_time()
    tournament = Tournament("scale", "", spec, "complete", matches, matches, 0)
    running = RunningStandings(tournament)
    for page in _pages(spec, matches, making):
        running.add([placing_of(outcome) for outcome in page])
    standings = running.standings(tournament)
    seconds = time.process_time() - started - sum(making)
    assert standings.matches == matches
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def measure(matches: int = 1_000_000, seats: int = 2) -> Scale:
    """The whole process's peak memory for `matches`, and their CPU time over that of a tenth as many."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        # The sizes take turns, and medians are compared, because one short run is noisy.
        seconds, peaks = zip(*pool.map(_run, (matches // 10, matches) * 3, [seats] * 6), strict=True)
    small, large = median(seconds[::2]), median(seconds[1::2])
    return Scale(max(peaks), large / small, small, large)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, default=2)
    scale = measure(seats=parser.parse_args().seats)
    print(f"peak memory {scale.peak_mb:.0f} MB (at most 500)")
    seconds = f"{scale.large_cpu_seconds:.2f} s against {scale.small_cpu_seconds:.2f} s"
    print(f"CPU time {seconds}: {scale.cpu_ratio:.1f} times (at most 12)")
    return int(scale.peak_mb > 500 or scale.cpu_ratio > 12)


if __name__ == "__main__":
    sys.exit(main())
