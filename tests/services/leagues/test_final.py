"""A league's final table: what it rests on, when it is final, and what a disqualification does to it."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from showring import limits
from showring.backend.local import local_backend
from showring.errors import Conflict
from showring.leagues.finalists import with_finalists
from showring.leagues.model import EntrantKey, Row, Summary
from showring.leagues.rounds import Rounds
from showring.leagues.tally import LeagueTally
from showring.leagues.views import Field, ranked
from showring.records.query import Query, every
from showring.records.rulings import Order, Selector
from showring.store.store import Store
from showring.tournaments.model import BotLimits, Entrant, Plan, State
from showring.tournaments.organising import Draft
from tests.released.sample import SAMPLES, command, command_json
from tests.services import made
from tests.services.leagues.test_rounds import ADA, SETUP, club  # noqa: F401
from tests.services.web.exhibits import serving

# ruff: noqa: F811


def table_from(club, rounds, without=""):
    """The table that these rounds give by themselves, less the matches of one entrant."""
    league, tally = club.store.leagues.get(club.id), LeagueTally(SETUP.players)
    for each in rounds:
        played = every(club.store.outcomes, Query(each.id))
        tally.add_round(match for match in played if all(bot.name != without for bot in match.players))
    field = Field.of(league, club.store.leagues.entrants(club.id))
    return ranked(tally.rate(field, league.target).rows), tally.matches


def finalists(club, top=0):
    draft = Draft(setup=SETUP, bots=(), plan=Plan(), limits=BotLimits(), seeded_from="Club", top=top)
    return with_finalists(club.store, None, draft, ())


def test_no_match_from_before_closing_counts_in_the_final_table(club):
    club.upload("bob")
    term = club.settle()
    assert term.idle and not term.final and "may still change" in finalists(club)[1][0]
    club.upload("ada", "second")
    club.advance()
    club.play(unfinished := club.started[-1])
    club.leagues.choose(ADA, 1)
    before = len(club.started)

    club.close()
    assert not club.leagues.show("Club").idle
    view = club.advance()
    assert (view.matches, view.final, view.league.final_round) == (0, False, before + 1)
    assert not club.store.tournament(unfinished.id).sealed
    with pytest.raises(Conflict, match="not final yet"):
        finalists(club)
    with serving(local_backend(club.store)) as site:
        assert "not final yet" in site.get("/leagues/Club").text
        club.restart()
        view = club.settle()
        assert "This table is final" in site.get("/leagues/Club").text

    assert view.final and view.idle and all(row.matches for row in view.standings)
    assert (view.standings, view.matches) == table_from(club, club.started[before:])
    assert len({each.spec.seed for each in club.started}) == len(club.started)
    bots, warnings = finalists(club)
    assert ([bot.name for bot in bots], warnings) == ([row.bot for row in view.standings if row.place], [])
    club.restart()
    assert club.advance() == view


def test_only_a_ruling_on_its_own_matches_unsettles_a_final_table(club):
    club.close()
    view = club.settle()
    other = club.store.save_tournament(replace(made.start(club.store), state="complete"))
    club.store.rulings.delete(other.id, Order())
    assert club.leagues.show("Club").final
    club.store.rulings.void(Selector(tournament=club.started[0].id), Order(reason="a fault"))
    assert not club.leagues.show("Club").final
    again = club.settle()
    assert again.final and again.league.rounds > view.league.rounds
    assert (again.standings, again.matches) == table_from(club, club.started[1:])
    club.store.rulings.delete(club.started[-1].id, Order())
    assert not club.leagues.show("Club").final


def test_the_final_waits_for_a_bot_that_dials_in(club):
    away = {"ada"}
    club.restart(lambda bot: bot.name in away)
    club.close()
    view = club.advance()
    assert (view.final, view.idle, view.note) == (False, False, "waiting for ada to connect")
    away.clear()
    assert club.settle().final


@pytest.mark.parametrize("club", [{"target": 20}], indirect=True)
@pytest.mark.parametrize("has_played", [False, True])
def test_the_final_ends_without_a_bot_that_stays_away_and_gives_it_no_place(club, monkeypatch, has_played):
    away = set()
    club.restart(lambda bot: bot.name in away)
    club.advance()
    club.close()
    club.advance()
    if has_played:
        club.play(club.started[-1])
    club.end(club.started[-1])
    away.add("ada")
    assert club.advance().note == "waiting for ada to connect"
    nearly_over = time.monotonic() + limits.FINAL_WAIT_SECONDS - 60
    monkeypatch.setattr("showring.leagues.rounds.time", clock := SimpleNamespace(time=time.time))
    clock.monotonic = lambda: nearly_over
    assert not club.advance().final
    clock.monotonic = lambda: nearly_over + 61
    view = club.advance()
    (ada,) = (row for row in view.standings if not row.anchor)
    assert view.final and not view.note
    assert (ada.place, ada.away, ada.provisional, ada.matches > 0) == (0, True, True, has_played)
    assert finalists(club)[0] == ()


def test_a_disqualified_entrants_matches_are_shown_as_void_until_they_are_invited_again(club):
    def marks():
        played = (match for each in club.started for match in every(club.store.outcomes, Query(each.id)))
        return {match.id: match.voided for match in played if "bob" in {bot.name for bot in match.players}}

    club.upload("bob")
    club.settle()
    match = next(iter(marks()))
    with serving(local_backend(club.store)) as site:
        pages = [f"/matches/{match}", f"/matches?tournament={club.store.record(match).outcome.tournament}"]
        assert not any("was removed" in site.get(page).text for page in pages)
        club.leagues.remove(EntrantKey("Club", "bob"), "copied from a friend")
        assert set(marks().values()) == {"bob was removed from the league"}
        assert sum(bool(each.voided) for each in every(club.store.outcomes, Query())) == len(marks())
        for text in (site.get(page).text for page in pages):
            assert "bob was removed from the league" in text and "a friend" not in text
        club.leagues.invite("Club", ["bob"])
        assert set(marks().values()) == {""}


def test_a_rounds_own_standings_leave_out_a_disqualified_entrants_matches(club):
    club.upload("bob")
    club.settle()
    tournaments = local_backend(club.store).tournaments
    before = [tournaments.standings(each.id) for each in club.started]
    club.leagues.remove(EntrantKey("Club", "bob"), "copied")
    after = [tournaments.standings(each.id) for each in club.started]
    assert after != before
    for standings in after:
        played = list(every(club.store.outcomes, Query(standings.tournament)))
        assert standings.matches == sum(not match.voided for match in played)
        assert any("voided" in note for note in standings.notes) == any(match.voided for match in played)
        assert not any(line.matches for line in standings.standings if line.bot == "bob")
    club.leagues.invite("Club", ["bob"])
    assert [tournaments.standings(each.id) for each in club.started] == before


def test_a_disqualified_entrants_matches_stop_counting_at_once_and_come_back_with_them(club):
    club.upload("bob")
    whole = club.settle()
    club.leagues.remove(EntrantKey("Club", "bob"), "copied")
    view = club.leagues.show("Club")
    assert (view.standings, view.matches) == table_from(club, club.started, without="bob")
    assert 0 < view.matches < whole.matches
    assert not [loss for loss in club.leagues.entrant(ADA).losses if "bob" in loss.opponents]
    assert club.advance(slots=0).standings == view.standings
    club.leagues.invite("Club", ["bob"])
    assert club.advance().standings == whole.standings


def test_a_bot_whose_every_match_was_against_the_disqualified_keeps_its_row_and_plays_again(club):
    club.upload("bob")
    club.settle()
    club.store.rulings.void(Selector(tournament=club.led_by("ada")[0].id), Order(reason="a fault"))
    club.leagues.remove(EntrantKey("Club", "bob"), "copied")
    (ada,) = (row for row in club.leagues.show("Club").standings if not row.anchor)
    assert (ada.bot, ada.matches, ada.provisional) == ("ada", 0, True)
    assert [row.bot for row in club.settle().standings if row.place] == ["ada"]


def test_equal_ratings_share_a_place():
    ratings = {"a": 1600.0, "b": 1550.5, "c": 1550.5, "d": 1500.0}
    rows = [Row(bot=bot, version="", elo=elo, matches=1) for bot, elo in ratings.items()]
    rows.append(Row(bot="anchor", version="", matches=1, anchor=True))
    assert {row.bot: row.place for row in ranked(rows)} == {"a": 1, "b": 2, "c": 2, "anchor": 0, "d": 4}


def test_a_top_that_parts_level_entrants_says_so(club):
    club.upload("bob")
    rows = tuple(replace(row, matches=1) for row in club.leagues.show("Club").standings)
    club.store.leagues.publish(club.id, Summary(rows=rows), {})
    assert finalists(club, top=1)[1][1:] == ["The top 1 leaves out bob, level with ada."]
    assert finalists(club, top=2)[1][1:] == []


@pytest.mark.parametrize("state", [State.RUNNING, State.FAILED])
def test_an_anchor_that_has_a_new_version_is_rated_afresh_and_its_old_round_holds_nobody_up(
    club, monkeypatch, state
):
    old = (Entrant("random", "random", "random-0"),)
    club.store.leagues.set_anchors(club.id, old)
    with monkeypatch.context() as before_the_upgrade:
        before_the_upgrade.setattr("showring.leagues.rounds.current_anchors", lambda league: old)
        club.settle()
        club.upload("bob")
        club.advance()
    club.end(stuck := club.started[-1], state, "the tournament has version random-0")
    club.restart()
    view = club.advance()
    assert [(row.version, row.matches) for row in view.standings if row.anchor] == [("random-1", 0)]
    assert not club.store.tournament(stuck.id).sealed and not view.note
    assert all(row.matches and not row.provisional for row in club.settle().standings)


def from_0_2_0(folder, closes_at):
    """Its anchor is of a version that is gone, which must not disturb a table that is final."""
    dump = (SAMPLES / "database-0002.sql").read_text("utf-8").replace("greedy-1", "greedy-0")
    with closing(sqlite3.connect(folder / "showring.db")) as database:
        database.executescript(f"{dump}\nUPDATE leagues SET closes_at = {closes_at};")
    return closing(Store.open(folder))


def test_a_league_that_closed_under_0_2_0_keeps_its_table(tmp_path):
    with from_0_2_0(tmp_path, closes_at=int(time.time()) - 60) as store:
        Rounds(store, pytest.fail, lambda bot: False).advance(store.leagues.get("Term"), 1, 1)
    shown = command_json("league", "show", "Term", "--data", tmp_path)
    assert [(row["elo"], row["matches"]) for row in shown["standings"]] == [(1500, 48), (1332, 48)]
    assert shown["final"] and "The table is final" in command("league", "show", "Term", "--data", tmp_path)


def test_a_league_that_was_open_under_0_2_0_gets_a_fresh_final(tmp_path):
    with from_0_2_0(tmp_path, closes_at=int(time.time()) + 3600) as store:
        store.leagues.close(store.leagues.get("Term").id, int(time.time()))
        started = []
        Rounds(store, started.append, lambda bot: False).advance(store.leagues.get("Term"), 1, 1)
    shown = command_json("league", "show", "Term", "--data", tmp_path)
    assert ([each.league_round for each in started], shown["matches"], shown["final"]) == ([2], 0, False)
    assert "not final yet" in command("league", "show", "Term", "--data", tmp_path)
