"""A bot is held to what it really uses: no less, and no more."""

import json
import os
import subprocess
import sys
import time

import pytest

from showring.referee.process import forked_bot, usage
from showring.referee.seats import lineup
from showring_engine.playout import unpack
from tests.services.referee.arena import (
    acting,
    log_of,
    play,
    reasons,
    spec_of,
    working_in,
    write,
    write_noting,
)

linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs memory files or /proc")
EITHER_WAY = pytest.mark.parametrize("sandbox", [False, True])
FILL = """
    import mmap, threading
    def fill(file, megabytes):
        for _ in range(megabytes):
            os.write(file, b"x" * (1 << 20))
        return file
"""


def lingering(tmp_path, body, seconds, **limits):
    """Play a bot that runs `body` and then waits, in its first move from seat 0."""
    code = acting(f"if not turn.history:\n    hold()\n    time.sleep({seconds})", FILL)
    code += "def hold():\n" + "".join(f"    {line}\n" for line in body.splitlines())
    return play(spec_of([write(tmp_path, "bot.py", code), "random"], rounds=1, **limits))


INNOCENT = {
    "pages shared by forks": "global t; t = b'x' * (50 << 20)\n"
    "for _ in range(4): os.fork() or (time.sleep(9), os._exit(0))",
    "untouched pages": "global t; t = bytes(1 << 30)",
    "a memory file that is open and mapped": "global t; t = mmap.mmap(fill(os.memfd_create('m'), 60), 0)\n"
    "t.find(b'y')",
    "a memory file that is open twice": "os.dup(fill(os.memfd_create('m'), 60))",
}
GREEDY = {
    "its own pages": "global t; t = b'x' * (120 << 20)",
    "pages that it gave back": "b'x' * (120 << 20)",
    "its children's pages": "for _ in range(3):\n"
    "    os.fork() or (b'x' * (40 << 20), time.sleep(60), os._exit(0))",
    "a memory file": "fill(os.memfd_create('m'), 120)",
    "a file and shared pages": "global t; t = mmap.mmap(-1, 50 << 20); fill(os.memfd_create('m'), 50)\n"
    "for _ in range(50): t.write(b'x' * (1 << 20))",
    "a nameless file in /dev/shm, or in its scratch folder": "global t; t = b'x' * (50 << 20)\n"
    "at = os.environ['TMPDIR'] if os.environ['HOME'] == os.getenv('TMPDIR') else '/dev/shm'\n"
    "fill(os.open(at, os.O_TMPFILE | os.O_RDWR), 50)",
    "pages of a process whose first thread has ended": "if not os.fork():\n"
    "    threading.Timer(0.05, lambda: (b'x' * (120 << 20), time.sleep(60))).start()\n"
    "    import ctypes; ctypes.CDLL(None).syscall(60 if os.uname().machine == 'x86_64' else 93, 0)",
}


@linux
@EITHER_WAY
@pytest.mark.parametrize("case", INNOCENT)
def test_memory_counts_once_and_only_if_it_is_used(tmp_path, case, sandbox):
    assert reasons(lingering(tmp_path, INNOCENT[case], 0.4, memory_mb=100, sandbox=sandbox)) == []


@linux
@EITHER_WAY
@pytest.mark.parametrize("case", GREEDY)
def test_memory_counts_however_it_is_held(tmp_path, case, sandbox):
    records = lingering(tmp_path, GREEDY[case], 60, memory_mb=100, sandbox=sandbox)
    assert reasons(records) == ["crash"]
    log = log_of(records[0], "bot")
    assert ("more than its 100 MB" in log, "in act" in log, "python_bot.py" in log) == (True, True, False)
    assert working_in(tmp_path) == []


@linux
def test_a_bot_that_was_too_idle_to_need_checks_is_checked_once_it_works(tmp_path):
    body = "time.sleep(0.3); global t; t = b'x' * (1030 << 20)"
    assert "more than its 1024 MB" in log_of(lingering(tmp_path, body, 60, sandbox=True)[0], "bot")


@linux
def test_the_memory_that_a_process_could_have_filled_goes_by_its_own_cpu_time():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as idle:
        megabytes = int(time.process_time() * 40_000)
        assert usage.could_have_filled(os.getpid(), megabytes)
        assert not usage.could_have_filled(idle.pid, megabytes)


@linux
@pytest.mark.parametrize(
    "body",
    [
        "for name in 'ab': os.close(fill(os.open(name, os.O_CREAT | os.O_RDWR), 50))",
        "for number in range(2000): os.mkdir(str(number))",
        "for _ in range(30): os.mkdir('x' * 200); os.chdir('x' * 200)",
    ],
    ids=["large", "many", "too deep to count"],
)
def test_closed_scratch_files_count_in_the_sandbox(tmp_path, body):
    records = lingering(tmp_path, f"os.chdir(os.environ['TMPDIR'])\n{body}", 60, memory_mb=100, sandbox=True)
    assert "more than its 100 MB" in log_of(records[0], "bot")


@EITHER_WAY
@pytest.mark.parametrize(
    "one_more",
    ["subprocess.Popen(['sleep', '60'])", "threading.Timer(60, int).start()"],
    ids=["child", "thread"],
)
def test_processes_and_threads_are_limited(tmp_path, monkeypatch, sandbox, one_more):
    monkeypatch.setattr(lineup, "_most_threads", lambda: 6)
    assert reasons(lingering(tmp_path, f"for _ in range(5): {one_more}", 0.3, sandbox=sandbox)) == []
    records = lingering(tmp_path, f"for _ in range(6): {one_more}", 60, sandbox=sandbox)
    assert reasons(records) == ["crash"]
    assert "more than 6 processes and threads" in log_of(records[0], "bot")
    assert working_in(tmp_path) == []


@linux
def test_the_sandbox_has_a_hard_limit_on_threads_with_room_for_the_accounts_others(tmp_path):
    bot = write(tmp_path, "bot.py", acting("print(*resource.getrlimit(6))", "import resource"))
    soft, hard = map(int, log_of(play(spec_of([bot, "random"], sandbox=True))[0], "bot").split()[:2])
    assert 2 * lineup._most_threads() < soft == hard <= 16 * lineup._most_threads() + 2 * host_threads()


def host_threads():
    with open("/proc/loadavg") as loads:
        return int(loads.read().split()[3].partition("/")[2])


JAVA = """
    import java.io.*;
    public class Bot {
      static int[][] kept = new int[100000][];
      public static void main(String[] arguments) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = in.readLine()) != null; ) {
          if (line.contains("\\"type\\":\\"hello\\"")) System.out.println("ready");
          if (!line.contains("\\"type\\":\\"act\\"")) continue;
          for (int i = 0; i < 400000; i++) kept[i % kept.length] = new int[32];
          long heap = Runtime.getRuntime().maxMemory() >> 20;
          System.err.println(heap + " " + File.createTempFile("note", "").delete());
          int start = line.indexOf("\\"legal\\":[\\"") + 10;
          System.out.println(line.substring(start, line.indexOf('"', start)));
        }
      }
    }
"""


@pytest.mark.slow
@pytest.mark.programs
def test_java_is_told_its_limit_and_its_own_flag_wins(tmp_path):
    write(tmp_path, "Bot.java", JAVA)
    subprocess.run(["javac", "Bot.java"], cwd=tmp_path, check=True)
    bots = [
        write(tmp_path, f"{name}.toml", f"command = 'java {flag} -cp . Bot'\nfiles = ['Bot.class']")
        for name, flag in (("plain", ""), ("own", "-Xmx64m"))
    ]
    records = play(spec_of(bots, rounds=1, memory_mb=200, sandbox=True))
    assert reasons(records) == []
    (plain, wrote), (own, _) = (log_of(records[0], name).split()[:2] for name in ("plain", "own"))
    assert (int(own) <= 64 < int(plain) < 150, wrote) == (True, "true")


@pytest.mark.programs
def test_node_is_told_its_limit(tmp_path):
    code = "console.error(require('v8').getHeapStatistics().heap_size_limit >> 20)"
    records = play(spec_of([f"bot=exec:node {write(tmp_path, 'bot.js', code)}", "random"], memory_mb=512))
    assert 256 < int(log_of(records[0], "bot").split()[0]) < 600


def test_a_bot_that_kills_itself_undoes_no_move(tmp_path):
    body = """
        if len(turn.history) > 5 and not os.path.exists("killed"):
            with open("killed", "w") as file:
                json.dump([text for _, text in turn.history], file)
            os.kill(os.getpid(), signal.SIGKILL)
        if os.path.exists("killed"):
            return turn.legal[-1]
    """
    spec = spec_of([write_noting(tmp_path, "bot.py", acting(body)), "random"], rounds=3, sandbox=False)
    record = play(spec)[0]
    before = json.loads((tmp_path / "killed").read_text())
    assert reasons([record]) == []
    assert list(map(spec.setup.rules.action_text, unpack(record.actions)))[: len(before)] == before


def test_a_bot_that_is_killed_plays_on_as_if_it_had_not_been(tmp_path):
    body = """
        if len(turn.history) > 5 and not os.path.exists("killed"):
            open("killed", "w").close()
            os.kill(os.getpid(), signal.SIGKILL)
        return turn.rng.choice(turn.legal)
    """
    spec = spec_of([write_noting(tmp_path, "bot.py", acting(body)), "random"], rounds=3, sandbox=False)
    assert [record.actions for record in play(spec)] == [record.actions for record in play(spec)]


def test_a_bot_that_is_out_of_time_cannot_kill_itself_out_of_the_forfeit(tmp_path):
    body = """
        if not os.path.exists("once"):
            open("once", "w").close()
            signal.signal(signal.SIGUSR1, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
            time.sleep(60)
    """
    spec = spec_of([write_noting(tmp_path, "bot.py", acting(body)), "random"], move_time=0.3, sandbox=False)
    assert reasons(play(spec)) == ["timeout"]


@pytest.mark.programs
@pytest.mark.parametrize(("host_ran_out", "said"), [(False, "signal 9"), (True, "keeps being killed")])
def test_a_kill_in_the_sandbox_is_forgiven_only_if_the_host_ran_out(
    tmp_path, monkeypatch, host_ran_out, said
):
    monkeypatch.setattr(forked_bot, "memory_kills", lambda: os.urandom(8) if host_ran_out else b"0")
    bot = write(tmp_path, "bot.py", acting("os.kill(os.getpid(), signal.SIGKILL)"))
    assert said in log_of(play(spec_of([bot, "random"], sandbox=True))[0], "bot")
