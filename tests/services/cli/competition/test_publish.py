"""What commands keep private, and what they do with text and games that they cannot trust."""

import json
import os
import pty
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

import showring
from showring.backend.local import open_folder
from showring.cli.terminal import write_file
from showring.tournaments.notes import without_folders
from showring.tournaments.spreadsheets import table_csv
from showring_engine.setups import make_setup
from tests.released.sample import command, command_json
from tests.services.web.exhibits import serving

QUICK = "--deals 1 --option max_rounds=2 --jobs 1 --no-sandbox"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "Grace Hopper", "Alan Turing":
        Path("class", name).mkdir(parents=True)
        Path("class", name, "bot.py").write_text(f"def act(turn):\n    return turn.legal[0]  # {name}\n")
    Path("roster.csv").write_text("id,name\n1,Grace Hopper\n2,Alan Turing\n")


def run(words):
    return command(*f"run {words} --data data".split())


def privacy(data="data"):
    return {each["name"]: each["private"] for each in command_json("tournaments", "--data", data)}


def test_graded_runs_and_their_finals_are_private_unless_asked():
    run(f"fetch greedy random --name open {QUICK}")
    run(f"fetch class --roster roster.csv --name marks {QUICK}")
    run(f"fetch --all --name everyone {QUICK}")
    run(f"fetch class --roster roster.csv --name shown --public {QUICK}")
    run(f"--from open --against b=random --name against {QUICK}")
    run(f"--from open --name final {QUICK}")
    run(f"--from marks --name resit {QUICK}")
    Path("filed.toml").write_text('game = "fetch"\nbots = ["class"]\nroster = "roster.csv"\npublic = true\n')
    run(f"filed.toml {QUICK}")
    assert {name for name, private in privacy().items() if private} == {
        "marks",
        "everyone",
        "against",
        "resit",
    }


@pytest.mark.parametrize("public", [False, True])
def test_python_grades_a_platforms_download_in_private_too(public):
    Path("download").mkdir()
    for name in "hoppergrace_11_21", "turingalan_12_22":
        Path("download", f"{name}_bot.py").write_text(f"def act(turn):\n    return turn.legal[0]  # {name}\n")
    terms = {"deals": 1, "options": {"max_rounds": 2}, "sandbox": False}
    showring.run("fetch", ["download"], name="marks", data="data", public=public, **terms)
    assert privacy() == {"marks": not public}


def test_publishing_shows_the_names_and_asks_and_can_be_undone(capsys):
    run(f"fetch class --roster roster.csv --name marks {QUICK}")
    command("report", "--html", "report.html", "--data", "data")
    assert "Hopper" in Path("report.html").read_text()

    def is_on_the_exported_site():
        command("web", "--export", "site", "--data", "data")
        return any("Hopper" in page.read_text() for page in Path("site").iterdir())

    assert not is_on_the_exported_site()
    assert "leaving out 1 private tournament" in capsys.readouterr().err
    command("publish", "marks", "--data", "data", status=2)
    asked = capsys.readouterr().err
    assert "Hopper" in asked and "Turing" in asked and "nothing was changed" in asked
    assert privacy() == {"marks": True}

    assert command_json("publish", "marks", "--yes", "--data", "data")["private"] is False
    assert is_on_the_exported_site()
    command("publish", "marks", "--undo", "--data", "data")
    assert not is_on_the_exported_site()

    Path("marks.jsonl").write_text(command("export", "--data", "data"))
    command("import", "marks.jsonl", "--data", "other")
    assert privacy("other") == {"marks": True}


def test_a_game_that_is_not_installed_costs_an_export_only_its_own_matches(capsys):
    run(f"forever-home greedy random {QUICK}")
    run(f"fetch greedy random {QUICK}")
    with closing(sqlite3.connect("data/showring.db", isolation_level=None)) as database:
        gone = make_setup("forever-home", 2, {"max_rounds": 2})._replace(game="gone")
        database.execute("UPDATE pools SET game = 'gone', digest = ? WHERE game != 'fetch'", [gone.digest])
    lines = command("export", "--data", "data", status=1).splitlines()
    assert [json.loads(line)["game"] for line in lines] == ["fetch", "fetch"]
    assert "Left out 2 of gone" in capsys.readouterr().err
    with closing(open_folder(Path("data"))) as backend, serving(backend) as site:
        _, headers, download = site.get("/matches.jsonl")
    assert [json.loads(line)["game"] for line in download.splitlines()] == ["fetch", "fetch"]
    assert "of-installed-games" in headers["content-disposition"]


@pytest.mark.parametrize("by_path", [False, True])
def test_a_csv_cannot_steer_a_terminal_and_is_whole_in_a_file(by_path, monkeypatch):
    table = ["note"], [["\x1b]0;title\x07\x1b[2J\rover"]]
    screen, device = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, open(device, "w", encoding="utf-8") as terminal:
        monkeypatch.setattr(sys, "stdout", terminal)
        write_file(Path(os.ttyname(device) if by_path else "-"), table_csv(*table))
        terminal.flush()
        text = b""
        while b"over" not in text:
            text += shown.read(1000)
    assert rb"\x1b]0;title\x07\x1b[2J\rover" in text
    write_file(Path("table.csv"), table_csv(*table))
    assert b"\x1b]0;title\x07\x1b[2J\rover" in Path("table.csv").read_bytes()


@pytest.mark.parametrize(
    ("log", "told"),
    [
        ('  File "/home/a teacher/.cache/bots/3f/bot.py", line 2', '  File "bot.py", line 2'),
        ("No such file: '/var/cache/showring/3f/table.npy'", "No such file: 'table.npy'"),
        ("/srv/bots/3f/Bot.java:4: error: ';' expected", "Bot.java:4: error: ';' expected"),
        ("won 3/4/5 on 2026/03/01, a / b / c, score:42, https://example.org/a/b/c", None),
    ],
)
def test_an_entrants_log_loses_the_workers_folders_and_nothing_else(log, told):
    assert without_folders(log) == (told or log)


def test_a_sealed_match_becomes_a_page_only_on_purpose(capsys):
    run(f"fetch greedy random {QUICK}")
    record = json.loads(command("export", "--data", "data").splitlines()[0])
    Path("sealed.jsonl").write_text(json.dumps(record | {"sealed": True}))
    command("verify", "sealed.jsonl")
    command("replay", "sealed.jsonl", "--html", "page.html", status=2)
    assert "--unseal" in capsys.readouterr().err and not Path("page.html").exists()
    command("replay", "sealed.jsonl", "--html", "page.html", "--unseal")
    assert record["id"][:8] in Path("page.html").read_text()


def test_a_spreadsheet_is_written_though_nobody_reads_the_table(monkeypatch):
    def closed_pipe(*_):
        raise BrokenPipeError

    run(f"fetch greedy random --name open {QUICK}")
    monkeypatch.setattr("showring.cli.competition.following.print_standings", closed_pipe)
    with suppress(AssertionError):  # The exit status is not the point.
        command("standings", "open", "--csv", "marks.csv", "--data", "data")
    assert "greedy" in Path("marks.csv").read_text("utf-8")
