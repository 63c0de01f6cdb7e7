"""Actions per CPU second in our engine. Run as a script, it prints one figure, as `peers.py` does."""

import random
import sys
import time

from showring_engine.bots import built_in
from showring_engine.playout import play
from showring_engine.setups import make_setup

SECONDS = 1.0


def inside(game):
    """Two `random` bots in the engine's own loop. Setting up each match and its bots is counted."""
    rules, make = make_setup(game, 2).rules, built_in("random").make
    actions, began = 0, time.process_time()
    while time.process_time() - began < SECONDS:
        for _ in range(20):
            seed = str(actions)
            actions += len(play(rules.start(seed), [make(seed + "a"), make(seed + "b")])[0])
    return actions / (time.process_time() - began)


def driven(game):
    rules, choice = make_setup(game, 2).rules, random.Random(1).choice
    actions, began = 0, time.process_time()
    while time.process_time() - began < SECONDS:
        for _ in range(20):
            state = rules.start(str(actions))
            while legal := state.legal_actions():
                state.apply(choice(legal))
                actions += 1
    return actions / (time.process_time() - began)


if __name__ == "__main__":
    print(globals()[sys.argv[1]](sys.argv[2]))
