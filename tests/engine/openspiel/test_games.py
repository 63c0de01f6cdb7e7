"""The adapter and its catalogue."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pyspiel
import pytest

from showring_engine import IllegalAction, InputError, Rng, UnreadableAction, check_game, new_match
from showring_engine.analysis import analyse_match, analyse_position
from showring_engine.bots import built_in
from showring_engine.labels import read_action
from showring_engine.openspiel import installed_games
from showring_engine.openspiel.catalogue import CATALOGUE
from showring_engine.openspiel.library import VERSION
from showring_engine.playout import play
from showring_engine.registry import load_game
from tests.engine.openspiel import golden

ROOT = Path(__file__).parents[3]
GAMES = installed_games()
every_game = pytest.mark.parametrize("game", GAMES, ids=list(CATALOGUE))


def after(game, *labels, **options):
    state = new_match(f"openspiel/{game}", seed="x", options={"opening_moves": 0} | options)
    for label in labels:
        state.apply(read_action(state, label))
    return state


@pytest.mark.slow
@every_game
def test_a_game_conforms(game):
    check_game(game, players=2, options={}, matches=1)


@every_game
def test_a_games_golden_match_still_replays(game):
    match = golden.stored()[game.id]
    assert golden.replayed(match) == match["outcome"]
    assert match["outcome"]["to_act"] is None


@every_game
def test_a_game_plays_at_the_ends_of_its_options_ranges(game):
    def ends(option):
        return (False, True) if isinstance(option.default, bool) else (option.least, option.most)

    tables = [{option.name: value} for option in game.options for value in ends(option)]
    tables += [{option.name: ends(option)[end] for option in game.options} for end in (0, 1)]
    for number, options in enumerate(tables):
        players = 2 + number % (game.max_players - 1)
        state, rng = new_match(game.id, seed="ends", players=players, options=options), Rng("ends")
        assert state.to_act() is not None
        for step in range(300):
            if step % 100 == 0:
                assert state.rules.sample(state.view(0), 0, rng).view(0) == state.view(0)
            if state.to_act() is not None:
                state.apply(state.random_action(rng))
        assert len(state.scores()) == players and state.view(0)["board"].replace("\n", "").isprintable()


def test_the_docs_list_every_game_with_its_options():
    page = (ROOT / "docs" / "openspiel.md").read_text()
    assert f"plays {len(GAMES)} games" in page and len(GAMES) >= 25
    for game in GAMES:
        [row] = re.findall(rf"^\| `{game.id.removeprefix('openspiel/')}` \|.*", page, re.MULTILINE)
        for option in game.options:
            span = "" if isinstance(option.default, bool) else f" ({option.least} to {option.most})"
            assert f"`{option.name}` {str(option.default).lower()}{span}" in row


def test_the_pin_is_the_version_that_is_checked_for():
    assert f'"open_spiel=={VERSION}"' in (ROOT / "pyproject.toml").read_text()


def test_every_other_game_of_openspiel_is_refused_with_a_reason():
    for name in set(pyspiel.registered_names()) - set(CATALOGUE):
        with pytest.raises(InputError, match=f"openspiel/{name} is not on offer, because") as caught:
            load_game(f"openspiel/{name}")
        assert "not been checked" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("kuhn_poker", "hidden information"),
        ("dark_chess", "hidden information"),
        ("goofspiel", "move simultaneously"),
        ("2048", "one player"),
        ("start_at", "a file or another game"),
        ("efg_game", "is not on offer"),
        ("conect_four", "did you mean 'connect_four'"),
        ("hex(board_size=5)", "parameters are options"),
        ("", "unknown OpenSpiel game"),
    ],
)
def test_a_refusal_gives_the_reason(name, said):
    with pytest.raises(InputError, match=said):
        load_game(f"openspiel/{name}")


@pytest.mark.parametrize(("options", "said"), [({"board_size": 99}, "5 to 19"), ({"fen": "x"}, "unknown")])
def test_only_the_chosen_parameters_are_options(options, said):
    with pytest.raises(InputError, match=said):
        new_match("openspiel/hex", seed="x", options=options)


def test_an_id_may_be_typed_loosely():
    assert load_game("OpenSpiel/Connect-Four").id == "openspiel/connect_four"


def test_a_missing_or_other_openspiel_names_the_package(monkeypatch):
    monkeypatch.setattr(pyspiel, "__version__", "9.0")
    with pytest.raises(InputError, match=f"has 9.0; .* pip install open_spiel=={VERSION}"):
        load_game("openspiel/oware").rules(2, {}, {}, 1)
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(InputError, match=f"pip install open_spiel=={VERSION}"):
        load_game("openspiel/oware")
    assert installed_games() == []


def test_playing_imports_no_numpy():
    code = (
        "import sys, showring_engine as e; e.new_match('openspiel/go', seed='x').view(0); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pyspiel" in modules and "numpy" not in modules


def test_openings_make_deals_differ_and_end_no_match():
    def histories(game, **options):
        states = [new_match(f"openspiel/{game}", seed=str(deal), options=options) for deal in range(40)]
        assert all(state.to_act() is not None for state in states)
        return {tuple(state.view(0)["history"]) for state in states}

    assert len(usual := histories("connect_four")) >= 38 and set(map(len, usual)) == {4}
    assert histories("connect_four", opening_moves=0) == {()}
    assert len(histories("connect_four", opening_moves=12, x_in_row=3, rows=4, columns=4)) > 30
    assert not after("connect_four").rules.capabilities().luck


def test_dice_come_from_the_seed_and_are_fair():
    def rolls(seed):
        state = new_match("openspiel/pig", seed=seed, options={"winscore": 200})
        for _ in range(300):
            state.apply(read_action(state, "roll") if state.to_act() is not None else 0)
        return state.view(0)["history"][1::2]

    assert rolls("a") == rolls("a") != rolls("b")
    counts = Counter(roll for seed in "abcdefghij" for roll in rolls(seed))
    assert len(counts) == 6 and all(420 < count < 580 for count in counts.values())


def test_a_label_is_read_in_any_case_unless_that_makes_it_anothers():
    state = after(
        "chess", "e4", "a5", "B4", "c5", " nf3 ", "c4", "b5", "e6", "a3", "d6", "Nc3", "h6", "d3", "cxd3"
    )
    assert state.view(0)["played"][2:5] == ["b4", "c5", "Nf3"]
    state = after("chess", "d4", "d5", "Bd2", "c5", "a3", "c4", "h3", "c3")
    assert read_action(state, "bxc3") != read_action(state, "Bxc3")
    with pytest.raises(UnreadableAction, match="nor the label of a legal action"):
        read_action(state, "BXC3")


def test_an_illegal_number_is_refused_with_the_legal_labels():
    with pytest.raises(IllegalAction, match=r"4: .* legal actions are 0 \(o\(0,0\)\)"):
        after("tic_tac_toe", "4", "4")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"history": [0, 10**9]}, r"history\[1\] is 1000000000"),
        ({"history": [0, "1"]}, r"history\[1\]"),
        ({"history": [0]}, "stops before a roll"),
        ({"history": None}, "not a view"),
        ({"set_up": 5}, "set_up"),
    ],
)
def test_a_wrong_view_is_refused_before_openspiel_sees_it(change, said):
    state = new_match("openspiel/pig", seed="x")
    with pytest.raises(InputError, match=said):
        state.rules.sample(state.view(0) | change, 0, Rng("x"))


def test_search_beats_random_at_connect_four():
    wins = 0
    for deal in range(20):
        state, seat = new_match("openspiel/connect_four", seed=str(deal)), deal % 2
        play(state, [built_in("search" if each == seat else "random").make(str(deal)) for each in (0, 1)])
        wins += state.scores()[seat] == 1
    assert wins >= 18


def test_analysis_finds_a_missed_win():
    moves = ["0", "1", "0", "1", "0", "1"]
    state = after("connect_four", *moves)
    assert analyse_position(state)[0].action == "0"
    found = analyse_match(state.rules, "x", [*map(int, moves), 6, 1])
    assert (found.steps[6].best, found.steps[6].mistake, found.final_chances) == ("0", True, [0, 1])
    assert [seat.luck for seat in found.seats] == [None, None]
