"""Whole commands, as users run them from a wheel: start-up, play, validation, storage and ratings."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from showring.bots.entrants import enter
from showring.tournaments.fixtures import fixtures
from showring.tournaments.model import Table
from showring_engine.bots import built_in
from showring_engine.playout import play, replay
from showring_engine.setups import make_setup
from tests.system import stack

SEED = "benchmark"
_CHECKOUT = Path(__file__).parent.parent


@cache
def installed() -> Path:
    """Install a wheel of the checkout with only what a user gets, and give that environment's Python.

    An editable install and the developers' tools slow the start of Python itself, which flatters a ratio.
    """
    folder = _CHECKOUT / ".tools" / "installed"
    sync = [os.environ.get("UV", "uv"), "sync", "-q", "--frozen", "--python", sys.executable]
    wheel = ["--no-dev", "--no-editable", "--compile-bytecode", "--reinstall-package", "showring"]
    env = os.environ | {"UV_PROJECT_ENVIRONMENT": str(folder)}
    subprocess.run([*sync, *wheel], check=True, cwd=_CHECKOUT, env=env)
    return folder / "bin" / "python"


class Cost(NamedTuple):
    wall: float
    cpu: float
    """Of the command and all its children."""
    peak_mb: float
    """Of its largest process."""


def cost(*arguments) -> Cost:
    command = [installed(), "-m", "showring", *map(str, arguments)]
    before, began, peak = os.times(), time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, env=stack.environment(), **quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, _peak_bytes(process))
            time.sleep(0.02)
    wall, after = time.perf_counter() - began, os.times()
    if process.returncode:
        raise SystemExit(f"showring {' '.join(command[3:])} ended with status {process.returncode}")
    return Cost(wall, sum(after[2:4]) - sum(before[2:4]), peak / 1e6)


def _peak_bytes(process) -> int:
    status = Path(f"/proc/{process.pid}/status")
    with suppress(OSError, IndexError):
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024
    return process.memory_info().rss


def tournament(matches: int, *where, bot: str = "random", game: str = "fetch", copies: int = 2) -> Cost:
    """`run`, which ends with the standings, and then `ratings` for the ladder."""
    deals = matches // (copies * (copies - 1))
    played = cost("run", game, *[bot] * copies, "--deals", deals, "--seed", SEED, *where)
    rated = cost("ratings", game, *where)
    return Cost(played.wall + rated.wall, played.cpu + rated.cpu, max(played.peak_mb, rated.peak_mb))


def engine_alone(matches: int) -> float:
    """The CPU seconds in which the engine plays and replays the very matches of `tournament`."""
    rules, make = make_setup("fetch", 2).rules, built_in("random").make
    deals = fixtures("", SEED, enter(["random", "random"]), Table(0, (0, 1), range(matches // 2)))
    began = time.process_time()
    for match in chain.from_iterable(deals):
        actions, _ = play(rules.start(match.seed), [make(seed) for seed in match.bot_seeds])
        replay(rules.start(match.seed), actions, 0, len(actions))
    return time.process_time() - began


class Hosted(NamedTuple):
    """Seconds, on a stack that is already up. Each part's CPU time includes its children's."""

    wall: float
    services: float
    workers: float


def through_up(folder: Path, matches: int, workers: int, bot: str = "random", copies: int = 2) -> Hosted:
    port = stack.free_ports(4)
    command = [installed(), "-m", "showring", "up", "--port", port, "--data", folder, "--workers", workers]
    with stack.Part(command, port=port) as up:
        up.saying("Showring is ready")
        tournament(2, "--server", up.address, bot=bot)  # Some processes load their libraries on first use.
        before = _cpu_of(up, "serve"), _cpu_of(up, "worker")
        wall = tournament(matches, "--server", up.address, bot=bot, copies=copies).wall
        return Hosted(wall, _cpu_of(up, "serve") - before[0], _cpu_of(up, "worker") - before[1])


def _cpu_of(up: stack.Part, command: str) -> float:
    parts = [child for child in psutil.Process(up.process.pid).children() if command in child.cmdline()]
    return sum(sum(each.cpu_times()[:4]) for part in parts for each in (part, *part.children(recursive=True)))


def share_of_size_budget(folder: Path) -> float:
    """The data folder's bytes, over 2 for each action and 500 for each match."""
    with closing(sqlite3.connect(folder / "showring.db")) as database:
        matches, actions = database.execute("SELECT count(*), sum(steps) FROM matches").fetchone()
    return sum(file.stat().st_size for file in folder.iterdir()) / (2 * actions + 500 * matches)


def against_bare_python(*arguments) -> tuple[float, float]:
    """The median wall seconds of a command and of `python -c pass`, which take turns."""

    def seconds(command):
        began = time.perf_counter()
        subprocess.run(command, check=True, env=stack.environment(), stdout=subprocess.DEVNULL)
        return time.perf_counter() - began

    commands = [installed().with_name("showring"), *arguments], [installed(), "-c", "pass"]
    ours, bare = zip(*([seconds(command) for command in commands] for _ in range(21)), strict=True)
    return median(ours), median(bare)
