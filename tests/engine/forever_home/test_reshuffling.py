"""The new orders of the bag and deck over which chances and luck are averaged."""

from collections import Counter

import pytest
import scipy

from showring_engine import Rng
from showring_engine.forever_home import codes
from showring_engine.forever_home.guessing import possible_draws, reshuffled
from tests.engine.forever_home.positions import rules_for


def table_after(steps):
    state, rng = rules_for(2).start("seed"), Rng("play")
    for _ in range(steps):
        state.apply(state.greedy_action(rng))
    return state.table


def piles(table):
    return {"bag": table.bag[: table.bag_size], "deck": table.deck[: table.deck_size]}


@pytest.mark.parametrize("pile", ["bag", "deck"])
@pytest.mark.parametrize("copy", [0, 3, 8])
def test_each_copy_has_the_same_pieces_and_draws_them_fairly(pile, copy):
    table, rng = table_after(60), Rng("orders")
    held = Counter(piles(table)[pile])
    orders = [piles(reshuffled(table, 9, rng)[copy])[pile] for _ in range(1500)]
    assert all(Counter(order) == held for order in orders)
    first = Counter(order[-1] for order in orders)
    expected = [len(orders) * count / held.total() for count in held.values()]
    assert scipy.stats.chisquare([first[kind] for kind in held], expected).pvalue > 0.001


def test_seven_copies_of_an_even_bag_draw_each_breed_once_at_every_place():
    table = table_after(0)
    table.stock(list(range(7)) * 5, table.deck)
    for place in zip(*(twin.bag for twin in reshuffled(table, 7, Rng("orders"))), strict=True):
        assert sorted(place) == list(range(7))


@pytest.mark.parametrize(("pile", "action"), [("deck", codes.CARD), ("bag", codes.DOG)])
def test_the_outcomes_of_a_draw_meet_the_same_later_draws(pile, action):
    table = table_after(4)
    later = []
    for _, outcome in possible_draws(table, action, Rng("draws"))[:2]:
        left = piles(outcome)
        left[pile].pop()
        outcome.stock(left["bag"], left["deck"])
        later.append(piles(reshuffled(outcome, 1, Rng("orders"))[0])[pile])
    one, other = later
    assert one != other
    assert any(
        one[:at] + one[at + 1 :] == other[:there] + other[there + 1 :]
        for at in range(len(one))
        for there in range(len(other))
    )
