import random

import pytest

from benchmarks.league_simulation import PretendLeague, coverage
from showring.leagues.pairing import choose_rounds
from showring.leagues.tally import LeagueTally
from showring.leagues.views import Field


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "target", "leagues", "stages"), [(2, 50, 100, 2), (4, 50, 100, 2), (2, 200, 300, 1)]
)
def test_intervals_cover_the_true_ratings_in_the_final_and_the_term_though_play_stops_once_they_are_narrow(
    seats, target, leagues, stages
):
    for share in coverage(seats, leagues, target=target, stages=stages):
        assert 0.93 <= share <= 0.97


@pytest.mark.parametrize("seats", [2, 4])
def test_one_resubmission_among_thirty_gets_the_matches_and_then_the_league_is_idle(seats):
    league = PretendLeague(30, seats, seed=1)
    league.settle(most=30)
    league.resubmit(7)
    rows, tables = league.settle()
    assert sum(7 in table for table in tables) / len(tables) >= 0.8
    assert all(not row.provisional and row.elo_high - row.elo_low <= 100.2 for row in rows)
    assert (rows[0].elo_low, rows[0].elo, rows[0].elo_high) == (1500, 1500, 1500)


def test_a_new_version_plays_before_the_other_provisional_ones():
    league = PretendLeague(12, 2, seed=2)
    for tables in league.choose(most=12)[1]:
        league.play(tables)
    league.resubmit(5)
    assert [tables[0][0] == 5 for tables in league.choose(most=1)[1]] == [True, False]


@pytest.mark.parametrize("seats", [2, 4])
def test_slow_bots_sit_only_in_their_own_rounds_and_leave_the_others_their_room(seats):
    league = PretendLeague(12, seats, seed=6)
    for tables in league.choose(most=12)[1]:
        league.play(tables)
    slow = {1, 2, 3, 4}
    league.paces |= {league.bots[bot]: 600.0 for bot in slow}
    rounds = league.choose(most=3)[1]
    held = [tables for tables in rounds if tables[0][0] in slow]
    assert (len(held), len(rounds)) == (3, 6)
    assert not slow & {bot for tables in rounds for table in tables for bot in table[1:]}
    assert league.choose(most=3, running=rounds)[1] == []
    assert len(league.choose(most=3, running=held)[1]) == 3


def test_quick_anchors_do_not_make_a_whole_class_slow():
    league = PretendLeague(5, 2, seed=7)
    for tables in league.choose(most=5)[1]:
        league.play(tables)
    rated = league.tally.rate(Field(tuple(league.bots[:4]), tuple(league.bots[4:])), 50)
    paces = {1: 1.0, 2: 1.0, 3: 1.0, 4: 100.0, 5: 100.0}
    assert {len(tables) for tables in choose_rounds(rated, 2, 5, random.Random(1), [], paces)} == {3}


@pytest.mark.parametrize("elo", [-5000, 9000])
def test_a_bot_that_always_loses_or_wins_does_not_keep_the_league_playing(elo):
    league = PretendLeague(3, 2, seed=3, target=100)
    league.truth[league.bots[1].version] = elo
    rows, _ = league.settle()
    assert not any(row.provisional for row in rows)
    assert rows[1].elo == (max if elo > 0 else min)(row.elo for row in rows)


def test_a_lone_entrant_meets_copies_of_the_anchor():
    assert set(PretendLeague(1, 4, seed=4).settle()[1]) == {(1, 0, 0, 0)}


def test_old_versions_link_the_others_and_a_disqualified_entrant_does_not():
    league = PretendLeague(2, 2, seed=5)
    whole, without = league.tally, LeagueTally(2)

    def add_round(outcomes):
        LeagueTally.add_round(whole, outcomes)
        without.add_round(
            match._replace(voided="disqualified") if league.bots[1].player in match.players else match
            for match in outcomes
        )

    whole.add_round = add_round
    league.play([(1, 0), (1, 2)] * 10)
    league.resubmit(1)
    linked = league.choose()[0][2]
    anchor, _, other = league.bots
    alone = without.rate(Field((anchor,), (other,)), 50).rows[1]
    assert linked.elo_high - linked.elo_low < 400
    assert alone.elo_high - alone.elo_low == 2000
