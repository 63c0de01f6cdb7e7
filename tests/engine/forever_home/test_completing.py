import pytest

from tests.engine.forever_home.positions import (
    KINDS,
    dogs,
    legal,
    play,
    player,
    position,
    refusal,
    rules_for,
    with_cards,
)


def places(pattern, shelter, size=(5, 5), **options):
    """Where a pattern can be completed as soon as its card is taken."""
    pieces = with_cards((pattern, 0), shelter={"columns": size[0], "rows": size[1]})
    state = position(
        player(shelter), rules=rules_for(2, pieces, **options), cards=["X1", "T01", "T02", "T03"]
    )
    play(state, "card X1")
    return [text.removeprefix("complete X1 ") for text in legal(state, "complete")]


def test_a_matching_card_must_be_completed_before_anything_else_and_costs_no_action():
    state = position(player("r", "T15"))
    view = play(state, "dog red c1")
    assert (view["phase"], view["actions_left"], legal(state)) == ("complete", 1, ["complete T15 a1 c1"])
    assert "must be completed first" in refusal(state, "move a1 a2")
    view = play(state, "complete T15 a1 c1")
    assert (view["phase"], view["to_act"], view["actions_left"]) == ("action", 0, 1)


def test_completing_happens_after_the_second_action_too():
    state = position(player("r..r", "T15"), actions_left=1)
    view = play(state, "move d1 c1")
    assert (view["phase"], view["to_act"], view["actions_left"]) == ("complete", 0, 0)
    assert play(state, "complete T15 a1 c1")["to_act"] == 1


def test_taking_a_card_that_already_matches_counts():
    assert places("AA", "rr") == ["a1 b1"]


def test_a_card_must_be_in_the_hand_and_match_at_those_cells():
    state = position(player("r/.b.g", "T15"))
    play(state, "dog red c1")
    assert refusal(state, "complete T16 a1 c1") == "complete T16 a1 c1: that card is not in your hand"
    assert "A_A does not match there" in refusal(state, "complete T15 b2 d2")


@pytest.mark.parametrize(
    ("shelter", "cells"),
    [
        ("r/r/rb", "a1 a2 a3 b3"),
        ("rrr/b", "a1 b1 c1 a2"),
        ("br/.r/.r", "a1 b1 b2 b3"),
        ("..b/rrr", "c1 a2 b2 c2"),
    ],
)
def test_a_pattern_matches_in_each_of_its_four_rotations(shelter, cells):
    assert places("A./A./AB", shelter) == [cells]


def test_a_mirror_image_matches_only_with_the_option():
    assert places("A./A./AB", ".r/.r/br") == []
    assert places("A./A./AB", ".r/.r/br", mirror=True) == ["b1 b2 a3 b3"]


@pytest.mark.parametrize(
    ("pattern", "fits", "does_not_fit"),
    [
        ("AA", ["rr", "kk"], ["rb", "r"]),
        ("AAB", ["rrb", "bbr"], ["rrr", "rbg", "rr"]),
        ("AABB", ["rrbb"], ["rrbg", "rrrr"]),
        ("BB", ["gg"], ["gb"]),
        ("A*B", ["rrb", "rbb", "rgb"], ["r.b", "rgr"]),
        ("**", ["rr", "rb"], ["r"]),
        ("A_A", ["r.r"], ["rbr", "rrr"]),
        ("A.A", ["r.r", "rbr"], ["r.b"]),
    ],
)
def test_each_mark_means_what_it_says(pattern, fits, does_not_fit):
    assert all(places(pattern, shelter) for shelter in fits)
    assert not any(places(pattern, shelter) for shelter in does_not_fit)


def test_empty_cells_must_lie_on_the_shelter_but_padding_need_not():
    assert places("_AA_", "rr") == []
    assert places("_AA_", ".rr") == ["b1 c1"]
    assert places("....../.AA...", "rr") == ["a1 b1"]


def test_a_pattern_does_not_wrap_around_the_shelter():
    assert places("AA", "....r/r") == []


def test_a_pattern_that_fits_an_oblong_shelter_only_when_turned_matches():
    assert places("AAAA", "r/r/r/r", size=(3, 5)) == ["a1 a2 a3 a4"]


def test_the_last_cell_of_the_largest_shelter_works_like_any_other():
    assert places("A", "///////.......k", size=(8, 8)) == ["h8"]
    assert places("A_/_B", "//////......r/.......k", size=(8, 8)) == ["g7 h8"]


def test_the_same_dogs_are_one_action_however_the_pattern_lies_on_them():
    assert places("AB", "rb") == ["a1 b1"]
    assert places("A_", "/.r") == ["b2"]


def test_the_player_picks_among_cards_and_places():
    state = position(player("r...r", "T16 T15"))
    play(state, "dog red c1")
    assert legal(state) == [f"complete {card} {at}" for card in ("T15", "T16") for at in ("a1 c1", "c1 e1")]


def test_rehoming_for_one_card_can_undo_the_match_of_another():
    state = position(player("r", "T15 T16"))
    view = play(state, "dog red c1", "complete T16 a1 c1", "rehome a1 city")
    assert (view["phase"], view["players"][0]["hand"]) == ("action", ["T15"])


def test_rehoming_can_create_a_match_which_waits_until_the_rehoming_ends():
    state = position(player("rbr/.b", "T02 T15"))
    view = play(state, "dog blue b3", "complete T02 b1 b2 b3", "rehome b1 city")
    assert view["phase"] == "rehome"
    play(state, "done")
    assert legal(state) == ["complete T15 a1 c1"]


def test_a_completed_card_leaves_the_hand_and_scores_and_its_dogs_can_be_used_again():
    state = position(player("r", "T01 T16 T15"))
    me = play(state, "dog red c1", "complete T16 a1 c1", "done", "complete T15 a1 c1")["players"][0]
    assert (me["hand"], me["completed"], me["score"]["cards"]) == (["T01"], ["T16", "T15"], 3)
    assert me["shelter"] == {"a1": "red", "c1": "red"}


def test_a_card_with_no_graduates_has_no_rehoming():
    view = play(position(player("r", "T15")), "dog red c1", "complete T15 a1 c1")
    assert (view["phase"], view["rehoming"]) == ("action", None)


def rehoming(**options):
    state = position(player("rb.g", "T10"), rules=rules_for(**options))
    play(state, "dog red c1", "complete T10 a1 b1 c1")
    return state


def test_only_the_patterns_dogs_leave_one_at_a_time_each_for_any_home():
    state = rehoming()
    assert legal(state) == ["done"] + [f"rehome {at} {kind}" for at in ("a1", "b1", "c1") for kind in KINDS]
    assert "none of the completed pattern's dogs" in refusal(state, "rehome d1 city")
    view = play(state, "rehome b1 foster")
    assert view["rehoming"] == {"cells": ["a1", "c1"], "left": 1}
    assert "none of the completed pattern's dogs" in refusal(state, "rehome b1 city")
    assert "rehoming must be finished" in refusal(state, "move a1 a2")


def test_rehoming_ends_when_the_graduates_have_left_and_homes_keep_their_order():
    view = play(rehoming(), "rehome b1 city", "rehome a1 city")
    assert (view["phase"], view["rehoming"]) == ("action", None)
    assert view["players"][0]["homes"]["city"] == dogs("br")
    assert view["players"][0]["shelter"] == {"c1": "red", "d1": "green"}


def test_done_ends_the_rehoming_early():
    view = play(rehoming(), "done")
    assert (view["phase"], len(view["players"][0]["shelter"])) == ("action", 4)


def test_exact_graduation_removes_done():
    state = rehoming(graduation="exact")
    assert "done" not in legal(state)
    assert refusal(state, "done") == "done: graduation is exact, so 2 more must leave"
