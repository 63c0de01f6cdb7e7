import random
from collections import Counter, defaultdict
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showring.tournaments.schedules import schedule_for
from showring.tournaments.schedules.matching import widest_matching
from tests.services.tournaments.pretend import all_drawn, by_seeding, play, spec_of, standings_of


def rounds_of(log):
    rounds = defaultdict(set)
    for outcome in log:
        rounds[outcome.round].add(tuple(sorted(int(player.name[3:]) for player in outcome.players)))
    return [sorted(rounds[number]) for number in sorted(rounds)]


def can_seat(bots, seats, met):
    """The slow, obvious search for tables of strangers."""
    return not bots or any(
        can_seat([bot for bot in bots[1:] if bot not in others], seats, met)
        for others in combinations(bots[1:], seats - 1)
        if met.isdisjoint(combinations((bots[0], *others), 2))
    )


def results(spec, log, without=()):
    return [(line.bot, line.format_result) for line in standings_of(spec, log, without).standings]


@settings(max_examples=80)
@given(st.integers(2, 4), st.integers(4, 12), st.integers(2, 12))
def test_a_swiss_round_has_a_rematch_only_if_every_fair_seating_has_one(seats, bots, rounds):
    _, log = play(spec_of(bots, seats, format="swiss", deals=1, rounds=rounds))
    met, byes = set(), Counter(dict.fromkeys(range(bots), 0))
    for tables in rounds_of(log):
        pairs = {pair for table in tables for pair in combinations(table, 2)}
        resting = set(range(bots)).difference(*tables)
        if pairs & met:
            for choice in combinations(range(bots), len(resting)):
                if sum(byes[bot] for bot in choice) == sum(byes[bot] for bot in resting):
                    assert not can_seat([bot for bot in range(bots) if bot not in choice], seats, met)
        met |= pairs
        byes.update(resting)


@given(st.integers(2, 5), st.integers(5, 40))
def test_no_bot_has_a_second_bye_before_all_have_had_one(seats, bots):
    byes = Counter(dict.fromkeys(range(bots), 0))
    for tables in rounds_of(play(spec_of(bots, seats, format="swiss", deals=1))[1]):
        assert len(tables) == bots // seats
        byes.update(set(range(bots)).difference(*tables))
        assert max(byes.values()) - min(byes.values()) <= 1


def test_the_matching_is_as_large_as_a_full_search_finds():
    def largest(edges):
        if not edges:
            return 0
        apart = [edge for edge in edges if not set(edge) & set(edges[0])]
        return max(1 + largest(apart), largest(edges[1:]))

    rng = random.Random(1)
    for _ in range(600):
        edges = rng.sample(list(combinations(range(12), 2)), rng.randint(8, 18))
        graph = {bot: [sum(edge) - bot for edge in edges if bot in edge] for bot in range(12)}
        partners = widest_matching(graph)
        assert all(partners[other] == bot and other in graph[bot] for bot, other in partners.items())
        assert len(partners) == 2 * largest(edges)


def test_a_swiss_pairs_the_top_half_with_the_bottom_then_like_with_like():
    spec = spec_of(8, format="swiss", deals=2)
    schedule, log = play(spec, by_seeding)
    assert rounds_of(log) == [
        [(0, 4), (1, 5), (2, 6), (3, 7)],
        [(0, 1), (2, 3), (4, 5), (6, 7)],
        [(0, 2), (1, 3), (4, 6), (5, 7)],
    ]
    assert schedule.note == "round 3 of 3"
    assert results(spec, log)[0] == ("bot0", "3 points")
    assert results(spec, log)[-1] == ("bot7", "0 points")


def test_a_bye_is_worth_the_mean_of_a_bots_tables_as_is_a_table_with_a_bot_left_out():
    spec = spec_of(3, format="swiss", deals=1, rounds=3)
    _, log = play(spec, by_seeding)
    assert [words for _, words in results(spec, log)] == [f"{n} points, 1 bye" for n in (3, 1.5, 0)]
    assert results(spec, log, ["bot0"]) == [("bot1", "3 points, 2 byes"), ("bot2", "0 points, 2 byes")]


def test_a_knockout_gives_its_byes_to_the_top_seeds_and_keeps_them_apart():
    spec = spec_of(6, format="knockout", deals=2)
    _, log = play(spec, by_seeding)
    assert rounds_of(log) == [[(2, 5), (3, 4)], [(0, 3), (1, 2)], [(0, 1)]]
    assert [words for _, words in results(spec, log)][:3] == ["winner", "finalist", "out in round 2"]


def test_an_underdog_takes_over_the_line_of_the_seed_that_it_beats():
    spec = spec_of(8, format="knockout", deals=1)
    _, log = play(spec, lambda round, deal, bots: [1 if bot == 7 else -bot for bot in bots])
    assert rounds_of(log)[1:] == [[(1, 2), (3, 7)], [(1, 7)]]
    assert results(spec, log)[0] == ("bot7", "winner")


@pytest.mark.parametrize("seats", range(2, 6))
def test_the_best_bot_wins_a_knockout_of_any_size_and_no_loser_returns(seats):
    for bots in range(seats, 41):
        spec = spec_of(bots, seats, format="knockout", deals=1)
        schedule, log = play(spec, lambda round, deal, seated: seated)
        assert schedule.planned == schedule_for(spec).planned
        assert schedule.final_places()[0][:2] == (bots - 1, "winner")
        out = set()
        for tables in rounds_of(log):
            assert out.isdisjoint(bot for table in tables for bot in table)
            out |= {table[0] for table in tables}


def test_a_tied_table_plays_on_until_a_deal_settles_it():
    spec = spec_of(2, format="knockout", deals=3)
    schedule, log = play(spec, lambda round, deal, bots: bots if deal == 5 else [0, 0])
    assert (schedule.played, schedule.note) == (12, "round 1 of 1, tie-break deal 3")
    assert results(spec, log) == [("bot1", "winner"), ("bot0", "finalist")]


def test_a_tie_that_outlasts_the_limit_goes_to_the_better_seed():
    spec = spec_of(2, format="knockout", deals=3, tiebreak_deals=2)
    schedule, log = play(spec, all_drawn)
    assert schedule.played == 10
    assert results(spec, log) == [("bot0", "winner"), ("bot1", "finalist, on seeding")]


@pytest.mark.parametrize(
    ("format", "wanted"),
    [
        ("swiss", "036 147 258 / 078 123 459 / 019 267 348 / 024 357 689"),
        ("knockout", "789 / 056 148 237 / 678"),
    ],
)
def test_stored_tournaments_keep_their_pairings(format, wanted):
    rounds = rounds_of(play(spec_of(10, 3, format=format, deals=1))[1])
    assert " / ".join(" ".join("".join(map(str, table)) for table in tables) for tables in rounds) == wanted
