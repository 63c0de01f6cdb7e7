"""A bot has its share of the cores, and only on its own turn."""

import os
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from showring.bots.entrants import enter
from showring.referee.process.stopwatch import Stopwatch
from showring.referee.process.tree import Scheduling
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments import organising
from showring.tournaments.model import BotLimits
from tests.services import made
from tests.services.referee.arena import acting, log_of, play, reasons, spec_of, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps a process to its cores")
SLOW = acting("time.sleep(0.05)")
WATCHER = """
    import ctypes, mmap, struct
    ticks = mmap.mmap(-1, 8)
    if not os.fork():
        {escape}
        for count in range(1, 1 << 20):
            ticks[:] = struct.pack("q", count)
            os.killpg(0, signal.SIGCONT)
            time.sleep(0.002)
    while not any(ticks[:]):
        time.sleep(0.001)
"""
A_TIMER = (
    "libc, timer = ctypes.CDLL(None), ctypes.c_void_p(); "
    "libc.timer_create(1, struct.pack('qii48x', 0, signal.SIGCONT, 0), ctypes.byref(timer)) "
    "or libc.timer_settime(timer, 0, struct.pack('4q', 0, 10**6, 0, 10**6), None)"
)


def ticks_out_of_turn(tmp_path, escape="pass", **limits):
    """How often a bot's child woke for each of its rival's moves, in which there is time for 25."""
    body = "print(struct.unpack('q', ticks[:])[0], sum(seat != turn.seat for seat, _ in turn.history))"
    bot = write(tmp_path, "bot.py", acting(body, WATCHER.format(escape=escape)))
    records = play(spec_of([bot, write(tmp_path, "slow.py", SLOW)], rounds=3, **limits))
    assert reasons(records) == []
    first, *_, last = (list(map(int, line.split())) for line in log_of(records[0], "bot").splitlines())
    return (last[0] - first[0]) / (last[1] - first[1])


@pytest.mark.parametrize("escape", ["pass", "os.setsid()", A_TIMER], ids=["plainly", "a session", "a timer"])
def test_a_bot_stands_still_while_its_rival_thinks(tmp_path, escape):
    assert ticks_out_of_turn(tmp_path, escape, sandbox=True) < 3


def test_a_tournament_from_before_the_limit_on_cores_keeps_its_terms(tmp_path):
    assert ticks_out_of_turn(tmp_path, sandbox=True, cores=0) > 3


COUNT = "print(len(os.sched_getaffinity(0)))"
A_THREAD = "import threading; t = threading.Timer({}, lambda: " + COUNT + "); t.start(); t.join()"


@pytest.mark.parametrize(
    ("sandbox", "code"),
    [
        (False, A_THREAD.format(1)),
        (True, A_THREAD.format(0)),
        (True, f"os.wait() if os.fork() else ({COUNT}, os._exit(0))"),
        (True, f"subprocess.run([sys.executable, '-Sc', 'import os; {COUNT}'])"),
    ],
    ids=["no sandbox, once it is seen", "a thread", "a fork", "a program"],
)
@pytest.mark.parametrize("cores", [0, 1, 256])
def test_what_a_bot_starts_has_as_many_cores_as_its_limit(tmp_path, cores, sandbox, code):
    bot = write(tmp_path, "bot.py", acting("pass", code))
    records = play(spec_of([bot, "random"], rounds=1, cores=cores, sandbox=sandbox))
    ours = len(os.sched_getaffinity(0))
    assert int(log_of(records[0], "bot")) == min(cores or ours, ours)


def test_queueing_behind_its_own_threads_earns_nothing_even_once_they_have_ended():
    now = 0.0
    watch = Stopwatch(1.0, lambda: {"1": Scheduling(now / 4, now * 3 / 4, True, now)}, 0.0, lambda: now)
    while not watch.expired():
        now = watch.due
    assert now == pytest.approx(1, rel=0.07)


def test_a_tournament_with_every_core_goes_on_without_the_flag():
    with closing(Store(Database(None))) as store:
        draft = made.draft(name="cup")
        first, _ = organising.start(
            store, replace(draft, limits=BotLimits(cores=0)), enter(draft.bots), False
        )
        assert organising.start(store, draft, enter(draft.bots), False)[0].spec == first.spec
