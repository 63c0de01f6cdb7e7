from tests.engine.forever_home.positions import (
    dogs,
    legal,
    play,
    player,
    position,
    refusal,
    rules_for,
    with_cards,
)

FULL = "roygb/pkroy/gbpkr/oygbp/kroyg"
FIVE_CARDS = "T01 T02 T03 T43 T44"
SIX_DONE = "T30 T31 T32 T33 T34 T35"


def test_a_turn_is_two_actions_which_may_be_the_same_and_play_goes_up_the_seats():
    state = position(player(), player(), player())
    seen = []
    for _ in range(7):
        view = state.view(None)
        seen.append((view["round"], view["to_act"], view["actions_left"]))
        play(state, legal(state, "dog")[0])
    assert seen == [(3, 0, 2), (3, 0, 1), (3, 1, 2), (3, 1, 1), (3, 2, 2), (3, 2, 1), (4, 0, 2)]


def test_a_dog_comes_from_the_first_slot_of_its_breed_which_is_refilled_at_once():
    state = position(dogs=dogs("brgr"))
    bag = state.full_view()["bag"]
    view = play(state, "dog red c2")
    assert view["players"][0]["shelter"] == {"c2": "red"}
    assert (view["dogs"], view["bag"]) == (["blue", bag[0], "green", "red"], bag[1:])


def test_a_dog_must_be_face_up_and_go_on_an_empty_cell():
    state = position(player("r"))
    assert refusal(state, "dog pink b1") == "dog pink b1: no pink dog is face up"
    assert refusal(state, "dog red a1") == "dog red a1: there is already a dog on a1"


def test_a_card_joins_the_end_of_the_hand_and_its_slot_is_refilled_at_once():
    state = position(player(hand="T50"), cards=["T09", "T08", "T07", "T06"])
    deck = state.full_view()["deck"]
    assert refusal(state, "card T01") == "card T01: that card is not face up"
    view = play(state, "card T08")
    assert view["players"][0]["hand"] == ["T50", "T08"]
    assert (view["cards"], view["deck"]) == (["T09", deck[0], "T07", "T06"], deck[1:])


def test_a_hand_holds_at_most_five_cards():
    state = position(player(hand="T01 T02 T03 T04"))
    play(state, "card T47")
    assert legal(state, "card") == []
    assert "already holds 5 cards" in refusal(state, "card T48")


def test_a_dog_moves_to_any_empty_neighbour_diagonals_included():
    state = position(player("b/.r"))
    assert " ".join(text[-2:] for text in legal(state, "move b2")) == "b1 c1 a2 c2 a3 b3 c3"
    assert "already a dog on a1" in refusal(state, "move b2 a1")
    assert "no dog on c3" in refusal(state, "move c3 c4")
    assert "not neighbours" in refusal(state, "move b2 b4")
    assert play(state, "move b2 c3")["players"][0]["shelter"] == {"a1": "blue", "c3": "red"}


def test_a_move_does_not_wrap_around_the_shelter():
    assert legal(position(player("....r")), "move") == ["move e1 d1", "move e1 d2", "move e1 e2"]


def test_a_player_with_nothing_to_do_must_pass_once_for_each_action():
    state = position(player(FULL, FIVE_CARDS))
    assert legal(state) == ["pass"]
    view = play(state, "pass")
    assert (view["to_act"], view["actions_left"]) == (0, 1)
    assert play(state, "pass")["to_act"] == 1


def test_an_empty_shelter_with_no_dog_face_up_and_a_full_hand_must_pass():
    state = position(player("", FIVE_CARDS), dogs=dogs("----"))
    assert legal(state) == ["pass"]
    assert play(state, "pass")["actions_left"] == 1


def test_nobody_else_may_pass():
    for me in player(FULL, "T01"), player(FULL[:-1], FIVE_CARDS), player("", FIVE_CARDS):
        assert "no other action" in refusal(position(me), "pass")


def test_a_seventh_card_triggers_the_end_and_the_round_is_played_out():
    state = position(
        player("r.r", completed=SIX_DONE), player(), player(), cards=["T15", "T01", "T02", "T03"]
    )
    assert play(state, "card T15")["ending"] is None
    assert play(state, "complete T15 a1 c1")["ending"] == "trained"
    seats = []
    while state.to_act() is not None:
        seats.append(state.to_act())
        play(state, legal(state, "dog")[0])
    assert seats == [0, 1, 1, 2, 2]
    view = state.view(0)
    assert (view["phase"], view["to_act"], view["round"], state.ending()) == ("over", None, 3, "trained")
    assert legal(state) == []
    assert refusal(state, "pass") == "pass: the match is over"


def test_the_last_seat_finishes_its_turn_and_cards_past_the_seventh_count():
    state = position(player(), player("r", "T15 T16", SIX_DONE), to_act=1, actions_left=1)
    before = state.view(1)["players"][1]["score"]["cards"]
    view = play(state, "dog red c1", "complete T15 a1 c1", "complete T16 a1 c1", "done")
    assert view["phase"] == "over"
    assert view["players"][1]["score"]["cards"] == before + 2 + 1


def test_the_dogs_run_out_only_when_a_slot_cannot_be_refilled_and_it_stays_empty():
    rules = rules_for(components=with_cards(dogs_per_breed=2))
    state = position(player("ooyyg/bppk"), rules=rules)
    view = play(state, "dog blue a5")
    assert (view["bag_size"], view["ending"]) == (0, None)
    view = play(state, "dog red b5")
    assert (view["dogs"], view["ending"], view["to_act"]) == (dogs("-rkg"), "supply", 1)
    view = play(state, "dog red a1", "move a1 a2")
    assert (view["dogs"], view["phase"], state.ending()) == (dogs("--kg"), "over", "supply")


def few_cards(*ids):
    pieces = with_cards()
    return rules_for(components=pieces | {"training": [c for c in pieces["training"] if c["id"] in ids]})


def test_the_cards_run_out_in_the_same_way_and_the_first_trigger_names_the_ending():
    face_up = ["T15", "T01", "T02", "T03"]
    state = position(
        player("r.r", completed=SIX_DONE), rules=few_cards(*SIX_DONE.split(), *face_up), cards=face_up
    )
    view = play(state, "card T15", "complete T15 a1 c1")
    assert (view["cards"][0], len(view["players"][0]["completed"]), view["ending"]) == (None, 7, "supply")


def test_running_out_after_a_seventh_card_leaves_the_ending_trained():
    face_up = ["T01", "T02", "T03", "T04"]
    rules = few_cards(*SIX_DONE.split(), "T15", *face_up)
    state = position(player("r", "T15", SIX_DONE), rules=rules, cards=face_up)
    view = play(state, "dog red c1", "complete T15 a1 c1", "card T01")
    assert (view["cards"][0], view["ending"]) == (None, "trained")


def test_with_no_trigger_the_match_ends_after_max_rounds():
    state = position(rules=rules_for(max_rounds=3), to_act=1)
    assert play(state, "dog red a1")["ending"] is None
    view = play(state, "move a1 a2")
    assert (view["phase"], view["round"], view["ending"]) == ("over", 3, "round-limit")


def test_a_trigger_in_the_last_round_names_the_ending():
    state = position(player(), player("r", "T15", SIX_DONE), rules=rules_for(max_rounds=3), to_act=1)
    assert play(state, "dog red c1", "complete T15 a1 c1", "move a1 a2")["ending"] == "trained"
    assert state.to_act() is None
