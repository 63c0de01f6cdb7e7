"""The learned values, and `expert`, which plays by them."""

from hashlib import sha256

import pytest

from benchmarks.analysis import played, positions
from benchmarks.strength import strength
from showring_engine import Rng
from showring_engine.analysis import ANALYSER_VERSION
from showring_engine.bots import built_in
from showring_engine.fetch.value import learned
from showring_engine.forever_home.value import learned as network
from showring_engine.game import logistic
from showring_engine.setups import make_setup
from showring_engine.value_files import weights_file


def test_new_weights_come_with_new_versions():
    weights = b"".join(weights_file(folder).read_bytes() for folder in ("fetch", "forever_home"))
    found = sha256(weights).hexdigest()[:12], built_in("expert").version, ANALYSER_VERSION
    assert found == ("91f2c089582f", "expert-2", 3)


def test_the_logistic_curve_is_close_to_the_true_one():
    assert [logistic(x) for x in (-3.0, 0.0, 1.0)] == pytest.approx([0.0474, 0.5, 0.7311], abs=0.001)
    assert 0 < logistic(-1e9) < logistic(1e9) < 1


def turned(view):
    """The same FETCH position, given a quarter turn clockwise."""
    sides = str.maketrans("nesw", "eswn")

    def place(name):
        if name.startswith("home-"):
            return "home-" + name[-1].translate(sides)
        return "dcba"[int(name[1]) - 1] + str("abcd".index(name[0]) + 1)

    return view | {
        "tiles": [[row[column].translate(sides) for row in view["tiles"][::-1]] for column in range(4)],
        "gates": {side.translate(sides): place(cell) for side, cell in view["gates"].items()},
        "players": [
            {
                "home": each["home"].translate(sides),
                "at": place(each["at"]),
                "treats_left": [side.translate(sides) for side in each["treats_left"]],
            }
            for each in view["players"]
        ],
    }


def test_an_animal_on_its_last_leg_is_as_far_from_home_however_the_park_is_turned():
    def length(view):
        race = rules.sample(view, 0, Rng("x")).race(learned())
        race.measure(0)
        return race.runners[0].length

    rules = make_setup("fetch", 2).rules
    for number, at in enumerate(["a1", "b3", "d2", "c4", "home-e", "home-s", "home-w"] * 3):
        view = rules.start(str(number)).view(0)
        view["players"][0] |= {"at": at, "treats_left": []}
        assert length(view) == length(turned(view)) == length(turned(turned(view)))


@pytest.mark.parametrize(
    ("game", "players", "options", "components"),
    [
        ("fetch", 3, {"open_sides": True}, {"tiles": ["ne", "n"] * 8}),
        ("fetch", 4, {"max_rounds": 5}, None),
        ("forever-home", 5, {"mirror": True, "graduation": "exact", "max_rounds": 5}, None),
    ],
)
def test_the_chances_foretell_results_with_other_options_and_components(game, players, options, components):
    rules, of_first, of_last = make_setup(game, players, options, components).rules, 0, 0
    for seed in map(str, range(10)):
        end, actions = played(rules, seed, ["greedy"] * players)
        ranks = end.ranks()
        for step, (state, _) in enumerate(positions(rules, seed, actions)):
            if step == 3 * len(actions) // 4:
                chances = state.chances(Rng(seed))
                of_first += chances[ranks.index(1)] / 10
                of_last += chances[ranks.index(max(ranks))] / 10
    assert of_first > 0.55 > 0.45 > of_last


def test_expert_beats_search_at_fetch():
    assert strength("fetch", 5, "expert", "search").score > 0.6


@pytest.mark.parametrize("players", [2, 5])
def test_a_forever_home_action_is_valued_as_the_movers_next_turn_ends(players):
    rules = make_setup("forever-home", players).rules
    actions = played(rules, "x", ["greedy"] * players)[1]
    for state, action in positions(rules, "x", actions[: 8 * players]):
        seat, after, rng = state.to_act(), state.clone(), Rng("x")
        next_turn = state.view(None)["round"] + 1, seat
        after.apply(action)
        while (after.view(None)["round"], after.to_act()) <= next_turn:
            after.apply(after.greedy_action(rng))
        assert state.action_value(action, Rng("x")) == network().chances(after.table)[seat]
