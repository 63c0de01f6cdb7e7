"""`showring simulate`, held to the engine, and fed what no bot should send."""

import json
import random
import subprocess
from statistics import fmean

import pytest

from showring.bots import simulator
from showring.bots.engine_turns import greeting
from showring.limits import MESSAGE_BYTES
from showring_engine import Rng
from showring_engine.game import shares
from showring_engine.setups import make_setup
from tests.system import stack

SETUPS = {
    "fetch": ("fetch", 2, {"max_rounds": 12}),
    "fetch-4": ("fetch", 4, {"open_sides": True, "max_rounds": 6}),
    "forever-home": ("forever-home", 2, {"max_rounds": 10}),
    "forever-home-3": ("forever-home", 3, {"mirror": True, "max_rounds": 8}),
    "openspiel": ("openspiel/connect_four", 2, {}),
}


class Asker:
    def __init__(self, setup, helpers=""):
        self.simulator = simulator.Simulator()
        assert self.line(greeting(setup, '{"depth": 1}', helpers).encode()) == {}

    def line(self, line):
        answer = self.simulator.answer(line)
        assert answer.index(b"\n") == len(answer) - 1
        return json.loads(answer)

    def __call__(self, type, **keys):
        return self.line(json.dumps({"type": type, **keys}).encode())


@pytest.fixture(params=SETUPS)
def setup(request):
    return make_setup(*SETUPS[request.param])


def positions(setup, seed, every=7):
    state, rng = setup.rules.start(seed), Rng(seed)
    yield state
    while state.to_act() is not None:
        if not rng.below(every):
            yield state
        state.apply(state.greedy_action(rng))


def facts(state):
    told = {"to_act": state.to_act(), "scores": state.scores()}
    told["legal"] = [state.rules.action_text(action) for action in state.legal_actions()]
    return told | ({"ranks": state.ranks()} if state.to_act() is None else {})


@pytest.mark.parametrize("seed", "ab")
def test_every_answer_is_the_engines_and_an_old_state_stays(setup, seed):
    ask, rng, ends = Asker(setup), random.Random(seed), 0
    for real in positions(setup, seed, every=12):
        seat = rng.randrange(setup.players)
        state = setup.rules.sample(real.view(seat), seat, Rng(seed))
        answer, kept = ask("sample", view=real.view(seat), seat=seat, seed=seed), {}
        while True:
            number = answer.pop("state")
            assert answer == facts(state)
            kept[number] = state.clone()
            if state.to_act() is None:
                ends += 1
                break
            actions = []
            while state.to_act() is not None and rng.random() < 0.9:
                actions.append(rng.choice(facts(state)["legal"]))
                state.apply(setup.rules.parse_action(actions[-1]))
            answer = ask("apply", state=number, actions=actions)
        for number, old in kept.items():
            viewer = rng.choice([None, *range(setup.players)])
            assert ask("view", state=number, seat=viewer) == {"view": old.view(viewer)}
    assert ends


@pytest.mark.parametrize("policy", ["random", "greedy"])
def test_playouts_and_greedys_action_are_the_engines(setup, policy):
    ask = Asker(setup)
    for place, real in enumerate(positions(setup, "playouts")):
        seat, steps, own = real.to_act(), [0, 5, 10_000][place % 3], Rng("s")
        number = ask("sample", view=real.view(seat), seat=seat, seed="s")["state"]
        guess = setup.rules.sample(real.view(seat), seat, own)
        assert ask("greedy", state=number) == {"action": setup.rules.action_text(guess.greedy_action(own))}
        ends = []
        for rng in map(Rng, ["x/0", "x/1", "x/2"]):
            ends.append(state := real.resample(seat, rng))
            for _ in range(steps):
                if not (legal := state.legal_actions()):
                    break
                state.apply(state.greedy_action(rng) if policy == "greedy" else legal[rng.below(len(legal))])
        answer = ask("playout", state=number, count=3, policy=policy, steps=steps, seed="x")
        for each in range(setup.players):
            assert answer["scores"][each] == pytest.approx(fmean(end.scores()[each] for end in ends))
            assert answer["shares"][each] == pytest.approx(fmean(shares(end.ranks())[each] for end in ends))
        assert ask("view", state=number, seat=seat) == {"view": real.view(seat)}


def conversation(setup, view, seat, seed):
    """The answers to requests of every kind, which look at every seat's cards and far into the future."""
    ask, rng = Asker(setup), random.Random(0)
    answers = [state := ask("sample", view=view, seat=seat, seed=seed)]
    for _ in range(15):
        if state["legal"]:
            answers += [ask("view", state=state["state"], seat=each) for each in range(setup.players)]
            answers += [ask("greedy", state=state["state"]), ask("playout", state=state["state"], steps=9)]
            answers.append(state := ask("apply", state=state["state"], actions=[rng.choice(state["legal"])]))
    assert not any("error" in answer for answer in answers)
    return answers


@pytest.mark.parametrize("name", ["fetch", "forever-home", "forever-home-3"])
def test_states_that_differ_only_in_secrets_get_the_same_answers(name):
    setup, differed, guessed_anew = make_setup(*SETUPS[name]), 0, 0
    for real in positions(setup, "secrets"):
        seat = real.to_act()
        twin = real.resample(seat, Rng("other secrets"))
        futures = [state.clone() for state in (real, twin)]
        for state in futures:
            while state.to_act() is not None:
                state.apply(state.legal_actions()[-1])
        differed += futures[0].full_view() != futures[1].full_view()
        answers = conversation(setup, real.view(seat), seat, "s")
        assert conversation(setup, twin.view(seat), seat, "s") == answers
        guessed_anew += conversation(setup, real.view(seat), seat, "t") != answers
    assert min(differed, guessed_anew) >= 3


def test_playouts_with_no_seed_meet_new_luck_each_time():
    ask = Asker(setup := make_setup("forever-home", 2))
    state = ask("sample", view=setup.rules.start("x").view(0), seat=0, seed=1)["state"]
    assert len({str(ask("playout", state=state, policy="greedy")) for _ in range(5)}) > 2


def test_a_tournaments_own_components_are_played():
    tiles = {"tiles": ["nesw"] * 16}
    ask = Asker(setup := make_setup("fetch", 2, None, tiles))
    assert ask.simulator._rules is setup.rules is not make_setup("fetch", 2).rules


@pytest.mark.parametrize(("helpers", "offered"), [("all", True), ("simple", True), ("none", False)])
def test_it_offers_greedy_only_where_a_python_bot_may_ask_it_and_never_a_stronger_bot(helpers, offered):
    ask = Asker(setup := make_setup("fetch", 2), helpers)
    state = ask("sample", view=setup.rules.start("x").view(0), seat=0, seed="s")["state"]
    for answer in (ask("greedy", state=state), ask("playout", state=state, policy="greedy")):
        assert ("--helpers none" in answer.get("error", "")) != offered
    assert "scores" in ask("playout", state=state, policy="random")
    for stronger in ("search", "expert"):
        assert stronger in ask("playout", state=state, policy=stronger)["error"]


def test_each_refusal_names_its_cause_and_changes_nothing(monkeypatch):
    monkeypatch.setattr(simulator, "SIMULATED_STATES", 2)
    ask = Asker(setup := make_setup("fetch", 2))
    view = setup.rules.start("x").view(0)
    first = ask("sample", view=view, seat=0, seed="s")["state"]
    for answer, cause in [
        (json.loads(simulator.Simulator().answer(b'{"type": "forget"}')), "hello line first"),
        (ask.line(b"apply 1"), "not a request"),
        (ask("hello", game="fetc", players=2), "did you mean 'fetch'"),
        (ask("hello", game="fetch", players=2, components={"tiles": []}), "16"),
        (ask("undo"), "'undo'"),
        (ask("playout", state=first, step=3), "unknown field `step`"),
        (ask("playout", state=first, count=0), "count"),
        (ask("playout", state=first, count=10**9), "count"),
        (ask("view", state=first, seat=2), "no seat 2"),
        (ask("sample", view={}, seat=0, seed="s"), "'players' is missing"),
        (ask("apply", state=99, actions=[]), "no state 99"),
        (ask("apply", state=first, actions=["dance"]), "actions[0]: "),
        (
            ask("apply", state=first, actions=["shift row left", "stop"]),
            "actions[1]: stop: it is time to turn",
        ),
    ]:
        assert cause in answer["error"]
    assert ask("view", state=first, seat=0) == {"view": view}
    assert ask("apply", state=first, actions=[])["state"] == first + 1
    assert "no more than 2 states" in ask("apply", state=first, actions=[])["error"]
    assert ask("forget") == {}
    assert ask("sample", view=view, seat=0, seed="s")["state"] == first + 2
    assert "forgotten" in ask("view", state=first, seat=0)["error"]


ODD = [None, True, -1, 0, 1, 3, 70, 2**31, 2**64, 1.5, "", "a1", "over", "\0", "é" * 5000, [], [[]], {}]


def spoiled(value, rng):
    """The value with one part of it dropped, doubled or replaced."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.05:
        return rng.choice(ODD)
    value = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.1:
        del value[key]
    elif isinstance(value, list) and rng.random() < 0.1:
        value.append(value[key])
    else:
        value[key] = spoiled(value[key], rng)
    return value


def test_whatever_a_line_holds_it_gets_one_answer_and_the_next_is_served(setup):
    ask, rng, refused = Asker(setup), random.Random("lines"), 0
    for real in positions(setup, "lines"):
        seat = real.to_act()
        sample = {"type": "sample", "view": real.view(seat), "seat": seat, "seed": "s"}
        sound = ask(**sample)
        number = sound.pop("state")
        requests = [
            sample,
            {"type": "apply", "state": number, "actions": sound["legal"][:1]},
            {"type": "view", "state": number, "seat": seat},
            {"type": "greedy", "state": number},
            {"type": "playout", "state": number, "count": 1, "policy": "greedy", "steps": 4},
        ]
        for request in requests * 8:
            line = json.dumps(request).encode()
            cut = rng.randrange(len(line))
            for broken in (line[:cut], line[:cut] + b"\xff" + line[cut:], rng.randbytes(20)):
                assert list(ask.line(broken)) == ["error"]
            refused += "error" in ask.line(json.dumps(spoiled(request, rng)).encode())
            if odd := ask(**sample | {"view": spoiled(sample["view"], rng)}).get("state"):
                for policy in ("random", "greedy"):
                    assert set(ask("playout", state=odd, policy=policy, steps=9)) & {"scores", "error"}
        assert ask("apply", state=number, actions=[]).items() >= sound.items()
    assert refused > 20


def test_the_command_answers_line_for_line_and_ends_with_its_input():
    hello = greeting(make_setup("fetch", 2)).strip().encode()
    deep = b'{"type": "sample", "view": {"a": ' + b"[" * 100_000
    longest = b'{"type": "forget"}'.ljust(MESSAGE_BYTES - 1)
    lines = [hello + b"\r", b"", deep, b"x" * (2 * MESSAGE_BYTES + 5), longest, longest + b" ", longest]
    done = subprocess.run(
        [*stack.SHOWRING, "simulate"], input=b"\n".join(lines), env=stack.environment({}), capture_output=True
    )
    errors = [json.loads(line).get("error", "")[:10] for line in done.stdout.splitlines()]
    assert errors == ["", "this line ", "this line ", "a line may", "", "a line may", ""]
    assert (done.returncode, done.stderr) == (0, b"")
