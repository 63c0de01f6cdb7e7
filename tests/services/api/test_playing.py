"""Python with no server: `play`, `run`, `duel` and `load`."""

import dataclasses
import json
import random
import re
import runpy
import subprocess
import sys
import traceback
from contextlib import closing
from functools import partial

import numpy as np
import pytest

import showring
from showring.api.seat import Seat, create_match
from showring.backend.local import open_folder
from showring.live.creation import MatchRequest
from showring.records.query import Query
from showring.tournaments.model import BotLimits
from showring_engine import new_match
from showring_engine.setups import make_setup
from tests.services.referee.arena import write
from tests.system import stack

SHORT = {"options": {"max_rounds": 3}, "move_time": 30, "startup_time": 60}
# Its choice hangs on all that a turn holds, so two of them agree only if their turns do.
WITNESS = """
import hashlib, random
import numpy as np
import showring

def act(turn):
    assert type(turn) is showring.BotTurn
    seen = [turn.seat, turn.players, turn.legal, turn.time_left, turn.options, turn.components, turn.params]
    seen += [turn.view, turn.history, turn.board(), turn.ask("greedy"), turn.sample().full_view()]
    seen += [turn.rng.random(), random.gauss(0, 1), np.random.randn()]
    choice = turn.legal[int(hashlib.md5(repr(seen).encode()).hexdigest(), 16) % len(turn.legal)]
    turn.view.clear(), turn.legal.clear(), turn.history.clear()
    return f" {choice.upper()} "
"""
LATE_DRAWER = """
import random

def act(turn):
    return random.choice(turn.legal) if turn.rng.random() < 0.01 else turn.legal[0]
"""


def first(turn):
    return turn.legal[0]


def matches_in(folder):
    with closing(open_folder(folder)) as backend:
        found = backend.matches.records(Query())
        return {(each.outcome.deal, tuple(p.name for p in each.outcome.players)): each for each in found}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "code", "deals"),
    [("fetch", WITNESS, 2), ("forever-home", WITNESS, 2), ("fetch", LATE_DRAWER, 30)],
    ids=["fetch", "forever-home", "a late draw"],
)
def test_a_function_and_its_file_play_the_same_matches(tmp_path, game, code, deals):
    file = write(tmp_path, "ada.py", code)
    act = runpy.run_path(file)["act"]
    entered = {"files": (f"{file}:K=3,W=0.5,on=true,plan=wide", file)}
    entered["functions"] = ((act, {"plan": "wide", "on": True, "W": 0.5, "K": 3}), act)
    played = []
    for kind, (one, other) in entered.items():
        table = showring.run(game, {"a": one, "b": other}, deals=deals, seed=4, data=tmp_path / kind, **SHORT)
        assert [line.forfeits for line in table.standings] == [0, 0]
        played.append({key: record.actions for key, record in matches_in(tmp_path / kind).items()})
    assert played[0] == played[1]
    assert len(played[0]) == 2 * deals


def test_the_callers_own_random_numbers_go_on_undisturbed():
    random.seed(1), np.random.seed(1)
    expected = random.random(), np.random.rand()
    random.seed(1), np.random.seed(1)
    showring.play("fetch", [lambda turn: random.choice(turn.legal), "random"], **SHORT)
    assert (random.random(), np.random.rand()) == expected


@pytest.mark.parametrize("game", ["fetch", "forever-home"])
@pytest.mark.parametrize("spec", ["random", "greedy", "greedy:noise=0.5", "search:nodes=4", "expert"])
def test_asking_a_built_in_bot_plays_as_that_bot_does(game, spec):
    asking, own = (
        showring.play(game, [bot, "greedy"], seed="x", options={"max_rounds": 2})
        for bot in (lambda turn: turn.ask(spec), spec)
    )
    assert asking.actions == own.actions


def test_a_matchs_turn_is_the_one_that_its_function_had():
    def look(turn):
        own = turn.rng.random(), turn.ask("random"), turn.sample().full_view(), turn.params
        return turn.seat, turn.view, turn.history, turn.legal, turn.time_left, own

    def act(turn):
        seen[len(turn.history)] = look(turn)
        return turn.rng.choice(turn.legal)

    seen = {}
    match = showring.play("forever-home", [(act, {"K": 3}), act], seed="x", **SHORT)
    assert [look(match.turn(step)) for step in range(len(match.actions))] == list(seen.values())
    assert match.turn(0, params={"K": 4}).params == {"K": 4}
    assert match.turn(0).view == new_match("forever-home", seed="x", options={"max_rounds": 3}).view(0)
    with pytest.raises(showring.InputError, match=f"steps 0 to {len(match.actions) - 1}, not"):
        match.turn(len(match.actions))


def test_a_turn_that_is_kept_still_shows_its_own_position():
    kept = []
    match = showring.play("fetch", [lambda turn: kept.append(turn) or first(turn)] * 2, **SHORT)
    assert match.players == ("lambda", "lambda-2")
    assert (kept[4].view, kept[4].history) == (match.turn(4).view, match.turn(4).history)


@pytest.mark.parametrize("format", ["round-robin", "swiss"])
def test_an_exception_reaches_the_caller_with_the_way_to_repeat_it(format):
    def fragile(turn):
        if turn.rng.random() < 0.01:
            raise ZeroDivisionError(turn.board())
        return first(turn)

    with pytest.raises(ZeroDivisionError) as raised:
        showring.run("fetch", [first, fragile, "random"], format=format, seed="s", **SHORT)
    assert traceback.extract_tb(raised.tb)[-1].name == "fragile"
    (note,) = raised.value.__notes__
    assert re.match(r"This was fragile, in seat \d at step \d+\..*seed='s', deal=\d+", note)
    names = {"first": first, "fragile": fragile, "random": "random", "showring": showring}
    with pytest.raises(ZeroDivisionError) as again:
        eval(note.partition("options: ")[2], names)
    assert (again.value.args, again.value.__notes__) == (raised.value.args, [note])


@pytest.mark.parametrize("answer", ["dance", "stop", None, 3, ["skip"]])
def test_an_illegal_answer_raises_and_lists_what_was_legal(answer):
    with pytest.raises(
        showring.IllegalAction, match=r"legal actions were: shift row left, .* col ccw"
    ) as raised:
        showring.play("fetch", [lambda turn: answer, "greedy"], seed="x")
    assert repr(answer) in str(raised.value)
    assert raised.value.__notes__[0].endswith("[lambda, greedy], seed='x')")


@pytest.mark.parametrize(
    ("bots", "keywords", "message"),
    [
        ("greedy", {}, "list or a dictionary"),
        ([first, 7], {}, "a bot is a function"),
        ([first, ("ada.py", {"K": 3})], {}, "ada.py:K=3"),
        ([(first, {"K": [1]}), first], {}, "parameter K is a number"),
        ([(first, {"3": 1}), first], {}, "starts with a letter"),
        ([first, "gredy"], {}, "did you mean 'greedy'"),
        ({"a/b": first, "c": first}, {}, "a/b"),
        ([first, first], {"move_time": 0}, "move-time"),
        ([first, first], {"jobs": 2}, "must be 1"),
        ([first, first], {"deals": 2.5}, "whole number"),
        ([first, first], {"options": {"max_round": 3}}, "max_rounds"),
    ],
)
def test_bad_input_is_refused_with_its_cause(bots, keywords, message):
    with pytest.raises(showring.InputError, match=message):
        showring.run("fetch", bots, **keywords)


def test_a_duel_gives_a_verdict_and_nothing_is_stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = showring.duel("fetch", lambda turn: turn.ask("greedy"), partial(first), elo1=200, seed="x")
    assert (table.duel.verdict, [line.bot for line in table.standings]) == ("better", ["lambda", "first"])
    assert showring.play("fetch", ["greedy", "random"]).result.ranks == (1, 2)
    assert not list(tmp_path.iterdir())


def test_a_duel_can_take_the_luck_out():
    table = showring.duel("fetch", "greedy", first, max_deals=3, luck_adjusted=True, seed="x", **SHORT)
    assert table.standings[0].adjusted_score is not None


def test_a_notebook_shows_names_as_text():
    bots = {"<b>&": first, "greedy": "greedy"}
    for shown in showring.run("fetch", bots, deals=1, **SHORT), showring.play("fetch", bots, **SHORT):
        assert "<b>&" not in shown._repr_html_()
        assert "&lt;b&gt;&amp;" in shown._repr_html_()


@pytest.mark.slow
def test_a_stored_match_loads_by_its_id_and_from_an_export(tmp_path):
    def act(turn):
        return turn.rng.choice(turn.legal)

    data, keywords = tmp_path / "data", {"seed": "x", "name": "cup", "deals": 1} | SHORT
    showring.run("fetch", [(act, {"K": 1}), "random"], data=data, **keywords)
    with pytest.raises(showring.InputError, match="cannot go on"):
        showring.run("fetch", [(act, {"K": 1}), "random"], data=data, **keywords)
    match = showring.load(matches_in(data)[0, ("act", "random")].outcome.id[:6], data=data)
    assert (act(match.turn(0)), match.turn(0).params) == (match.actions[0], {"K": 1})
    single = showring.play("fetch", [act, "random"], seed="x", deal=0, data=data, **SHORT)
    assert showring.load(single.id, data=data).actions == match.actions
    (file := tmp_path / "all.jsonl").write_text(stack.showring("export", "--data", data).stdout)
    assert showring.load(file, match=match.id[:6]).actions == match.actions
    with pytest.raises(showring.InputError, match="several matches"):
        showring.load(file)
    with pytest.raises(showring.NotFound, match="nothing is stored"):
        showring.load("3f2a", data=tmp_path / "none")
    file.write_text(file.read_text().replace('"seed":"', '"seed":"0').replace('"seed": "', '"seed": "0'))
    with pytest.raises(showring.InputError, match="line 1"):
        showring.load(file)
    analysis = json.loads(json.dumps(dataclasses.asdict(match.analyse())))
    assert [step["action"] for step in analysis["steps"]] == match.actions
    match.save_html(tmp_path / "m.html")
    assert match.id in (tmp_path / "m.html").read_text()


def test_a_file_forfeits_as_in_a_tournament_and_its_last_turn_can_be_had(tmp_path):
    match = showring.play("fetch", [write(tmp_path, "ada.py", "def act(turn): 1 / 0"), first], **SHORT)
    assert (match.forfeits[0].reason, "ZeroDivisionError" in match.logs[0]) == ("crash", True)
    assert match.turn(match.forfeits[0].step).seat == 0


def test_a_live_seat_gives_a_bot_the_turns_that_a_tournament_would():
    def act(turn):
        seen.append(
            (turn.players, turn.seat, turn.view, turn.history, turn.params, turn.options, turn.board())
        )
        return turn.ask("greedy")

    seen, setup = [], make_setup("forever-home", 2, {"max_rounds": 2})
    with closing(open_folder(None)) as backend:
        new = create_match(backend.live, MatchRequest(setup, idle_seconds=600), ["ada"], ["random"], [1, 0])
        result = Seat(backend.live, new.tokens[0]).play_bot(act, params={"K": 3})
        match = showring.Match(backend.matches.record(new.id), "", (), BotLimits(), {})
    live, seen = seen, []
    for turn in (match.turn(step, params={"K": 3}) for step in range(len(match.actions))):
        if turn.seat == 1:
            act(turn)
    assert (live, result) == (seen, match.result)


@pytest.mark.slow
def test_a_plain_script_needs_no_main_guard_and_importing_loads_little(tmp_path):
    code = """
        import sys, showring
        showring.BotTurn
        assert not {"numpy", "sqlalchemy", "pydantic_core", "showring_engine"} & set(sys.modules)
        print(showring.run("fetch", ["greedy", "random"], deals=2, jobs=2).matches)
    """
    assert subprocess.check_output([sys.executable, write(tmp_path, "script.py", code)], text=True) == "4\n"


@pytest.mark.slow
def test_more_jobs_play_the_same_tournament():
    one, two = (showring.run("fetch", ["greedy"], against=["random"], seed="x", jobs=jobs) for jobs in (1, 2))
    assert one.against == two.against != ()
