"""The speed of the engine and of the training environments."""

import os
import shutil
import sys
from pathlib import Path

import showring_engine
from benchmarks.sections.comparing import peer, peers_python, printed, side_by_side


def engine(scratch):
    def ours(*arguments, env=None):
        return lambda: printed(sys.executable, "engine_speed.py", *arguments, env=env)

    for work, how, game, other, least in [
        (
            "FETCH playouts inside the engine, against OpenSpiel's connect_four",
            "inside",
            "fetch",
            "connect_four",
            5,
        ),
        (
            "Forever Home playouts inside the engine, against backgammon",
            "inside",
            "forever-home",
            "backgammon",
            10,
        ),
        ("FETCH driven from Python, against connect_four", "driven", "fetch", "connect_four", 1.5),
        ("Forever Home driven from Python, against backgammon", "driven", "forever-home", "backgammon", 3),
    ]:
        side_by_side(work, ours(how, game), lambda how=how, other=other: peer(how, other), least)
    source = Path(showring_engine.__file__).parent
    shutil.copytree(source, scratch / "plain" / source.name, ignore=shutil.ignore_patterns("*.so"))
    interpreted = ours("inside", "fetch", env=os.environ | {"PYTHONPATH": str(scratch / "plain")})
    side_by_side("FETCH playouts, compiled against interpreted", ours("inside", "fetch"), interpreted, 10)


def rl(scratch):
    def steps(python, *arguments):
        return lambda: printed(python, "training.py", *arguments, env=os.environ | {"OMP_NUM_THREADS": "1"})

    peers = {"vector": ("openspiel", "OpenSpiel's rl_environment"), "aec": ("pettingzoo", "PettingZoo")}
    for how, game, work, least in [
        ("vector", "fetch", "`vector_env` of FETCH", 10),
        ("vector", "forever-home", "`vector_env` of Forever Home", 2),
        ("aec", "fetch", "`env` of FETCH", 5),
        ("aec", "forever-home", "`env` of Forever Home", 5),
    ]:
        other, name = peers[how]
        ours, theirs = steps(sys.executable, how, game), steps(peers_python(), other, "connect_four")
        side_by_side(f"{work}, against connect_four in {name}", ours, theirs, least)
