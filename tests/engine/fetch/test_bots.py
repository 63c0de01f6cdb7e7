from collections import Counter
from hashlib import sha256
from itertools import pairwise, permutations, product
from statistics import fmean

import pytest

from showring_engine import Rng, new_match
from showring_engine.bots import built_in
from showring_engine.game import shares
from showring_engine.playout import pack, play
from tests.engine.fetch.positions import position, square


def match(seed, *specs):
    state = new_match("fetch", seed=str(seed), players=len(specs))
    actions, _ = play(state, [built_in(spec).make(f"{seed} {seat}") for seat, spec in enumerate(specs)])
    return state, actions


def score(bot, rival, deals):
    seatings = [(bot, rival), (rival, bot)]
    return fmean(
        shares(match(deal, *seatings[seat])[0].ranks())[seat] for deal, seat in product(range(deals), (0, 1))
    )


def effort(view, seat):
    """Treats left, then the shortest tour with arrows ignored, by trying every order of homes."""

    def walk(start, end):
        cells = [view["gates"][place[-1]] if "home" in place else place for place in (start, end)]
        across = sum(abs(one - other) for one, other in zip(*map(square, cells), strict=True))
        return 0 if start == end else across + f"{start}{end}".count("home")

    player = view["players"][seat]
    orders = permutations(player["treats_left"])
    tours = [[player["at"], *(f"home-{side}" for side in (*order, player["home"]))] for order in orders]
    return len(player["treats_left"]), min(sum(walk(*leg) for leg in pairwise(tour)) for tour in tours)


def ends_of_turn(state, seat):
    if state.to_act() != seat:
        yield state
        return
    for action in state.legal_actions():
        following = state.clone()
        following.apply(action)
        yield from ends_of_turn(following, seat)


@pytest.mark.parametrize("open_sides", [False, True])
def test_greedy_finds_the_best_of_all_whole_turns(open_sides):
    state, rng = new_match("fetch", seed="best", options={"open_sides": open_sides}), Rng("x")
    while (seat := state.to_act()) is not None:
        views = (end.view(None) for end in ends_of_turn(state, seat))
        best = min(effort(view, seat) for view in {str(view["players"]): view for view in views}.values())
        while state.to_act() == seat:
            state.apply(state.greedy_action(rng))
        assert effort(state.view(None), seat) == best


@pytest.mark.parametrize("spec", ["greedy", "search"])
def test_a_bot_sees_a_win_that_takes_a_shift_a_turn_and_two_steps(spec):
    state = position("e e e e\ne e n e\ne e e e\ne e e e", phase="line", roll=2, dog="c2", treats="")
    bot = built_in(spec).make("x")
    for _ in range(4):
        state.apply(bot.choose(state))
    assert state.scores() == [4, 0]


def test_greedy_beats_random():
    assert score("greedy", "random", 25) >= 0.98


def test_greedy_matches_last_about_8_to_15_rounds():
    assert 8 <= fmean(match(deal, "greedy", "greedy")[0].view(0)["round"] for deal in range(30)) <= 15


def test_even_a_small_search_beats_greedy():
    assert score("search:nodes=24", "greedy", 3) > 0.6


def test_the_bots_play_as_their_version_1_did():
    """If this fails, raise the bots' version, for ratings must not mix the old play with the new."""
    _, actions = match("pinned", "random", "greedy", "search:nodes=16")
    assert sha256(pack(actions)).hexdigest()[:16] == "5b339d5a20ebe469"


def test_a_sampled_state_rolls_a_fair_die_of_its_own():
    state, rng, pairs = position(), Rng("x"), Counter()
    for _ in range(3200):
        guess, rolls = state.resample(0, rng), []
        for actions in ([45], [0, 40, 45]):
            for action in actions:
                guess.apply(action)
            rolls.append(guess.view(0)["roll"])
        pairs[tuple(rolls)] += 1
    assert set(pairs) == set(product(range(1, 9), repeat=2))
    assert all(25 < count < 75 for count in pairs.values())
