import csv
import gzip
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.system.stack import SHOWRING, exported, free_ports, showring, showring_json

RUN = ("run", "fetch", "greedy", "random")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A working folder whose default data folder has one tournament."""
    folder = tmp_path_factory.mktemp("cup")
    flags = "--deals", 2, "-o", "max_rounds=20", "--name", "=1+1", "--seed", "x"
    showring(*RUN, "[red]Zoë=random", *flags, cwd=folder)
    (folder / "all.jsonl").write_text(showring("export", cwd=folder).stdout)
    return folder


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("run", "fetsh", "greedy", "random"), "did you mean 'fetch'"),
        (("run", "fetch", "gredy", "random"), "did you mean 'greedy'"),
        ((*RUN, "-o", "open_side=true"), "did you mean 'open_sides'"),
        ((*RUN, "-o", "max_rounds=0"), "max_rounds is from 1"),
        ((*RUN, "-o", "open_sides"), "KEY=VALUE"),
        ((*RUN, "-o", "components=nowhere.toml"), "nowhere.toml: cannot be read"),
        ((*RUN, "--players", 5), "for 2 to 4 players"),
        ((*RUN, "--players", 3), "3"),
        ((*RUN, "--deals", 0), "deal"),
        ((*RUN, "--deals", 10**12), "10,000,000"),
        ((*RUN, "--format", "swis"), "did you mean 'swiss'"),
        ((*RUN, "--rounds", 3), "(--rounds) applies to a swiss"),
        ((*RUN, "--tiebreak-deals", 3), "(--tiebreak-deals) applies to a knockout"),
        ((*RUN, "--tables", -1), "(--tables) cannot be negative"),
        (
            ("duel", "fetch", "greedy", "random", "--elo0", 30),
            "(--elo1), 20, must be above the lower Elo bound (--elo0), 30",
        ),
        (("duel", "fetch", "greedy", "random", "--max-deals", 10**9), "(--max-deals)"),
        ((*RUN, "--csv", "no/such/folder.csv"), "cannot be written"),
        ((*RUN, "--data", "all.jsonl"), "cannot be the data folder"),
        ((*RUN, "--server", "nowhere"), "HOST:PORT"),
        ((*RUN, "--server", "127.0.0.1:1", "--data", "x"), "not both"),
        (("run", "fetch", "a=greedy", "a=random"), "'a'"),
        (("standings", "=1+2"), "did you mean '=1+1'"),
        (("standings", "--without", "gredy"), "did you mean 'greedy'"),
        (("cancel", "=1+1"), "is complete"),
        (("matches", "--lost"), "needs --bot"),
        (("replay", "zzz"), "no match"),
        (("replay", "abc", "--match", "def"), "--match chooses among the matches of a file"),
        (("analyse", "abc", "--match", "def"), "--match chooses among the matches of a file"),
        (("replay", "all.jsonl", "--seat", 2), "seats 0 to 1"),
        (("replay", "all.jsonl", "--step", 9999), "steps 0 to"),
        (("replay", "all.jsonl", "--html", "out.html"), "--match"),
        (("replay", "all.jsonl", "--html", "out.html", "--seat", 0, "--analyse"), "leave out --seat"),
        (("verify", "nowhere.jsonl"), "cannot be read"),
        (("serve", "engin"), "did you mean 'engine'"),
        (("serve", "engine"), "--log-server"),
    ],
    ids=lambda value: " ".join(map(str, value)) if isinstance(value, tuple) else "",
)
def test_a_mistake_gets_one_clear_message_and_status_2(folder, arguments, said):
    done = showring(*arguments, status=2, cwd=folder)
    [message] = done.stderr.splitlines()
    assert said in message
    assert done.stdout == ""


@pytest.mark.programs
def test_what_does_not_answer_or_is_in_use_gets_one_clear_message(tmp_path):
    port = free_ports(4)
    nobody = f"127.0.0.1:{port}"

    def message(*arguments, **options):
        [line] = showring(*arguments, status=2, cwd=tmp_path, **options).stderr.splitlines()
        return line

    said = message(*RUN, "--server", nobody)
    assert f"no Showring server answers at {nobody}" in said and "systemctl --user restart showring" in said
    assert "Redis does not answer" in message("worker", "--redis", f"redis://{nobody}")
    assert "Redis does not answer" in message(
        "serve", "matchlog", "tournament", "--port", port + 1, "--redis", f"redis://{nobody}"
    )
    assert "redis-server" in message("up", "--port", port, env={"PATH": tmp_path})
    with socket.create_server(("127.0.0.1", port + 3)):
        for command in (
            ("up", "--port", port),
            ("serve", "matchlog", "--port", port + 3),
            ("web", "--port", port + 3),
        ):
            assert f"127.0.0.1:{port + 3}: it is in use" in message(*command)


def test_games_lists_options_bots_and_designers():
    text, listed = showring("games").stdout, showring_json("games")
    assert all(word in text for word in ("open_sides", "Castagnetto", "Hazell", "search"))
    assert [game["id"] for game in listed["games"]] == ["fetch", "forever-home"]


def test_standings_ratings_and_matches_have_their_published_keys(folder):
    standings = showring_json("standings", cwd=folder)
    assert (standings["game"], standings["matches"], standings["standings"][0]["bot"]) == (
        "fetch",
        12,
        "greedy",
    )
    assert {"elo", "elo_low", "elo_high", "matches", "score", "forfeits"} < set(standings["standings"][0])
    assert showring_json("standings", "--without", "greedy", cwd=folder)["matches"] == 4
    ladder = showring_json("ratings", "fetch", "-o", "max_rounds=20", cwd=folder)
    assert list(map(set, ladder["ratings"])) == [{"bot", "version", "elo", "matches", "current"}] * 3
    assert "-o max_rounds=20" in showring("ratings", "fetch", cwd=folder).stdout
    lost = showring_json("matches", "--bot", "random", "--lost", cwd=folder)
    lines = showring("matches", "--bot", "random", "--lost", cwd=folder).stdout.splitlines()
    assert [line.rpartition("  ")[2] for line in lines] == [
        f"[ending: {match['result']['ending']}]" for match in lost
    ]
    assert len(lost) >= 4
    assert all(match["result"]["ranks"][match["bots"].index("random")] == 2 for match in lost)


@pytest.mark.slow
def test_variants_are_told_apart_and_an_empty_list_of_matches_says_so(tmp_path):
    code = "def act(turn):\n    return turn.legal[0] if turn.params['ok'] else 'sulk'\n"
    (tmp_path / "ada.py").write_text(code)
    flags = "-omax_rounds=1", "--max-deals=1", "--jobs=1", "--move-time=30"
    done = showring("duel", "fetch", "ada.py:ok=1", "ada.py:ok=0", *flags, cwd=tmp_path)
    assert 'ada has the parameters {"ok": 1}\n  ada-2 has the parameters {"ok": 0}' in done.stderr
    none = showring("matches", "--bot", "ada", "--lost", cwd=tmp_path)
    assert (none.stdout, none.stderr) == ("", "No lost matches were found.\n")


def test_users_text_stays_text_in_tables_and_spreadsheets(folder, tmp_path):
    assert "[red]Zoë" in showring("standings", "--csv", tmp_path / "standings.csv", cwd=folder).stdout
    showring("matches", "--csv", tmp_path / "matches.csv", cwd=folder)
    for name in ("standings.csv", "matches.csv"):
        cells = [
            cell for row in csv.reader((tmp_path / name).read_text("utf-8-sig").splitlines()) for cell in row
        ]
        assert "[red]Zoë" in cells
        assert not any(cell.startswith("=") for cell in cells)


def test_replay_gives_a_line_for_each_position(folder):
    record = exported(cwd=folder)[0]
    lines = [
        json.loads(line)
        for line in showring("replay", record["id"][:8], "--json", cwd=folder).stdout.splitlines()
    ]
    assert [line["action"] for line in lines] == [*record["actions"], None]
    assert all(line["action"] in line["legal"] for line in lines[:-1])
    assert lines[-1]["legal"] == []
    assert showring_json("replay", "all.jsonl", "--match", record["id"], "--step", 3, cwd=folder) == lines[3]
    assert showring_json("replay", record["id"], "--step", 0, "--seat", 1, cwd=folder)["legal"] == []
    text = showring("replay", record["id"], cwd=folder).stdout
    assert f"seat 0 ({record['bots'][0]}): {record['actions'][0]}, " in text
    assert "Result (" in text


def test_export_then_import_gives_the_same_export_and_standings_and_twice_changes_nothing(folder, tmp_path):
    text = (folder / "all.jsonl").read_text()
    (tmp_path / "all.gz").write_bytes(gzip.compress(text.encode()))
    assert showring_json("import", "all.gz", cwd=tmp_path)["stored"] == 12
    assert showring_json("import", "-", input=text, cwd=tmp_path)["duplicate"] == 12
    assert showring("export", cwd=tmp_path).stdout == text
    for command in (("standings", "=1+1"), ("ratings", "fetch", "-o", "max_rounds=20")):
        assert (
            showring_json(*command, cwd=tmp_path)[command[0]]
            == showring_json(*command, cwd=folder)[command[0]]
        )


@pytest.mark.parametrize("command", ["verify", "import", "replay"])
def test_a_tampered_record_is_named_with_status_1_and_the_rest_go_through(folder, tmp_path, command):
    records = exported(cwd=folder)[:3]
    records[1]["actions"][4] = "move x"
    (tmp_path / "bad.jsonl").write_text("\n".join(map(json.dumps, records)))
    done = showring(command, "bad.jsonl", status=1, cwd=tmp_path)
    assert f"bad.jsonl: line 2, match {records[1]['id']}: step 4: " in done.stderr
    assert done.stdout.count("Result (") == 2 if command == "replay" else done.stdout.startswith("2 ")


def test_a_match_with_its_own_components_outlives_their_file(tmp_path):
    from showring_engine import forever_home

    text = (Path(forever_home.__file__).parent / "components.toml").read_text()
    (tmp_path / "box.toml").write_text(
        text.replace("columns = 5", "columns = 6").replace('"red"', '"beagle"')
    )
    showring(
        "run", "forever-home", "greedy", "random", "--deals", 1, "-o", "components=box.toml", cwd=tmp_path
    )
    (tmp_path / "box.toml").unlink()
    records = exported(cwd=tmp_path)
    assert "beagle" in showring("replay", records[0]["id"], "--json", cwd=tmp_path).stdout
    assert showring_json("verify", "-", input=json.dumps(records[1]))["valid"] == 1


def test_a_duel_gives_its_verdict(tmp_path):
    verdict = showring_json(
        "duel", "fetch", "greedy", "random", "-o", "max_rounds=6", "--elo1", 100, "--seed", "x", cwd=tmp_path
    )
    assert (verdict["verdict"], verdict["llr"] > 2.9, verdict["elo"] > 0) == ("better", True, True)
    assert 0 < verdict["deals"] < 100


def test_reading_makes_no_data_folder(tmp_path):
    assert showring_json("tournaments", cwd=tmp_path) == []
    assert list(tmp_path.iterdir()) == []


def test_a_closed_pipe_is_no_error(folder):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        command = [*SHOWRING, "replay", "all.jsonl"]
        assert subprocess.run(command, cwd=folder, stdout=closed, stderr=subprocess.PIPE).stderr == b""


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "showring", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"rich", "numpy", "grpc", "sqlalchemy", "pydantic", "celery", "showring_engine"}
