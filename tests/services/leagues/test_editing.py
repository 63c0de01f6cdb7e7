"""Editing a league: deadlines, extensions, late work, limits, the target, and opening it again."""

import random
import time
from contextlib import closing
from dataclasses import replace

import pytest

from showring.errors import Conflict, NotFound
from showring.leagues.model import EntrantKey, LeagueEdit
from showring.leagues.pairing import new_round
from showring.leagues.recount import recount
from showring.store.store import Store
from showring.tournaments.people import Person
from showring_engine.errors import InputError
from tests.released.sample import command, command_json
from tests.services.leagues.test_deadline import BOB, arriving, half, whole
from tests.services.leagues.test_final import finalists, table_from
from tests.services.leagues.test_rounds import ADA, Club, club  # noqa: F401

# ruff: noqa: F811

LATER = 4_000_000_000


def edit(club, **change):
    """Makes an edit, and gives the kinds of its consequences. A preview gives the same, harmlessly."""
    before = club.leagues.show("Club")
    preview = club.leagues.edit("Club", LeagueEdit(**change), preview=True)
    assert preview.league == before
    assert club.leagues.edit("Club", LeagueEdit(**change)).consequences == preview.consequences
    assert club.leagues.edit("Club", LeagueEdit(**change)).consequences == []
    return [each.kind for each in preview.consequences]


def table(view):
    return view.standings, view.matches


def play_out(club):
    """Play until no round is on, whether or not the league is then idle."""
    while (view := club.advance()).playing:
        for each in view.playing:
            club.play(tournament := club.store.tournament(each.tournament))
            club.end(tournament)
    return view


def accept(club, sent):
    club.store.leagues.judge(EntrantKey(club.id, sent.bot), sent.number, "", "")


def test_moving_or_lifting_the_deadline_keeps_the_table(club):
    term = club.settle()
    for closes_at in LATER, 0:
        assert edit(club, closes_at=closes_at) == ["deadline"]
        view = club.settle()
        assert (view.league.closes_at, table(view)) == (closes_at, table(term))


@pytest.mark.parametrize("club", [{"closes_at": LATER}], indirect=True)
def test_a_faulty_edit_names_its_cause_and_changes_nothing(club):
    club.leagues.remove(BOB, "copied")
    before = club.store.leagues.get("Club")
    faults = {
        "say what to change": {},
        "in the future": {"closes_at": 1000, "target": 100},
        "the target is from": {"closes_at": 0, "target": float("nan")},
        "move-time is from": {"closes_at": 0, "limits": {"move_time": 0}},
        "helpers is all": {"limits": {"helpers": "some"}},
        "only in the sandbox": {"limits": {"sandbox": False}},
        "before the league's": {"entrant": "ada", "closes_at": LATER - 1},
        "nothing else": {"entrant": "ada", "closes_at": 0, "limits": {"move_time": 2}},
        "a deadline of their own": {"entrant": "ada"},
        "ada": {"entrant": "adda", "closes_at": 0},
        "was removed": {"entrant": "bob", "closes_at": 0},
    }
    for cause, change in faults.items():
        with pytest.raises((InputError, Conflict, NotFound), match=cause):
            club.leagues.edit("Club", LeagueEdit(**change))
    assert club.store.leagues.get("Club") == before
    edit(club, closes_at=0)
    with pytest.raises(InputError, match="no deadline to extend"):
        edit(club, entrant="ada", closes_at=LATER)


def test_a_change_of_limits_starts_the_ratings_afresh_and_keeps_the_bots(club):
    club.settle()
    club.upload("bob")
    club.advance()
    club.play(unfinished := club.started[-1])
    stale, before = club.store.leagues.get("Club"), len(club.started)
    entrants = club.store.leagues.entrants(club.id)

    assert edit(club, limits={"move_time": 2.5}) == ["limits", "discarded", "limits"]
    assert club.leagues.show("Club").matches == 0
    with pytest.raises(Conflict, match="limits have changed"):
        club.store.leagues.add_round(new_round(stale, stale.anchors, [(0, 0, 0)], 0))
    view = club.settle()
    assert not club.store.tournament(unfinished.id).sealed
    assert view.league.limits == replace(stale.limits, move_time=2.5)
    assert {each.spec.limits.move_time for each in club.started[before:]} == {2.5}
    assert table(view) == table_from(club, club.started[before:])
    assert club.store.leagues.entrants(club.id) == entrants
    edit(club, limits={"move_time": 1})
    assert club.advance().matches == 0, "going back revives nothing"


def test_a_change_of_limits_after_closing_has_the_final_played_again(club):
    club.close()
    assert club.settle().final
    before = len(club.started)
    assert edit(club, limits={"memory_mb": 2048})[-1] == "not-final"
    assert not club.leagues.show("Club").final
    view = club.settle()
    assert view.final and table(view) == table_from(club, club.started[before:])


def test_a_closer_target_adds_to_the_final(club):
    club.close()
    first = club.settle()
    assert edit(club, target=120) == ["target", "not-final"]
    assert not club.leagues.show("Club").final
    view = club.settle()
    assert view.final and view.matches > first.matches
    assert table(view) == table_from(club, club.started)


def test_opening_again_discards_the_final_and_brings_back_the_term(club):
    term = club.settle()
    club.close()
    assert club.settle().final
    assert edit(club, closes_at=LATER) == ["deadline", "reopened", "discarded"]
    view = club.leagues.show("Club")
    assert (view.state, view.final, table(view)) == ("open", False, table(term))
    with pytest.raises(Conflict):
        club.store.leagues.begin_final(club.id, view.league.rounds + 1)
    assert table(club.settle()) == table(term)
    club.restart()
    assert table(club.settle()) == table(term)

    assert not club.upload("bob").late
    before = len(club.started)
    club.close()
    view = club.settle()
    assert view.final and table(view) == table_from(club, club.started[before:])


def test_an_extension_is_one_entrants_and_the_final_begins_when_it_ends(club):
    club.close()
    assert edit(club, entrant="BOB", closes_at=LATER) == ["extension", "not-final"]
    bob, ada = club.leagues.entrant(BOB), club.leagues.entrant(ADA)
    assert (bob.closes_at, bob.may_upload) == (LATER, True)
    assert (ada.closes_at, ada.may_upload) == (ada.league.league.closes_at, False)
    with pytest.raises(Conflict, match="closed at"):
        club.upload("ada", "second")
    with pytest.raises(Conflict, match="closed at 2096"):
        arriving(club, LATER).receive(BOB, whole("too late"))
    assert not club.upload("bob").late
    view = play_out(club)
    assert (view.final, view.league.final_round, view.note) == (False, 0, "waiting for an extension to end")
    assert all(row.matches for row in view.standings), "bob is rated meanwhile, as the others were"

    before = len(club.started)
    assert club.leagues.close("Club").league.closes_at == view.league.closes_at
    assert not club.leagues.entrant(BOB).may_upload
    view = club.settle()
    assert view.final and table(view) == table_from(club, club.started[before:])


def test_an_extension_after_the_final_keeps_the_others_matches_and_offers_no_lucky_choice(club):
    club.upload("bob")
    club.close()
    club.settle()
    old = list(club.started)
    assert edit(club, entrant="bob", closes_at=0) == ["extension", "not-final", "discarded"]
    assert table(club.leagues.show("Club")) == table_from(club, old, without="bob")
    view = play_out(club)
    assert not view.final and [row.matches for row in view.standings if row.bot == "bob"] == [0]

    club.leagues.receive(BOB, half(0))
    club.leagues.close("Club")
    assert not play_out(club).final, "his upload began in time"
    accept(club, sent := club.leagues.receive(BOB, half(1 << 16)))
    view = club.settle()
    assert view.final and view.league.final_round == 1 and not sent.late
    assert [row.version for row in view.standings if row.bot == "bob" and row.place] == [sent.version]


@pytest.mark.parametrize("club", [{"closes_at": LATER}], indirect=True)
def test_an_entrant_has_the_later_of_two_deadlines_until_the_extension_is_taken_back(club):
    def deadline():
        return club.leagues.entrant(BOB).closes_at

    edit(club, entrant="bob", closes_at=LATER + 100)
    assert edit(club, closes_at=LATER + 50) == ["deadline", "extension"] and deadline() == LATER + 100
    assert edit(club, closes_at=LATER + 200) == ["deadline"] and deadline() == LATER + 200
    edit(club, entrant="bob", closes_at=0)
    assert deadline() == 0
    assert edit(club, entrant="bob", closes_at=LATER + 200) == ["extension"]
    assert edit(club, closes_at=LATER) == ["deadline"] and deadline() == LATER


def test_the_final_waits_for_no_extension_of_a_disqualified_entrant(club):
    club.close()
    edit(club, entrant="bob", closes_at=0)
    club.leagues.remove(BOB, "copied")
    assert club.settle().final


def test_the_operators_upload_after_closing_is_marked_late_and_joins_the_final(club):
    accept(club, early := club.leagues.receive(ADA, whole("early"), by_operator=True))
    assert not early.late
    club.close()
    first = club.settle()
    sent = club.leagues.receive(BOB, whole("late"), by_operator=True)
    assert sent.late and club.leagues.entrant(BOB).submissions[0].late
    assert not club.advance().final
    with pytest.raises(Conflict, match="not final yet"):
        finalists(club)
    accept(club, sent)
    assert not club.leagues.show("Club").final
    view = club.settle()
    assert view.final and view.matches > first.matches and table(view) == table_from(club, club.started)
    assert {row.bot for row in view.standings if row.place} == {"ada", "bob"}
    assert len({each.spec.seed for each in club.started}) == len(club.started)
    club.leagues.remove(BOB, "copied")
    with pytest.raises(Conflict, match="was removed"):
        club.leagues.receive(BOB, whole("later"), by_operator=True)


def test_after_any_edits_the_running_count_equals_a_fresh_one(tmp_path):
    rng = random.Random(2)
    with closing(Store.open(tmp_path)) as store:
        club = Club(store, closes_at=LATER)
        club.upload("bob")
        for step in range(14):
            changes = [
                {"closes_at": LATER + step},
                {"entrant": "bob", "closes_at": 0},
                {"limits": {"move_time": 2 + step}},
            ]
            if rng.random() < 0.4:
                club.close()
            else:
                club.leagues.edit("Club", LeagueEdit(**rng.choice(changes)))
            for each in club.advance().playing[: rng.randint(0, 2)]:
                club.play(tournament := store.tournament(each.tournament))
                club.end(tournament)
            view = club.advance()
            fresh = recount(store, view.league)
            assert (fresh.rows, fresh.matches) == table(view)
            assert not (view.final and view.league.extended(time.time()))


def test_a_list_of_matches_marks_each_that_the_table_leaves_out(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        club = Club(store)
        club.leagues.invite("Club", ["id:7"], [Person(id="7", name="Zoë Núñez", alias="zed")])
        club.upload("zed")

        def listed(*flags):
            return command("matches", "--tournament=Club", "--data", tmp_path, *flags).splitlines()

        discarded = club.settle().matches
        edit(club, limits={"move_time": 2})
        term = club.settle().matches
        club.close()
        final = club.settle().matches
        lines = listed()
        assert sum("set aside" in line for line in lines) == discarded > 0
        assert sum("before the final" in line for line in lines) == discarded + term
        assert sum(line.count("[") == 1 for line in lines) == final > 0
        assert listed("--bot", "Núñez, Zoë") == listed("--bot", "7") == listed("--bot", "zed") != []
        voiding = ["void", "--tournament=Club", "--bot=7", "--reason=ours", "--yes", "--data", tmp_path]
        assert command_json(*voiding)["matches"] == len(listed("--bot", "zed"))
        table = command("league", "show", "Club", "--csv", "-", "--data", tmp_path)
        assert len({line.count(",") for line in table.splitlines()}) == 1


def test_the_command_says_what_will_follow_and_asks(tmp_path, capsys):
    with closing(Store.open(tmp_path)) as store:
        club = Club(store)
        flags = ["league", "edit", "club", "--data", tmp_path, "--move-time", 3, "--closes", "2099-01-01"]
        command(*flags, status=2)
        said = capsys.readouterr().err
        assert "move-time goes from 1 to 3" in said and "--yes" in said
        assert "closes at 2099-01-01 23:59" in said
        assert club.leagues.show("Club").league.limits.move_time == 1
        done = command_json(*flags, "--yes")
        assert [each["kind"] for each in done["consequences"]][:3] == ["deadline", "limits", "discarded"]
        assert "nothing was changed" in command(*flags)
        command("league", "edit", "club", "--data", tmp_path, "--closes", "Never", "--cores", 2, "--yes")
        league = club.leagues.show("Club").league
        assert (league.closes_at, league.limits.move_time, league.limits.cores) == (0, 3, 2)
