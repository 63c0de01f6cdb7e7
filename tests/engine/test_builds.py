"""The engine behaves alike compiled and interpreted, and stays light to import."""

import ast
import copy
import inspect
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import showring_engine
from examples.pig.showring_pig import GAME as PIG
from showring_engine import COMPILED, IllegalAction, InputError, Rng, new_match
from showring_engine.registry import game_ids

PACKAGE = Path(showring_engine.__file__).parent
MATCHES = """
from showring_engine import COMPILED, Rng, new_match
from showring_engine.bots import built_in
from showring_engine.playout import play

print(COMPILED)
for game, rounds, specs in [
    ("fetch", 100, ["random", "random"]),
    ("fetch", 100, ["greedy", "search:nodes=24", "random", "greedy"]),
    ("fetch", 1, ["search:nodes=300", "greedy"]),
    ("fetch", 2, ["expert", "greedy:noise=0.5"]),
    ("forever-home", 20, ["random", "random", "random"]),
    ("forever-home", 100, ["greedy", "greedy"]),
    ("forever-home", 3, ["search:nodes=6", "greedy"]),
]:
    state = new_match(game, seed="both ways", players=len(specs), options={"max_rounds": rounds})
    chances = state.chances(Rng("x"))
    actions, _ = play(state, [built_in(spec).make(f"seat {seat}") for seat, spec in enumerate(specs)])
    print(chances, actions, state.ranks(), state.full_view())
"""


def python(code, folder, **variables):
    environment = os.environ | {"PYTHONPATH": str(folder)} | variables
    return subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=folder, text=True)


def test_bots_play_the_same_matches_from_the_bare_source_with_another_hash_seed(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    installed = python(MATCHES, PACKAGE.parent, PYTHONHASHSEED="1").splitlines()
    bare = python(MATCHES, tmp_path, PYTHONHASHSEED="2").splitlines()
    assert (installed[0], bare[0]) == (str(COMPILED), "False")
    assert len(bare) == 8
    assert installed[1:] == bare[1:]


def test_starting_the_built_in_games_imports_no_heavy_library():
    code = """
import sys
from showring_engine import new_match
new_match("fetch", seed="x"), new_match("forever-home", seed="x")
print(*sys.modules)
"""
    heavy = {"numpy", "pydantic", "jsonschema", "grpc", "showring", "showring_engine.conformance"}
    assert not heavy & set(python(code, PACKAGE.parent).split())


@pytest.mark.parametrize(
    "name", ["Capabilities", "Chance", "Encoding", "Game", "Option", "Rng", "Rules", "State", "Valuation"]
)
def test_the_source_describes_each_public_class_and_help_shows_what_is_not_compiled(name):
    public = getattr(showring_engine, name)
    source = ast.parse((PACKAGE / f"{public.__module__.rpartition('.')[2]}.py").read_text())
    (owner,) = (node for node in source.body if getattr(node, "name", "") == name)
    is_compiled = not inspect.getmodule(public).__file__.endswith(".py")
    assert ast.get_docstring(owner)
    assert is_compiled or inspect.getdoc(public) == ast.get_docstring(owner)
    for method in owner.body:
        if isinstance(method, ast.FunctionDef) and not method.name.startswith("_"):
            assert ast.get_docstring(method)
            assert is_compiled or inspect.getdoc(getattr(public, method.name)) == ast.get_docstring(method)


def test_every_exported_name_exists_and_others_do_not():
    assert all(hasattr(showring_engine, name) for name in showring_engine.__all__)
    assert not hasattr(showring_engine, "check_games")


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize(
    "code", [-1, -113, 2**31, 2**63, -(2**63) - 1, 10**5000], ids=lambda code: code.bit_length()
)
def test_any_integer_is_refused_cleanly(game, code):
    state = new_match(game, seed="x")
    with pytest.raises(IllegalAction):
        state.apply(code)
    with pytest.raises(InputError):
        state.rules.action_text(code)


@pytest.mark.parametrize("game", ["fetch", "forever-home", "plain Python"])
def test_a_deep_copy_of_a_state_is_independent(game):
    state = (
        PIG.rules(2, {"target": 1}, {}, 1).start("y") if game == "plain Python" else new_match(game, seed="x")
    )
    before, twin = state.full_view(), copy.deepcopy(state)
    assert twin.full_view() == before
    twin.apply(twin.legal_actions()[0])
    assert twin.full_view() != before == state.full_view()


@pytest.mark.parametrize("game", game_ids())
def test_numpy_integers_play_like_plain_ones(game):
    plain, other = (new_match(game, seed="x", options={"max_rounds": 6}) for _ in range(2))
    rng = Rng("x")
    while plain.to_act() is not None:
        action = plain.greedy_action(rng)
        text = other.rules.action_text(np.int64(action))
        assert (text, type(other.rules.parse_action(text))) == (plain.rules.action_text(action), int)
        plain.apply(action)
        other.apply(np.int64(action))
    assert json.dumps(other.full_view()) == json.dumps(plain.full_view())
    with pytest.raises(IllegalAction):
        other.apply(np.uint64(2**63))


@pytest.mark.parametrize(
    ("game", "key", "value", "said"),
    [
        *[("fetch", "roll", roll, "roll is .* from 1 to 8") for roll in (9, 0, -1, 2**70, 1.5, "3", None)],
        ("fetch", "steps_left", 3, "steps_left"),
        ("fetch", "tiles", [], "not a view"),
        ("forever-home", "actions_left", 3, "actions_left"),
        ("forever-home", "dogs", ["wolf"], "wolf"),
        *[
            (game, *case)
            for game in ("fetch", "forever-home")
            for case in [
                ("to_act", 2, "to_act"),
                ("round", -1, "round"),
                ("players", [], "number of players"),
                ("phase", "nap", "not a view"),
            ]
        ],
    ],
)
def test_a_view_that_no_match_could_give_is_not_sampled(game, key, value, said):
    state = new_match(game, seed="x")
    with pytest.raises(InputError, match=said):
        state.rules.sample(state.view(0) | {key: value}, 0, Rng("x"))
