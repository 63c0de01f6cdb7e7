import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from showring.referee.process import tree, usage
from showring.referee.process.stopwatch import Stopwatch
from showring.referee.process.tree import ProcessTree, Scheduling
from tests.services.referee.arena import (
    ROOT,
    acting,
    log_of,
    play,
    reasons,
    seat_of,
    spec_of,
    wait_until,
    write,
    write_noting,
)
from tests.system.stack import alive


def verdict_time(threads_at):
    """When a bot that never answers is stopped, with a limit of 1 s, on a made-up clock."""
    now = 0.0
    watch = Stopwatch(1.0, lambda: threads_at(now), 0.0, lambda: now)
    while True:
        now = watch.due
        if watch.expired():
            return now


@pytest.mark.parametrize(
    ("threads_at", "seconds"),
    [
        pytest.param(lambda now: {}, 1, id="the system does not tell"),
        pytest.param(lambda now: {"1": Scheduling(5, 7, False)}, 1, id="asleep"),
        pytest.param(lambda now: {"1": Scheduling(now, 0, True)}, 1, id="spinning"),
        pytest.param(lambda now: {"1": Scheduling(now / 4, now * 3 / 4, True)}, 4, id="a quarter of a CPU"),
        pytest.param(
            lambda now: {"1": Scheduling(max(now - 0.8, 0), 0, now > 0.8)}, 1, id="sleeps, then spins"
        ),
        pytest.param(
            lambda now: {name: Scheduling(now / 4, now * 3 / 4, True) for name in "abcd"}, 1, id="own threads"
        ),
        pytest.param(lambda now: {"1": Scheduling(0, 0, True)}, 25, id="never given a CPU"),
    ],
)
def test_a_bot_is_stopped_once_it_has_had_its_time(threads_at, seconds):
    assert verdict_time(threads_at) == pytest.approx(seconds, rel=0.07)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells how long a thread has queued")
def test_time_spent_queueing_for_a_busy_cpu_is_not_charged(tmp_path):
    cpu = min(os.sched_getaffinity(0))
    pin = f"import os, time; os.sched_setaffinity(0, [{cpu}])"
    spin = f"{pin}\nprint(flush=True); end = time.time() + 60\nwhile time.time() < end: pass"
    body = """
        if not turn.history:
            began, used = time.monotonic(), time.process_time()
            while time.process_time() < used + 0.1: pass
            print(time.monotonic() - began)
    """
    spec = spec_of(
        [write(tmp_path, "bot.py", acting(body, pin)), "random"], rounds=1, move_time=0.2, sandbox=False
    )
    hogs = [
        subprocess.Popen([sys.executable, "-c", spin], stdout=subprocess.PIPE, start_new_session=True)
        for _ in range(4)
    ]
    try:
        for hog in hogs:
            hog.stdout.readline()
        records = play(spec)
    finally:
        for hog in hogs:
            hog.kill()
            hog.communicate()
    assert reasons(records) == []
    assert float(log_of(records[0], "bot")) > 0.2
    assert records[0].outcome.clocks[0].longest_us > 50_000


def test_the_time_bank_covers_slow_moves_until_it_is_spent_and_is_full_for_each_match(tmp_path):
    bot = write(tmp_path, "bot.py", acting("print(turn.time_left)\ntime.sleep(0.25)"))
    for record in play(spec_of([bot, "random"], rounds=50, move_time=0.1, time_bank=0.5)):
        assert reasons([record]) == ["timeout"]
        assert record.outcome.clocks[seat_of(record, "bot")].moves >= 2
        first, second = map(float, log_of(record, "bot").split()[:2])
        assert first == 0.6
        assert 0.1 <= second < first


@pytest.mark.parametrize("sandbox", [False, True])
def test_the_log_of_a_python_bot_that_runs_out_of_time_says_where_it_was(tmp_path, sandbox):
    bot = write(tmp_path, "bot.py", acting("ponder()", "def ponder(): time.sleep(120)"))
    records = play(spec_of([bot, "random"], move_time=0.1, sandbox=sandbox))
    assert 'bot.py", line 2 in ponder' in log_of(records[0], "bot")
    assert "python_bot.py" not in log_of(records[0], "bot")


@pytest.mark.parametrize("has_proc", [True, False])
def test_a_process_tree_is_found_and_weighed_with_or_without_proc(monkeypatch, has_proc):
    monkeypatch.setattr(tree, "HAS_PROC", has_proc)
    with subprocess.Popen(
        ["sh", "-c", "read _; (sleep 120; :) & sleep 120; wait"], stdin=subprocess.PIPE
    ) as root:
        descendants = ProcessTree(root.pid)
        assert descendants.members() == []
        root.stdin.close()
        wait_until(lambda: len(descendants.members()) == 3)
        assert 100_000 < usage.measure(descendants.members(), 0).memory < 100_000_000
        assert usage.measure(descendants.members(), 1 << 30).threads == 3
        family = psutil.Process(root.pid).children(recursive=True)
        assert sorted(process.pid for process in alive(family)) == sorted(descendants.members())
        descendants.kill()
        wait_until(lambda: not alive(family))


GROWING = """
import os, sys, threading, time

os.setsid()
for line in sys.stdin:
    if line == "thread\\n":
        threading.Thread(target=time.sleep, args=[120], daemon=True).start()
    elif not os.fork():
        if sys.argv[1] == "False":
            os.setsid()
        os.fork()
        time.sleep(120)
    print(flush=True)
"""


@pytest.mark.parametrize("hindrance", ["none", "no newest id", "many ids", "a slow fork", "a slow parent"])
@pytest.mark.parametrize("is_one_session", [False, True])
def test_a_followed_tree_gains_every_process_but_no_thread_or_stranger(
    monkeypatch, hindrance, is_one_session
):
    command = ["sh", "-c", '"$0" -c "$1" "$2"; :', sys.executable, GROWING, str(is_one_session)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, **pipes) as root:

        def grow(line):
            root.stdin.write(line)
            root.stdout.readline()

        def family():
            return psutil.Process(root.pid).children(recursive=True)

        followed = ProcessTree(root.pid)
        try:
            grow(b"thread\n")
            followed.follow(first := family()[0].pid, is_one_session)
            with monkeypatch.context() as patch:
                patch.setattr(tree, "_FOLLOWING_SECONDS", 600)
                patch.setattr(tree, "_MOST_NEW_IDS", 0 if hindrance == "many ids" else 1 << 22)
                if hindrance == "no newest id":
                    patch.setattr(tree, "_newest_id", lambda: 0)
                searches, search = [], followed._search
                patch.setattr(followed, "_search", lambda: searches.append(tree._newest_id()) or search())
                assert followed.members() == [first]
                grow(b"fork\n")
                grow(b"thread\n")
                wait_until(lambda: len(family()) == 3)
                if hindrance == "a slow fork":
                    with monkeypatch.context() as hiding:
                        hiding.setattr(tree, "_session", lambda pid: None)
                        assert followed.members() == [first]
                if hindrance == "a slow parent":
                    parent, session = family()[1].pid, tree._session
                    with monkeypatch.context() as hiding:
                        hiding.setattr(tree, "_session", lambda pid: None if pid == parent else session(pid))
                        assert followed.members() == [first]
                with subprocess.Popen(["cat"], stdin=subprocess.PIPE):
                    assert followed.members() == [process.pid for process in family()]
                if hindrance not in ("no newest id", "many ids"):  # Unless the ids came full circle.
                    assert all(newest < first for newest in searches)
        finally:
            followed.kill()


@pytest.mark.parametrize(("pause", "pauses"), [(30, 1), (0.6, 1), (0.2, 9), (3, 9)])
@pytest.mark.parametrize("spinning", [False, True])
def test_every_pause_of_the_host_is_forgiven_unless_the_bot_had_its_cpu_time(pause, pauses, spinning):
    now, awake = 0.0, 0.0
    watch = Stopwatch(1.0, lambda: {"1": Scheduling(now * spinning, 0, False)}, 0.0, lambda: now)
    for wake in range(1000):
        awake += watch.due - now
        now = watch.due + (pause if 0 < wake <= pauses else 0)
        if watch.expired():
            break
    assert awake < 0.5 if spinning else awake == pytest.approx(1, abs=0.02)


def test_a_pause_does_not_draw_on_the_time_bank():
    now = 0.02
    watch = Stopwatch(10.0, dict, 0.0, lambda: now)
    assert not watch.expired()
    now = 5.0
    assert watch.charged() < 0.1


NAP = """
    import os, time
    def nap():
        if not os.path.exists("napping"):
            open("napping", "w").close()
            while not os.path.exists("wake"):
                time.sleep(0.01)
"""
REMOTE_NAP = """
    from concurrent.futures import ThreadPoolExecutor
    import grpc
    from showring.v1 import bot_pb2, bot_pb2_grpc
    class Bot(bot_pb2_grpc.BotServiceServicer):
        asked = set()
        def Act(self, request, context):
            assert (question := (request.seat.id, len(request.history))) not in self.asked
            self.asked.add(question)
            nap()
            return bot_pb2.ActResponse(action=request.legal[0])
    server = grpc.server(ThreadPoolExecutor(4))
    bot_pb2_grpc.add_BotServiceServicer_to_server(Bot(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    print(port, flush=True)
    time.sleep(120)
"""


@pytest.mark.slow
@pytest.mark.parametrize("remote", [False, True])
def test_a_referee_that_stands_still_again_and_again_times_nobody_out(tmp_path, remote):
    bot = write_noting(tmp_path, "bot.py", NAP + REMOTE_NAP if remote else acting("nap()", NAP))
    with ExitStack() as stack:

        def started(*arguments, cwd):
            command = [sys.executable, *arguments]
            process = stack.enter_context(
                subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, text=True)
            )
            stack.callback(process.kill)
            return process

        if remote:
            bot = f"grpc:127.0.0.1:{int(started(bot, cwd=tmp_path).stdout.readline())}"
        spec = f"spec_of({[bot, 'random']}, move_time=1, sandbox=False)"
        code = f"from tests.services.referee.arena import *; print(reasons(play({spec})))"
        referee = started("-c", code, cwd=ROOT)
        wait_until((tmp_path / "napping").exists)
        for _ in range(3):
            time.sleep(0.05)
            referee.send_signal(signal.SIGSTOP)
            time.sleep(1.1)
            referee.send_signal(signal.SIGCONT)
        time.sleep(0.05)
        (tmp_path / "wake").touch()
        assert referee.stdout.read() == "[]\n"
