from collections import Counter
from random import Random

import jsonschema
import pytest

from showring_engine import Rng
from showring_engine.forever_home import GAME
from showring_engine.setups import make_setup
from tests.engine.forever_home import obvious
from tests.engine.forever_home.boxes import random_components
from tests.engine.forever_home.positions import play, player, position, rules_for, walk, with_cards


def hands(view):
    return [seat["hand"] for seat in view["players"]]


def test_only_its_owner_sees_a_dealt_card_and_no_view_has_the_bag_or_deck():
    state = rules_for(3).start("seed")
    dealt, hidden = hands(state.full_view()), [None, None]
    assert hands(state.view(1)) == [hidden, dealt[1], hidden]
    assert hands(state.view(None)) == [hidden] * 3
    for seat in (0, None):
        assert set(state.full_view()) - set(state.view(seat)) == {"bag", "deck"}


def test_cards_taken_face_up_and_completed_cards_are_shown_to_all():
    state = position(player("r", "T01 T15", dealt=2))
    play(state, "card T47")
    assert hands(state.view(1))[0] == [None, None, "T47"]
    play(state, "dog red c1", "complete T15 a1 c1")
    seen = state.view(1)["players"][0]
    assert (seen["hand"], seen["dealt"], seen["completed"]) == ([None, "T47"], 1, ["T15"])


def test_the_schema_accepts_real_views_and_refuses_others():
    validator = jsonschema.Draft202012Validator(GAME.view_schema())
    state = rules_for(4).start("seed")
    for step, _ in enumerate(walk(state, "seed")):
        if step % 10 == 0:
            validator.validate(state.view(step % 4))
    view = state.full_view()
    validator.validate(view)
    assert set(view) == set(GAME.view_schema()["properties"])
    for change in {"phase": "nap"}, {"to_act": "0"}, {"rehoming": {}}, {"players": [{}, {}]}:
        assert not validator.is_valid(view | change)


@pytest.mark.parametrize("number", range(6))
def test_a_sample_agrees_with_the_view_and_gives_nobody_a_card_that_is_overdue(number):
    pieces = random_components(Random(number), 3, 4)
    pieces["training"] = pieces["training"][:15]
    setup = make_setup("forever-home", 2 + number % 4, {"max_rounds": 6}, pieces)
    state = setup.rules.start("seed")
    for step, _ in enumerate(walk(state, "seed")):
        seat, truth = step % setup.players, state.full_view()
        guess = setup.rules.sample(state.view(seat), seat, Rng(str(step)))
        full = guess.full_view()
        assert guess.view(seat) == state.view(seat)
        assert full == state.resample(seat, Rng(str(step))).full_view()
        assert sorted(full["bag"]) == sorted(truth["bag"])
        assert sorted(sum(hands(full), full["deck"])) == sorted(sum(hands(truth), truth["deck"]))
        for other in range(setup.players):
            matching = obvious.Obvious(full | {"to_act": other}, pieces, setup.options).completions()
            if other != state.to_act() or full["phase"] != "rehome":
                assert bool(matching) == (other == state.to_act() and full["phase"] == "complete")


def test_a_sample_is_found_when_only_one_deal_is_possible():
    pieces = with_cards(*[("AA", 0)] * 2, *[("AAA", 0)] * 8)
    pieces["training"] = pieces["training"][50:]
    players = player(hand="X5 X6"), player("r", "X1 X2", dealt=2), player("rr", "X3 X4", dealt=2)
    state = position(*players, rules=rules_for(3, pieces), cards=["X7", "X8", "X9", "X10"])
    for seed in range(20):
        guessed = hands(state.resample(0, Rng(str(seed))).full_view())
        assert list(map(sorted, guessed[1:])) == [["X1", "X2"], ["X3", "X4"]]


def test_samples_spread_evenly_over_what_is_possible():
    state, rng = position(player(), player("rrr", "T09", dealt=1)), Rng("spread")
    guesses = [state.resample(0, rng).full_view() for _ in range(600)]
    held = Counter(hands(guess)[1][0] for guess in guesses)
    assert len(held) == 50 - 4 - 2
    assert max(held.values()) < 32
    for end in (0, -1):
        assert sum(guess["deck"][end] in ("T01", "T02") for guess in guesses) < 45
    assert len({guess["bag"][0] for guess in guesses}) == 7


def test_the_board_shows_the_position_and_the_score_breakdown():
    state = position(player("rb", "T10", "T43", suburbs="rb"), player(hand="T09 T15", dealt=1))
    play(state, "dog red c1", "complete T10 a1 b1 c1")
    lines = [" ".join(line.split()) for line in state.rules.board(state.view(0)).splitlines()]
    assert {
        "Round 3: seat 0 has 2 left to rehome, from the dogs in [ ]",
        "suburbs S1: 5 for each red+blue",
        "most rehomed yellow pays 3, green pays 2, blue pays 1",
        "Seat 0: 18 points, to act",
        "1 [red] [blue] [red] . .",
        "completed 9 pt T43 T10",
        "suburbs 5 pt red blue",
        "commendations 4 pt training 3, rehomed 1, across 0",
        "hand hidden T15",
        "A _ A",
    } <= set(lines)
