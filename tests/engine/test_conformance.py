"""Every installed game passes the check, and each of its tests catches a game broken on purpose."""

import inspect
import itertools
import sys
from pathlib import Path

import pytest

from examples.pig.showring_pig import GAME, HOLD, ROLL, Pig, PigRules, PigState
from showring_engine import Capabilities, Encoding, IllegalAction, Rng, ShowringError, check_game
from showring_engine.registry import game_ids, load_game

TABLES = [
    (game.id, players)
    for game in map(load_game, game_ids())
    for players in range(game.min_players, game.max_players + 1)
]


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_an_installed_game_conforms_with_every_option(game, players):
    check_game(game, players=players, matches=1)


@pytest.mark.parametrize("game", game_ids())
def test_an_installed_game_conforms_in_wholly_random_play(game):
    check_game(game, players=load_game(game).min_players, options={}, matches=2)


def test_the_example_game_conforms():
    check_game(GAME)


def test_own_components_can_be_checked():
    check_game("fetch", players=2, options={"open_sides": True}, components={"tiles": ["nesw", "n"] * 8})


def wrapped(name, after):
    """The honest method, with `after(state, result, *arguments)` in place of its result."""
    honest = getattr(PigState, name, None) or getattr(PigRules, name)
    return lambda self, *arguments: after(self, honest(self, *arguments), *arguments)


def applying(before=lambda state, action: False):
    """The honest `apply`, unless `before` says that it has dealt with the action."""
    honest = PigState.apply
    return lambda state, action: before(state, action) or honest(state, action)


def refuse(reason):
    raise IllegalAction(reason)


def changed(thing, **attributes):
    vars(thing).update(attributes)
    return thing


def costly_refusal(state, action):
    if action == -1:
        state.banked[0] += 1


def restless_greedy(state, rng):
    state.banked[0] += getattr(state, "watched", 0)
    return ROLL


def next_from_shared_dice(state):
    return 1 + next(state.dice) % 6


def redraw(state, rng):
    return state.resample(0, rng)


COUNTER = itertools.count()
BROKEN_STATES = {
    "is not a seat": {"to_act": lambda state: 7},
    "empty when, and only when": {"legal_actions": lambda state: []},
    "lists an action twice": {"legal_actions": lambda state: [ROLL, ROLL]},
    "negative or too large": {"legal_actions": lambda state: [-5]},
    "whole number per seat": {"scores": lambda state: [0]},
    "1 plus the number of seats ahead": {"ranks": lambda state: [0, 0]},
    "no word for its ending": {"ending": lambda state: ""},
    "has not ended": {"apply": lambda state, action: None},
    "the game raised ZeroDivisionError": {"apply": lambda state, action: 1 / 0},
    "in a clone changes the original": {"clone": lambda state: state},
    "a clone differs": {"clone": wrapped("clone", lambda state, twin: changed(twin, seat=1 - twin.seat))},
    "changes the luck of the original": {
        "__init__": wrapped("__init__", lambda state, *_: vars(state).update(dice=itertools.count())),
        "next_roll": next_from_shared_dice,
    },
    "listed as legal, but refused": {
        "legal_actions": wrapped("legal_actions", lambda state, legal: legal and [ROLL, HOLD])
    },
    "changing the list from legal_actions": {
        "legal_actions": wrapped(
            "legal_actions",
            lambda state, legal: legal if state.rolls else vars(state).setdefault("kept", legal),
        )
    },
    "not listed as legal, but is accepted": {"apply": applying(lambda state, action: action == -1)},
    "refused with no reason": {"apply": applying(lambda state, action: action == -1 and refuse(""))},
    "a refused action changes the state": {"apply": applying(costly_refusal)},
    "on its way through JSON": {"view": wrapped("view", lambda state, view, seat: view | {"pair": (1, 2)})},
    "does not fit the game's schema": {
        "full_view": lambda state: {key: value for key, value in state.view(None).items() if key != "banked"}
    },
    "changing a view changes the state": {
        "__init__": wrapped("__init__", lambda state, *_: vars(state).update(notes=["note"])),
        "view": wrapped("view", lambda state, view, seat: view | {"notes": state.notes}),
    },
    "sample gives seat . a different view": {
        "view": wrapped("view", lambda state, view, seat: view | {"seed": state.seed})
    },
    "a spectator sees a secret": {
        "view": wrapped("view", lambda state, view, seat: view | {"seed": seat is None and state.seed})
    },
    "resample changes whose turn it is": {
        "resample": wrapped(
            "resample", lambda state, twin, seat, rng: changed(twin, to_act=lambda: None, view=state.view)
        )
    },
    "resample uses a secret": {"resample": lambda state, seat, rng: state.clone()},
    "legal actions depend on a secret": {
        "legal_actions": wrapped(
            "legal_actions", lambda state, legal: legal[:: 1 if "guess" in state.seed else -1]
        ),
    },
    "reason depends on a secret": {
        "apply": applying(lambda state, action: action < 0 and refuse(state.seed))
    },
    "random_action is not": {"random_action": lambda state, rng: ROLL},
    "greedy chooses an illegal action": {"greedy_action": lambda state, rng: HOLD},
    "the choice of greedy depends on a secret": {
        "greedy_action": lambda state, rng: HOLD if state.at_stake and state.next_roll() < 4 else ROLL
    },
    "greedy changes the state": {
        "greedy_action": restless_greedy,
        "resample": wrapped("resample", lambda state, twin, seat, rng: changed(state, watched=1) and twin),
    },
    "candidates must be": {"candidates": lambda state: [5]},
    "estimate must give": {"estimate": lambda state, rng: [3.0, -3.0]},
    "redraw changes what a seat sees": {"redraw": lambda state, rng: changed(state.clone(), at_stake=99)},
    "redraw keeps some of the old luck": {"redraw": lambda state, rng: state.clone()},
    "redraw changes the original": {
        "redraw": lambda state, rng: changed(state, seed="other").resample(0, rng)
    },
    "must add up to 1": {"redraw": redraw, "outcomes": lambda state, action, rng: [(0.5, state)]},
    "empty for an action that draws luck": {"redraw": redraw, "outcomes": lambda state, action, rng: []},
    "chances must give": {"chances": lambda state, rng: [0.5]},
    "chances depend on future luck": {
        "redraw": redraw,
        "chances": lambda state, rng: [Rng(state.seed).below(1000) / 1000] * 2,
    },
    "best_chances must give": {"best_chances": lambda state: [2.0, -1.0]},
    "best_chances depend on future luck": {
        "redraw": redraw,
        "best_chances": lambda state: [Rng(state.seed).below(1000) / 1000] * 2,
    },
    "has labels, but does not declare them": {"action_label": lambda state, action: "go"},
    "shortlist must be": {"shortlist": lambda state: []},
    "action_value must be": {"action_value": lambda state, action, rng: 2.0},
}
BROKEN_RULES = {
    "a different match when replayed": {
        "start": wrapped(
            "start",
            lambda rules, state, seed: changed(state, rolls=next(COUNTER)) if "check" in seed else state,
        )
    },
    "not one printable line": {"action_text": lambda rules, action: "two\nlines"},
    "does not parse back": {"parse_action": lambda rules, text: HOLD},
    "is read as an action": {"parse_action": lambda rules, text: int("hold" in text.lower())},
    "must give text or an InputError": {"action_text": lambda rules, action: ["roll", "hold"][action]},
    "the board is blank": {"board": lambda rules, view: ""},
}
BROKEN = [(PigState, *each) for each in BROKEN_STATES.items()] + [
    (PigRules, *each) for each in BROKEN_RULES.items()
]


@pytest.mark.parametrize(("kind", "fault", "methods"), BROKEN, ids=[fault for _, fault, _ in BROKEN])
def test_a_broken_game_is_caught(monkeypatch, kind, fault, methods):
    for name, method in methods.items():
        monkeypatch.setattr(kind, name, method)
    with pytest.raises(AssertionError, match=fault) as caught:
        check_game(GAME, players=2, options={})
    assert str(caught.value).startswith("""pig, 2 players, options {"target": 50}, seed 'check """)


class PigEncoding(Encoding):
    def __init__(self, players):
        super().__init__(actions=2)
        self.at_stake = self.add("at_stake", (1,), most=255)
        self.banked = self.add("banked", (players,), most=255)

    def observe(self, state, seat, out, at):
        out[at + self.at_stake] = min(state.at_stake, 255)
        for later, points in enumerate(state.banked[seat:] + state.banked[:seat]):
            out[at + self.banked + later] = min(points, 255)


def declaring(**declared):
    return PigRules, "capabilities", lambda rules: Capabilities(**declared)


def writing(value, place=lambda at: at):
    return PigEncoding, "observe", lambda _, state, seat, out, at: out.__setitem__(place(at), value(state))


def labelling(label):
    return [declaring(labels=True), (PigState, "action_label", lambda state, action: label(action))]


ENCODED = [declaring(encodings=1), (PigRules, "encoding", lambda rules, version: PigEncoding(rules.players))]
FALSE_CLAIMS = {
    "declares no luck": [declaring(luck=False)],
    "declares no secrets": [
        declaring(secrets=False),
        (PigState, "view", wrapped("view", lambda state, view, seat: view | {"seat": seat})),
    ],
    "not one printable line with single spaces": labelling(lambda action: f"a  {action}"),
    "is read as another action": labelling(lambda action: ["hold", "roll"][action]),
    "the view's labels must map": labelling(lambda action: f"go {action}"),
    "observation depends on a secret": [*ENCODED, writing(PigState.next_roll)],
    "does not write at its place": [*ENCODED, writing(lambda state: 1, lambda at: 0)],
    "is too large": [
        *ENCODED,
        (PigEncoding, "add", lambda own, name, shape, most: Encoding.add(own, name, shape)),
    ],
    "index is out of range": [*ENCODED, (PigEncoding, "index", lambda _, state, action: 2)],
    "an index gives another action": [*ENCODED, (PigEncoding, "action", lambda _, state, index: 1 - index)],
    "the mask is not the legal actions": [*ENCODED, (PigEncoding, "mask", lambda *_: None)],
}


def test_a_plug_in_can_have_the_encoding_that_the_docs_show(monkeypatch):
    for patch in ENCODED:
        monkeypatch.setattr(*patch)
    check_game(GAME, options={})
    assert inspect.getsource(PigEncoding) in (Path(__file__).parents[2] / "docs" / "new-game.md").read_text()


@pytest.mark.parametrize("fault", FALSE_CLAIMS)
def test_a_false_declaration_is_caught(monkeypatch, fault):
    for patch in FALSE_CLAIMS[fault]:
        monkeypatch.setattr(*patch)
    with pytest.raises(AssertionError, match=fault):
        check_game(GAME, players=2, options={})


def test_components_that_change_when_checked_again_are_caught(monkeypatch):
    monkeypatch.setattr(Pig, "check_components", lambda game, typed, players: {"inside": typed})
    with pytest.raises(AssertionError, match="tidy components change"):
        check_game(GAME, components={"die": 6})


def test_a_fault_under_one_option_and_player_count_is_found_unasked(monkeypatch):
    monkeypatch.setattr(
        PigRules, "board", lambda rules, view: "" if (rules.players, rules.target) == (4, 1) else "x"
    )
    with pytest.raises(AssertionError, match=r'4 players, options \{"target": 1\}'):
        check_game(GAME)


@pytest.mark.parametrize("arguments", [{"matches": 0}, {"players": 9}])
def test_a_check_that_would_test_nothing_is_refused(arguments):
    with pytest.raises(ValueError, match="at least 1 match"):
        check_game(GAME, **arguments)


def test_a_missing_jsonschema_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "jsonschema.validators", None)
    with pytest.raises(ShowringError, match="pip install jsonschema"):
        check_game(GAME)
