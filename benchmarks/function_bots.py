"""A trivial bot in both seats under `showring.run`, as a function and as a file. Every process counts."""

import tempfile
from pathlib import Path

import showring
from benchmarks.bot_processes import TRIVIAL, cpu_seconds
from showring.backend.local import open_folder
from showring.records.query import Query, every


def act(turn):
    return turn.rng.choice(turn.legal)


def steps_per_cpu_second(game: str, deals: int, as_function: bool) -> float:
    """For a whole stored tournament with its standings, once a first one has imported all that is needed."""
    with tempfile.TemporaryDirectory() as folder:
        file, data = Path(folder, "trivial.py"), Path(folder, "data")
        file.write_text(TRIVIAL)
        bots = [act if as_function else file] * 2
        showring.run(game, bots, deals=2)
        began = cpu_seconds()
        table = showring.run(game, bots, deals=deals, seed="benchmark", data=data)
        seconds = cpu_seconds() - began
        backend = open_folder(data)
        steps = sum(outcome.steps for outcome in every(backend.matches.outcomes, Query()))
        backend.close()
    if any(line.forfeits for line in table.standings):
        raise RuntimeError("a bot forfeited, so the figure would mean nothing")
    return steps / seconds
