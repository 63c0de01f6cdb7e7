from collections import Counter
from itertools import combinations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showring.tournaments.schedules import schedule_for
from tests.services.tournaments.pretend import spec_of


def sample(bots, seats, tables, seed="seed", format="round-robin"):
    schedule = schedule_for(spec_of(bots, seats, seed, format=format, tables=tables, deals=1))
    return [table.bots for table in schedule.open_tables()]


@settings(max_examples=150)
@given(st.integers(2, 5), st.sampled_from(["round-robin", "gauntlet"]), st.text(max_size=2), st.data())
def test_a_sample_has_its_size_no_table_twice_even_appearances_and_joins_all_bots(seats, format, seed, data):
    bots, hosts = data.draw(st.integers(seats, 40)), format == "gauntlet"
    fewest, every = -(-(bots - 1) // (seats - 1)), comb(bots - hosts, seats - hosts)
    count = data.draw(st.integers(fewest, min(every, 250)))
    tables = sample(bots, seats, count, seed, format)
    assert len({frozenset(table) for table in tables}) == len(tables) == count
    seen = Counter(bot for table in tables for bot in table)
    field = [seen[bot] for bot in range(hosts, bots)]
    assert max(field) - min(field) <= 1
    reached = {0}
    for _ in range(bots):
        reached = reached.union(*(table for table in tables if reached.intersection(table)))
    assert len(reached) == bots


@pytest.mark.parametrize(
    ("bots", "seats", "tables", "spread"),
    [(7, 3, 7, 0), (13, 4, 13, 0), (30, 4, 120, 2), (30, 5, 100, 3), (30, 5, 300, 2), (40, 5, 1000, 4)],
)
def test_pairs_meet_about_equally_often(bots, seats, tables, spread):
    met = Counter(pair for table in sample(bots, seats, tables) for pair in combinations(sorted(table), 2))
    counts = [met[pair] for pair in combinations(range(bots), 2)]
    assert max(counts) - min(counts) <= spread


def test_a_sample_as_large_as_the_field_is_every_table():
    assert sample(6, 3, 1000) == sample(6, 3, 0)


def test_the_seed_picks_the_sample_and_stored_tournaments_keep_theirs():
    assert sample(9, 3, 11, "other") != sample(9, 3, 11)
    assert (
        " ".join("".join(map(str, table)) for table in sample(9, 3, 11))
        == "031 124 263 056 275 176 467 082 384 185 087"
    )
