from random import Random

import pytest

from showring_engine import Rng
from showring_engine.bots import built_in
from showring_engine.playout import play as play_out
from tests.engine.forever_home.boxes import random_components
from tests.engine.forever_home.positions import dogs, play, player, position, rules_for


def choice(state):
    return state.rules.action_text(state.greedy_action(Rng("greedy")))


def finished(rules, seed, *bots):
    state = rules.start(seed)
    play_out(state, [built_in(bot).make(f"{seed} {seat}") for seat, bot in enumerate(bots)])
    return state


def test_greedy_places_the_dog_that_completes_a_card():
    assert choice(position(player("bb/b", "T43"))) == "dog blue b2"


def test_greedy_moves_a_dog_into_place_when_its_breed_is_not_on_offer():
    assert choice(position(player("kk/k.k", "T43"))) == "move c2 b2"


def test_greedy_clears_a_cell_that_must_be_empty():
    assert choice(position(player("/kyk/ooo", "T49"), cards=["T43", "T44", "T45", "T46"])).startswith(
        "move b2"
    )


def test_greedy_takes_a_card_that_already_matches():
    assert choice(position(player("k.k/ooo"))) in ("card T49", "card T50")


def test_greedy_rehomes_where_a_dog_finishes_a_set():
    state = position(player("r", "T16", suburbs="b"))
    play(state, "dog red c1", "complete T16 a1 c1")
    assert choice(state).endswith("suburbs")


def test_greedy_rehomes_the_dog_that_wins_a_commendation():
    state = position(player("oy", "T09"), player(city="y"), dogs=dogs("oooo"), ending="trained")
    play(state, "dog orange c1", "complete T09 a1 b1 c1")
    assert choice(state).startswith("rehome b1")


def test_greedy_keeps_dogs_that_another_card_is_about_to_use():
    state = position(player("bb/b", "T43 T44"))
    play(state, "dog blue b2", "complete T43 a1 b1 a2 b2")
    assert choice(state) == "done"


def test_greedy_beats_random_from_either_seat():
    for seed in range(8):
        assert finished(rules_for(), str(seed), "greedy", "random").ranks() == [1, 2]
        assert finished(rules_for(), str(seed), "random", "greedy").ranks() == [2, 1]


def test_greedy_players_finish_briskly_with_good_scores():
    states = [finished(rules_for(), str(seed), "greedy", "greedy") for seed in range(6)]
    assert all(state.ending() == "trained" and state.view(None)["round"] <= 14 for state in states)
    assert sum(max(state.scores()) for state in states) >= 6 * 42


@pytest.mark.parametrize("size", [(3, 3), (8, 8), (3, 7)])
def test_search_and_greedy_play_any_components_to_the_end(size):
    rules = rules_for(3, random_components(Random(0), *size), max_rounds=2, graduation="exact")
    assert finished(rules, "seed", "search:nodes=2", "greedy", "random").to_act() is None


def test_search_is_offered_greedys_favourites_first_and_judges_a_lead_as_good():
    state = position(player("bb/b", "T43", "T45 T46 T39"))
    assert state.rules.action_text(state.candidates()[0]) == "dog blue b2"
    ahead, behind = state.estimate(Rng("estimate"))
    assert ahead > 0.7
    assert ahead + behind == pytest.approx(1)
