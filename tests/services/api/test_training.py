"""A trained policy as a bot: its turn agrees with the environments, and the docs' examples run."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import showring
from showring.bots.engine_turns import greeting
from showring.bots.turn import BotMatch, BotTurn
from showring_engine.setups import make_setup
from tests.system import stack

ROOT = Path(__file__).parents[3]
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "training.md").read_text(), re.DOTALL)


def turn_at(setup, state):
    seat, hello = state.to_act(), greeting(setup).encode()
    view, legal = state.view(seat), list(map(state.rules.action_text, state.legal_actions()))
    return BotTurn(BotMatch(hello, json.loads(hello), seat, "seed"), legal, 1, lambda: view, list)


@pytest.mark.parametrize(("game", "players"), [("fetch", 3), ("forever-home", 4)])
def test_a_turn_agrees_with_the_environment(game, players):
    setup = make_setup(game, players, {"max_rounds": 12})
    env = showring.env(game, players=players, options=setup.options)
    env.reset(seed=1)
    state, rng = setup.rules.start(env.infos["player_0"]["seed"]), np.random.default_rng(1)
    while state.to_act() is not None:
        turn, observed = turn_at(setup, state), env.last()[0]
        np.testing.assert_array_equal(turn.observation(), observed["observation"], strict=True)
        np.testing.assert_array_equal(turn.action_mask(), observed["action_mask"], strict=True)
        index = rng.choice(np.flatnonzero(turn.action_mask()))
        state.apply(state.rules.parse_action(turn.action(index)))
        env.step(index)
    assert all(env.terminations.values())


def test_a_turn_refuses_a_masked_action_and_a_game_with_no_encoding():
    setup = make_setup("fetch", 2)
    with pytest.raises(showring.IllegalAction, match="seat 0 of this match: action 45 is masked"):
        turn_at(setup, setup.rules.start("x")).action(45)
    setup = make_setup("openspiel/hex", 2)
    with pytest.raises(showring.InputError, match="no encoding"):
        turn_at(setup, setup.rules.start("x")).observation()


def test_the_docs_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("weights.npy", np.ones((147, 46)))
    names, setup = {}, make_setup("fetch", 2)
    showring.run("fetch", ["greedy", "search=search:nodes=5"], deals=2, data="showring-data")
    for example in EXAMPLES:
        exec(example, names)
    assert names["rewards"].shape == (256,)
    logits = np.where(names["masks"], names["seen"] @ np.load("weights.npy"), -np.inf)
    assert np.mean(logits.argmax(axis=1) == names["chosen"]) > 0.5
    assert names["act"](turn_at(setup, setup.rules.start("x"))) == "shift row left"


@pytest.mark.slow
def test_a_briefly_trained_policy_enters_a_tournament_and_beats_random(tmp_path):
    command = [sys.executable, ROOT / "examples/training/train.py", tmp_path, "--updates=200", "--deals=15"]
    subprocess.run(command, check=True, env=stack.environment({"OMP_NUM_THREADS": "1"}))
    records = stack.exported(cwd=tmp_path)
    ranks = [dict(zip(each["bots"], each["result"]["ranks"], strict=True)) for each in records]
    leads = [np.sign(each["random"] - each["policy"]) for each in ranks if "random" in each]
    assert not any(each["forfeits"] for each in records)
    assert len(leads) == 30 and (1 + np.mean(leads)) / 2 > 0.6
