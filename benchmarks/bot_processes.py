"""What it costs to keep each Python bot in a process of its own. The CPU time of every process counts."""

import os
import resource
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from benchmarks.whole_runs import cost
from showring.bots.entrants import enter
from showring.referee.batch import play_table
from showring.referee.process.fork_client import close_idle
from showring.tournaments.model import BotLimits, Plan, Spec, Table
from showring_engine.setups import make_setup

TRIVIAL = "def act(turn):\n    return turn.rng.choice(turn.legal)\n"
READS_ITS_VIEW = "def act(turn):\n    turn.view\n    return turn.rng.choice(turn.legal)\n"
THINKER = """import time
def act(turn):
    until, before = time.monotonic() + 0.1, time.process_time()
    while time.monotonic() < until:
        pass
    print(time.process_time() - before)
    return turn.legal[0]
"""
HOG = """import mmap, os, time
COUNT = {processes}
used = memoryview(mmap.mmap(-1, 8 * COUNT)).cast("d")
for number in range(COUNT):
    if not os.fork():
        os.setsid()
        os.sched_setaffinity(0, range(os.cpu_count()))
        while True:
            used[number] = time.process_time()
def act(turn):
    time.sleep(0.1)
    print(sum(used))
    return turn.legal[0]
"""


def cpu_seconds() -> float:
    """A child counts once it has been waited for, so the warm parents are ended first."""
    close_idle()
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


@contextmanager
def _field(game: str, bots: int, code: str, rounds: int, sandbox: bool = True) -> Iterator[Spec]:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(bots):
            Path(folder, f"bot{number}.py").write_text(f"# {number}\n{code}")
        setup = make_setup(game, 2, {"max_rounds": rounds})
        yield Spec(setup, enter([folder]), Plan(), BotLimits(sandbox=sandbox), "benchmark")


def _play(spec: Spec, deals: int) -> tuple[int, float]:
    """A round robin's steps and CPU seconds, which include starting the warm parents."""
    began = cpu_seconds()
    outcomes = [
        record.outcome
        for bots in combinations(range(len(spec.entrants)), 2)
        for record in play_table("benchmark", spec, Table(0, bots, range(deals)))
    ]
    seconds = cpu_seconds() - began
    if any(outcome.forfeits for outcome in outcomes):
        raise RuntimeError("a bot forfeited, so the figure would mean nothing")
    return sum(outcome.steps for outcome in outcomes), seconds


def steps_per_cpu_second(
    game: str = "fetch", deals: int = 50, code: str = TRIVIAL, sandbox: bool = True
) -> float:
    """Two bots, each in its own process, so that every step is a round trip."""
    with _field(game, 2, code, 100, sandbox) as spec:
        steps, seconds = _play(spec, deals)
    return steps / seconds


def start_up_ms(bots: int = 30, sandbox: bool = True) -> float:
    """CPU milliseconds for each bot process, in a round robin of one deal of 10 rounds.

    Every match starts two processes. Playing is not subtracted, so start-up alone costs less.
    """
    with _field("fetch", bots, TRIVIAL, 10, sandbox) as spec:
        _, seconds = _play(spec, 1)
    return 1000 * seconds / (2 * bots * (bots - 1))


def sandbox_and_none(bots: int, deals: int, repeats: int = 3) -> tuple[float, float]:
    """The median wall seconds of `showring run` by default, and with `--no-sandbox`, taken in turn."""
    with tempfile.TemporaryDirectory() as folder:
        (field := Path(folder, "field")).mkdir()
        for number in range(bots):
            (field / f"bot{number}.py").write_text(f"# {number}\n{TRIVIAL}")

        def seconds(*flags: str) -> float:
            data = tempfile.mkdtemp(dir=folder)
            return cost(
                "run", "fetch", field, "--deals", deals, "--seed", "benchmark", "--data", data, *flags
            ).wall

        default, plain = zip(*((seconds(), seconds("--no-sandbox")) for _ in range(repeats)), strict=True)
    return median(default), median(plain)


class Rivalry(NamedTuple):
    kept: float
    """The CPU that a bot gets in a move of 0.1 s, over what it gets beside an idle rival."""
    taken: float
    """The rival's CPU, over the time of its own turns."""


def beside_a_busy_rival(rounds: int = 8) -> Rivalry:
    """The rival has three spinning processes for each core, which try to leave its group and its core."""

    def meeting(rival: str) -> tuple[float, float]:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "rival.py").write_text(rival)
            Path(folder, "thinker.py").write_text(THINKER)
            setup, limits = make_setup("fetch", 2, {"max_rounds": rounds}), BotLimits(sandbox=True)
            spec = Spec(setup, enter([folder]), Plan(), limits, "benchmark")
            records = play_table("benchmark", spec, Table(0, (0, 1), range(1)))
        thought, used, allowed = [], 0.0, 0.0
        for record in records:
            if record.outcome.forfeits:
                raise RuntimeError("a bot forfeited, so the figure would mean nothing")
            for log in record.logs:
                figures, clock = list(map(float, log.log.split())), record.outcome.clocks[log.seat]
                if record.outcome.players[log.seat].name == "thinker":
                    thought += figures
                else:
                    used += figures[-1] - figures[0]
                    allowed += clock.total_us / 1e6 * (len(figures) - 1) / len(figures)
        return mean(thought), used / allowed if allowed else 0.0

    usual, _ = meeting(TRIVIAL)
    beside, taken = meeting(HOG.format(processes=min(3 * (os.cpu_count() or 1), 48)))
    return Rivalry(beside / usual, taken)


if __name__ == "__main__":
    for name in ("fetch", "forever-home"):
        trivial, reading = (steps_per_cpu_second(name, code=code) for code in (TRIVIAL, READS_ITS_VIEW))
        print(f"{name}: {trivial:,.0f} steps per CPU second, or {reading:,.0f} if the bots read their views")
    print(f"{start_up_ms():.1f} ms of CPU per bot process, play included")
