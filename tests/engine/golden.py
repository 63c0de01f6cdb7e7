"""Golden records: matches that must replay the same for as long as their rules version exists.

`python -m tests.engine.golden` writes the file of any built-in game's rules version that has none.
"""

import json
from hashlib import sha256
from pathlib import Path

from showring_engine import Rng
from showring_engine.playout import pack, unpack
from showring_engine.registry import load_game
from showring_engine.setups import canonical, make_setup

FOLDER = Path(__file__).parents[1] / "samples" / "golden"
TABLES = {
    "fetch": [(2, {}), (3, {"open_sides": True}), (4, {}), (2, {"max_rounds": 3})],
    "forever-home": [
        (2, {}),
        (3, {"mirror": True}),
        (4, {"graduation": "exact"}),
        (5, {"across_counts": "dogs"}),
        (2, {"max_rounds": 3}),
    ],
}


def file_of(game, version):
    return FOLDER / f"{game}-{version}.jsonl"


def start(record):
    setup = make_setup(record["game"], record["players"], record["options"], None, record["rules_version"])
    return setup.rules.start(record["seed"])


def outcome(record):
    """The trace covers whose turn it was, each legal code and its text, and the scores, at every step."""
    state, trace = start(record), sha256()
    for action in unpack(bytes.fromhex(record["actions"])):
        legal = [(code, state.rules.action_text(code)) for code in state.legal_actions()]
        trace.update(canonical([state.to_act(), legal, state.scores()]).encode())
        state.apply(action)
    result = {"ranks": state.ranks(), "scores": state.scores(), "ending": state.ending()}
    return {"trace": trace.hexdigest(), "result": result, "last": state.full_view()}


def new_record(game, players, options):
    setup = make_setup(game, players, options)
    record = {"game": game, "rules_version": setup.rules_version, "players": players}
    record |= {"options": setup.options, "seed": f"golden {players} {len(options)}"}
    state, rng, actions = start(record), Rng("golden"), []
    while state.to_act() is not None:
        actions.append(state.greedy_action(rng) if rng.below(5) else state.random_action(rng))
        state.apply(actions[-1])
    record["actions"] = pack(actions).hex()
    return record | outcome(record)


if __name__ == "__main__":
    for name, tables in TABLES.items():
        path = file_of(name, load_game(name).rules_version)
        if not path.exists():
            path.write_text("".join(json.dumps(new_record(name, *table)) + "\n" for table in tables))
