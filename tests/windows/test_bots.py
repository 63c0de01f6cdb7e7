"""Bots' processes on Windows: each way to start one, their limits, and their end."""

import subprocess
import time

import pytest

from tests.services.referee.arena import acting, write
from tests.system import stack
from tests.windows import wine

BRIEF = ("--deals", 1, "-o", "max_rounds=2", "--startup-time", 60)
PROGRAM = """
    import json, sys

    for message in map(json.loads, sys.stdin):
        if message["type"] in ("hello", "act"):
            print(message.get("legal", ["ready"])[0], flush=True)
"""
IN_C = r"""
    #include <stdio.h>
    #include <string.h>

    int main(void) {
        static char line[1 << 20];
        for (char *legal; fgets(line, sizeof line, stdin); fflush(stdout))
            if (strstr(line, "\"hello\"")) puts("ready");
            else if ((legal = strstr(line, "\"legal\":[\""))) puts(strtok(legal + 10, "\""));
    }
"""
HELPER = """
helper = [sys.executable, "-c", "import time; print(flush=True); time.sleep(120) # helper"]
apart = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
assert subprocess.Popen(helper, stdout=subprocess.PIPE, creationflags=apart).stdout.readline()
"""
CHILD_WITH = (
    "subprocess.run([sys.executable, '-c', 'import time; held = b\"x\" * (%d << 20); time.sleep(5)'])"
)


def check(bot, *flags, status=0):
    return wine.showring_json("check-bot", "fetch", bot, *BRIEF, *flags, status=status)


def first_fault(folder, code, *flags):
    write(folder, "bot.py", code)
    return check("bot.py", *flags, status=1)["faults"][0]


def test_programs_play_however_they_are_started(folder):
    write(folder, "by_command.py", PROGRAM)
    write(folder, "by_first_line.py", "    #!/usr/bin/env python3" + PROGRAM)
    write(folder, "batch/main.py", PROGRAM)
    write(folder, "batch/start.bat", "@python main.py\n")
    write(folder, "batch/bot.toml", 'version = 1\ncommand = "./start"\n')
    source = write(folder, "built/bot.c", IN_C)
    subprocess.run(["x86_64-w64-mingw32-gcc", source, "-o", "compiled.exe"], check=True)
    write(folder, "built/make.py", "import shutil; shutil.copy('made.bin', 'bot.exe')")
    (folder / "built/made.bin").write_bytes((folder / "compiled.exe").read_bytes())
    write(folder, "built/bot.toml", 'version = 1\nbuild = "python make.py"\ncommand = "./bot"\n')
    bots = ("exec:python by_command.py", "by_first_line.py", "batch", ".\\compiled.exe", "built")
    table = wine.showring_json("run", "fetch", *bots, "--against", "random", "--no-sandbox", *BRIEF)
    assert [row["forfeits"] for row in table["standings"] if row["matches"]] == [0] * 6


def test_a_program_looks_ahead_with_simulate(folder, monkeypatch):
    monkeypatch.setattr(wine, "ON_PATH", wine.TOP / "python")  # It is found with no environment active.
    code = """
        import json, subprocess, sys

        engine = subprocess.Popen(["showring", "simulate"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

        def ask(request):
            engine.stdin.write(json.dumps(request).encode() + b"\\r\\n")
            engine.stdin.flush()
            return json.loads(engine.stdout.readline())

        for message in map(json.loads, sys.stdin):
            if message["type"] == "hello":
                print(ask(message) or "ready")
            elif message["type"] == "act":
                state = ask({"type": "sample", "view": message["view"], "seat": message["seat"], "seed": "x"})
                print(state["legal"][-1])
    """
    write(folder, "bot.py", code)
    assert check("exec:python bot.py", "--move-time", 20)["ok"]
    stack.eventually(lambda: not wine.processes("simulate"), seconds=5)


def test_a_file_that_is_no_program_and_a_failed_build_are_the_bots_faults(folder):
    (folder / "bot.exe").write_bytes(b"\0 no program")
    assert "cannot be run" in check("bot.exe", status=1)["faults"][0]["log"]
    write(folder, "built/make.py", "raise SystemExit('line 3: no such type')")
    write(folder, "built/bot.toml", 'version = 1\nbuild = "python make.py"\ncommand = "./bot"\n')
    assert "line 3: no such type" in check("built", status=1)["faults"][0]["log"]


@pytest.mark.parametrize("hang", ["time.sleep(120)", "while True: pass"])
def test_a_hanging_bot_forfeits_on_time(folder, hang):
    beats = folder / "beats"
    beating = f"""
        import threading

        def beat():
            with open({wine.windows_path(beats)!a} + str(os.getpid()), "w", 1) as file:
                while True:
                    print(time.time(), file=file)
                    time.sleep(0.02)
    """
    code = acting(f"threading.Thread(target=beat).start()\n{hang}", beating)
    fault = first_fault(folder, code, "--move-time", 1)
    assert fault["reason"] == "timeout"
    assert 'bot.py", line' in fault["log"] and "python_bot.py" not in fault["log"]
    lives = [[float(time) for time in file.read_text().split()] for file in folder.glob("beats*")]
    assert lives and all(0.7 < life[-1] - life[0] < 2 for life in lives)


def test_a_crash_is_told_with_its_log(folder):
    fault = first_fault(folder, acting("print('süß ✓'); 1 / 0"))
    assert fault["reason"] == "crash"
    assert "süß ✓\n" in fault["log"] and "ZeroDivisionError" in fault["log"]


def test_a_bot_may_log_more_than_a_pipe_holds(folder):
    write(folder, "bot.py", acting("print('x' * (2 << 20))"))
    assert check("bot.py", "--move-time", 20)["ok"]


@pytest.mark.parametrize(
    "body",
    ["held = b'x' * (300 << 20); time.sleep(5)", f"held = b'x' * (110 << 20); {CHILD_WITH % 110}"],
    ids=["alone", "with a child"],
)
def test_a_bot_is_held_to_its_memory(folder, body):
    fault = first_fault(folder, acting(body), "--memory-mb", 200, "--move-time", 20)
    assert fault["reason"] == "crash"
    assert "more than its 200 MB" in fault["explanation"]


def test_a_bot_within_its_memory_plays_on(folder):
    write(folder, "bot.py", acting("pass", "held = b'x' * (110 << 20); time.sleep(0.5)"))
    assert check("bot.py", "--memory-mb", 200)["ok"]


def test_a_bot_is_held_to_its_threads(folder):
    body = "for _ in range(300): _thread.start_new_thread(time.sleep, (20,))\ntime.sleep(10)"
    fault = first_fault(folder, acting(body, "import _thread"), "--move-time", 20)
    assert "processes and threads" in fault["explanation"]


@pytest.mark.parametrize("ending", ["pass", "os._exit(3)", "time.sleep(120)"])
def test_no_child_outlives_its_bot(folder, ending):
    """The referee's process is still there when we look, so it is not its end that ended them."""
    write(folder, "bot.py", acting(ending, HELPER))
    code = """
        import showring

        match = showring.play("fetch", ["bot.py", "random"], options={"max_rounds": 1}, startup_time=60)
        print([forfeit.reason for forfeit in match.forfeits], flush=True)
        input()
    """
    write(folder, "script.py", code)
    with wine.start("python", "script.py") as script:
        reasons = {"pass": [], "os._exit(3)": ["crash"], "time.sleep(120)": ["timeout"]}[ending]
        assert script.stdout.readline() == f"{reasons}\n"
        stack.eventually(lambda: not wine.processes("# helper"), seconds=5)
        script.communicate("\n")


def test_nothing_outlives_a_killed_command(folder):
    write(folder, "bot.py", acting("time.sleep(120)", HELPER))
    command = ("-m", "showring", "run", "fetch", "bot.py", "random", "--move-time", 100, *BRIEF)
    with wine.start("python", *command) as launcher:
        try:
            stack.eventually(lambda: wine.processes("# helper"))
            time.sleep(1)
            for process in wine.processes("-m showring run"):
                process.kill()
            stack.eventually(lambda: not wine.processes("python"), seconds=10)
        finally:
            launcher.kill()


def test_a_bot_uses_a_pool_of_processes(folder):
    before = "import multiprocessing\npools = []\ndef double(number): return 2 * number"
    body = "pools[:] = pools or [multiprocessing.Pool(2)]\nassert pools[0].map(double, [1, 2]) == [2, 4]"
    write(folder, "bot.py", acting(body, before))
    assert check("bot.py", "--cores", 2, "--move-time", 30)["ok"]


def test_a_copy_is_evicted_only_when_no_bot_plays_from_it(folder):
    code = """
        from showring.bots import copies
        from showring.bots.entrants import enter
        from showring.bots.packages import entered

        copies.BOT_CACHE_BYTES = 0
        bots = enter(["a.py", "b.py"])
        held, other = (copies.Copy(bot.package, entered(bot.package), False) for bot in bots)
        home = held.home
        print(home.exists())
        del held
        other.weigh()
        print(home.exists(), other.root.exists())
    """
    write(folder, "a.py")
    write(folder, "b.py", acting("pass"))
    write(folder, "script.py", code)
    assert wine.run("python", "script.py").stdout == "True\nFalse True\n"
