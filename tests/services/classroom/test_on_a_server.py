"""A class that is graded on a server gets the marks and the privacy that it has on a data folder."""

from contextlib import closing

import pytest

from showring.backend.remote.assembly import connect
from showring.errors import Forbidden
from tests.released.sample import command
from tests.services.bots.classroom import bot, lay_out
from tests.services.classroom.rosters import rows_of
from tests.system import leagues, stack

QUICK = ("-omax_rounds=3", "--move-time=60", "--startup-time=120", "--deals=2")


@pytest.fixture(autouse=True)
def with_a_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path, {"class.csv": "id,name\n1,ada\n2,bob\n3,cy\n"})
    lay_out(tmp_path, {f"class/{name}/bot.py": bot(at) for at, name in enumerate(("ada", "bob", "cy"))})


@pytest.mark.slow
def test_a_hand_in_that_only_the_server_fails_to_build_changes_no_mark(programs, tmp_path, monkeypatch):
    def marks(*place):
        command(
            "run", "fetch", "./class", "--roster=class.csv", "--seed=s", "--csv=marks.csv", *QUICK, *place
        )
        rows = {
            row["roster_id"]: row for row in rows_of(tmp_path / "marks.csv") if row["score"] or row["elo"]
        }
        assert sorted(rows) == ["1", "3"]
        return [[rows[key][column] for column in ("place", "matches", "score", "elo")] for key in "13"]

    lay_out(tmp_path, {"class/bob/bot.toml": "script = 'bot.py'\nbuild = 'false'"})
    local = marks("--data=data", "--jobs=1")
    monkeypatch.setattr("showring.classroom.prebuild.has_sandbox", lambda: False)
    with leagues.league_server(tmp_path / "served") as server:
        plain = stack.environment
        monkeypatch.setattr(stack, "environment", lambda: plain({"SHOWRING_TOKEN": leagues.OPERATOR}))
        assert marks("--server", server.address, "--name=week") == local
        notes = server.operator.tournaments.standings("week").notes
    assert "Matches were voided: bob could not be built." in notes


@pytest.mark.parametrize("flags", [(), ("--public",)])
def test_a_server_with_no_tokens_takes_no_roster(open_server, capsys, flags):
    run = "run", "fetch", "./class", "--roster=class.csv", "--name=marks", "--server", open_server.address
    command(*run, *QUICK, *flags, status=2)
    assert "SHOWRING_OPERATOR_TOKEN" in capsys.readouterr().err
    with closing(connect(open_server.address, "")) as anyone:
        assert "marks" not in [each.name for each in anyone.tournaments.all()]


@pytest.mark.slow
def test_a_server_with_no_tokens_opens_no_private_marks_and_tells_no_roster(programs):
    command("run", "fetch", "./class", "--roster=class.csv", "--name=marks", "--data=data", *QUICK)
    done = stack.showring("up", "--data=data", "--port", stack.free_ports(4), status=2, fresh=True)
    assert "holds a private tournament" in done.stderr and "SHOWRING_OPERATOR_TOKEN" in done.stderr
    command("publish", "marks", "--yes", "--data=data")
    with stack.server("data") as server, closing(connect(server.address, "", patience=120)) as anyone:
        assert anyone.tournaments.standings("marks").matches == 12
        with pytest.raises(Forbidden, match="no operator token"):
            anyone.tournaments.people("marks")
