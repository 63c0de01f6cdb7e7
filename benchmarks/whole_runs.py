"""Whole commands, as users run them: start-up, play, validation, storage and ratings."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from tests.system import stack


class Cost(NamedTuple):
    wall: float
    cpu: float
    """Of the command and all its children."""
    peak_mb: float
    """Of its largest process."""


def cost(*arguments) -> Cost:
    command = [*stack.SHOWRING, *map(str, arguments)]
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


def tournament(matches: int, *where, bot: str = "random", game: str = "fetch") -> Cost:
    """`run`, which ends with the standings, and then `ratings` for the ladder."""
    played = cost("run", game, bot, bot, "--deals", matches // 2, *where)
    rated = cost("ratings", game, *where)
    return Cost(played.wall + rated.wall, played.cpu + rated.cpu, max(played.peak_mb, rated.peak_mb))


def through_up(folder: Path, matches: int, workers: int, bot: str = "random") -> float:
    """Wall seconds, on a stack that is already up."""
    with stack.up(folder, "--workers", workers) as up:
        return tournament(matches, "--server", up.address, bot=bot).wall


def share_of_size_budget(folder: Path) -> float:
    """The data folder's bytes, over 2 for each action and 500 for each match."""
    with closing(sqlite3.connect(folder / "showring.db")) as database:
        matches, actions = database.execute("SELECT count(*), sum(steps) FROM matches").fetchone()
    return sum(file.stat().st_size for file in folder.iterdir()) / (2 * actions + 500 * matches)


def help_over_bare_python() -> float:
    def seconds(command):
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began

    commands = [Path(sys.executable).with_name("showring"), "--help"], [sys.executable, "-c", "pass"]
    ours, bare = zip(*([seconds(command) for command in commands] for _ in range(21)), strict=True)
    return median(ours) / median(bare)
