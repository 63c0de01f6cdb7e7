"""A graded tournament knows its people by their ids."""

import random
import sqlite3
from contextlib import closing

import pytest

from showring.backend.remote.assembly import connect
from showring.bots.labels import read_label
from showring.bots.packages import Package
from showring.classroom.matching import Matcher
from showring.classroom.roster import read_roster
from showring.errors import Forbidden
from showring.store.store import Store
from tests.released.sample import command
from tests.services.bots.classroom import bot, lay_out
from tests.services.classroom.rosters import Rosters, rows_of
from tests.system import leagues, stack

QUICK = ("-omax_rounds=3", "--move-time=60", "--startup-time=120", "--deals=1", "--against=random")
HERE = ("--data=data", "--jobs=1", "--no-sandbox")
MARK = ("bot", "version", "score", "matches")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def marks(tmp_path, *arguments):
    """By id, the row of everybody who has a bot."""
    command(*arguments, "--csv=marks.csv")
    rows = rows_of(tmp_path / "marks.csv")
    assert len({row["roster_id"] for row in rows}) == len(rows)
    return {row["roster_id"]: tuple(row[key] for key in MARK) for row in rows if row["version"]}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_every_id_keeps_its_bot_and_grade_through_any_edits_of_the_roster(tmp_path, seed):
    rosters, rng = Rosters(seed, tmp_path / "class.csv"), random.Random(seed)
    files, first = {}, {}
    for _ in range(4):
        rosters.edit()
        for key in sorted(files.keys() - rosters.listed.keys()):
            if rng.random() < 0.5:
                files[key].unlink(missing_ok=True)
        matcher = Matcher(read_roster(tmp_path / "class.csv"), [])
        for key in sorted(rosters.listed.keys() - files.keys()):
            # Where the name is theirs alone for now, it is all that says whose the file is.
            path = tmp_path / "class" / f"{rosters.listed[key][0]}.py"
            is_first = not first and [each.id for each in matcher.people(read_label(path))] == [key]
            files[key] = path if is_first else path.with_stem(key)
            lay_out(path.parent, {files[key].name: f"{bot(int(key))}# By {key}.\n"})
        sheet = marks(tmp_path, "run", "fetch", "class", "--roster=class.csv", "--name=week", *QUICK, *HERE)
        first = sheet | first
        assert sheet == first
        assert sheet.keys() == files.keys()
        assert {key: author(tmp_path, version) for key, (_, version, *_) in sheet.items()} == {
            key: key for key in files
        }
        rosters.edit()
        for later in (["standings", "--roster=class.csv"], ["standings"], ["resume", "--roster=class.csv"]):
            assert marks(tmp_path, *later, "week", "--data=data") == first
    final = ("run", "--from=week", "--roster=class.csv", *QUICK, *HERE)
    assert {key: row[:2] for key, row in marks(tmp_path, *final).items()} == {
        key: row[:2] for key, row in first.items()
    }


def author(tmp_path, version):
    """The id that the stored code of a version is signed with."""
    with closing(Store.open(tmp_path / "data")) as store:
        (entrant,) = (each for each in store.tournament("week").spec.entrants if each.version == version)
        (file,) = Package.read(store.bots.package(entrant.package)).files
        return store.bots.piece(file.pieces[0]).decode().rpartition("# By ")[2].strip(".\n")


def test_a_late_namesake_gets_none_of_the_first_ones_uploads(tmp_path):
    lay_out(tmp_path / "class", {"chenbo_71_500_bot.py": bot(1), "chenbo_71_501_bot.py": bot(2)})
    lay_out(tmp_path, {"class.csv": "id,name\n2002,Bo Chen\n"})
    run = ("run", "fetch", "class", "--name=week", *QUICK, *HERE)
    first = marks(tmp_path, *run, "--roster=class.csv")
    lay_out(tmp_path, {"class.csv": "id,name\n2001,Bo Chen\n2002,Bo Cheng\n"})
    assert marks(tmp_path, *run, "--roster=class.csv") == first
    lay_out(tmp_path / "class", {"chenbo_72_502_bot.py": bot(3)})
    late = marks(tmp_path, *run)
    assert (late["2002"], late["2001"][0]) == (first["2002"], "Bo Chen-2")
    command("delete", "week", "--yes", "--data=data")
    assert "Cheng" not in "".join(dump(tmp_path))


def test_a_hand_in_that_fits_two_people_goes_to_neither_when_one_leaves(tmp_path):
    lay_out(tmp_path / "class", {"Bo Chen.py": bot(1), "Ann Lee.py": bot(2)})
    for people in ("1,Ann Lee\n2,Bo Chen\n3,Bo Chen", "1,Ann Lee\n3,Bo Chen"):
        lay_out(tmp_path, {"class.csv": f"id,name\n{people}\n"})
        run = ("run", "fetch", "class", "--roster=class.csv", "--name=week", *QUICK, *HERE)
        assert list(marks(tmp_path, *run)) == ["1"]


def dump(tmp_path):
    with closing(sqlite3.connect(tmp_path / "data" / "showring.db")) as database:
        return list(database.iterdump())


@pytest.mark.parametrize(
    ("people", "entered", "message"),
    [
        ("1,Bo Chen,\n2,Bo Chen,", "Bo Chen=greedy", "could be Bo Chen (1) or Bo Chen (2)"),
        ("1,Bo Chen,greedy", "greedy", "has the name of a built-in bot"),
    ],
)
def test_a_bot_that_is_entered_by_name_is_nobodys_by_chance(tmp_path, capsys, people, entered, message):
    lay_out(tmp_path, {"class.csv": f"id,name,alias\n{people}\n"})
    command("run", "fetch", entered, "--roster=class.csv", *QUICK, *HERE, status=2)
    assert message in capsys.readouterr().err


@pytest.mark.slow
def test_a_server_keeps_the_people_of_leagues_and_tournaments_for_its_operator(
    programs, tmp_path, monkeypatch
):
    with leagues.league_server(tmp_path / "served") as server:
        operator = {"SHOWRING_SERVER": server.address, "SHOWRING_TOKEN": leagues.OPERATOR}
        plain = stack.environment
        monkeypatch.setattr(stack, "environment", lambda: plain(operator))
        lay_out(tmp_path, {"class.csv": "id,name\n2002,Bo Chen\n2003,Cy Diaz\n", "class/Bo Chen.py": bot(1)})
        week = marks(tmp_path, "run", "fetch", "./class", "--roster=class.csv", "--name=week", *QUICK)
        (tmp_path / "class" / "Bo Chen.py").rename(tmp_path / "class" / "Cy Diaz.py")
        late = marks(tmp_path, "run", "fetch", "./class", "--name=week", *QUICK)
        assert list(week) == ["2002"]
        assert (late["2002"], late["2003"][0]) == (week["2002"], "Cy Diaz")
        command("league", "create", "Autumn", "fetch", "--target=500", *QUICK[:3])
        command("league", "invite", "Autumn", "--roster=class.csv", "--real-names", "--csv=links.csv")
        lay_out(tmp_path, {"class.csv": "id,name\n2001,Bo Chen\n2002,Bo Chen\n"})
        command("league", "invite", "Autumn", "--roster=class.csv", "--real-names", "--only-new")
        token = rows_of(tmp_path / "links.csv")[0]["token"]
        with closing(connect(server.address, token, patience=120)) as entrant:
            upload = leagues.verdict(
                entrant.leagues, entrant.leagues.submit(leagues.ME, "bot.py", bot(2).encode())
            )
            for asking in (
                lambda: entrant.tournaments.people("week"),
                lambda: entrant.leagues.reports("Autumn"),
            ):
                with pytest.raises(Forbidden):
                    asking()
        leagues.settled(server, "Autumn")
        assert marks(tmp_path, "standings", "week", "--roster=class.csv") == late
        for flags in ([], ["--roster=class.csv"]):
            graded = marks(tmp_path, "run", "--from=Autumn", "--against=random", "--deals=1", *flags)
            assert {key: row[1] for key, row in graded.items()} == {"2002": upload.version}
