"""The starter kits, as `showring init` writes them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import showring
from showring.bots.entrants import enter
from showring.cli.authoring import init as command
from showring.referee.checkup import check
from showring.referee.process import landlock
from showring.referee.seats.lineup import Lineup
from showring.tournaments.model import BotLimits
from showring_engine.registry import rules_page
from showring_engine.setups import make_setup
from tests.system import stack

pytestmark = pytest.mark.slow
KITS = [(game, lang) for game in ("fetch", "forever-home") for lang in command.LANGUAGES]


def checked(game, folder, deals, sandbox=False):
    """What `check-bot` finds, with time to spare for a loaded machine."""
    limits = BotLimits(move_time=30, startup_time=60, sandbox=sandbox)
    entrants = enter([str(folder), "random"])
    return check(Lineup(setup=make_setup(game, 2), entrants=entrants, limits=limits, seed="check-bot"), deals)


@pytest.mark.programs
@pytest.mark.parametrize(("game", "lang"), KITS)
def test_a_starter_passes_its_check_in_the_sandbox_and_beats_random(tmp_path, monkeypatch, game, lang):
    """Each language has one game under this kernel's Landlock, and the other under its first version."""
    if game == "forever-home":
        monkeypatch.setattr(landlock, "version", lambda: 1)
    command.init(game, tmp_path / "ada", lang)
    assert (tmp_path / "ada" / "RULES.md").read_text() == rules_page(game) != ""
    report = checked(game, tmp_path / "ada", 5, sandbox=True)
    assert (report.faults, report.repeats) == ([], True)
    assert report.won >= 9
    assert report.finishes


@pytest.mark.programs
@pytest.mark.parametrize(("game", "lang"), [KITS[0], KITS[2], KITS[5], KITS[7]])
def test_a_kits_own_test_passes_and_it_plays_outside_the_sandbox(tmp_path, game, lang):
    command.init(game, tmp_path, lang)
    test = re.search(r"```sh\n(.*)", (tmp_path / "README.md").read_text())[1]
    path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    done = subprocess.run(
        test, shell=True, cwd=tmp_path, env=os.environ | path, capture_output=True, text=True
    )
    assert (done.returncode, bool(re.search(r"OK|pass 1", done.stdout + done.stderr))) == (0, True), done
    manifest = tmp_path / "bot.toml"
    if lang == "cpp":  # Optimising is slow, and the test above covers it.
        manifest.write_text(manifest.read_text().replace("-O2", "-O0"))
    assert checked(game, tmp_path, 1).faults == []


def test_the_commands_that_it_suggests_work_and_it_overwrites_nothing(tmp_path):
    said = stack.showring("init", "FETCH", cwd=tmp_path).stdout
    suggested = re.search(r"showring (check-bot .*)", said)[1].split()
    report = stack.showring(*suggested, "--deals=1", "--move-time=30", cwd=tmp_path).stdout
    assert report.startswith("my-bot ") and report.endswith("OK: no faults.\n")
    (tmp_path / "my-bot" / "bot.py").write_text("mine")
    for lang, folder, message in [
        ("js", "my-bot", "already has README.md, RULES.md, bot.py"),
        ("python", "my-bot/bot.py", "is a file"),
        ("jav", "other", "did you mean 'java'"),
    ]:
        with pytest.raises(showring.InputError, match=message):
            command.init("fetch", tmp_path / folder, lang)
    assert [file.read_text() for file in tmp_path.glob("*/bot.*")] == ["mine"]
