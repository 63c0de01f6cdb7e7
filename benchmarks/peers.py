"""The peers' figures, per CPU second. It runs in an environment of its own, and prints one as JSON."""

import json
import random
import sys
import time

SECONDS = 1.0


def inside(name):
    """OpenSpiel's random bots, playing in its C++ loop."""
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    actions, began = 0, time.process_time()
    while time.process_time() - began < SECONDS:
        for seed in range(50):
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, actions + seed)
            actions += state.move_number()
    return actions / (time.process_time() - began)


def driven(name):
    """Legal actions and apply, from Python. Rolls of the dice count as actions."""
    import pyspiel

    game, choice = pyspiel.load_game(name), random.Random(1).choice
    actions, began = 0, time.process_time()
    while time.process_time() - began < SECONDS:
        for _ in range(20):
            state = game.new_initial_state()
            while legal := state.legal_actions():
                state.apply_action(choice(legal))
                actions += 1
    return actions / (time.process_time() - began)


def kaggle(unit):
    """Kaggle's runner with two of its random bots, which run inside its process."""
    import kaggle_environments

    arena = kaggle_environments.make("connectx")
    counts, began = {"matches": 0, "steps": 0}, time.process_time()
    while time.process_time() - began < 3 * SECONDS:
        counts["steps"] += len(arena.run(["random", "random"])) - 1
        counts["matches"] += 1
    return counts[unit] / (time.process_time() - began)


if __name__ == "__main__":
    print("\n" + json.dumps(globals()[sys.argv[1]](sys.argv[2])))
