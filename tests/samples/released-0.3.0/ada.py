import time
from pathlib import Path


def act(turn):
    if Path(__file__).with_name("slow").exists():
        time.sleep(0.002)
    return turn.rng.choice(turn.legal)
