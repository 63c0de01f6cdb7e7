"""What a bot finds when it starts, and who is blamed if it cannot."""

import json
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

import pytest

from showring.referee.batch import play_table
from showring.referee.process import fork_client
from showring.referee.seats.lineup import Lineup
from showring.tournaments.model import Table
from showring_engine.errors import InputError
from tests.services.referee.arena import (
    TOURNAMENT,
    acting,
    log_of,
    play,
    reasons,
    spec_of,
    write,
)

EITHER_WAY = pytest.mark.parametrize("sandbox", [False, True])
SPEAKER = """\
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] in ("hello", "act"):
        print(message.get("legal", ["ready"])[0], flush=True)
"""


def seat_for(bot, **limits):
    spec = spec_of([bot, "random"], **limits)
    return Lineup(setup=spec.setup, entrants=spec.entrants, limits=spec.limits).seat(spec.entrants[0])


def altered(monkeypatch, change):
    """Have the referee run each bot as `change` makes its `Program`."""
    found = Lineup.program
    monkeypatch.setattr(Lineup, "program", lambda *arguments: change(found(*arguments)))


@EITHER_WAY
@pytest.mark.parametrize("away", ["the bot", "a module", "the folder"])
@pytest.mark.parametrize("name", ["bot.py", "bot"])
def test_a_file_that_is_away_is_not_the_bots_fault(tmp_path, away, name, sandbox):
    code = "from _module import act" if name == "bot.py" else f"#!{sys.executable}\nimport _module\n{SPEAKER}"
    write(tmp_path, "own/_module.py")
    bot = write(tmp_path, f"own/{name}", code, executable=name == "bot")
    seat = seat_for(bot, sandbox=sandbox)
    with closing(seat):
        gone = {"the bot": f"own/{name}", "a module": "own/_module.py", "the folder": "own"}[away]
        (tmp_path / gone).rename(tmp_path / "away")
        try:
            seat.begin(0, "seed")  # It may do, from a stored copy. A `SeatFault` would fail the test.
        except OSError as error:
            assert "own" in str(error)
        (tmp_path / "away").rename(tmp_path / gone)
        seat.begin(0, "seed")


def test_a_program_that_is_still_being_written_is_not_at_fault(tmp_path, monkeypatch):
    bot = tmp_path / "bot"
    bot.write_bytes(Path("/bin/cat").read_bytes())
    bot.chmod(0o755)
    running = []
    altered(monkeypatch, lambda program: running.append(Path(program.command[0])) or program)
    with closing(seat_for(str(bot))) as seat, running[0].open("ab"), pytest.raises(OSError, match="busy"):
        seat.begin(0, "seed")


@EITHER_WAY
def test_a_bot_can_look_up_its_user_and_its_host(tmp_path, sandbox):
    before = "import getpass, pwd, socket; getpass.getuser(); socket.gethostbyname('localhost')"
    bot = write(tmp_path, "bot.py", acting("pwd.getpwuid(os.getuid())", before))
    assert reasons(play(spec_of([bot, "random"], sandbox=sandbox))) == []


EXTENSION = """
    #include <Python.h>
    static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "fast"};
    PyMODINIT_FUNC PyInit_fast(void) { return PyModule_Create(&module); }
"""


def compile_library(source, target):
    flags = ["-shared", "-fPIC", f"-I{sysconfig.get_path('include')}"]
    subprocess.run(["cc", *flags, "-x", "c", "-", "-o", target], input=source, text=True, check=True)


@pytest.mark.programs
def test_a_compiled_extension_beside_a_bot_is_imported_in_the_sandbox(tmp_path):
    compile_library(EXTENSION, tmp_path / f"fast{sysconfig.get_config_var('EXT_SUFFIX')}")
    bot = write(tmp_path, "ada.py", acting("pass", "import fast"))
    assert reasons(play(spec_of([bot, "random"], sandbox=True))) == []


@pytest.mark.parametrize(
    "name", ["my bot (1).py", "bot.v2.py", "a=b.py", "1.py", "BOT.PY", "yaml.py", "json.py"]
)
def test_a_python_bot_may_have_any_ordinary_name(tmp_path, name):
    code = acting("pickle.dumps(act); yaml.safe_load; json.loads", "import pickle, yaml")
    assert reasons(play(spec_of([f"ada={write(tmp_path, name, code)}", "random"], rounds=1))) == []


@EITHER_WAY
@pytest.mark.parametrize(
    ("first_line", "line_end", "runner"),
    [
        ("#!/bin/sh\n", "\r\n", ""),
        ("\ufeff#!/usr/bin/env bash\n", "\n", ""),
        ("", "\n", ""),
        ("#!/bin/sh\n", "\r\n", "sh"),
        (f"\ufeff#!{sys.executable}\n", "\r\n", ""),
    ],
)
def test_a_launch_script_plays_however_it_was_saved(tmp_path, first_line, line_end, runner, sandbox):
    in_shell = f'cd "$(dirname "$0")"\nexec {sys.executable} -S speaker.py\n'
    text = first_line + (SPEAKER if "python" in first_line else in_shell)
    write(tmp_path, "a=b c/speaker.py", SPEAKER)
    script = tmp_path / "a=b c/run.sh"
    script.write_text(text, newline=line_end)
    script.chmod(0o755)
    manifest = write(tmp_path, "a=b c/bot.toml", f"command = '{runner} ./run.sh'\nfiles = ['speaker.py']")
    records = play(spec_of([f"ada={manifest}", "random"], rounds=1, sandbox=sandbox))
    assert reasons(records) == [], records[0].logs


@pytest.mark.parametrize("first_line", ["\ufeff#!/bin/sh\n", "#!/bin/sh\n", ""])
def test_a_launch_script_is_entered_by_its_path_or_told_what_it_lacks(tmp_path, first_line):
    write(tmp_path, "speaker.py", SPEAKER)
    script = tmp_path / "run.sh"
    script.write_text(f"{first_line}exec {sys.executable} -S speaker.py\n", newline="\r\n")
    with pytest.raises(InputError, match="chmod"):
        spec_of([str(script), "random"])
    script.chmod(0o755)
    assert reasons(play(spec_of([str(script), "random"], rounds=1))) == []


@pytest.mark.programs
def test_a_script_that_is_not_the_bots_own_is_never_read_for_it(tmp_path):
    secret = tmp_path / "data/settings"
    write(tmp_path, "data/settings", "echo the-secret >&2\r\n")
    manifest = write(tmp_path, "ada/bot.toml", f"command = 'sh {secret}'")
    records = play(spec_of([manifest, "random"], sandbox=True), hidden=[secret.parent])
    assert (reasons(records), "the-secret" in log_of(records[0], "bot")) == (["startup"] * 2, False)


@pytest.mark.parametrize(
    ("before", "choice"),
    [
        ("import random; W = [random.random() for _ in range(64)]", "max(zip(W, turn.legal))[1]"),
        ("import numpy as np; W = np.random.rand(64)", "max(zip(W + np.random.rand(64), turn.legal))[1]"),
        ("", "__import__('numpy').random.choice(turn.legal)"),
    ],
    ids=["random, as it loads", "numpy", "numpy, imported late"],
)
def test_one_seed_gives_one_result_however_the_batches_are_cut(tmp_path, before, choice):
    spec = spec_of([write(tmp_path, "bot.py", acting(f"return {choice}", before)), "random"], rounds=3)
    whole, last = (play_table(TOURNAMENT, spec, Table(0, (0, 1), range(first, 2))) for first in (0, 1))
    assert reasons(whole) == []
    assert [record.actions for record in whole[2:]] == [record.actions for record in last]


def test_numpy_draws_differently_for_another_seed(tmp_path):
    bot = write(tmp_path, "bot.py", acting("print(np.random.rand())", "import numpy as np"))
    records = play(spec_of([bot, "random"], rounds=1), deals=2)
    assert len({log_of(record, "bot") for record in records}) == 4


@EITHER_WAY
def test_a_bot_has_the_listed_variables_and_its_own(tmp_path, monkeypatch, sandbox):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "1")
    monkeypatch.setenv("MY_OWN", "x")
    monkeypatch.syspath_prepend(tmp_path / "ours")
    fork_client.close_idle()
    own = {"DEPTH": "3 '$HOME' \"=\n", "OMP_NUM_THREADS": "2", "PYTHONPATH": str(tmp_path / "more")}
    altered(monkeypatch, lambda program: program._replace(environment=own))
    bot = write(tmp_path, "bot.py", acting("pass", "print(json.dumps([dict(os.environ), sys.path]))"))
    with closing(seat_for(bot, sandbox=sandbox)) as seat:
        seat.begin(0, "seed")
        variables, path = json.loads(seat.take_log())
    names = ("CUDA_VISIBLE_DEVICES", "MY_OWN", "DEPTH", "OMP_NUM_THREADS", "GOMEMLIMIT")
    assert [variables.get(name) for name in names] == ["1", None, own["DEPTH"], "2", "780MiB"]
    assert path.index(own["PYTHONPATH"]) < path.index(str(tmp_path / "ours"))


@pytest.mark.programs
def test_a_bots_variables_take_effect_only_inside_the_sandbox(tmp_path, monkeypatch):
    mark, library = tmp_path / "loaded-outside", tmp_path / "noisy.so"
    source = f"""
        #include <stdio.h>
        __attribute__((constructor)) void run(void) {{ fopen("{mark}", "w"); fputs("loaded\\n", stderr); }}
    """
    compile_library(source, library)
    write(tmp_path, "bot.py")
    manifest = "script = 'bot.py'\nfiles = 'noisy.so'\n[env]\nLD_PRELOAD = './noisy.so'"
    records = play(spec_of([write(tmp_path, "bot.toml", manifest), "random"], sandbox=True))
    assert (log_of(records[0], "bot"), mark.exists()) == ("loaded\n", False)
