"""States and environments copy and pickle, and a copy plays on as its original does, by itself."""

import copy
import pickle
import random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import showring
from examples.bids.showring_bids import BidsRules
from examples.pig.showring_pig import PigRules
from showring_engine import Chance, Rng, new_match
from showring_engine.conformance.position import future, snapshot
from tests.services.referee.arena import write

SHORT = {"max_rounds": 4}
STARTS = {
    "fetch": lambda: new_match("fetch", seed="x", players=3, options={"open_sides": True}),
    "written": lambda: new_match("fetch", seed="x", written_deal={"rolls": [8, 1, 7]}),
    "forever-home": lambda: new_match("forever-home", seed="x", players=4, options={"mirror": True}),
    "backgammon": lambda: new_match("openspiel/backgammon", seed="x"),
    "pig": lambda: PigRules(2, 50).start("x"),
    "bids": lambda: BidsRules(3).start("x"),
}


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


both_ways = pytest.mark.parametrize("copied", [copy.deepcopy, pickled])
every_way = pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, pickled])


def remembering(turn):
    drawn = turn.rng.randrange(99) + random.randrange(99) + np.random.randint(99)
    return turn.legal[(drawn + len(turn.history)) % len(turn.legal)]


@both_ways
@pytest.mark.parametrize("game", STARTS)
def test_a_state_keeps_its_secrets_and_its_luck(game, copied):
    state, rng = STARTS[game](), Rng(game)
    for _ in range(12):
        for each in (state, state.resample(0, rng)):
            before = snapshot(each)
            assert future(copied(each), 60) == future(each.clone(), 60)
            assert snapshot(each) == before
        for _ in range(7):
            if state.to_act() is not None:
                state.apply(state.greedy_action(rng))


@both_ways
def test_luck_goes_on_from_where_it_was(copied):
    for luck in (Chance("s", "dice"), Rng("s")):
        luck.below(6)
        twin = copied(luck)
        assert [twin.below(1000) for _ in range(300)] == [luck.below(1000) for _ in range(300)]


def steps(env, observed, count):
    seen = []
    for _ in range(count):
        masks = observed["action_mask"]
        seen.append(answer := env.step(masks.shape[-1] - 1 - masks[..., ::-1].argmax(axis=-1)))
        observed = env.reset()[0] if answer[2] is True else answer[0]
    return observed, seen


@every_way
@pytest.mark.parametrize("game", ["fetch", "forever-home"])
@pytest.mark.parametrize(
    "make", [showring.gym_env, lambda game, **more: showring.vector_env(game, 2, **more)]
)
def test_an_environment_goes_on_alike_with_any_opponents(game, make, copied):
    opponents = ["greedy:noise=0.5", remembering, "search:nodes=3"]
    env = make(game, players=4, options=SHORT, opponents=opponents)
    observed, _ = steps(env, env.reset(seed=1)[0], 7)
    twin = copied(env)
    assert data_equivalence(steps(twin, observed, 25), steps(env, observed, 25), exact=True)


def test_a_seed_fixes_a_functions_draws_and_leaves_the_learners_alone():
    def played(own_seed):
        random.seed(own_seed)
        np.random.seed(own_seed)
        env = showring.vector_env("fetch", 2, options=SHORT, opponents=remembering)
        seen = steps(env, env.reset(seed=1)[0], 20)
        assert random.random() == random.Random(own_seed).random()
        assert np.random.random() == np.random.RandomState(own_seed).random()
        return seen

    assert data_equivalence(played(1), played(2), exact=True)


@every_way
def test_the_environment_of_every_seat_copies(copied):
    env = showring.env("forever-home")
    env.reset(seed=1)
    twin = copied(env)
    for _ in range(30):
        action = np.flatnonzero(env.last()[0]["action_mask"])[-1]
        twin.step(action)
        env.step(action)
        assert data_equivalence(twin.last(), env.last(), exact=True)


def test_a_bot_with_two_cores_searches_in_a_process_pool(tmp_path):
    code = """
        from concurrent.futures import ProcessPoolExecutor
        from showring_engine import Rng

        def worth(state, action):
            seat = state.to_act()
            state.apply(action)
            return 1 if state.to_act() is None else state.estimate(Rng("pool"))[seat]

        pools = []

        def act(turn):
            pools[:] = pools or [ProcessPoolExecutor(2)]
            state = turn.sample()
            legal = state.legal_actions()[:4]
            worths = list(pools[0].map(worth, [state] * len(legal), legal))
            return state.rules.action_text(legal[worths.index(max(worths))])
    """
    bot = write(tmp_path, "pooled.py", code)
    for game in ("fetch", "forever-home"):
        match = showring.play(game, [bot, "random"], options={"max_rounds": 1}, cores=2, move_time=30)
        assert not match.forfeits, match.logs
