import gc
import subprocess
import sys
import tracemalloc
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showring.records.model import placing_of
from showring.tournaments.fixtures import fixtures
from showring.tournaments.model import FORMATS, Table
from showring.tournaments.schedules import check_extension, schedule_for
from tests.services.tournaments.pretend import (
    all_drawn,
    by_chance,
    key_of,
    matches_of,
    outcome_of,
    play,
    spec_of,
    standings_of,
)


@st.composite
def specs(draw, format):
    seats = draw(st.integers(2, 5))
    if format == "duel":
        return spec_of(2, seats, format=format, deals=draw(st.integers(1, 80)), elo1=60)
    bots = draw(st.integers(seats, 40))
    plan = {"format": format, "deals": draw(st.integers(1, 3))}
    if format in ("round-robin", "gauntlet") and comb(bots, seats) > 200:
        plan["tables"] = draw(st.integers(bots, 100)) if seats > 2 or draw(st.booleans()) else 0
    if format == "knockout":
        plan["tiebreak_deals"] = draw(st.integers(0, 3))
    return spec_of(bots, seats, draw(st.text(max_size=3)), **plan)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=25)
@given(data=st.data())
def test_every_planned_match_is_played_once_and_every_bot_has_each_seat_equally(format, data):
    spec = data.draw(specs(format))
    schedule, log = play(spec)
    assert schedule.planned == schedule.played == len(log) == len(set(map(key_of, log)))
    assert not list(schedule.open_tables())
    if format not in ("duel", "knockout"):
        assert schedule_for(spec).planned == len(log)
    sat = Counter((player.name, seat) for outcome in log for seat, player in enumerate(outcome.players))
    for entrant in spec.entrants:
        (count,) = {sat[entrant.name, seat] for seat in range(spec.setup.players)}
        assert count or format == "swiss"


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=15)
@given(data=st.data())
def test_a_tournament_resumed_at_any_match_equals_an_uninterrupted_one(format, data):
    spec = data.draw(specs(format))
    _, whole = play(spec)
    _, resumed = play(spec, log=whole[: data.draw(st.integers(0, len(whole)))], shuffle=1)
    assert sorted(resumed, key=key_of) == sorted(whole, key=key_of)
    assert standings_of(spec, resumed[::-1]) == standings_of(spec, whole)


@pytest.mark.parametrize("bots", range(2, 41))
def test_a_round_robin_has_every_set_of_bots_and_a_gauntlet_those_with_the_first(bots):
    for seats in range(2, min(bots, 3 if bots > 12 else 5) + 1):
        every = list(combinations(range(bots), seats))
        for format, wanted in (("round-robin", every), ("gauntlet", [t for t in every if t[0] == 0])):
            schedule = schedule_for(spec_of(bots, seats, format=format, deals=10))
            assert sorted(tuple(sorted(table.bots)) for table in schedule.open_tables()) == wanted
            assert schedule.planned == len(wanted) * 10 * seats


def test_the_matches_that_fixtures_lay_out_complete_a_schedule():
    spec = spec_of(5, 4, deals=7)
    schedule = schedule_for(spec)
    for table in schedule.open_tables():
        for rotations in fixtures("t", spec.seed, spec.entrants, table):
            for fixture in rotations:
                bots = [table.bots[slot] for slot in fixture.seating]
                schedule.add_page([placing_of(outcome_of(spec, bots, [0] * 4, fixture.deal))])
    assert (schedule.complete, schedule.played) == (True, 5 * 7 * 4)


def test_on_a_single_deal_no_bot_always_follows_another():
    tables = schedule_for(spec_of(12, 4, deals=1)).open_tables()
    follows = Counter((table.bots[seat - 1], table.bots[seat]) for table in tables for seat in range(4))
    assert max(follows.values()) < 0.8 * comb(10, 2)


@given(st.integers(2, 5), st.data())
def test_open_tables_are_exactly_the_runs_of_deals_with_a_match_missing(seats, data):
    spec = spec_of(seats + 1, seats, deals=8)
    schedule = schedule_for(spec)
    table, *others = schedule.open_tables()
    matches = list(matches_of(spec, table))
    missing = data.draw(st.sets(st.integers(0, len(matches) - 1)))
    for number, outcome in enumerate(matches):
        if number not in missing:
            schedule.add_page([placing_of(outcome)])
    runs, lacking = list(schedule.lacks(table)), {number // seats for number in missing}
    assert [deal for run in runs for deal in run.deals] == sorted(lacking)
    assert len(runs) == sum(deal - 1 not in lacking for deal in lacking)
    assert list(schedule.open_tables()) == runs + others
    part = schedule.lacks(table._replace(deals=range(2, 5)))
    assert {deal for run in part for deal in run.deals} == lacking & {2, 3, 4}


@pytest.mark.parametrize("format", FORMATS)
def test_a_match_outside_the_plan_or_counted_already_changes_nothing(format):
    spec = spec_of(2 if format == "duel" else 7, 3, format=format, deals=2)
    schedule = schedule_for(spec)
    table = next(schedule.open_tables())
    counted, due, *_ = matches_of(spec, table)
    schedule.add_page([placing_of(counted)])
    first, second, third = due.players
    strays = [counted, due._replace(deal=2), due._replace(deal=-1), due._replace(round=9)]
    for players in ((first, second), (first,) * 3, (first._replace(name="?"), second, third)):
        strays.append(due._replace(players=players))
    if format != "duel":
        strays.append(due._replace(players=(first, third, second)))
    for stray in strays:
        schedule.add_page([placing_of(stray)])
    assert schedule.played == 1
    assert not list(schedule.lacks(Table(9, table.bots, table.deals)))


@pytest.mark.parametrize("format", ["round-robin", "gauntlet"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_more_deals_and_another_bot_play_only_the_missing_matches(format, seats):
    old, new = spec_of(5, seats, format=format, deals=3), spec_of(6, seats, format=format, deals=5)
    check_extension(old, new)
    schedule, log = play(new, log=play(old)[1])
    assert sorted(map(key_of, log)) == sorted(map(key_of, play(new)[1]))
    assert schedule.played == len(log)


@pytest.mark.parametrize("scores", [by_chance, all_drawn])
def test_raising_the_deals_of_a_duel_or_a_sample_carries_on_where_it_stopped(scores):
    for old in (spec_of(2, format="duel", deals=21), spec_of(9, 3, tables=11, deals=2)):
        new = replace(old, plan=replace(old.plan, deals=old.plan.deals * 5))
        check_extension(old, new)
        schedule, log = play(new, scores, play(old, scores)[1])
        assert sorted(map(key_of, log)) == sorted(map(key_of, play(new, scores)[1]))
        assert schedule.played == len(log)


def test_thirty_bots_at_five_seats_take_about_a_byte_a_match():
    spec = spec_of(30, 5, deals=1)
    tracemalloc.start()
    try:
        schedule = schedule_for(spec)
        for table in islice(schedule.open_tables(), 200):
            for outcome in matches_of(spec, table):
                schedule.add_page([placing_of(outcome)])
        gc.collect()  # Python keeps dead tuples for use again, as many as earlier tests left room for.
        held, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (schedule.planned, schedule.played) == (142_506 * 5, 1_000)
    assert held < 1_000_000 and peak < 2 * schedule.planned


def test_schedules_load_without_numpy_or_scipy():
    code = "import sys, showring.tournaments.schedules; print({'numpy', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
