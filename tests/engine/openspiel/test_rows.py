"""A view's rows, against OpenSpiel's observation tensor, from which they are not made."""

from math import isqrt

import pytest

from showring_engine import Rng, new_match
from showring_engine.openspiel.catalogue import CATALOGUE
from showring_engine.registry import load_game

# The letter of each of the tensor's first planes, when seat 0 and when seat 1 is to act.
PLANES = {
    "breakthrough": ("xo.", "xo."),
    "checkers": ("xXoO.", "xXoO."),
    "chess": ("KkQqRrBbNnPp.", "KkQqRrBbNnPp."),
    "clobber": ("xo.", "ox."),
    "connect_four": ("xo.", "xo."),
    "go": ("xo.", "xo."),
    "gomoku": ("xo", "xo"),
    "othello": (".xo", ".ox"),
    "tic_tac_toe": (".ox", ".ox"),
}
FROM_BELOW = {"chess", "connect_four", "go"}


def rows_in_tensor(name, view):
    *_, height, width = view["observation_shape"]
    if name == "gomoku":  # Its planes are flat.
        height = width = isqrt(width)
    cells = ["."] * (height * width)
    for plane, letter in enumerate(PLANES[name][view["to_act"] or 0]):
        for cell in range(len(cells)):
            if view["observation"][plane * len(cells) + cell]:
                cells[cell] = letter
    rows = ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    return rows[::-1] if name in FROM_BELOW else rows


def test_every_game_with_rows_is_compared():
    assert {name for name, entry in CATALOGUE.items() if entry.rows} == set(PLANES)
    assert "rows" not in new_match("openspiel/hex", seed="x").view(0)


@pytest.mark.parametrize("name", PLANES)
def test_rows_agree_with_the_tensor_at_every_size(name):
    game = load_game(f"openspiel/{name}")
    sizes = [option for option in game.options if option.name in ("rows", "columns", "size", "board_size")]
    tables = [{}, {}, *({option.name: end} for option in sizes for end in (option.least, option.most))]
    letters = set()
    for deal, options in enumerate(tables):
        state, rng = new_match(game.id, seed=str(deal), options=options), Rng(str(deal))
        for _ in range(150):
            view = state.view(None)
            assert view["rows"] == rows_in_tensor(name, view)
            letters.update(*view["rows"])
            if state.to_act() is None:
                break
            state.apply(state.random_action(rng))
    assert letters == {".", *PLANES[name][0]}
    assert "rows" in game.view_schema()["required"]


@pytest.mark.parametrize("name", ["chess", "antichess", "crazyhouse"])
def test_the_text_board_says_who_is_white(name):
    state = new_match(f"openspiel/{name}", seed="x", options={"opening_moves": 0})
    view = state.view(None)
    assert " w " in view["board"].splitlines()[-1]
    assert state.rules.board(view).startswith(f"Seat {state.to_act()} is White")
