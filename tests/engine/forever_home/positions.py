"""Positions for tests, drawn by hand or reached by play."""

from pathlib import Path

import pytest

from showring_engine import IllegalAction, Rng
from showring_engine.forever_home import GAME
from showring_engine.setups import make_setup

SAMPLE = Path(__file__).parents[2] / "samples" / "forever-home-components-1.toml"
KINDS = ["city", "suburbs", "countryside", "foster"]
BREEDS = dict(zip("roygbpk", GAME.components(1)["breeds"], strict=True))


def rules_for(players=2, components=None, **options):
    return make_setup("forever-home", players, options, components).rules


def dogs(letters):
    """Breeds by their first letters, with k for pink and - for an empty slot."""
    return [BREEDS.get(letter) for letter in letters]


def player(shelter="", hand="", completed="", dealt=0, **homes):
    """The shelter is drawn in rows, as in "rr.../..b.."."""
    drawn = {
        f"{'abcdefgh'[column]}{row}": BREEDS[letter]
        for row, line in enumerate(shelter.split("/"), 1)
        for column, letter in enumerate(line)
        if letter != "."
    }
    return {
        "shelter": drawn,
        "hand": hand.split(),
        "dealt": dealt,
        "completed": completed.split(),
        "homes": {kind: dogs(homes.get(kind, "")) for kind in KINDS},
    }


def position(*players, rules=None, **changes):
    """Seat 0 begins a turn in round 3, unless `changes` to the view say otherwise."""
    players = [*players, player(), player()][: max(2, len(players))]
    view = {
        "phase": "action",
        "round": 3,
        "to_act": 0,
        "actions_left": 2,
        "ending": None,
        "rehoming": None,
        "commendations": {"training": dogs("ro"), "rehomed": dogs("ygb"), "across": dogs("pk")},
        "home_cards": {"city": "C1", "suburbs": "S1", "countryside": "K1", "foster": "F1"},
        "dogs": dogs("rrbg"),
        "cards": ["T47", "T48", "T49", "T50"],
        "pool": [],
        "players": players,
    }
    return (rules or rules_for(len(players))).sample(view | changes, 0, Rng("position"))


def play(state, *texts):
    for text in texts:
        state.apply(state.rules.parse_action(text))
    return state.full_view()


def legal(state, verb=""):
    texts = [state.rules.action_text(action) for action in state.legal_actions()]
    return [text for text in texts if text.startswith(verb)]


def refusal(state, text):
    before = state.full_view()
    with pytest.raises(IllegalAction) as caught:
        play(state, text)
    assert state.full_view() == before
    return str(caught.value)


def walk(state, seed, greed=50):
    """Play to the end, mixing greedy and random actions. Yields each action before it is made."""
    rng = Rng(seed)
    while state.to_act() is not None:
        action = state.greedy_action(rng) if rng.below(100) < greed else state.random_action(rng)
        yield action
        state.apply(action)


def with_cards(*faces, **changes):
    """The built-in components with more training cards, X1 onward, each (pattern, graduates)."""
    pieces = GAME.components(1)
    for number, (pattern, graduates) in enumerate(faces, 1):
        card = {"id": f"X{number}", "pattern": pattern.split("/"), "points": 1, "graduates": graduates}
        pieces["training"].append(card)
    return pieces | changes
