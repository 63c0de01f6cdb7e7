"""Written deals: they give the luck that is written, refuse what the box cannot give, and leak nothing."""

from collections import Counter
from random import Random

import pytest

from examples.pig.showring_pig import GAME as PIG
from showring_engine import DealFault, IllegalAction, InputError, Rng, check_game, new_match
from showring_engine.analysis import analyse_position
from showring_engine.bots import built_in
from showring_engine.conformance.capabilities import check_capabilities
from showring_engine.conformance.position import future
from showring_engine.dealing import deal_json
from showring_engine.fetch import Fetch
from showring_engine.fetch.dealer import FetchDealer
from showring_engine.setups import make_setup

TILES = ["n", "ne", "ns", "nes", "e", "sw", "ew", "w", "nw", "s", "es", "ns", "ew", "ne", "esw", "sw"]
FETCH = {"tiles": TILES, "gates": ["b1", "d2", "c4", "a3"], "rolls": [8, 1, 7]}
HOME = {
    "boxes": ["green", "blue", "purple", "red", "orange", "pink", "yellow"],
    "homes": ["F1", "K2", "C1", "S5"],
    "cards": ["T30", "T45", "T44", "T46", "T01"],
    "dogs": ["red", "red", "red", "blue", "pink"],
    "hands": ["T43", None, None, None],
    "pool": ["red", "red", "green", "green"],
}
DRAFT = ["draft red a1", "draft green a1", "draft green b1", "draft red b1"]


def play(state, *actions):
    for text in actions:
        state.apply(state.rules.parse_action(text))
    return state


def test_fetch_is_laid_out_and_rolled_as_written_and_then_by_the_seed():
    state, seeded = new_match("fetch", seed="x", written_deal=FETCH), new_match("fetch", seed="x")
    view = state.view(0)
    assert [tile for row in view["tiles"] for tile in row] == TILES
    assert view["gates"] == {"n": "b1", "e": "d2", "s": "c4", "w": "a3"}
    rolls, seeded_rolls = [], []
    for _ in range(10):
        for each, seen in (state, rolls), (seeded, seeded_rolls):
            seen.append(each.view(0)["roll"])
            play(each, "shift row left", "skip", "stop")
    assert rolls == [8, 1, 7, *seeded_rolls[3:]]


def test_forever_home_is_dealt_and_drawn_as_written():
    state = play(new_match("forever-home", seed="x", written_deal=HOME), *DRAFT, "dog blue e5", "card T45")
    view = state.full_view()
    assert view["commendations"]["rehomed"] == ["purple", "red", "orange"]
    assert view["home_cards"] == {"city": "C1", "suburbs": "S5", "countryside": "K2", "foster": "F1"}
    assert (view["dogs"], view["cards"]) == (["red", "red", "red", "pink"], ["T30", "T01", "T44", "T46"])
    assert [player["hand"] for player in view["players"]] == [[None, "T43", "T45"], [None, None]]
    assert (view["bag_size"], view["deck_size"]) == (98 - 9, 50 - 9)


def test_an_unnamed_card_takes_room_and_never_matches():
    for seed in range(30):
        state = play(new_match("forever-home", seed=str(seed), written_deal=HOME), *DRAFT)
        play(state, "dog red c1", "card T30", "card T45", "card T44", "card T46", "dog red e5", "card T01")
        assert state.view(1)["players"][1]["hand"] == [None, None, "T45", "T44", "T01"]
        assert not any(state.rules.action_text(each).startswith("card") for each in state.legal_actions())
        with pytest.raises(IllegalAction, match="already holds 5"):
            play(state, f"card {state.view(1)['cards'][0]}")


@pytest.mark.parametrize("bot", ["random", "greedy", "search:nodes=4"])
def test_with_unnamed_cards_samples_keep_the_view_and_bots_play_legally(bot):
    state = new_match("forever-home", seed="x", options={"max_rounds": 12}, written_deal=HOME)
    player = built_in(bot).make("x")
    while (seat := state.to_act()) is not None:
        guess = state.resample(seat, Rng("guess"))
        assert (guess.view(seat), guess.legal_actions()) == (state.view(seat), state.legal_actions())
        assert None not in guess.full_view()["players"][1 - seat]["hand"]
        if bot == "greedy":
            check_capabilities(state, [], "x")
        state.apply(player.choose(state))


@pytest.mark.parametrize(
    ("game", "deal", "other_future"),
    [
        ("fetch", FETCH, {"rolls": [8, 3, 3, 3]}),
        (
            "forever-home",
            HOME,
            {"cards": [*HOME["cards"][:4], "T09"], "dogs": HOME["dogs"][:4] + ["red"] * 5},
        ),
        ("forever-home", HOME, {"hands": ["T43", None, "T11", "T12"]}),
    ],
)
def test_no_sample_bot_or_analysis_depends_on_what_is_written_but_unseen(game, deal, other_future):
    def all_that_is_made_of(written):
        state = new_match(game, seed="x", written_deal=written)
        guesses = state.resample(0, Rng("r")), state.rules.sample(state.view(0), 0, Rng("r"))
        choices = [built_in(bot).make("b").choose(state) for bot in ("greedy", "search:nodes=8")]
        return [future(each, 30) for each in guesses], choices, analyse_position(state)

    assert all_that_is_made_of(deal) == all_that_is_made_of(deal | other_future)


def test_what_is_left_to_the_seed_is_fair():
    firsts = Counter(
        new_match("forever-home", seed=str(seed), written_deal={"dogs": ["red"] * 7}).full_view()["pool"][0]
        for seed in range(600)
    )
    assert 25 < firsts["red"] < 70  # 7 of 91 dogs, so 46 in all.


@pytest.mark.parametrize(
    ("game", "deal", "message"),
    [
        ("fetch", {"rolls": [1, 9]}, "item 2 of the written deal's rolls: a roll is from 1 to 8, not '9'"),
        ("fetch", {"rolls": [True]}, "True is no piece"),
        ("fetch", {"rolls": [None]}, "cannot stay unnamed"),
        ("fetch", {"rolls": [1] * 201}, "no more rolls than 200"),
        ("fetch", {"rolls": [1] * 200_000}, "limit of 64 KiB"),
        ("fetch", {"rolls": 8}, "must be a list"),
        ("fetch", {"roll": [8]}, "did you mean 'rolls'"),
        ("fetch", [8], "a written deal is like"),
        ("fetch", {"tiles": ["nesw"]}, "the box has no tile 'nesw'; what is left is n, ne, nes, ns"),
        ("fetch", {"tiles": ["nes", "esw", "new"]}, "item 3 .* only 2 of the tile 'new'"),
        ("fetch", {"tiles": ["nn"]}, "each once"),
        ("fetch", {"gates": ["a1", "a2"]}, "the gate of home-e is one of d1, d2, d3, d4, not a2"),
        (
            "forever-home",
            {"hands": ["t01"], "cards": ["T01"]},
            "'T01' has come out already; what is left is T02",
        ),
        ("forever-home", {"dogs": ["red"] * 14, "pool": ["red"]}, "item 14 .* only 14 of the dog 'red'"),
        ("forever-home", {"cards": ["T99"]}, "unknown card 'T99'"),
        ("forever-home", {"homes": ["C1", "C2"]}, "both for city"),
        ("forever-home", {"boxes": ["red", "RED"]}, "has come out already"),
    ],
)
def test_an_impossible_deal_is_refused_with_what_was_possible(game, deal, message):
    with pytest.raises(InputError, match=message):
        new_match(game, seed="x", written_deal=deal)


def test_any_start_of_a_deal_is_filled_up_to_the_whole_box():
    random = Random(1)
    for number in range(60):
        setup = make_setup(*random.choice([("fetch", 3), ("forever-home", 2), ("forever-home", 5)]))
        dealer = setup.dealer()
        other = dealer.fill(f"other {number}", {pile.name: [] for pile in dealer.piles})
        written = {name: pieces[: random.randint(0, len(pieces))] for name, pieces in other.items()}
        whole = dealer.fill("x", written)
        assert all(whole[name][: len(start)] == start for name, start in written.items())
        assert [len(whole[pile.name]) for pile in dealer.piles] == [pile.most for pile in dealer.piles]
        assert setup.start("y", deal_json(whole)).full_view() == dealer.start(whole).full_view()


def test_tiles_are_checked_against_the_components_in_use():
    setup = make_setup("fetch", 2, components={"tiles": ["nesw"] * 15 + ["w"]})
    assert (
        setup.start("x", deal_json({"tiles": ["WSEN", "s"]})).view(0)["tiles"][0]
        == ["nesw", "s"] + ["nesw"] * 2
    )
    with pytest.raises(DealFault, match="no tile 'ne'"):
        setup.start("x", deal_json({"tiles": ["ne"]}))


def test_a_game_without_a_dealer_says_so(monkeypatch):
    monkeypatch.setattr("showring_engine.setups.load_game", lambda name: PIG)
    setup = make_setup(PIG.id, 2)
    assert setup.start("x").to_act() == 0
    with pytest.raises(InputError, match="takes no written deal"):
        setup.start("x", '{"rolls":[1]}')


def test_check_game_finds_a_dealer_that_miscounts_its_draws():
    class Forgetful(FetchDealer):
        def drawn(self, state):
            return {"rolls": 1}

    class Game(Fetch):
        def dealer(self, rules):
            return Forgetful(rules)

    with pytest.raises(AssertionError, match="written down, give another match"):
        check_game(Game(), players=2, options={"max_rounds": 5}, matches=1)
