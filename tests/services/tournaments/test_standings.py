import json
import random
from dataclasses import asdict, replace

import pytest

from showring.records.model import Forfeit
from showring.tournaments.model import FORMATS, Plan, Table
from showring_engine.errors import InputError
from tests.services.tournaments.pretend import (
    all_drawn,
    by_chance,
    by_seat,
    by_seeding,
    matches_of,
    outcome_of,
    play,
    spec_of,
    standings_of,
)


def ratings(standings):
    return {line.bot: (line.elo, line.elo_low, line.elo_high, line.score) for line in standings.standings}


def test_a_worked_example_gives_each_figure():
    spec = spec_of(["a", "b", "c"], 3)
    log = [
        outcome_of(spec, [0, 1, 2], [3, 2, 1], deal=0),
        outcome_of(spec, [1, 2, 0], [5, 0, 5], deal=1)._replace(forfeits=(Forfeit(1, 4, "timeout"),)),
    ]
    found = standings_of(spec, log)
    figures = [(line.place, line.bot, line.matches, line.score, line.wins) for line in found.standings]
    assert figures == [(1, "a", 2, 0.875, 1), (2, "b", 2, 0.625, 0), (3, "c", 2, 0, 0)]
    last = found.standings[2]
    assert (last.forfeits, last.forfeit_reasons) == (1, {"timeout": 1})
    assert (last.mean_move_ms, last.longest_move_ms) == (6, 5.001)
    met = {(m.bot, m.opponent): (m.matches, m.score) for m in found.head_to_head}
    assert (len(met), met["a", "b"], met["b", "a"], met["c", "a"]) == (6, (2, 0.75), (2, 0.25), (2, 0))
    assert [seat.score for seat in found.seats] == [0.875, 0.25, 0.375]
    assert sum(line.elo for line in found.standings) == pytest.approx(4500, abs=0.2)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("scores", [by_seeding, all_drawn, by_seat, by_chance])
@pytest.mark.filterwarnings("error")
def test_any_results_at_any_point_give_finite_figures_and_intervals_with_width(format, scores):
    for seats, deals in ((2, 1), (2, 30), (4, 2)):
        spec = spec_of(2 if format == "duel" else 5, seats, format=format, deals=deals)
        _, log = play(spec, scores)
        for count in (0, 1, len(log) // 2, len(log)):
            found = standings_of(spec, log[:count], state="running")
            json.dumps(asdict(found), allow_nan=False)
            assert (found.matches, len(found.standings)) == (count, len(spec.entrants))
            assert all(line.elo_low + 2 < line.elo < line.elo_high - 2 for line in found.standings)
            assert all(0 <= seat.low <= seat.score <= seat.high <= 1 for seat in found.seats)
            assert all(seat.low < seat.high for seat in found.seats)


def test_the_json_is_identical_whatever_the_order_of_arrival():
    spec = spec_of(6, 3, deals=30)
    _, log = play(spec)
    first = json.dumps(asdict(standings_of(spec, log)))
    random.Random(1).shuffle(log)
    assert json.dumps(asdict(standings_of(spec, log))) == first


@pytest.mark.parametrize("seats", [2, 3])
def test_leaving_a_bot_out_equals_a_tournament_that_never_had_it(seats):
    spec, smaller = spec_of(5, seats, deals=30), spec_of(4, seats, deals=30)
    found = standings_of(spec, play(spec)[1], ["bot4"])
    assert found.notes[0] == "Every match of bot4 is left out."
    assert replace(found, notes=found.notes[1:]) == standings_of(smaller, play(smaller)[1])


@pytest.mark.parametrize("state", ["complete", "imported"])
def test_leaving_out_an_unknown_bot_is_refused_with_a_suggestion(state):
    spec = spec_of(["greedy", "random"], deals=1)
    with pytest.raises(InputError, match="did you mean 'greedy'"):
        standings_of(spec, play(spec)[1], ["gredy"], state)


@pytest.mark.parametrize("format", FORMATS)
def test_imported_matches_give_the_same_ratings_ranked_by_elo(format):
    spec = spec_of(["z", "y", "x", "w", "v"][: 2 if format == "duel" else 5], 3, format=format, deals=5)
    _, log = play(spec)
    imported = standings_of(replace(spec, entrants=(), seed="", plan=Plan(deals=0)), log, state="imported")
    played = {
        bot: figures for bot, figures in ratings(standings_of(spec, log)).items() if bot in ratings(imported)
    }
    assert ratings(imported) == played and len(played) >= 2
    elo = [line.elo for line in imported.standings]
    assert elo == sorted(elo, reverse=True)


def test_two_imported_versions_of_a_name_are_never_mixed():
    spec = spec_of(2, deals=1)
    one, other = play(spec)[1]
    other = other._replace(players=tuple(player._replace(version="2") for player in other.players))
    found = standings_of(spec_of(0), [one, other], state="imported")
    assert set(ratings(found)) == {"bot0@1", "bot0@2", "bot1@1", "bot1@2"}


def test_groups_that_never_met_are_named_and_not_told_apart_from_each_other():
    spec = spec_of(5, deals=40)
    log = [*matches_of(spec, Table(0, (0, 1), range(40)), by_seeding)]
    log += matches_of(spec, Table(0, (2, 3), range(40)), all_drawn)
    found = standings_of(spec, log)
    assert [line.bot for line in found.standings] == ["bot0", "bot2", "bot3", "bot1", "bot4"]
    assert not any(line.told_apart_from_next for line in found.standings)
    assert "2 groups that never met, led by bot0, bot2" in " ".join(found.notes)
    assert "Unrated, for want of a match: bot4." in found.notes


@pytest.mark.parametrize(("deals", "apart"), [(1, False), (4, False), (20, True)])
def test_clean_sweeps_tell_bots_apart_once_there_are_enough_deals(deals, apart):
    spec = spec_of(30, deals=deals)
    lines = standings_of(spec, play(spec, by_seeding)[1]).standings
    assert [line.bot for line in lines] == [entrant.name for entrant in spec.entrants]
    assert [line.told_apart_from_next for line in lines] == [apart] * 29 + [False]


def test_thirty_copies_that_mirror_each_other_are_not_told_apart():
    spec = spec_of(30, deals=30)
    found = standings_of(spec, play(spec, by_seat)[1])
    assert found.notes == ("No two bots are told apart.",)
    assert all(line.elo_low < 1498 and line.elo == 1500 for line in found.standings)


def test_the_luck_report_finds_a_favoured_seat_and_the_gain_from_repeating_deals():
    def mostly_luck(round, deal, bots):
        return by_chance(round, deal, bots) if deal % 4 == 0 else [1, 0] if deal % 3 else [0, 1]

    spec = spec_of(3, deals=240)
    found = standings_of(spec, play(spec, mostly_luck)[1])
    assert 0.5 < found.seats[0].low < 0.625 < found.seats[0].high
    assert found.width_ratio == pytest.approx(0.45, abs=0.1)
    assert standings_of(spec, play(spec)[1]).width_ratio == pytest.approx(1, abs=0.1)
