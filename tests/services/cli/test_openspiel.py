"""OpenSpiel's games through the commands, the referee, live matches and the pages."""

import json
import subprocess
import sys
import zlib
from base64 import b64decode
from pathlib import Path
from urllib.request import urlopen

import pytest

from showring import Client, UnreadableAction
from showring.cli.watching.play_menu import chosen, menu
from showring_engine.openspiel.catalogue import CATALOGUE
from tests.system import stack
from tests.system.stack import exported, showring, showring_json

LEFTMOST = """
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "hello") console.log("ready");
  if (message.type === "act") console.log(message.view.labels[message.legal[0]]);
});
"""
PATIENT = ("--move-time", 30, "--startup-time", 60)
BY_LABEL = """
def act(turn):
    assert turn.sample().view(turn.seat) == turn.view and list(turn.view["labels"]) == turn.legal
    return turn.view["labels"][turn.ask("search:nodes=50")].upper()
"""
EVERY_GAME = """
import sys
from showring.cli.main import app
from showring_engine.openspiel import installed_games

for game in installed_games():
    command = f"run {game.id} random greedy:noise=0.99 --deals 1 --jobs 1 --seed s"
    assert not app(command.split(), standalone_mode=False), game.id
"""


@pytest.fixture
def ada(tmp_path):
    (tmp_path / "ada.py").write_text(BY_LABEL)
    return tmp_path / "ada.py"


@pytest.mark.slow
def test_every_game_plays_a_tournament_that_verifies(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", EVERY_GAME],
        cwd=tmp_path,
        env=stack.environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    lines = showring("export", cwd=tmp_path).stdout
    games = sorted(json.loads(line)["game"] for line in lines.splitlines())
    assert games == sorted(2 * [f"openspiel/{name}" for name in CATALOGUE])
    (tmp_path / "all.jsonl").write_text(lines)
    assert f"{len(games)} valid, 0 refused" in showring("verify", "all.jsonl", cwd=tmp_path).stdout


@pytest.mark.slow
@pytest.mark.programs
def test_through_up_with_a_file_bot_a_program_and_a_live_match(tmp_path, ada):
    (tmp_path / "bots").mkdir()
    ada.rename(tmp_path / "bots" / "ada.py")
    (tmp_path / "bots" / "leftmost.js").write_text(LEFTMOST)
    (tmp_path / "bots" / "node.toml").write_text('command = "node leftmost.js"')
    with stack.server(tmp_path / "data", "--bots", tmp_path / "bots") as up, Client(up.address) as client:
        server, game = ("--server", up.address), "openspiel/connect_four"
        table = showring_json("run", game, "ada", "node", "--deals", 4, "--seed", "s", *PATIENT, *server)
        assert [(row["bot"], row["forfeits"]) for row in table["standings"]] == [("ada", 0), ("node", 0)]
        assert all(text in "0123456" for record in exported(*server) for text in record["actions"])
        step = client.analyse(next(client.matches()).id).steps[0]
        assert (step.action_label, step.best_label) == (f"x{step.action}", f"x{step.best}")

        match = client.create_match(
            game, clients=["bo", "cy"], seats=[0, 1], options={"opening_moves": 0}, unrated=True
        )
        bo, cy = map(client.join, match.tokens)
        first = bo.wait()
        assert client.hint(match.tokens[0]).actions[0].action in first.legal
        with pytest.raises(UnreadableAction, match="nor the label"):
            bo.act(first, "o3")
        assert bo.act(first, "X3").history == bo.act(first, "X3").history == ((0, "3"),)  # As a retry does.
        assert cy.act(cy.wait(), "4").view["played"] == ["x3", "o4"]
        with urlopen(f"http://127.0.0.1:{up.port + 1}/matches/{match.id}") as page:
            assert " o4</li>" in page.read().decode()


@pytest.mark.slow
def test_replays_show_labels_and_a_run_without_luck_warns(tmp_path, ada):
    flags = "--deals", 1, "-o", "opening_moves=0", *PATIENT
    assert (
        "every deal starts alike"
        in showring("run", "openspiel/tic_tac_toe", ada, "random", *flags, cwd=tmp_path).stderr
    )
    record = exported(cwd=tmp_path)[0]
    row, column = divmod(int(record["actions"][0]), 3)
    assert not record["forfeits"]
    assert f": x({row},{column})\n" in showring("replay", record["id"], cwd=tmp_path).stdout
    showring("replay", record["id"], "--html", "m.html", cwd=tmp_path)
    reel = (tmp_path / "m.html").read_text().split('data-reel="')[1].split('"')[0]
    frames = json.loads(zlib.decompress(b64decode(reel)))["frames"]
    assert (frames[0]["action"], frames[0]["change"][0]["rows"]) == (f"x({row},{column})", ["..."] * 3)


@pytest.mark.slow
def test_a_person_plays_by_labels(tmp_path):
    flags = "random", "--seat", 1, "-o", "opening_moves=0"
    output = showring("play", "openspiel/chess", *flags, input="e5\nnf3\nhistory\n", cwd=tmp_path).stdout
    for words in (
        "Seat 1 is White",
        "8  r  n  b  q  k  b  n  r",
        " Nc3 ",
        "Refused: 'e5'",
        "Seat 1 (you): Nf3",
    ):
        assert words in output


def test_labels_that_are_numbers_get_no_second_number():
    assert menu(["1", "3", "4"]).split() == ["1", "3", "4"]
    assert chosen("2", ["1", "3", "4"]) == "2"


@pytest.mark.parametrize("command", ["games", "--help"])
def test_listing_games_imports_no_extra(command):
    done = showring(command, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported and not imported & {"pyspiel", "pettingzoo", "gymnasium", "numpy"}
    assert ("openspiel/connect_four" in done.stdout) == (command == "games")


def test_a_refused_game_is_bad_input(tmp_path):
    done = showring("run", "openspiel/kuhn_poker", "random", "greedy", status=2, cwd=tmp_path)
    assert done.stderr.strip() in (Path(__file__).parents[3] / "docs" / "openspiel.md").read_text()
