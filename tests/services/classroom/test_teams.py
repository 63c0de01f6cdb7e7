"""A team has one bot, and each member has a link and a grade. Nobody changes bots unasked."""

import random
from contextlib import closing

import pytest

from showring.errors import Unauthenticated
from showring.leagues.model import EntrantKey
from showring.leagues.service import LocalLeagues
from showring.store.store import Store
from showring.tournaments.people import Person
from showring_engine.errors import InputError
from tests.released.sample import command
from tests.services.bots.classroom import bot, lay_out, zipped
from tests.services.classroom.test_invite import add_league, holder, invite, league
from tests.services.classroom.test_people import HERE, QUICK, marks
from tests.services.classroom.test_platforms import gradescope

NAMES = dict(zip("12345", ("Ann Lee", "Bo Chen", "Cy Diaz", "Jo Roe", "Di Fox"), strict=True))


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(Store.open(tmp_path / "data")) as store:
        add_league(store)
        yield store


def roster(tmp_path, teams):
    """`teams` has a word for each person: their id, and then their team."""
    rows = (f"{word[0]},{NAMES[word[0]]},{word[1:]}\n" for word in teams.split())
    lay_out(tmp_path, {"class.csv": "id,name,Group\n" + "".join(rows)})
    return "--roster=class.csv"


def entrants(store):
    return {person.id: each.name for each in LocalLeagues(store).reports("Autumn") for person in each.members}


def test_a_team_is_one_entrant_with_a_link_for_each_member(term, tmp_path, capsys):
    ann, bo, cy = invite(roster(tmp_path, "1Owls 2owls 3"))
    assert holder(term, ann["token"]) == holder(term, bo["token"]) != holder(term, cy["token"])
    assert ann["token"] != bo["token"]
    assert "owls" not in ann["entrant"].lower()
    assert LocalLeagues(term).entrant(EntrantKey("Autumn", "Owls")).name == ann["entrant"]
    (jo,) = invite(roster(tmp_path, "1Larks 3 4Larks"), "--only-new")
    assert holder(term, jo["token"]) == holder(term, ann["token"]) == holder(term, bo["token"])
    assert "Jo Roe (4) joins the team 'Larks'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("teams", "message"),
    [
        ("1Owls 2Kites 3Kites", "move:2"),
        ("1Owls 2Larks 3Kites", "move:2"),
        ("1Owls 2Owls 3Kites 4Owls", "move:4"),
        ("3Owls 4", "is that of Ann Lee (1)"),
        ("5Owls", "is that of Ann Lee (1)"),
    ],
)
def test_an_edit_that_would_change_whose_a_bot_is_changes_nothing(term, tmp_path, capsys, teams, message):
    invite(roster(tmp_path, "1Owls 2Owls 3Kites 4"))
    before = entrants(term)
    for action, flag in (("invite", "--yes"), ("show", "--csv=grades.csv")):
        league(action, roster(tmp_path, teams), flag, status=2)
        assert message in capsys.readouterr().err
    assert entrants(term) == before


@pytest.mark.parametrize("member", ["Ann Lee", "1", "id:1"])
def test_removing_one_member_never_removes_their_team(term, tmp_path, capsys, member):
    ann, bo = invite(roster(tmp_path, "1Owls 2Owls"))
    league("remove", member, "--reason=left the course", status=2)
    assert "is in a team" in capsys.readouterr().err
    assert holder(term, bo["token"]).name == ann["entrant"]
    league("remove", f"entrant:{ann['entrant']}", "--reason=copied")
    assert [each.removed for each in LocalLeagues(term).reports("Autumn")] == ["copied"]


def test_a_move_that_is_asked_for_withdraws_the_old_link_and_leaves_the_bot(term, tmp_path):
    ann, bo, cy, jo = invite(roster(tmp_path, "1Owls 2Owls 3Kites 4"), "--real-names")
    moved = invite(
        "move:2", "move:4", roster(tmp_path, "1Owls 2Larks 3Kites 4Kites"), "--only-new", "--real-names"
    )
    assert [holder(term, line["token"]).name for line in (ann, cy, *moved)] == [
        "Owls",
        "Kites",
        "Larks",
        "Kites",
    ]
    for old in (bo, jo):
        with pytest.raises(Unauthenticated, match="withdrawn"):
            holder(term, old["token"])
    assert [each.name for each in LocalLeagues(term).reports("Autumn") if each.removed] == ["Jo Roe"]
    league("invite", "move:1", status=2)
    lay_out(tmp_path, {"class.csv": "id,name\n9,Jo Roe\n"})
    assert [line["entrant"] for line in invite("--roster=class.csv", "--real-names")] == ["Jo Roe-2"]


def test_joining_lifts_no_disqualification_and_withdraws_nobodys_link(term, tmp_path):
    (ann,) = invite("Ann Lee")
    (bo,) = invite(roster(tmp_path, "1Owls 2Owls"), "--only-new")
    assert holder(term, ann["token"]) == holder(term, bo["token"])
    league("remove", "Owls", "--reason=copied")
    invite(roster(tmp_path, "1Owls 2Owls 3Owls"), "--only-new")
    assert [each.removed for each in LocalLeagues(term).reports("Autumn")] == ["copied"]


def test_no_edit_of_the_teams_changes_anybodys_entrant_unless_they_are_moved(database_url):
    rng, refused, moves = random.Random(1), 0, 0
    with closing(Store.open(database_url)) as store:
        add_league(store)
        leagues = LocalLeagues(store)
        for step in range(120):
            before = entrants(store)
            keys = [str(key) for key in rng.sample(range(3 + step // 8), 3)]
            people = [Person(id=key, name="Bo Chen", team=rng.choice(["", *"abcdefg"])) for key in keys]
            moving = [key for key in keys[:1] if key in before and rng.random() < 0.4]
            typed = [f"move:{key}" for key in moving] + [f"id:{key}" for key in keys if key not in before]
            try:
                leagues.invite("Autumn", typed, people)
            except InputError:
                refused += 1
                assert entrants(store) == before
                continue
            after = entrants(store)
            moves += len(moving)
            assert all(after[key] == name for key, name in before.items() if key not in moving)
            teams = {person.id: person.team for each in leagues.reports("Autumn") for person in each.members}
            for key in {*moving, *after.keys() - before.keys()}:
                mates = {other for other in keys if other == key or teams[other] == teams[key] != ""}
                assert {other for other in keys if after[other] == after[key]} == mates
                assert len(mates) > 1 or after[key] not in before.values()
    assert 10 < refused < 110
    assert moves > 2


def test_a_graded_run_gives_each_member_the_teams_grade(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"Owls_3_assignsubmission_file/bot.py": bot(1), "Kites_1_assignsubmission_file/bot.py": bot(2)}
    lay_out(tmp_path, {"all.zip": zipped(files)})
    run = ("run", "fetch", "all.zip", "--name=week", *QUICK, *HERE)
    first = marks(tmp_path, *run, roster(tmp_path, "1Owls 2Owls 3Kites"))
    assert first["1"] == first["2"]
    assert (first["1"][0], first["3"][0]) == ("Owls", "Kites")
    command(*run, roster(tmp_path, "1Owls 2Kites 3Kites"), status=2)
    assert "grade again under a new name" in capsys.readouterr().err
    assert marks(tmp_path, *run, roster(tmp_path, "1Owls 2 3Kites 4Kites")) == first | {"4": first["3"]}
    assert "Jo Roe (4) joins the team 'Kites'" in capsys.readouterr().err
    assert marks(tmp_path, "standings", "week", "--data=data") == first | {"4": first["3"]}


def test_a_download_that_lists_co_authors_makes_them_a_team_for_good(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = gradescope([("Ann Lee", "1", ""), ("Bo Chen", "2", "")], [("Cy Diaz", "3", "")])
    lay_out(tmp_path, {"all.zip": zipped(files)})
    run = ("run", "fetch", "all.zip", "--name=week", roster(tmp_path, "1 2 3"), *QUICK, *HERE)
    first = marks(tmp_path, *run)
    assert [first[key][0] for key in "123"] == ["Ann Lee & Bo Chen", "Ann Lee & Bo Chen", "Cy Diaz"]
    assert marks(tmp_path, *run) == marks(tmp_path, "standings", "week", "--data=data") == first
