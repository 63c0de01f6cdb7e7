from random import Random

import pytest

from showring_engine.forever_home import GAME
from showring_engine.forever_home.division import by_integer_program
from showring_engine.forever_home.homes import HomeCard
from showring_engine.forever_home.tallies import one_dog
from tests.engine.forever_home import obvious
from tests.engine.forever_home.boxes import random_sets
from tests.engine.forever_home.positions import BREEDS, dogs, player, position, rules_for

NAMES = list(BREEDS.values())
FACES = {card["id"]: card for card in GAME.components(1)["homes"]}


def tally(home):
    return sum(one_dog(NAMES.index(dog)) for dog in home)


def card_of(*sets):
    return {"id": "X", "sets": [{"dogs": wanted.split(), "points": points} for wanted, points in sets]}


def points(face, letters):
    return HomeCard(face, NAMES).points(tally(dogs(letters)))


def paid(state, kind):
    return [seat["score"]["commendations"][kind] for seat in state.view(None)["players"]]


def test_a_score_is_cards_plus_homes_plus_commendations():
    me = player("r", completed="T01 T43", city="ygg", suburbs="rb", countryside="ppp", foster="oo")
    state = position(me)
    assert state.view(1)["players"][0]["score"] == {
        "total": 12 + 12 + 12,
        "cards": 12,
        "homes": {"city": 2, "suburbs": 5, "countryside": 3, "foster": 2},
        "commendations": {"training": 3, "rehomed": 6, "across": 3},
    }
    assert state.scores() == [36, 0]


def test_variety_scores_once_for_the_number_of_different_breeds():
    homes = ["", "r", "rrr", "rb", "rbgyrb", "roygbpk"]
    assert [points(FACES["C1"], home) for home in homes] == [0, 1, 1, 2, 7, 18]


def test_sets_score_many_times_with_a_and_b_chosen_afresh():
    assert points(FACES["S1"], "rrbbb") == 10
    assert points(FACES["K1"], "rrbbg") == 6
    assert points(FACES["S6"], "rrrb") == 3
    assert points(FACES["K3"], "rrrr") == 0


def test_a_home_scores_its_best_division_with_each_dog_in_at_most_one_set():
    assert points(FACES["S5"], "kpyy") == 7
    assert points(card_of(("A A A", 7), ("A A", 4)), "rrrr") == 8
    assert points(FACES["S6"], "bgrr") == 6


def test_a_or_b_may_be_a_breed_that_the_set_names():
    assert points(card_of(("red A B", 5)), "rrb") == 5
    assert points(card_of(("red A B", 5)), "rrr") == 0


def test_home_scoring_agrees_with_trying_every_division():
    random = Random(1)
    for face in [*FACES.values(), *({"id": "X", "sets": random_sets(random, NAMES)} for _ in range(40))]:
        card = HomeCard(face, NAMES)
        for size in (2, 4, 6, 7):
            home = random.choices(NAMES[: random.randint(2, 7)], k=size)
            assert card.points(tally(home)) == obvious.home_points(face, home, NAMES), (face, home)


def test_the_integer_program_agrees_with_the_search():
    random = Random(2)
    for _ in range(40):
        sets = [entry | {"points": entry["points"] + 1} for entry in random_sets(random, NAMES)]
        card = HomeCard({"id": "X", "sets": sets}, NAMES)
        home = tally(random.choices(NAMES, k=12))
        assert by_integer_program(card.recipes(), home) == card.points(home)


def test_the_largest_possible_homes_are_divided_exactly():
    assert points(card_of(("A B", 3)), "roygbpk" * 64) == 3 * 224
    assert points(card_of(("A B", 3)), "k" * 440 + "r" * 10) == 30
    assert points(card_of(("A A B *", 9), ("A B", 4), ("*", 1)), "roygbpk" * 13) == 9 * 22 + 4 + 1


def test_training_counts_dogs_in_the_shelter_and_pays_3_and_1():
    assert paid(position(player("rro"), player("roo", city="rrr")), "training") == [3, 1]


def test_rehomed_counts_dogs_in_all_homes_and_pays_3_2_and_1():
    state = position(player(city="y", foster="yg"), player("yyy", city="ygg"), player(suburbs="b"))
    assert paid(state, "rehomed") == [3, 2, 1]


@pytest.mark.parametrize(("counts", "expected"), [("homes", [3, 1]), ("dogs", [0, 4])])
def test_across_counts_homes_or_by_option_dogs_and_pays_3_and_1(counts, expected):
    players = player(city="p", foster="p"), player(city="pppk")
    assert paid(position(*players, rules=rules_for(across_counts=counts)), "across") == expected


def test_tied_players_are_all_paid_in_full():
    assert paid(position(player("rr"), player("r"), player("rr")), "training") == [3, 0, 3]


def test_a_count_of_0_wins_nothing():
    assert position().scores() == [0, 0]


def test_rank_goes_by_score_then_dogs_rehomed_and_a_tie_on_both_is_shared():
    state = position(
        player(completed="T01"),
        player(completed="T03", suburbs="o"),
        player(completed="T05"),
        player(completed="T02", suburbs="ooo"),
        player(completed="T43"),
    )
    assert (state.scores(), state.ranks()) == ([4, 4, 4, 2, 8], [3, 2, 3, 5, 1])
