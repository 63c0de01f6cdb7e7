from collections import Counter
from hashlib import shake_256

import pytest

from showring_engine import InputError
from showring_engine.forever_home import GAME
from tests.engine.forever_home.positions import KINDS, dogs, legal, play, player, position, refusal, rules_for


def test_the_built_in_set_has_the_counts_of_the_box():
    pieces = GAME.components(1)
    assert (len(pieces["breeds"]), pieces["dogs_per_breed"], len(pieces["training"])) == (7, 14, 50)
    assert Counter(card["kind"] for card in pieces["homes"]) == dict(zip(KINDS, [2, 6, 4, 1], strict=True))
    assert pieces["shelter"] == {"columns": 5, "rows": 5}


@pytest.mark.parametrize("players", [1, 6])
def test_the_game_is_for_two_to_five(players):
    with pytest.raises(InputError, match="2 to 5 players"):
        rules_for(players)


def test_the_options_have_their_defaults():
    defaults = {option.name: option.default for option in GAME.options}
    assert defaults == {"mirror": False, "graduation": "up-to", "across_counts": "homes", "max_rounds": 100}


@pytest.mark.parametrize("rounds", [0, 1001])
def test_max_rounds_is_from_one_to_a_thousand(rounds):
    with pytest.raises(InputError, match="from 1 to 1000"):
        rules_for(max_rounds=rounds)


@pytest.mark.parametrize(("players", "slots"), [(2, 4), (3, 4), (4, 5), (5, 5)])
def test_cards_and_dogs_are_laid_out_dealt_and_pooled(players, slots):
    view = rules_for(players).start("seed").full_view()
    assert (len(view["cards"]), len(view["dogs"]), len(view["pool"])) == (slots, slots, 2 * players)
    assert [len(seat["hand"]) for seat in view["players"]] == [2] * players
    assert (view["bag_size"], view["deck_size"]) == (98 - slots - 2 * players, 50 - slots - 2 * players)
    assert (view["phase"], view["round"], view["actions_left"], view["ending"]) == ("draft", 0, 0, None)


def test_every_breed_can_be_in_every_box_and_every_home_card_can_be_picked():
    rules, boxes, homes = rules_for(), set(), set()
    for seed in range(80):
        view = rules.start(str(seed)).view(None)
        commended = [breed for breeds in view["commendations"].values() for breed in breeds]
        assert len(set(commended)) == 7
        boxes |= set(enumerate(commended))
        homes |= set(view["home_cards"].items())
    assert len(boxes) == 49
    assert homes == {(card["kind"], card["id"]) for card in GAME.components(1)["homes"]}


def documented_stream(purpose, seed):
    raw = shake_256(purpose.encode() + b"\0" + seed.encode()).digest(4000)
    pairs = (int.from_bytes(raw[at : at + 2], "big") for at in range(0, len(raw), 2))
    return lambda bound: next(pair % bound for pair in pairs if pair < 65536 - 65536 % bound)


def documented_shuffle(purpose, seed, items):
    below, items = documented_stream(purpose, seed), list(items)
    for place in range(len(items) - 1, 0, -1):
        other = below(place + 1)
        items[place], items[other] = items[other], items[place]
    return items


@pytest.mark.parametrize("players", [2, 5])
def test_the_set_up_follows_the_documented_streams(players):
    pieces, view = GAME.components(1), rules_for(players).start("é").full_view()
    commended = [breed for kind in ("training", "rehomed", "across") for breed in view["commendations"][kind]]
    assert commended == documented_shuffle("commendations", "é", pieces["breeds"])
    below = documented_stream("homes", "é")
    for kind in KINDS:
        choices = [card["id"] for card in pieces["homes"] if card["kind"] == kind]
        assert view["home_cards"][kind] == choices[below(len(choices))]
    dealt = [card for seat in view["players"] for card in seat["hand"]]
    deck = documented_shuffle("deck", "é", [card["id"] for card in pieces["training"]])
    assert view["cards"] + dealt + view["deck"] == deck
    bag = documented_shuffle("bag", "é", [breed for breed in pieces["breeds"] for _ in range(14)])
    assert view["dogs"] + view["pool"] + view["bag"] == bag


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_draft_goes_up_the_seats_and_back_and_then_seat_0_starts(players):
    state, order = rules_for(players).start("seed"), []
    while state.view(None)["phase"] == "draft":
        order.append(state.to_act())
        play(state, legal(state)[0])
    assert order == [*range(players), *reversed(range(players))]
    view = state.view(None)
    assert (view["to_act"], view["round"], view["actions_left"], view["pool"]) == (0, 1, 2, [])


def drafting(*players, pool, **changes):
    return position(*players, phase="draft", round=0, actions_left=0, pool=dogs(pool), **changes)


def test_a_drafted_dog_is_the_first_of_its_breed_and_goes_on_any_empty_cell():
    state = drafting(pool="brgr")
    assert len(legal(state)) == len(legal(state, "draft ")) == 3 * 25
    assert refusal(state, "draft pink a1") == "draft pink a1: no pink dog is in the pool"
    assert "drafted first" in refusal(state, "dog red a1")
    view = play(state, "draft red e5", "draft blue a1")
    assert view["pool"] == dogs("gr")
    assert view["players"][0]["shelter"] == {"e5": "red"}
    assert "already a dog on a1" in refusal(state, "draft red a1")


def test_a_draft_pick_can_complete_a_card_before_the_first_round():
    state = drafting(player("r", "T16"), player("gb"), pool="r")
    view = play(state, "draft red c1")
    assert (view["phase"], view["round"], view["actions_left"]) == ("complete", 0, 0)
    view = play(state, "complete T16 a1 c1", "rehome a1 city")
    assert (view["phase"], view["round"], view["to_act"], view["actions_left"]) == ("action", 1, 0, 2)
