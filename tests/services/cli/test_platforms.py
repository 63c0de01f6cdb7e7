"""Windows, as far as it can be imitated here, and a Ctrl-C as the first process starts."""

import subprocess
import sys

import pytest

from tests.services.referee.arena import ROOT
from tests.system.stack import serve

AS_ON_WINDOWS = """
import asyncio, multiprocessing.connection, multiprocessing.resource_tracker
import os, select, signal, socket, subprocess, sys
import grpc, numpy, psutil, rich.console, scipy.sparse, scipy.special, sqlalchemy, typer

sys.platform = "win32"
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios", "uvloop"]))
for module, names in {
    os: "fork getpgrp getuid killpg register_at_fork sched_getaffinity setsid sysconf uname waitid",
    signal: "SIGCHLD SIGCONT SIGHUP SIGKILL SIGPIPE SIGUSR1 pthread_sigmask",
    select: "poll",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
"""


def on_windows(code, *arguments, cwd):
    command = [sys.executable, "-c", AS_ON_WINDOWS + code, *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["run fetch greedy random", "check-bot fetch random", "up", "serve engine matchlog"]
)
def test_on_windows_playing_says_that_it_needs_wsl(tmp_path, command):
    done = on_windows("from showring.cli.main import main; main()", *command.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n"), "needs WSL" in done.stderr) == (2, 1, True), done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_on_windows_the_client_and_commands_with_a_server_work(tmp_path):
    code = """
import showring
from showring.cli.main import main

with showring.Client(sys.argv[-1]) as client:
    match = client.create_match("fetch", clients=["ada"], bots=["random"], options={"max_rounds": 1})
    seat = client.join(match.tokens[0])
    turn = seat.wait()
    while turn.legal:
        seat.act(turn, turn.legal[0])
        turn = seat.wait()
import showring.cli.competition.run
main()
"""
    with serve("engine", "matchlog", "--data", tmp_path) as server:
        done = on_windows(code, "matches", "--server", server.address, cwd=tmp_path)
    assert (done.returncode, "ada" in done.stdout) == (0, True), done.stderr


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
