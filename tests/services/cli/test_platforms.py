"""Windows, as far as it can be imitated without the Wine of tests/windows, and an early Ctrl-C."""

import subprocess
import sys

import pytest

from tests.services.referee.arena import ROOT

AS_ON_WINDOWS = """
import os, pkgutil, select, signal, sys
from importlib import import_module
from unittest.mock import Mock

def import_all():
    for name in "backend.local", "live.service", "referee.checkup", "referee.embedded", "server.pages":
        import_module(f"showring.{name}")
    for package in "showring.api", "showring.cli":
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)

import_all()  # Libraries would not be fooled, so they are imported first.
for name in [name for name in sys.modules if name.split(".")[0] == "showring"]:
    if name != "showring.metrics":
        del sys.modules[name]
sys.platform = "win32"
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios", "uvloop"]))
for name in "msvcrt psutil pywintypes win32api win32con win32file win32job win32pipe winerror".split():
    sys.modules[name] = Mock()
for module, names in {
    os: "fork getpgrp getuid killpg register_at_fork sched_getaffinity setsid sysconf uname waitid",
    signal: "SIGCHLD SIGCONT SIGHUP SIGKILL SIGPIPE SIGUSR1 pthread_sigmask",
    select: "poll",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
import_all()
import_module("showring.cli.main").main()
"""


@pytest.mark.slow
def test_on_windows_all_but_a_server_can_be_imported_and_that_says_why_not(tmp_path):
    command = [sys.executable, "-c", AS_ON_WINDOWS, "up"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "on Linux" in done.stderr) == (2, 1, True), done.stderr
    assert list(tmp_path.iterdir()) == []


def test_ctrl_c_cannot_catch_the_pools_first_process_as_it_starts():
    code = """
import os, signal
from showring.referee.embedded import LocalDispatcher
from showring.tournaments.model import State, Table, Tournament
from tests.services.referee.arena import TOURNAMENT, spec_of

tournament = Tournament(TOURNAMENT, "", spec_of(["random", "greedy"]), State.RUNNING, 2, 0, 0)
pool = LocalDispatcher(tournament, 1, len, [])
pool.send(Table(0, (0, 1), range(1)))
(player,) = pool._players
while not (reports := pool.collect(0.005)):
    os.kill(player.pid, signal.SIGINT)
print(reports[0].status.name)
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("PLAYED\n", "")
