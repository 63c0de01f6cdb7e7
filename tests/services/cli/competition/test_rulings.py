"""`void`, `delete` and `--unrated` as an organiser uses them, on a data folder and on a server."""

import csv
import os
import pty
import subprocess
from datetime import datetime

import pytest

from showring import Client, InputError
from showring.backend.remote.assembly import connect
from showring.cli.competition.rulings import order_of_user
from showring.cli.options import moment
from showring.errors import Forbidden
from showring.records.query import Query
from showring.server.grpc.access import ROLES, variable
from tests.system import stack
from tests.system.stack import SHOWRING, environment, showring, showring_json

RUN = ("run", "fetch", "greedy", "random", "x=random", "--deals", 2, "-o", "max_rounds=8", "--jobs", 1)


def answering(answer, *arguments):
    ours, theirs = pty.openpty()
    os.write(ours, answer)
    try:
        command = [*SHOWRING, *map(str, arguments)]
        return subprocess.run(command, stdin=theirs, capture_output=True, text=True, env=environment(None))
    finally:
        os.close(ours)
        os.close(theirs)


@pytest.mark.slow
def test_an_organiser_disqualifies_replays_and_deletes(tmp_path):
    data = ("--data", tmp_path / "data")
    showring(*RUN, "--name", "cup", *data)
    disqualify = ("void", "--bot", "x", "--reason", "=Copied", *data)
    refused = showring(*disqualify, status=2, input="y\n").stderr
    assert "8 of 12 in cup" in refused
    assert "add --yes" in refused
    assert answering(b"\n", *disqualify).returncode == 1
    assert "Ruling 1: 8 matches voided" in answering(b"y\n", *disqualify).stdout

    again = ("void", "--worker", "local", "--until", datetime.now().date(), "--reason", "Slow", "--replay")
    assert showring_json(*again, "--yes", *data) == {"ruling": 2, "matches": 4}
    showring("matches", "--csv", tmp_path / "m.csv", *data)
    rows = list(csv.DictReader((tmp_path / "m.csv").read_text("utf-8-sig").splitlines()))
    assert sorted(row["voided"] for row in rows) == [""] * 4 + ["'=Copied"] * 8 + ["Slow"] * 4
    assert showring("matches", *data).stdout.count("[voided: Slow]") == 4
    assert "Voided: " in showring("replay", rows[0]["id"], "--step", 0, *data).stdout

    assert showring_json("void", "--undo", 1, *data) == {"ruling": 3, "matches": 8}
    assert showring_json("delete", "cup", "--yes", *data) == {"ruling": 4, "matches": 16}
    listed = [
        (each["ruling"], each["kind"], each["undone_by"]) for each in showring_json("void", "--list", *data)
    ]
    assert listed == [(1, "void", 3), (2, "void", 0), (3, "undo", 0), (4, "delete", 0)]


@pytest.mark.slow
def test_an_unrated_tournament_has_standings_but_stays_off_the_ladder(tmp_path):
    file = tmp_path / "cup.toml"
    file.write_text('game = "fetch"\nbots = ["greedy", "random"]\ndeals = 1\nUnrated = true\njobs = 1\n')
    assert showring_json("run", file, cwd=tmp_path)["matches"] == 2
    showring("duel", "fetch", "greedy", "random", "--max-deals", 1, "--unrated", "--jobs", 1, cwd=tmp_path)
    assert showring_json("ratings", "fetch", cwd=tmp_path)["ratings"] == []
    file.write_text(file.read_text().replace("true", "false"))
    assert "its matches are unrated" in showring("run", file, status=2, cwd=tmp_path).stderr


def test_a_time_is_iso_and_a_date_to_end_on_includes_its_day():
    assert moment("--since", "2026-03-01 18:00+01:00") == moment("--until", " 2026-03-01t17:00z", True)
    assert moment("--until", "2026-03-01", True) == datetime(2026, 3, 2).timestamp()
    for typed in ("", "yesterday", "1/3/2026", "9999-12-31"):
        with pytest.raises(InputError, match="--until takes a date"):
            moment("--until", typed, True)


@pytest.mark.slow
@pytest.mark.programs
def test_a_servers_workers_play_voided_matches_again(tmp_path):
    tokens = {role: f"{role}-token-of-some-length" for role in ROLES}
    with (
        stack.server(tmp_path, env={variable(role): token for role, token in tokens.items()}) as server,
        Client(server.address, token=tokens["operator"]) as client,
    ):
        bots, options = ["greedy", "random", "x=random"], {"max_rounds": 8}
        client.start_tournament("fetch", bots, name="cup", deals=2, options=options, unrated=True)
        list(client.follow("cup"))
        first, *_ = played = list(client.matches())
        before = client.standings("cup")
        for match, count in ((first, 13), (None, 14)):  # The second time, the replay is itself replayed.
            match = match or list(client.matches())[-1]
            client.void(
                matches=[match.id], worker=first.worker.rpartition("-")[0], reason="Slow", replay=True
            )
            assert list(client.follow("cup"))[-1].state == "complete"
            assert len(list(client.matches())) == count
        assert [each.result for each in client.matches()] == [each.result for each in (*played, first, first)]
        assert client.standings("cup").head_to_head == before.head_to_head

        ruling = client.void(bot="x", reason="Copied")
        assert client.standings("cup").matches == 4
        assert (client.undo(ruling.number).kind, client.standings("cup").matches) == ("undo", 12)
        with pytest.raises(InputError, match="the bot is empty"):
            client.void(bot="", tournament="cup", reason="An unset variable")

        operator, worker = (connect(server.address, tokens[role]) for role in ("operator", "service"))
        records = list(operator.matches.records(Query()))
        assert not any(record.outcome.rated for record in records)
        with pytest.raises(Forbidden, match="voided match"):
            worker.matches.submit(records[:1])
        assert (client.delete("cup").matches, client.tournaments(), len(client.rulings())) == (14, [], 5)
        assert {receipt.status for receipt in operator.matches.submit(records)} == {"stored"}
        assert client.standings("cup").matches == 12
        operator.close()
        worker.close()


def test_a_ruling_is_by_the_account_that_makes_it(monkeypatch):
    for name in ("LOGNAME", "USER", "LNAME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("USERNAME", "ada")  # The only one that Windows sets.
    assert order_of_user(None).by == "ada"
    monkeypatch.delenv("USERNAME")
    monkeypatch.setattr(os, "getuid", lambda: 2_000_000_123)
    assert order_of_user("Copied").by == ""
