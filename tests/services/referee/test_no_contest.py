"""Matches that no bot could play."""

from contextlib import closing
from dataclasses import replace

import pytest

from showring.cli.watching.results import match_line
from showring.errors import CannotPlay
from showring.ratings.ladder import Ladder
from showring.records.model import Clock, no_contest, placing_of
from showring.records.query import Query
from showring.records.validation import check_record
from showring.referee.batch import play_table
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments.model import Plan
from showring.tournaments.schedules import schedule_for
from showring.web.replay import replay_page
from tests.services.referee.arena import TOURNAMENT, acting, log_of, play, spec_of, write
from tests.services.tournaments.pretend import standings_of

CODE = {"dead": "import not_installed", "crashing": acting("raise ValueError"), "sound": acting("pass")}


def bots_of(folder, kinds):
    return [write(folder, f"{kind}{number}.py", CODE[kind]) for number, kind in enumerate(kinds)]


@pytest.mark.parametrize(
    ("kinds", "unplayed", "wins"),
    [
        (["dead", "dead"], 2, {}),
        (["dead", "dead", "dead"], 3, {}),
        (["dead", "sound"], 0, {"sound1": 2}),
        (["dead", "dead", "sound"], 0, {"sound2": 3}),
        (["dead", "crashing"], 1, {"crashing1": 1}),
    ],
)
def test_a_bot_that_cannot_start_never_wins(tmp_path, kinds, unplayed, wins):
    spec = spec_of(bots_of(tmp_path, kinds), players=len(kinds))
    records, ladder = play(spec), Ladder()
    with closing(Store(Database(None))) as store:
        for record in records:
            check_record(record)
        store.append(records)
        outcomes = store.outcomes(Query())
        assert store.outcomes(Query(bot="dead0", finish="won")) == []
    for outcome in outcomes:
        ladder.add_placing(placing_of(outcome))
    standings = standings_of(spec, outcomes)
    assert sum(map(no_contest, outcomes)) == unplayed == len(kinds) - standings.matches
    assert {line.bot: line.wins for line in standings.standings if line.wins} == wins
    assert {rating.matches for rating in ladder.ratings()} == {standings.matches} - {0}
    assert any("no bot could play" in note for note in standings.notes) == bool(unplayed)
    (dead,) = [line for line in standings.standings if line.bot == "dead0"]
    assert dead.forfeit_reasons == {"startup": len(kinds)}
    assert all("not_installed" in log_of(record, "dead0") for record in records)


def test_a_list_and_a_replay_name_no_winner(tmp_path):
    record = play(spec_of(bots_of(tmp_path, ["dead", "dead"])))[0]
    assert "no contest" in match_line(record.outcome)
    assert "Nobody wins: dead1 could not start either." in replay_page(record)


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_pairings_are_those_of_records_from_before_the_mark(tmp_path, format):
    spec = spec_of([*bots_of(tmp_path, ["dead"] * 3), "random"], rounds=1)
    spec = replace(spec, plan=Plan(format, deals=1))
    new, old, unplayed = schedule_for(spec), schedule_for(spec), 0
    while not new.complete:
        tables = list(new.open_tables())
        assert tables == list(old.open_tables())
        for outcome, *_ in [record for table in tables for record in play_table(TOURNAMENT, spec, table)]:
            unplayed += no_contest(outcome)
            new.add_page([placing_of(outcome)])
            old.add_page([placing_of(outcome._replace(clocks=(Clock(0, 0, 0),) * 2))])
    assert unplayed
    assert new.final_places() == old.final_places()


def test_a_duel_of_two_such_bots_stops_with_the_cause(tmp_path):
    spec = replace(spec_of(bots_of(tmp_path, ["dead", "dead"])), plan=Plan("duel"))
    with pytest.raises(CannotPlay, match=r"dead0 exited .*No module named 'not_installed'.*; dead1 exited"):
        play(spec)
