"""Showring as users get it: installed outside the checkout, with only its own dependencies."""

import csv
import json
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import urllib.request
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from tests.system.leagues import OPERATOR, until
from tests.system.stack import Part, environment, free_ports
from tests.type_checks import assert_well_typed

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv") or ROOT / ".tools" / "uv" / "bin" / "uv"
pytestmark = [pytest.mark.heavy, pytest.mark.timeout(900)]

# The database is a socket that does not exist, so with its driver installed the refusal is that none answers.
USE_THE_EXTRAS = """
import os, showring
from showring.store.store import Store
from showring_engine.errors import ShowringError

for use in (
    lambda: showring.play("openspiel/tic_tac_toe", ["random", "random"]),
    lambda: showring.env("fetch").reset(seed=1),
    lambda: showring.gym_env("fetch").reset(seed=1),
    lambda: Store.open(f"postgresql:///none?host={os.getcwd()}"),
):
    try:
        use()
        print("works")
    except ShowringError as error:
        print(*str(error).split())
"""


def run(*command, env=None, **options):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=environment(env), **options
    )
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture
def source(tmp_path):
    """A git repository of the files that are, or are about to be, committed."""
    folder = tmp_path / "source"
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "All"],
    ):
        run("git", *command, cwd=folder)
    return folder


def install(folder, *requirements, env=None):
    run(UV, "venv", "--allow-existing", "--python", sys.executable, folder / "venv", cwd=folder)
    run(UV, "pip", "install", "--python", folder / "venv", *requirements, env=env, cwd=folder)
    borrow_bytecode(folder)
    return partial(run, folder / "venv" / "bin" / "showring", cwd=folder)


def borrow_bytecode(folder):
    """Spare it compiling the libraries that we have too. Python ignores the bytecode of any other version."""
    [installed] = (folder / "venv").glob("lib/*/site-packages")
    for library in installed.iterdir():
        for ours in Path(sysconfig.get_path("purelib"), library.name).glob("**/__pycache__"):
            theirs = installed / ours.relative_to(sysconfig.get_path("purelib"))
            if theirs.parent.is_dir() and "tests" not in theirs.relative_to(installed).parts:
                shutil.copytree(ours, theirs, dirs_exist_ok=True)


def assert_whole(folder, source):
    """Every file of both packages is installed: kits, rules, weights, templates, scripts and styles."""
    [installed] = (folder / "venv").glob("lib/*/site-packages")
    for top in (source / "engine", source / "services"):
        names = run("git", "ls-files", "-z", cwd=top).stdout.split("\0")[:-1]
        assert names and [name for name in names if not (installed / name).is_file()] == []


@contextmanager
def league_of(bot, game, folder, showring):
    """A server on which a league has rated this bot and `web` shows it. Gives the operator's settings."""
    port, program = free_ports(4), folder / "venv" / "bin" / "showring"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def page(path):
        return opener.open(f"http://127.0.0.1:{port + 1}{path}", timeout=60).read().decode("utf-8-sig")

    def matches_played():
        rows = csv.DictReader(page("/leagues/Club.csv").splitlines())
        return next(int(row["matches"]) for row in rows if row["bot"] == "eve")

    command = [program, "up", "--port", port, "--workers", 1]
    with Part(command, {"SHOWRING_OPERATOR_TOKEN": OPERATOR}, port, cwd=folder) as up:
        hosted = {"SHOWRING_SERVER": up.saying("Showring is ready").address, "SHOWRING_TOKEN": OPERATOR}
        terms = ("--move-time", 30, "--startup-time", 60, "--target", 500)
        showring("league", "create", "Club", game, *terms, env=hosted)
        [invitation] = json.loads(showring("league", "invite", "Club", "eve", "--json", env=hosted).stdout)
        showring("submit", f"./{bot}", env=hosted | {"SHOWRING_TOKEN": invitation["token"]})
        until(matches_played)
        assert "Club" in page("/") and "eve" in page("/leagues/Club")
        yield hosted


def wheel_of(source, folder):
    """The compiled wheel that `make` built, unless the source has changed since. Then it builds another."""
    parts = ("engine", "services", "setup.py", "pyproject.toml", "MANIFEST.in")
    names = run("git", "ls-files", "-z", *parts, cwd=source).stdout.split("\0")[:-1]
    changed = max((ROOT / name).stat().st_mtime for name in names)
    made = Path(sys.prefix, "dist")
    if not any(made.glob("*-cp*.whl")) or next(made.glob("*.tar.gz")).stat().st_mtime < changed:
        made = folder / "dist"
        run(UV, "build", "--python", sys.executable, "-o", made, cwd=source, env={"MYPYC_OPT_LEVEL": 0})
    [wheel] = made.glob("*.whl")
    return wheel


def test_a_wheel_is_compiled_and_whole_and_plays_a_plug_in_game(source, tmp_path):
    wheel = wheel_of(source, tmp_path)
    examples = [each.parent for each in (source / "examples").glob("*/pyproject.toml")]
    showring = install(tmp_path, wheel, *examples)
    assert_whole(tmp_path, source)
    shutil.rmtree(source)
    assert "(compiled engine)" in showring("--version").stdout
    games = {game["id"]: game["title"] for game in json.loads(showring("games", "--json").stdout)["games"]}
    assert set(games) == {"bids", "fetch", "forever-home", "pig"}
    (tmp_path / "mine.py").write_text("def act(turn):\n    return turn.legal[0]\n")
    for game, title in games.items():
        played = json.loads(
            showring("run", game, "greedy", "search:nodes=5", "mine.py", "--deals", 1, "--json").stdout
        )
        assert (played["matches"], sum(row["forfeits"] for row in played["standings"])) == (6, 0)
        showring("report", "--html", "report.html")
        assert title in (tmp_path / "report.html").read_text()
    for lang in ("python", "javascript", "java", "cpp"):
        showring("init", "forever-home", lang, "--lang", lang)
        assert (tmp_path / lang / "RULES.md").is_file()
    showring("init", "pig", "piglet")
    assert "OK: no faults" in showring("check-bot", "pig", "./piglet", "--move-time", 30).stdout
    # Only here does mypy depend on the wheel's own marker and stubs.
    python = tmp_path / "venv" / "bin" / "python"
    assert_well_typed("--python-executable", python, "python", cwd=tmp_path)
    with league_of("piglet", "pig", tmp_path, showring) as hosted:
        played = showring("run", "pig", "greedy", "random", "--deals", 2, "--json", env=hosted)
        assert json.loads(played.stdout)["matches"] == 4
    refusals = run(python, "-c", USE_THE_EXTRAS, cwd=tmp_path).stdout.splitlines()
    for refusal, package in zip(refusals, ("open_spiel", "pettingzoo", "gymnasium", "psycopg"), strict=True):
        assert package in refusal.partition("pip install")[2]


def test_a_git_install_with_the_extras_and_no_compiler_works_interpreted_and_says_so(source, tmp_path):
    extras = ",".join(
        tomllib.loads((source / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    )
    showring = install(tmp_path, f"showring[{extras}] @ git+file://{source}", env={"CC": "false"})
    assert_whole(tmp_path, source)
    shutil.rmtree(source)
    assert "(interpreted engine)" in showring("--version").stdout
    showring("init", "fetch", "ada")
    done = showring("run", "fetch", "./ada", "random", "--deals", 2, "--move-time", 30, "--json")
    played = json.loads(done.stdout)
    assert (played["matches"], sum(row["forfeits"] for row in played["standings"])) == (4, 0)
    assert "The engine is interpreted" in done.stderr
    *used, no_database = run(
        tmp_path / "venv" / "bin" / "python", "-c", USE_THE_EXTRAS, cwd=tmp_path
    ).stdout.splitlines()
    assert used == ["works"] * 3 and "pip install" not in no_database
