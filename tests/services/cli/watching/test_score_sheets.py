"""Score sheets in the commands, and keeping one at a table."""

import io
import json
import re
from contextlib import closing

import pytest

import showring
from showring.backend.local import open_folder
from showring.live.creation import MatchRequest, SeatRequest
from showring_engine.setups import make_setup
from tests.released.sample import command, command_json, records
from tests.services.records.test_sheets import FETCH, HOME, read
from tests.services.web.exhibits import serving


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fetch.txt").write_text(FETCH)
    (tmp_path / "home.txt").write_text(HOME)
    return tmp_path


@pytest.fixture
def table(monkeypatch):
    def keep_score(arguments, *typed, status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return command("play", *arguments.split(), "--table", status=status)

    return keep_score


def test_a_sheet_is_stored_once_marked_and_never_rated(folder):
    data = "--data", folder / "data"
    assert command("verify", "home.txt") == "1 valid, 0 refused.\n"
    assert [command_json("import", "home.txt", *data)["stored"] for _ in range(2)] == [1, 0]
    (line,) = records(folder / "data")
    assert (line["format"], line["rated"], line["written_deal"]["hands"]) == (2, False, ["T01", *[None] * 3])
    assert command_json("matches", *data)[0]["written"] is True
    assert command("matches", "--csv", "-", *data).rstrip().endswith(",yes,")
    assert command_json("ratings", "forever-home", "-o", "max_rounds=2", *data)["ratings"] == []
    command("replay", line["id"], "--html", "page.html", *data)
    shown = [command(name, line["id"], *data) for name in ("replay", "analyse")]
    for text in *shown, command("matches", *data), (folder / "page.html").read_text("utf-8"):
        assert "written deal" in text
    assert read(command("replay", line["id"], "--sheet", "-", *data)).outcome.id == line["id"]


def test_the_site_marks_a_written_deal_and_draws_from_it(folder):
    command("import", "home.txt", "--data", "data")
    stored, players = read(HOME).outcome.id, (SeatRequest("cy", False), SeatRequest("di", False))
    request = MatchRequest(make_setup("fetch", 2), players, True, 0, "", written_deal='{"rolls":[8]}')
    with closing(open_folder(folder / "data")) as backend, serving(backend) as site:
        live, _ = backend.live.create(request, "r" * 16)
        for path in "/matches", f"/matches/{stored}", "/live", f"/matches/{live.id}":
            assert ">written deal<" in site.get(path).text, path
        # Only the written deal has T45 face up at this step.
        assert site.get(f"/matches/{stored}/instead?step=4&action=card+T45").status == 200


@pytest.mark.parametrize("deal", ["", '{"rolls":[8]}'])
def test_the_terminal_tells_a_player_of_a_written_deal(folder, monkeypatch, deal):
    players = SeatRequest("cy", False), SeatRequest("di", False)
    request = MatchRequest(make_setup("fetch", 2), players, True, 0, "", written_deal=deal)
    with closing(open_folder(folder / "data")) as backend:
        token = dict(backend.live.create(request, "r" * 16)[1])[0]
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    assert ("has a written deal" in command("play", "--join", token, "--data", "data")) == bool(deal)


def test_check_bot_puts_a_bot_back_in_the_written_deal():
    command("import", "home.txt", "--data", "data")
    outcome = read(HOME).outcome
    back = "--from", outcome.id, "--step", str(outcome.steps - 1), "--data", "data"
    assert command_json("check-bot", "forever-home", "random", *back)["ok"]


def test_analysis_finds_the_mistake_in_the_manuals_fetch_match():
    assert re.search(r'Step \d+: Bo played ".*", but ".*" was better by', command("analyse", "fetch.txt"))


def test_an_unfinished_sheet_is_checked_replayed_and_advised_on_but_not_stored(folder, capsys):
    so_far, last_turn = FETCH.rstrip().rsplit("\n", 1)
    (folder / "part.txt").write_text(FETCH.partition("Ada: roll 1")[0])
    assert "add to the sheet: it is Ada's turn, which begins with `roll`" in command("analyse", "part.txt")
    assert command_json("analyse", "part.txt")["next"] is None
    (folder / "part.txt").write_text(f"{so_far}\n{last_turn.partition(',')[0]}")
    advice = command_json("analyse", "part.txt")["next"]
    assert (advice["seat"], advice["actions"][0]["mean"]) == (0, pytest.approx(1, abs=0.02))
    said = command("analyse", "part.txt")
    assert f"Try: {advice['actions'][0]['action']}" in said
    assert f"showring replay part.txt --step {re.search('Step ([0-9]+)', said)[1]}\n" in said
    assert "The match is not over: Ada is to act, with shift row left" in command("replay", "part.txt")
    page = command("replay", "part.txt", "--html", "-")
    assert ("The match is not over" in page, 'aria-label="Result"' in page) == (True, False)
    assert command("verify", "part.txt") == "0 valid, 1 legal so far, 0 refused.\n"
    assert command("import", "part.txt", "--data", "data", status=1).startswith("0 imported")
    assert "The match is not over" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["verify", "replay", "analyse"])
def test_each_command_names_a_faults_line(folder, capsys, name):
    (folder / "home.txt").write_text(HOME.replace("deck T20", "deck T30"))
    command(name, "home.txt", status=1)
    assert "home.txt: line 15: the card 'T30' has come out already" in capsys.readouterr().err


def test_writing_a_sheet_keeps_the_file_that_was_there(folder):
    command("replay", "fetch.txt", "--sheet", "fetch.txt")
    assert [path.read_text() for path in folder.glob("fetch.txt.old*")] == [FETCH]


def test_play_takes_a_written_deal_and_stores_the_match_unrated(folder):
    rolls = []

    def act(turn):
        rolls.append(turn.view["roll"])
        return turn.legal[-1]

    terms = {"written_deal": {"rolls": [8, 1, 7, 2]}, "options": {"max_rounds": 2}, "data": folder / "data"}
    match = showring.play("fetch", [act, "greedy"], **terms)
    showring.play("fetch", ["random", "greedy"], **terms)
    assert rolls == [8, 8, 8, 7, 7, 7]
    assert showring.load(match.id, data=folder / "data").turn(3).view["roll"] == 1
    stored = [(line["rated"], line["written_deal"]) for line in records(folder / "data")]
    assert stored == [(False, terms["written_deal"])] * 2


def test_the_table_asks_for_each_roll_and_gives_the_manuals_match(folder, table):
    wanted = read(FETCH)
    deal, typed = json.loads(wanted.written_deal), []
    rolls = iter(deal["rolls"])
    for text in showring.load("fetch.txt").actions:
        typed += [next(rolls), text] if text.startswith(("shift", "rotate")) else [text]
    tiles = " ".join(deal["tiles"][:4]), " ".join(deal["tiles"][4:])
    said = table("fetch Ada Bo", "nn", *tiles, " ".join(deal["gates"]), 9, *typed, "")
    assert re.findall("Refused: (a tile|a roll)", said) == ["a tile", "a roll"]
    assert "Type 12 more" in said
    assert "Result (won):\n  1. seat 0 (Ada), score 4" in said
    (saved,) = folder.glob("fetch-20*-1.txt")
    assert read(saved.read_text()).outcome.id == wanted.outcome.id


def test_the_table_does_not_take_an_early_roll_for_an_action(folder, table):
    sheet = folder / "part.txt"
    sheet.write_text(FETCH.partition(", move e")[0])
    said = table("--sheet part.txt", 1, "list", 1, "move n", 6, 1)
    assert re.findall("Refused: (Ada is to act|it is Bo's turn|Bo is to act)", said) == [
        *("Ada is to act", "it is Bo's turn", "Bo is to act")
    ]
    assert re.search(r"move s, move .\nBo: roll 6\n$", sheet.read_text())


def test_the_table_takes_back_refuses_saves_and_goes_on(folder, table):
    set_up = re.findall(r"^(?:boxes|homes|cards|dogs|pool): (.*)", HOME, re.MULTILINE)
    draft = "draft red a1", "draft green a1, draft green b1", "draft red b1"
    begin, sheet = "forever-home Ada Bo -o max_rounds=1 --sheet new.txt", folder / "new.txt"
    said = table(begin, "undo", *set_up, *draft, "dog red a1", "card T30", "T30", "T12", "dog blue e5", "red")
    assert re.findall("Refused: (there is nothing|dog red a1|the card 'T30')", said) == [
        *("there is nothing", "dog red a1", "the card 'T30'")
    ]
    assert sheet.read_text().endswith("Ada: draft red b1, card T30, deck T12, dog blue e5, bag red\n")
    table(begin, status=2)
    sheet.write_text(sheet.read_text().rstrip() + "  # at 8:15, tea\n")
    # Ada's last action completes a card that was face down, and Bo is being asked by then.
    again = "undo", "undo", "dog red c1", "pink", "complete T01 a1 b1 c1", "done"
    said = table("--sheet new.txt", *again, "move b1 b2", "move b2 b3", "undo", "resign")
    assert (
        "deck T12  # at 8:15, tea\nAda: dog red c1, bag pink, complete T01 a1 b1 c1, done\n"
        in sheet.read_text()
    )
    assert "Result (forfeit):\n  1. seat 0 (Ada)" in said
    assert command_json("verify", "new.txt")["valid"] == 1
