"""What standings cost a second time, after 1% more matches. They are read from a real SQLite database."""

import random
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import showring.tournaments.standings.cache  # noqa: F401  Importing NumPy is not the first time's cost.
from showring.backend.local import local_backend
from showring.records.model import Clock, Outcome, Player, Result, make_record
from showring.store.store import Store
from showring_engine.setups import make_setup

BOTS = 100
_TOURNAMENT = "a" * 32


class Again(NamedTuple):
    first_cpu_seconds: float
    second_cpu_seconds: float


def _store_made_up(store: Store, numbers: range) -> None:
    rng, setup = random.Random(numbers.start), make_setup("fetch", 2)
    players, clocks = [Player(f"bot{bot}", "1", False) for bot in range(BOTS)], (Clock(20, 4_000, 900),) * 2
    for first in numbers[::1_000]:
        records = []
        for number in range(first, min(first + 1_000, numbers.stop)):
            result = Result(*rng.choice([((1, 2), (1, 0)), ((2, 1), (0, 1))]), "won")
            outcome = Outcome(
                f"{number:032x}", setup, tuple(rng.sample(players, 2)), result, (), clocks, 0, 0,
                tournament=_TOURNAMENT, deal=number // 1_000,
            )  # fmt: skip
            records.append(make_record(outcome, str(outcome.deal), b""))
        store.append(records)


def measure(folder: Path, matches: int = 100_000) -> Again:
    store, seconds = Store.open(folder), []
    with closing(local_backend(store)) as backend:
        for numbers in (range(matches), range(matches, matches + matches // 100)):
            _store_made_up(store, numbers)
            began = time.process_time()
            assert backend.tournaments.standings(_TOURNAMENT).matches == numbers.stop
            seconds.append(time.process_time() - began)
    return Again(*seconds)
