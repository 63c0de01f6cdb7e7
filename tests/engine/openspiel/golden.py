"""A recorded match of each OpenSpiel game. `python -m tests.engine.openspiel.golden` adds those missing."""

import json
from hashlib import sha256
from pathlib import Path

from showring_engine import Rng
from showring_engine.openspiel import installed_games
from showring_engine.setups import make_setup

FILE = Path(__file__).parents[2] / "samples" / "openspiel.jsonl"


def stored():
    return {match["game"]: match for match in map(json.loads, FILE.read_text().splitlines())}


def replayed(match):
    """What the match's seed and actions come to now. Its labels and legal actions are in the views."""
    setup = make_setup(match["game"], match["players"], match["options"], None, match["rules_version"])
    state, views = setup.rules.start(match["seed"]), sha256()
    for action in match["actions"]:
        view = state.view(None)
        view.pop("rows", None)  # test_rows.py compares them with the observation, which is hashed.
        views.update(json.dumps(view, sort_keys=True).encode())
        state.apply(action)
    return {"to_act": state.to_act(), "scores": state.scores(), "views": views.hexdigest()[:32]}


def recorded(game):
    """The shortest of a few matches, to keep the file small."""
    setup, matches = make_setup(game.id, game.max_players), []
    for seed in ("golden 1", "golden 2", "golden 3", "golden 4"):
        state, rng, actions = setup.rules.start(seed), Rng(seed), []
        while state.to_act() is not None:
            actions.append(state.random_action(rng))
            state.apply(actions[-1])
        matches.append({"seed": seed, "actions": actions})
    match = {"game": game.id, "rules_version": 1, "players": setup.players, "options": setup.options}
    match |= min(matches, key=lambda each: len(each["actions"]))
    return match | {"outcome": replayed(match)}


if __name__ == "__main__":
    with FILE.open("a") as file:
        known = stored()
        for game in installed_games():
            if game.id not in known:
                print(json.dumps(recorded(game), separators=(",", ":")), file=file)
