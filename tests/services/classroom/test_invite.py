"""A league knows its people by their ids, and loses nobody's link."""

import random
import sqlite3
from contextlib import closing

import pytest

from showring.errors import Conflict, NotFound, Unauthenticated
from showring.leagues.admission import holder_of, new_league, token_digest
from showring.leagues.model import EntrantKey, LeagueDraft, Link, Row, Status, Submission, Summary
from showring.leagues.service import LocalLeagues
from showring.store.store import Store
from showring.tournaments.model import BotLimits
from showring.tournaments.people import Person
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.released.sample import SAMPLES, command, command_json
from tests.services.classroom.rosters import Rosters, rows_of

OLD = SAMPLES / "league-0.2.0"


def add_league(store):
    store.leagues.add(
        new_league(LeagueDraft(name="Autumn", setup=make_setup("fetch", 2), limits=BotLimits()), 0)
    )


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(Store.open(tmp_path / "data")) as store:
        add_league(store)
        yield store


def league(action, *arguments, status=0):
    return command("league", action, "Autumn", *arguments, "--data=data", status=status)


def invite(*arguments):
    return command_json("league", "invite", "Autumn", *arguments, "--data=data")


def roster(tmp_path, *lines):
    (tmp_path / "class.csv").write_text("\n".join(["id,name,alias,email", *lines]), "utf-8")
    return "--roster=class.csv"


def holder(store, token):
    return holder_of(store.tokens.token(token_digest(token)))


def grades(tmp_path):
    league("show", "--roster=class.csv", "--csv=grades.csv")
    rows = [row for row in rows_of(tmp_path / "grades.csv") if row["roster_id"]]
    assert len({row["roster_id"] for row in rows}) == len(rows)
    return {row["roster_id"]: row for row in rows}


@pytest.mark.parametrize("seed", range(6))
def test_every_id_keeps_its_bot_link_and_grade_through_any_edits_of_the_roster(term, tmp_path, seed):
    rosters, rng = Rosters(seed, tmp_path / "class.csv"), random.Random(seed)
    first, elos = {}, {}
    for _ in range(8):
        rosters.edit()
        flags = ["--real-names"] if seed % 2 else []
        new = invite("--roster=class.csv", "--only-new", *flags)
        assert {line["roster_id"] for line in new} == rosters.listed.keys() - first.keys()
        for line in new:
            first[line["roster_id"]] = line
            version = f"by-{line['roster_id']}"
            upload = Submission(
                bot=line["entrant"],
                file_name="bot.py",
                submitted_at=1,
                status=Status.ACCEPTED,
                version=version,
            )
            term.leagues.add_submission(holder(term, line["token"]), upload)
            elos[line["roster_id"]] = rng.uniform(1000, 2000)
        rate(term, {f"by-{key}": elo for key, elo in elos.items()})
        rosters.edit()
        sheet = grades(tmp_path)
        assert sheet.keys() == first.keys() | rosters.listed.keys()
        for key, row in sheet.items():
            if key in first:
                assert holder(term, first[key]["token"]).name == row["bot"] == first[key]["entrant"]
                assert (row["version"], float(row["elo"])) == (f"by-{key}", elos[key])
            else:
                assert (row["bot"], row["elo"], row["note"]) == ("", "", "not invited")
            assert key not in rosters.listed or row["name"] == rosters.listed[key][0]
    assert len({line["entrant"] for line in first.values()}) == len(first) > 5


def rate(store, elos):
    """Store a table that gives each version this rating."""
    found = store.leagues.get("Autumn")
    bots = [member.bot for member in store.leagues.entrants(found.id)]
    rows = tuple(Row(bot=bot.name, version=bot.version, elo=elos[bot.version], matches=9) for bot in bots)
    store.leagues.publish(found.id, Summary(rows=rows, revision=found.revision), {})


def test_a_real_name_is_public_only_if_that_is_asked_for(term, tmp_path):
    ann, bo = invite(roster(tmp_path, "1,Ann Lee,fox", "2,Bo Chen"))
    assert ann["entrant"] == "fox"
    assert not {"bo", "chen", "2"} & set(bo["entrant"].lower().replace(" ", "-").split("-"))
    (cy,) = invite(roster(tmp_path, "2,Bo Chen,owl", "3,Cy Diaz"), "--only-new", "--real-names")
    assert cy["entrant"] == "Cy Diaz"
    assert {member.name for member in LocalLeagues(term).reports("Autumn")} == {
        "fox",
        bo["entrant"],
        "Cy Diaz",
    }


@pytest.mark.parametrize("typed", ["fox", "FOX", "Zoë Lee", "lee, zoe", "0071", "71", "id:71", "entrant:fox"])
def test_any_name_of_an_entrant_means_that_entrant(term, tmp_path, typed):
    (old, _) = invite(roster(tmp_path, "0071,Zoë Lee,fox", "72,Bo Chen"))
    (new,) = invite(typed, "--yes")
    assert (new["entrant"], new["roster_id"], holder(term, new["token"]).name) == ("fox", "0071", "fox")
    with pytest.raises(Unauthenticated, match="withdrawn"):
        holder(term, old["token"])
    league("remove", typed, "--reason=copied")
    members = LocalLeagues(term).reports("Autumn")
    assert (len(members), [each.name for each in members if each.removed]) == (2, ["fox"])


def test_an_extension_a_removal_and_closing_say_whom_they_touch(term, tmp_path, capsys):
    invite(roster(tmp_path, "1,Ann Lee,fox", "2,Ann Lee,owl", "3,Bo Chen,elk"))
    league("edit", "--closes=2099-05-14", "--yes")
    capsys.readouterr()
    league("edit", "--entrant=id:2", "--closes=2099-05-21", "--yes")
    assert "Ann Lee (2) - owl can upload until 2099-05-21 23:59" in capsys.readouterr().err
    for typed, whose in (("chen bo", "Bo Chen (3) - elk"), ("1", "Ann Lee (1) - fox")):
        league("remove", typed, "--reason=left")
        assert capsys.readouterr().err == f"Removed {whose}. Inviting them again by name takes them back.\n"
    league("close")
    assert capsys.readouterr().err == "Closing ends the extension of Ann Lee (2) - owl.\n"


def test_a_newer_roster_names_who_has_left_until_they_are_removed(term, tmp_path, capsys):
    invite(roster(tmp_path, "1,Ann Lee", "2,Bo Chen"))
    invite("tester")
    assert "Not on this" not in capsys.readouterr().err
    newer = roster(tmp_path, "01,Ann Lee", "3,Cy Diaz")
    invite(newer, "--only-new")
    assert "until you remove them: Bo Chen (2).\n" in capsys.readouterr().err
    league("remove", "2", "--reason=left")
    invite(newer, "--only-new")
    assert "Not on this" not in capsys.readouterr().err


def test_a_login_that_is_an_address_stands_in_for_a_missing_email(term, tmp_path):
    rows = [
        "Student,ID,SIS Login ID,Email",
        "Ann,1,al@a.example,",
        "Bo,2,bc,",
        "Cy,3,cd@a.example,cy@b.example",
    ]
    (tmp_path / "class.csv").write_text("\n".join(rows), "utf-8")
    assert [line["email"] for line in invite("--roster=class.csv")] == ["al@a.example", "", "cy@b.example"]


def test_a_newcomer_who_is_also_named_gets_one_link(term, tmp_path):
    assert [line["entrant"] for line in invite("Ann Lee", roster(tmp_path, "1,Ann Lee,fox"))] == ["fox"]


def test_an_ambiguous_or_unknown_name_is_refused_with_suggestions(term, tmp_path):
    first, _ = invite(roster(tmp_path, "1,Bo Chen", "2,Bo Chen"), "--real-names")
    leagues = LocalLeagues(term)
    with pytest.raises(InputError, match=r"write id:1 for Bo Chen \(Bo Chen\) or id:2 for Bo Chen"):
        leagues.remove(EntrantKey("Autumn", "Bo Chen"), "copied")
    with pytest.raises(NotFound, match="did you mean 'Bo Chen"):
        leagues.entrant(EntrantKey("Autumn", "Bo Chan"))
    with pytest.raises(NotFound, match="did you mean 'Bo Chen'"):
        leagues.invite("Autumn", ["Bo Chenn"])
    assert leagues.entrant(leagues.own(EntrantKey(), holder(term, first["token"]))).name == "Bo Chen"
    league("download", "code")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("9,Cy Diaz,fox", "alias 'fox' is another"),
        ("9,Cy Diaz,greedy", "alias 'greedy' is another"),
        ("9,Ann Lee,,ann@example.org", "put the id '1' back"),
    ],
)
def test_a_newcomer_cannot_take_what_is_somebody_elses(term, tmp_path, capsys, line, message):
    invite(roster(tmp_path, "1,Ann Lee,fox,ann@example.org"))
    league("invite", roster(tmp_path, line), status=2)
    assert message in capsys.readouterr().err
    assert [member.name for member in LocalLeagues(term).reports("Autumn")] == ["fox"]


def test_no_link_is_withdrawn_unasked_and_no_file_of_links_is_lost(term, tmp_path, capsys):
    def saved():
        return {row["token"] for path in tmp_path.glob("links.csv*") for row in rows_of(path)}

    league("invite", roster(tmp_path, "1,Ann Lee"), "--csv=links.csv")
    (anns,) = saved()
    grown = roster(tmp_path, "1,Ann Lee", "2,Bo Chen")
    for again in (grown, "Ann Lee"):
        league("invite", again, "--csv=links.csv", status=2)
        assert "--only-new" in capsys.readouterr().err
    assert saved() == {anns}
    for _ in range(2):
        league("invite", grown, "--only-new", "--csv=links.csv")
        assert [row["name"] for row in rows_of(tmp_path / "links.csv")] == ["Bo Chen"]
    assert (tmp_path / "links.csv").stat().st_mode & 0o077 == 0
    league("show", "--csv=links.csv")
    (tmp_path / "links.csv").unlink()
    assert len({holder(term, token) for token in saved()}) == 2


def test_each_member_of_an_entrant_has_a_link_of_their_own(database_url):
    with closing(Store.open(database_url)) as store:
        add_league(store)
        leagues, key = LocalLeagues(store), store.leagues.get("Autumn").id
        pair = [
            Person(id=id, name=name, public_name="red") for id, name in (("1", "Ann Lee"), ("2", "Bo Chen"))
        ]
        store.leagues.invite(key, [Link("red", "1", "unused")], pair)
        ann, bo = leagues.invite("Autumn", ["red"])
        (new,) = leagues.invite("Autumn", ["Bo Chen"])
        assert holder(store, ann.token) == holder(store, new.token) == EntrantKey(key, "red")
        with pytest.raises(Unauthenticated, match="withdrawn"):
            holder(store, bo.token)
        assert [member.members for member in leagues.reports("Autumn")] == [tuple(pair)]
        for late in (
            Person(id="1", name="Ann Lee", public_name="blue"),
            Person(id="3", name="Cy", public_name="red"),
        ):
            with pytest.raises(Conflict, match="meanwhile"):
                store.leagues.invite(key, [Link(late.public_name, late.key, "late")], [late])


@pytest.fixture
def old(tmp_path, monkeypatch):
    """A league as release 0.2.0 wrote it, where the second of two namesakes has a bot."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "showring.db", isolation_level=None)) as database:
        database.executescript((OLD / "data.sql").read_text("utf-8"))
    with closing(Store.open(tmp_path / "data")) as store:
        yield store


def test_a_league_with_no_ids_takes_them_from_a_roster_and_its_links_go_on(old, tmp_path, capsys):
    links = rows_of(OLD / "links.csv")
    sure = ["11,Ann Lee,fox", "14,Cy Díaz,wolf"]
    for unsure in (["12,Bo Chen", "13,Bo Chen"], ["13,Bo Chen"], ["12,Bo Chan"]):
        for action, flag in (("invite", "--only-new"), ("show", "--csv=grades.csv")):
            league(action, roster(tmp_path, *sure, *unsure), flag, status=2)
            assert "no id is stored for 'Bo Chen'" in capsys.readouterr().err
    assert not any(member.members for member in LocalLeagues(old).reports("Autumn"))
    roster(tmp_path, *sure, "12,Bo Chen,Bo Chen", "13,Bo Chen,Bo Chen-2")
    assert [key for key, row in grades(tmp_path).items() if row["version"]] == ["13"]
    (new,) = invite(roster(tmp_path, "10,Bo Chen", "13,Bo Chen", "14,Ann Lee"), "--only-new")
    sheet = grades(tmp_path)
    assert [key for key, row in sheet.items() if row["version"]] == ["13"]
    for line in (*links, new):
        assert holder(old, line["token"]).name == sheet[line["roster_id"]]["bot"] == line["entrant"]


def test_publishing_says_whose_public_name_a_version_would_give_away(term, tmp_path, capsys):
    (line,) = invite(roster(tmp_path, "1,Grace Hopper,,"))
    (tmp_path / "bot.py").write_text("def act(turn):\n    return turn.legal[0]\n")
    quick = ["--deals=1", "--jobs=1", "--option=max_rounds=2", "--roster=class.csv", "--data=data"]
    marks = command_json("run", "fetch", "Grace Hopper=bot.py", "random", "--name=marks", *quick)
    (version,) = (row["version"] for row in marks["standings"] if row["bot"] == "Grace Hopper")
    upload = Submission(
        bot=line["entrant"], file_name="bot.py", submitted_at=1, status=Status.ACCEPTED, version=version
    )
    term.leagues.add_submission(holder(term, line["token"]), upload)
    command("publish", "marks", "--data=data", status=2)
    assert f"{line['entrant']} in Autumn has the bot of Grace Hopper" in capsys.readouterr().err
