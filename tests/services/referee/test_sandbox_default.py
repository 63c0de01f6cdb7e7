"""Bots play in the sandbox unless their host's owner says otherwise."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import showring
from showring.errors import CannotPlay
from showring.referee.process import landlock
from showring.server.worker.tasks import _on_this_worker
from showring.store.store import Store
from showring_engine.errors import InputError
from tests.released.sample import SAMPLES, command, unpack
from tests.services.referee.arena import spec_of, write

QUICK = ("--deals=1", "-o", "max_rounds=1", "--move-time=60", "--startup-time=60")
SHORT = {"options": {"max_rounds": 1}, "move_time": 60, "startup_time": 60}


@pytest.fixture(autouse=True)
def tellers(tmp_path, monkeypatch):
    """ada.py, bob.py and cy.py say whether they can read a file that is not theirs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SHOWRING_SANDBOX", raising=False)
    secret = write(tmp_path, "private/secret")
    code = f"""
    def act(turn):
        try:
            open({secret!r}).close()
            print("outside")
        except OSError:
            print("inside")
        return turn.legal[0]
    """
    for name in ("ada.py", "bob.py", "cy.py", "class/dee.py", "class/eve.py", "own/bot.py"):
        write(tmp_path, name, code)


@pytest.fixture
def no_sandbox(monkeypatch):
    def refuse():
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr(landlock, "version", refuse)


def places(data="showring-data"):
    records = map(json.loads, command("export", "--logs", "--data", data).splitlines())
    return {word for record in records for log in record.get("logs", ()) for word in log["log"].split()}


@pytest.mark.parametrize(("flags", "place"), [((), "inside"), (("--no-sandbox",), "outside")])
def test_every_command_contains_bots_unless_told_not_to(flags, place):
    command("run", "fetch", "ada.py", "random", *QUICK, "--jobs=1", *flags)
    command("duel", "fetch", "bob.py", "random", *QUICK, "--jobs=1", *flags)
    assert places() == {place}
    assert place in command("check-bot", "fetch", "ada.py", *QUICK, *flags)


@pytest.mark.parametrize(
    ("line", "flags", "place"),
    [("", (), "inside"), ("sandbox = false", (), "outside"), ("sandbox = false", ("--sandbox",), "inside")],
)
def test_a_tournament_file_can_turn_it_off_and_a_flag_wins(tmp_path, line, flags, place):
    write(tmp_path, "cup.toml", f"game = 'fetch'\nbots = ['ada.py', 'random']\n{line}")
    command("run", "cup.toml", *QUICK, "--jobs=1", *flags)
    assert places() == {place}


@pytest.mark.parametrize(
    ("variable", "sandbox", "place"),
    [("", None, "inside"), ("", False, "outside"), ("0", None, "outside"), ("0", True, "inside")],
)
def test_python_contains_bots_unless_told_not_to(monkeypatch, variable, sandbox, place):
    monkeypatch.setenv("SHOWRING_SANDBOX", variable)
    assert showring.play("fetch", ["ada.py", "random"], sandbox=sandbox, **SHORT).logs[0].split()[0] == place
    showring.run("fetch", ["ada.py", "random"], deals=1, data="kept", sandbox=sandbox, **SHORT)
    assert places("kept") == {place}


def test_a_variable_that_is_neither_on_nor_off_is_refused(monkeypatch):
    monkeypatch.setenv("SHOWRING_SANDBOX", "maybe")
    with pytest.raises(InputError, match="is 1 or 0, not 'maybe'"):
        showring.play("fetch", ["ada.py", "random"])


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [(("--no-sandbox",), (), "began with --no-sandbox"), ((), ("--no-sandbox",), "began in the sandbox")],
)
def test_running_a_name_again_changes_nothing_unnoticed(capsys, first, second, said):
    run = ("run", "fetch", "ada.py", "random", *QUICK, "--jobs=1", "--name=cup")
    command(*run, *first)
    command(*run, "bob.py", *second, status=2)
    assert said in capsys.readouterr().err


@pytest.mark.parametrize(("flags", "contained"), [((), True), (("--no-sandbox",), False)])
def test_a_tournament_from_before_the_default_goes_on_contained(tmp_path, flags, contained):
    data = unpack(SAMPLES / "released-0.2.0", tmp_path / "data")
    with closing(sqlite3.connect(data / "showring.db")) as database:
        (stored,) = database.execute("SELECT spec FROM tournaments WHERE name = 'unfinished-duel'").fetchone()
    assert json.loads(stored)["limits"]["sandbox"] is False
    command("resume", "unfinished-duel", "--jobs=1", "--data", data, *flags)
    with closing(Store.open(data)) as store:
        limits = store.tournament("unfinished-duel").spec.limits
    assert (limits.sandbox, limits.helpers) == (contained, "all")


@pytest.mark.parametrize("bots", [("ada.py", "bob.py", "random", "greedy"), ("own", "random")])
def test_a_host_without_one_plays_two_bots_that_are_named(no_sandbox, bots):
    showring.run("fetch", bots, deals=1, data="kept", **SHORT)
    assert places("kept") == {"outside"}


@pytest.mark.parametrize(
    "words",
    [
        ("run", "fetch", "ada.py", "bob.py", "cy.py", *QUICK),
        ("run", "fetch", "class", *QUICK),
        ("check-bot", "fetch", "class", *QUICK),
        ("play", "fetch", "ada.py", "bob.py", "cy.py"),
    ],
)
def test_a_host_without_one_refuses_more_and_says_what_to_do(no_sandbox, capsys, words):
    command(*words, status=2)
    said = capsys.readouterr().err
    assert "Landlock" in said and "--no-sandbox" in said


def test_a_host_without_one_plays_a_class_when_told_to_and_nothing_when_it_is_required(no_sandbox):
    with pytest.raises(InputError, match="Landlock"):
        showring.run("fetch", ["ada.py", "random"], sandbox=True)
    showring.run("fetch", ["class"], deals=1, data="kept", sandbox=False, **SHORT)
    assert places("kept") == {"outside"}


@pytest.mark.parametrize("asked", [None, True, False])
@pytest.mark.parametrize("setting", [None, True, False])
def test_only_a_workers_own_setting_takes_it_out_of_the_sandbox(asked, setting):
    spec = _on_this_worker(spec_of(["ada.py", "random"], sandbox=asked), setting)
    assert spec.limits.sandbox is (setting is not False or asked is True)


def test_a_worker_without_one_declines_a_servers_bots(no_sandbox):
    spec = spec_of(["ada.py", "random"])
    spec = replace(spec, entrants=(replace(spec.entrants[0], spec="hosted:ada"), spec.entrants[1]))
    with pytest.raises(CannotPlay, match="--no-sandbox"):
        _on_this_worker(spec, None)
    assert _on_this_worker(spec, False).limits.sandbox is False
