"""The rules for entering bots hold for the commands and for Python alike."""

from contextlib import closing
from dataclasses import replace

import pytest

import showring
from showring.backend.local import open_folder
from showring.classroom.entering import prepare
from showring.classroom.roster import read_roster
from showring.tournaments.model import BotLimits, Plan
from showring.tournaments.organising import Draft
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.released.sample import command_json
from tests.services.bots.classroom import bot, lay_out


def prepared(folder, *bots, roster=None, baselines=0, local=True):
    plan = Plan(format="gauntlet", baselines=baselines)
    draft = Draft(make_setup("fetch", 2), bots, plan, BotLimits(), folder=folder)
    with closing(open_folder(None, 1)) as backend:
        return prepare(backend, draft, roster and read_roster(folder / roster), local=local, hidden=[])[0]


def test_a_run_is_graded_if_it_has_a_roster_or_a_download_or_tries_a_league_against_baselines(tmp_path):
    lay_out(tmp_path / "own", {"ada.py": bot(1), "bo.py": bot(2)})
    lay_out(tmp_path / "canvas", {"lee_12_345_bot.py": bot(1), "roe_13_346_bot.py": bot(2)})
    lay_out(tmp_path / "moodle", {"Ann Lee_12_assignsubmission_file/bot.py": bot(1)})
    for user in ("ada", "bo"):
        lay_out(tmp_path / "github" / f"week3-{user}", {"bot.py": bot(1), ".git/HEAD": ""})
    lay_out(tmp_path, {"class.csv": "id,name\n1,ada\n"})
    for download in ("canvas", "moodle", "github"):
        assert prepared(tmp_path, download).graded, download
    assert prepared(tmp_path, "own", roster="class.csv").graded
    assert not (against := prepared(tmp_path, "random", "own", baselines=1)).graded
    assert replace(against, seeded_from="Term").graded
    assert not replace(against, seeded_from="Term", plan=Plan()).graded


def test_a_folder_of_several_bots_is_never_a_baseline(tmp_path):
    folder = lay_out(tmp_path / "references", {"easy.py": bot(1), "hard.py": bot(2)})
    with pytest.raises(InputError, match="a baseline is one bot"):
        showring.run("fetch", ["greedy"], against=[folder])
    with pytest.raises(InputError, match="a baseline is one bot"):
        prepared(tmp_path, "./references", "greedy", baselines=1, local=False)


def test_python_and_the_command_name_the_same_baselines(tmp_path):
    baselines = ["greedy:noise=0.5", "greedy"]
    flags = [f"--against={each}" for each in baselines]
    typed = command_json("run", "fetch", "random", *flags, "--deals=1", "--jobs=1", "--data", tmp_path)
    called = showring.run("fetch", ["random"], against=baselines, deals=1)
    assert [each.baseline for each in called.against] == [each["baseline"] for each in typed["against"]]
    assert "greedy-noise-0.5" in [each.baseline for each in called.against]


def test_python_warns_of_each_hand_in_that_is_left_out(tmp_path):
    folder = lay_out(tmp_path / "class", {"ada.py": bot(1), "bo.zip": "PK"})
    with pytest.warns(UserWarning, match=r"Left out: .*bo\.zip"):
        showring.run("fetch", [folder], against=["random"], deals=1, options={"max_rounds": 3}, move_time=60)
