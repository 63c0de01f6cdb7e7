"""The environments take any bot as an opponent, honour truncation, and are known to Gymnasium."""

import inspect

import gymnasium
import psutil
import pytest
from gymnasium.utils.env_checker import data_equivalence

import showring
import showring.gym
from tests.services.api.test_copies import SHORT, remembering, steps
from tests.services.referee.arena import write
from tests.system.stack import alive, eventually


def test_a_file_plays_as_its_function_does_until_it_is_closed(tmp_path):
    code = "import random\nimport numpy as np\n" + inspect.getsource(remembering).replace(
        "remembering", "act"
    )
    others = set(psutil.Process().children(recursive=True))
    function, file = (
        showring.gym_env("fetch", options=SHORT, opponents=bot)
        for bot in (remembering, write(tmp_path, "own.py", code))
    )
    played = [steps(env, env.reset(seed=3)[0], 40) for env in (function, file)]
    assert data_equivalence(*played, exact=True) and sum(step[2] for step in played[0][1]) >= 2
    file.reset()  # In the middle of a match.
    steps(file, file.reset()[0], 5)
    before = alive(set(psutil.Process().children(recursive=True)) - others)
    file.close()
    eventually(lambda: len(alive(before)) < len(before), 20)


def test_a_function_takes_parameters_and_a_failing_opponent_gives_no_reward(tmp_path):
    env = showring.gym_env("fetch", seat=1, opponents=(lambda turn: turn.params["say"], {"say": "woof"}))
    with pytest.raises(showring.IllegalAction, match="answered 'woof'"):
        env.reset()
    broken = write(tmp_path, "broken.py", "def act(turn):\n    return 1 / 0\n")
    with pytest.raises(showring.ShowringError, match=r"(?s)opponent broken cannot go on.*ZeroDivisionError"):
        showring.gym_env("fetch", seat=1, opponents=broken).reset()


def test_a_wrapper_can_cut_a_match_short():
    env = showring.env("fetch")
    env.reset(seed=1)
    env.truncations = dict.fromkeys(env.agents, True)
    for _ in env.agent_iter(5):
        assert env.last()[3]
        env.step(None)
    assert env.agents == []


@pytest.mark.parametrize("game", ["fetch", "forever-home"])
def test_gymnasium_makes_them_by_name(game):
    named, plain = gymnasium.make(f"showring/{game}-v1", max_episode_steps=3), showring.gym_env(game)
    observed, _ = named.reset(seed=1)
    assert data_equivalence(observed, plain.reset(seed=1)[0])
    assert [step[3] for step in steps(named, observed, 3)[1]] == [False, False, True]
    many = gymnasium.make_vec(f"showring/{game}-v1", 3, opponents="greedy")
    assert data_equivalence(
        many.reset(seed=1), showring.vector_env(game, 3, opponents="greedy").reset(seed=1)
    )
