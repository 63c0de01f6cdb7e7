"""What `league entrants` tells an organiser, and what `league download` gives them."""

import io
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest
from sqlalchemy import Engine, event

from benchmarks.entrants import fill
from showring.leagues.admission import new_league
from showring.leagues.model import (
    NO_STYLE,
    EntrantKey,
    LeagueDraft,
    LeagueEntrant,
    Status,
    Style,
    Submission,
    Summary,
    UploadPart,
)
from showring.leagues.reports import MOST_ALIKE, entrant_reports
from showring.leagues.service import LocalLeagues
from showring.leagues.tally import LeagueTally
from showring.leagues.views import Field
from showring.rpc.wire.leagues import read_report, report_message
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments.model import BotLimits, Entrant
from showring.tournaments.people import Person
from tests.released.sample import SAMPLES, command, command_json
from tests.services import made
from tests.services.bots.classroom import zipped
from tests.services.classroom.rosters import rows_of

pytestmark = pytest.mark.usefixtures("uploads_read_here")

CLOSES_AT = 4_000_000_000
DRAFT = LeagueDraft(name="Term", setup=made.SHORT, limits=BotLimits(), closes_at=CLOSES_AT)
NOON = 1_700_049_600
CODE = b"def act(turn):\r\n    return turn.legal[0]\r\n"


class Term:
    def __init__(self, store):
        self.store, self.now = store, NOON
        self.leagues = LocalLeagues(store, arrival=lambda: self.now)
        store.leagues.add(league := new_league(DRAFT, 0))
        self.id = league.id

    def invite(self, **names):
        """People by their aliases, with ids from 1."""
        people = [
            Person(id=str(number), name=name, alias=alias, email=f"{alias}@example.org")
            for number, (alias, name) in enumerate(names.items(), 1)
        ]
        self.leagues.invite("Term", [f"id:{person.id}" for person in people], people)

    def upload(self, name, content=CODE, file_name="bot.py", reason="", style=NO_STYLE):
        """An hour after the last. With None for a reason, it gets no verdict."""
        self.now += 3600
        part = UploadPart(str(self.now), file_name, len(content), 0, content)
        sent = self.leagues.receive(EntrantKey("Term", name), part)
        if reason is not None:
            self.store.leagues.judge(EntrantKey(self.id, name), sent.number, reason, "its log", style)
        return sent


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(Store.open(tmp_path / "showring-data")) as store:
        yield Term(store)


def test_each_entrant_is_told_of_by_their_latest_upload_and_the_one_that_plays(database_url):
    with closing(Store.open(database_url)) as store:
        term = Term(store)
        term.invite(ant="Ann Lee", bee="Bo Chen", cod="Cy Diaz", doe="Di Egan", eel="Ed Fox")
        playing = term.upload("ant", style=Style("expert", 0.97, "moves"))
        term.upload("ant", CODE + b"# 2", style=Style("greedy", 0.4, "others"))
        term.upload("ant", CODE + b"# 3", reason="The bot crashed in /srv/worker/cache/bot.py")
        term.leagues.choose(EntrantKey("Term", "ant"), playing.number)
        waiting = term.upload("bee", reason=None)
        term.upload("doe", CODE + b"# reworded", style=Style("expert", 0.97, "moves"))
        term.upload("eel")
        term.leagues.remove(EntrantKey("Term", "eel"), "copied")
        reports = term.leagues.reports("term")
    ant, bee, *_ = reports
    assert [(each.name, each.status, each.reason, each.uploads, each.same_as) for each in reports] == [
        ("ant", "rejected", "The bot crashed in bot.py", 3, ("doe", "eel")),
        ("bee", "checking", "", 1, ()),
        ("cod", "nothing", "", 0, ()),
        ("doe", "accepted", "", 1, ("ant",)),
        ("eel", "removed", "copied", 1, ("ant",)),
    ]
    assert (ant.version, ant.uploaded_at) == (playing.version, playing.submitted_at)
    assert vars(ant.like_built_in) == {"bot": "expert", "share": 0.97}
    assert (bee.version, bee.uploaded_at, bee.like_built_in) == ("", waiting.submitted_at, None)
    assert [read_report(report_message(each)) for each in reports] == reports


def test_the_command_writes_json_a_spreadsheet_and_words(term):
    assert "Nobody is invited yet" in command("league", "entrants", "Term")
    term.invite(ant="=Ann Lee", bee="Bo Chen", cod="Cy Diaz")
    sent = term.upload("ant", style=Style("search", 0.9, "moves"))
    term.upload("ant", CODE + b"# 2", reason="The bot said \x1b[2J")
    term.upload("bee")
    ant, _, cod = command_json("league", "entrants", "Term", "--csv", "entrants.csv")
    assert ant == {
        "entrant": "ant",
        "members": [{"roster_id": "1", "name": "=Ann Lee", "email": "ant@example.org"}],
        "version": sent.version,
        "uploads": 2,
        "uploaded_at": sent.submitted_at,
        "status": "rejected",
        "reason": "The bot said \x1b[2J",
        "late": False,
        "closes_at": CLOSES_AT,
        "forfeits": None,
        "same_as": ["bee"],
        "like_built_in": {"bot": "search", "share": 0.9},
    }
    assert (cod["version"], cod["uploaded_at"], cod["like_built_in"]) == (None, None, None)
    columns = ("name", "status", "same_as", "like_built_in", "like_share")
    assert [[row[column] for column in columns] for row in rows_of(Path("entrants.csv"))] == [
        ["'=Ann Lee", "rejected", "bee", "search", "0.9"],
        ["Bo Chen", "accepted", "ant", "", ""],
        ["Cy Diaz", "nothing", "", "", ""],
    ]
    said = command("league", "entrants", "Term")
    assert said.startswith("3 entrants: 1 accepted, 1 rejected, 1 with nothing yet.")
    assert "=Ann Lee (1) - ant: upload 2 was rejected, so upload 1 plays on: The bot said \\x1b[2J" in said
    assert "search 90%" in said and "Bo Chen (2) - bee: has the same files or moves as ant" in said


def reports_of(uploads, league=None):
    entrants = [LeagueEntrant(name=each.bot, current=1, bot=each.entrant("id")) for each in uploads]
    return entrant_reports(league or new_league(DRAFT, 0), entrants, uploads, [])


def accepted(name, **fields):
    return Submission(
        bot=name, number=1, file_name="bot.py", submitted_at=1, status=Status.ACCEPTED, **fields
    )


def test_lateness_and_extensions_are_each_entrants_own():
    league = replace(new_league(DRAFT, 0), extensions={"bee": CLOSES_AT + 60, "cod": 0})
    reports = reports_of([accepted("ant", late=True), accepted("bee"), accepted("cod")], league)
    assert [(each.late, each.closes_at) for each in reports] == [
        (True, CLOSES_AT),
        (False, CLOSES_AT + 60),
        (False, 0),
    ]


def test_a_crowd_of_one_bot_all_name_its_first_members_and_bots_that_dial_in_name_nobody():
    names = [f"entrant{number:02}" for number in range(2 * MOST_ALIKE)]
    reports = reports_of([accepted(name, version="1", package="files") for name in names])
    assert reports[0].same_as == tuple(names[1 : MOST_ALIKE + 1])
    assert reports[-1].same_as == tuple(names[:MOST_ALIKE])
    assert not any(each.same_as for each in reports_of([accepted(name, version="1") for name in names]))


def test_forfeits_are_those_of_the_playing_version_in_the_matches_that_count(term):
    term.invite(ant="Ann Lee", bee="Bo Chen")
    bots = [Entrant(name, "", term.upload(name).version) for name in ("ant", "bee")]
    forfeited = made.forfeited().outcome._replace(players=tuple(bot.player for bot in bots))
    tally = LeagueTally(2)
    tally.add_round([forfeited, forfeited._replace(deal=1), forfeited._replace(deal=2, voided="a fault")])
    rows = tally.rate(Field((Entrant("greedy", "", "greedy-1"),), tuple(bots)), 50).rows
    term.store.leagues.publish(term.id, Summary(rows=tuple(rows)), {})
    assert [each.forfeits for each in term.leagues.reports("Term")] == [2, 0]
    term.upload("ant", CODE + b"# mended")
    assert [each.forfeits for each in term.leagues.reports("Term")] == [None, 0]


def test_more_entrants_take_no_more_queries():
    def queries(entrants):
        statements = []

        def note(connection, cursor, statement, *_):
            statements.append(statement)

        with closing(Store(Database(None))) as store:
            fill(store, entrants, versions=3)
            event.listen(Engine, "before_cursor_execute", note)
            try:
                assert len(LocalLeagues(store).reports("Term")) == entrants
            finally:
                event.remove(Engine, "before_cursor_execute", note)
        return len(statements)

    assert 0 < queries(2) == queries(20)


def test_a_spreadsheet_on_standard_output_has_no_table_after_it(term):
    term.invite(ant="Ann Lee", bee="Bo Chen")
    command("league", "entrants", "Term", "--csv", "entrants.csv")
    piped = command("league", "entrants", "Term", "--csv", "-")
    assert piped == Path("entrants.csv").read_text("utf-8") and "Ann Lee" in piped


def saved(folder="code"):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_mtime) for path in files}


def test_a_download_has_each_file_as_it_was_handed_in_with_its_time_under_its_owners_name(term, capsys):
    term.invite(ant="Ann Lee", bee="../Bo: Chen?", cod="Cy Diaz", doe="Di Egan")
    archive = zipped({"bot.py": CODE.decode(), "report.pdf": "%PDF"})
    ant = term.upload("ant", file_name="C:\\work\\my bot.py")
    term.upload("ant", CODE + b"# 2", reason="The bot crashed")
    bee = term.upload("bee", archive, "hw.ZIP")
    cod = term.upload("cod", b"Rar!", "hw.rar")
    command("league", "download", "Term", "code")
    expected = {
        "Ann Lee (1) - ant/my bot.py": (CODE, ant.submitted_at),
        "-Bo- Chen- (2) - bee/hw.ZIP": (archive, bee.submitted_at),
        "Cy Diaz (3) - cod/hw.rar": (b"Rar!", cod.submitted_at),
    }
    assert saved() == expected
    assert capsys.readouterr().err.splitlines() == [
        "Cy Diaz (3) - cod: has no accepted upload, so this is their latest",
        "Di Egan (4) - doe: has uploaded nothing",
    ]
    command("league", "download", "Term", "code", status=2)
    assert "is not empty" in capsys.readouterr().err and saved() == expected
    [member] = ZipFile(io.BytesIO(term.leagues.download(EntrantKey("Term", "ant"), 1))).infolist()
    assert member.date_time == time.localtime(ant.submitted_at)[:6]


def test_names_that_come_to_one_folder_or_are_too_long_for_any_lose_no_upload(term):
    term.leagues.invite("Term", ["a*b", "a?b"])
    term.invite(ant="\u674e" * 200)
    term.upload("a*b", CODE + b"# star")
    term.upload("a?b", CODE + b"# query")
    term.upload("ant", file_name="x" * 230 + ".py")
    command("league", "download", "Term", "code")
    assert {name: content for name, (content, _) in saved().items()} == {
        "a-b/bot.py": CODE + b"# star",
        "a-b 2/bot.py": CODE + b"# query",
        "\u674e" * 66 + "/" + "x" * 197 + ".py": CODE,
    }


def test_a_league_of_0_2_0_is_listed_and_downloaded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect("showring.db")) as database:
        database.executescript((SAMPLES / "database-0002.sql").read_text("utf-8"))
    playing = [each for each in command_json("league", "entrants", "Term", "--data=.") if each["version"]]
    assert [(each["forfeits"], each["like_built_in"]) for each in playing] == [(None, None)]
    command("league", "download", "Term", "code", "--data=.")
    content, at = saved()["bo/bot.zip"]
    assert "ada.py" in ZipFile(io.BytesIO(content)).namelist() and at == playing[0]["uploaded_at"]
