"""Writing bots into a test's folder, and playing them."""

import shlex
import sys
import textwrap
import time
from contextlib import suppress
from pathlib import Path

import psutil

from showring.bots.copies import cache_folder
from showring.bots.entrants import enter
from showring.bots.own_files import within
from showring.referee.batch import play_table
from showring.tournaments.model import BotLimits, Plan, Spec, Table
from showring_engine.setups import make_setup

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "examples" / "bots"
FIRST_LEGAL = "def act(turn):\n    return turn.legal[0]\n"
SEED = "the-secret-seed-of-this-tournament"
TOURNAMENT = "7" * 32


def write(folder, name, text=FIRST_LEGAL, executable=False):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip())
    if executable:
        path.chmod(0o755)
    return str(path)


def write_noting(folder, name, text):
    """`write` for a Python bot that leaves notes for its test. It works in `folder`, and not in its copy."""
    return write(folder, name, f"import os; os.chdir({str(folder)!r})\n{textwrap.dedent(text)}")


def acting(body, before=""):
    """A Python bot that runs `body`, and then, if it still can, plays its first legal action."""
    steps = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    imports = "import json, os, signal, subprocess, sys, time"
    return f"{imports}\n{textwrap.dedent(before)}\ndef act(turn):\n{steps}\n    return turn.legal[0]\n"


def program(folder, name, text):
    """A bot on the line protocol, as an `exec:` spec."""
    return f"{name}=exec:{shlex.join([sys.executable, write(folder, f'{name}.py', text)])}"


def spec_of(bots, game="fetch", players=2, rounds=2, server_bots=None, **limits):
    limits = {"move_time": 20, "startup_time": 30} | limits
    setup = make_setup(game, players, {"max_rounds": rounds})
    return Spec(setup, enter(bots, server_bots=server_bots), Plan(), BotLimits(**limits), SEED)


def play(spec, deals=1, **keywords):
    return play_table(TOURNAMENT, spec, Table(0, tuple(range(spec.setup.players)), range(deals)), **keywords)


def seat_of(record, name):
    return [player.name for player in record.outcome.players].index(name)


def log_of(record, name):
    return "".join(log.log for log in record.logs if log.seat == seat_of(record, name))


def reasons(records):
    return [forfeit.reason for record in records for forfeit in record.outcome.forfeits]


def working_in(folder):
    """The live processes of bots, which work in their copies, or in `folder` if they have gone there."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if within(Path(process.cwd()), [folder.resolve(), cache_folder()]):
                found.append(process)
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited a minute in vain"
        time.sleep(0.01)
    return value
