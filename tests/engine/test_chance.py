from collections import Counter
from hashlib import shake_256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showring_engine import Chance, Rng
from showring_engine.chance import derive


@given(st.text())
def test_chance_follows_its_documented_recipe(seed):
    raw = shake_256(b"bag\0" + seed.encode()).digest(4000)
    pairs = (int.from_bytes(raw[at : at + 2]) for at in range(0, 4000, 2))
    chance = Chance(seed, "bag")
    for bound in [1, 6, 8, 52, 40_000, 65_536] * 50:
        assert chance.below(bound) == next(pair for pair in pairs if pair < 65536 // bound * bound) % bound


@pytest.mark.parametrize("bound", [0, -1, 65_537])
def test_chance_refuses_a_bound_that_it_cannot_serve(bound):
    with pytest.raises(ValueError, match="1 to 65536"):
        Chance("x", "dice").below(bound)


def test_a_derived_seed_is_the_start_of_its_stream():
    assert derive("é", "deal 1") == shake_256("deal 1\0é".encode()).hexdigest(16)


def test_the_bots_generator_agrees_with_unbounded_arithmetic():
    rng, state = Rng("x"), int.from_bytes(shake_256(b"rng\0x").digest(7)) + 1
    for _ in range(5000):
        state = 2051013963 * (state % 2**32) + state // 2**32
        assert state < 2**63
        assert rng.below(2**31 - 1) == state % 2**32 * (2**31 - 1) // 2**32


@pytest.mark.parametrize("source", [Chance("x", "deck"), Rng("x")], ids=["Chance", "Rng"])
def test_a_shuffle_gives_every_order_about_as_often(source):
    orders = Counter()
    for _ in range(6000):
        cards = [1, 2, 3]
        source.shuffle(cards)
        orders[tuple(cards)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
