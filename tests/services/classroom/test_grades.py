"""Points follow the anchors' ratings, and come only from results that are settled."""

import random
import shutil
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from showring.classroom.grades import Marking, Scale, league_grades
from showring.errors import Conflict
from showring.leagues.model import Row
from showring.leagues.reports import EntrantReport
from showring.tournaments.people import Person
from showring_engine.errors import InputError
from tests.released.sample import FIRST_SAMPLE, command, command_json, unpack
from tests.services.bots.classroom import lay_out
from tests.services.classroom.rosters import rows_of

POINTS = ("--points=random=4", "--points=greedy=10")
GRADEBOOK = """\
Student,ID,Section,Bot (8)\r
"Quill, Ada",1,A,{}\r
"Núñez, Zoë",2,A,{}\r
"Lund, Cy",3,A,\r
"""


def rated(bot, elo, **more):
    row = Row(bot=bot, version="1", elo=elo, elo_low=elo - 20, elo_high=elo + 20, matches=40, place=1)
    return replace(row, **more)


ANCHORS = [
    rated("random", 1100, anchor=True),
    rated("greedy", 1500, anchor=True),
    rated("search-nodes-200", 1700, anchor=True),
    rated("unplayed", 1500, anchor=True, matches=0),
]


@pytest.mark.parametrize("seed", range(30))
def test_the_scale_is_numpys_interpolation(seed):
    rng = random.Random(seed)
    ratings = sorted(rng.sample(range(800, 2200), rng.randint(2, 6)))
    earned = sorted([0, 10, *(rng.randrange(11) for _ in ratings[2:])])
    named = rng.sample(list(zip(map(str, ratings), earned, strict=True)), len(ratings))
    scale = Scale(dict(named), [rated(str(elo), elo) for elo in ratings])
    for elo in *ratings, *range(700, 2300, 37):
        assert scale.at(elo) == pytest.approx(np.interp(elo, ratings, earned), abs=0.00501)


def test_an_anchor_is_named_as_it_was_entered_or_as_the_table_has_it():
    for name in "search:nodes=200", "Search-Nodes-200":
        assert Scale({"greedy": 7, name: 10}, ANCHORS).at(1600) == 8.5


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ({"random": 7, "greedy": 4}, "random is given more points than greedy, .* 1100 against 1500"),
        ({"random": 4, "greedy": 7, "search-nodes-200": 4}, "greedy is given more points than search"),
        ({"random": 4}, "two or more"),
        ({"random": 4, "greedy": 4}, "different points"),
        ({"random": 4, "gredy": 7}, "did you mean 'greedy'"),
        ({"random": 4, "Random": 7}, "twice"),
        ({"random": 4, "unplayed": 7}, "no match that counts"),
        ({"random": -1, "greedy": 7}, "from 0"),
        ({"random": 4, "greedy": float("nan")}, "from 0"),
    ],
)
def test_a_scale_that_makes_no_sense_is_refused(points, cause):
    with pytest.raises(InputError, match=cause):
        Scale(points, ANCHORS)


def test_anchors_that_are_level_are_refused_and_those_that_are_close_are_told():
    with pytest.raises(InputError, match="not rated higher"):
        Scale({"a": 1, "b": 2}, [rated("a", 1500), rated("b", 1500)])
    assert "overlap" in Scale({"a": 1, "b": 2}, [rated("a", 1500), rated("b", 1530)]).notes()[0]
    assert Scale({"random": 1, "greedy": 2}, ANCHORS).notes() == []


def league(entrants, rows, final=True):
    named = SimpleNamespace(name="Spring")
    view = SimpleNamespace(league=named, final=final, state="closed", note="", standings=[*ANCHORS, *rows])
    return SimpleNamespace(reports=lambda _: entrants, show=lambda _: view)


def test_each_member_has_a_grade_and_whatever_is_unusual_has_a_note():
    def entrant(name, *people, **more):
        return EntrantReport(name=name, members=tuple(Person(id=f"S{n}", name=n) for n in people), **more)

    entrants = [
        entrant("team", "b", "a"),
        entrant("tardy", "c", late=True),
        entrant("crasher", "d"),
        entrant("idle", "e"),
        entrant("copier", "f", removed="copied code"),
        entrant("gone", "g"),
        entrant("=guest"),
    ]
    rows = [
        rated("team", 1300),
        rated("tardy", 1900, forfeits=2),
        rated("crasher", 400, forfeits=40),
        rated("gone", 1800, place=0, away=True),
        rated("=guest", 1200),
    ]
    marking = Marking(points={"random": 4, "greedy": 10})
    found = league_grades(league(entrants, rows), "Spring", marking)
    assert found.csv.decode().splitlines() == [
        "\ufeffroster_id,name,entrant,elo,elo_low,elo_high,points,note",
        ",,'=guest,1200,1180,1220,5.5,",
        "Sa,a,team,1300,1280,1320,7.0,",
        "Sb,b,team,1300,1280,1320,7.0,",
        "Sc,c,tardy,1900,1880,1920,10.0,late; forfeited 2 of 40 matches",
        "Sd,d,crasher,400,380,420,4.0,forfeited every match",
        "Se,e,idle,,,,,no accepted upload",
        "Sf,f,copier,,,,,removed: copied code",
        "Sg,g,gone,,,,,away for the final",
    ]
    assert found.notes == [
        "No points are given to: e, id Se (no accepted upload); f, id Sf (removed: copied code); "
        "g, id Sg (away for the final)."
    ]
    loose = [replace(row, elo_low=1100, elo_high=1500) if row.bot == "team" else row for row in rows]
    copied = [replace(each, same_as=("tardy", "gone")) if each.name == "team" else each for each in entrants]
    found = league_grades(league(copied, loose), "Spring", marking)
    assert found.notes[0].startswith("Luck could move a grade by 3.0 points")
    assert 'team,1300,1100,1500,7.0,"the same files or moves as tardy, gone"' in found.csv.decode()
    with pytest.raises(Conflict, match="not final"):
        league_grades(league(entrants, rows, final=False), "Spring", marking)


def test_bots_with_the_same_files_get_the_same_points_and_a_claimed_version_earns_nothing():
    entrants = [
        EntrantReport(name="lucky", version="starter", same_as=("unlucky", "alike")),
        EntrantReport(name="unlucky", version="starter", same_as=("lucky", "alike")),
        EntrantReport(name="alike", version="other", same_as=("lucky", "unlucky")),
        EntrantReport(name="dialled", version="starter"),
    ]
    rows = [rated("lucky", 1400), rated("unlucky", 1200, matches=120), rated("alike", 1300)]
    marking = Marking(points={"random": 0, "greedy": 4})
    found = league_grades(league(entrants, [*rows, rated("dialled", 1100)]), "Spring", marking)
    points = {grade.entrant: grade.points for grade in found.grades}
    assert points == {"lucky": 1.5, "unlucky": 1.5, "alike": 2, "dialled": 0}
    assert "the mean rating of 2 bots" in found.grades[-1].note


def test_a_tournament_too_grades_the_same_files_alike(tmp_path):
    chancy = "import random\ndef act(turn):\n    return random.choice([turn.ask('greedy'), turn.legal[0]])\n"
    lay_out(tmp_path, {"class/a.py": chancy, "class/b.py": chancy})
    data = ("--data", tmp_path / "data")
    terms = ("--against=random", "--against=greedy", "--deals=6", "--move-time=60", "--startup-time=120")
    command("run", "fetch", tmp_path / "class", "--name=week", *terms, "--jobs=1", "--no-sandbox", *data)
    one, other = command_json("grades", "week", *POINTS, *data)
    assert one["points"] == other["points"] and "the mean rating of 2 bots" in one["note"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """A class of three, played against two baselines. One bot always fails, and one person has none."""
    folder = tmp_path_factory.mktemp("graded")
    files = {
        "class/1.py": "def act(turn):\n    return turn.ask('greedy')\n",
        "class/2.py": "def act(turn):\n    return 1 / 0\n",
        "class.csv": "id,name\n1,Ada Quill\n2,Zoë Núñez\n3,Cy Lund\n",
    }
    lay_out(folder, files)
    terms = ("--against=random", "--against=greedy", "--deals=8", "--move-time=60", "--startup-time=120")
    here = ("--data", folder / "data", "--jobs=1", "--no-sandbox", "--roster", folder / "class.csv")
    command("run", "fetch", folder / "class", "--name=week", *terms, *here)
    return folder / "data"


@pytest.fixture
def week(graded, tmp_path, monkeypatch):
    shutil.copytree(graded, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.csv").write_bytes(GRADEBOOK.format("", "").encode("cp1252"))
    return "grades", "week", "--data=data"


def test_a_tournaments_grades_fill_a_gradebook_and_replace_no_file(week, tmp_path):
    standings = {row["bot"]: row["elo"] for row in command_json("standings", *week[1:])["standings"]}
    expected = np.interp(standings["Ada Quill"], [standings["random"], standings["greedy"]], [4, 10])
    ada, cy, zoe = command_json(*week, *POINTS, "--csv=out.csv")
    assert list(ada) == ["roster_id", "name", "entrant", "elo", "elo_low", "elo_high", "points", "note"]
    assert ada["points"] == pytest.approx(expected, abs=0.00501) and ada["points"] > 4
    assert (cy["name"], cy["points"], cy["note"]) == ("Cy Lund", None, "no bot in this tournament")
    assert (zoe["roster_id"], zoe["points"], zoe["note"]) == ("2", 4, "forfeited every match")

    assert "Zoë Núñez" in command(*week, *POINTS, "--into=book.csv", "--column=Bot", "--csv=out.csv")
    assert (tmp_path / "out.csv").read_bytes() == GRADEBOOK.format(f"{ada['points']:.2f}", "4.00").encode(
        "cp1252"
    )
    assert [row["roster_id"] for row in rows_of(tmp_path / "out.csv.old-1.csv")] == ["1", "3", "2"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ((*POINTS, "--into=book.csv", "--column=Bot", "--csv=./book.csv"), "never changed"),
        ((*POINTS, "--into=book.csv", "--column=Bot", "--csv=link.csv"), "never changed"),
        ((*POINTS, "--into=book.csv", "--csv=out.csv"), "give --into, --column"),
        ((*POINTS, "--into=book.csv", "--column=Essay", "--csv=out.csv"), "unknown column"),
        (("--points=random=9", "--points=greedy=4", "--csv=out.csv"), "not rated higher"),
        (("--points=random=4", "--points=Ada Quill=9", "--csv=out.csv"), "unknown anchor or baseline"),
        (("--points=random=4", "--points=greedy", "--csv=out.csv"), "takes BOT=N"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(week, tmp_path, capsys, flags, cause):
    (tmp_path / "link.csv").symlink_to("book.csv")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.csv*")}
    command(*week, *flags, status=2)
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.glob("*.csv*")} == before


def test_an_unfinished_tournament_gives_no_grades(tmp_path, capsys):
    data = unpack(FIRST_SAMPLE, tmp_path)
    command("grades", "unfinished-sampled", *POINTS, "--data", data, status=2)
    assert "so it gives no grades" in capsys.readouterr().err
