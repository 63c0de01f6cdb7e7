"""Are the intervals and the duel honest? Seeded simulations with bots whose true Elo is known.

    python benchmarks/coverage.py [--runs N]

Exits with 1 if a figure misses its target by more than simulation error.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import combinations
from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr

from showring.ratings.intervals import estimate
from showring.ratings.ladder import START
from showring.ratings.results import Floats, Integers, Results
from showring.ratings.scale import ELO_PER_LOGIT
from showring.ratings.scores import seat_scores
from showring.ratings.sequential import SequentialTest
from showring.tournaments.fixtures import seating


class Field(NamedTuple):
    """Bots evenly spread over `spread` Elo, the strongest first."""

    bots: int
    seats: int
    deals: int
    spread: float
    tables: int = 0
    """A random sample of this many, or 0 for all."""
    seat_luck: float = 0.4
    """The share of a performance's variance that comes with the deal and seat, and so cancels out."""
    liking: float = 0.15
    """The share that comes with the deal and bot, and so repeats in all its matches on that deal."""

    @property
    def elo(self) -> Floats:
        return np.linspace(self.spread / 2, -self.spread / 2, self.bots)


FIELDS = [
    Field(2, 2, 30, 0),
    Field(2, 2, 30, 100),
    Field(2, 2, 30, 100, seat_luck=0.8, liking=0),
    Field(2, 2, 30, 100, seat_luck=0, liking=0.8),
    Field(2, 2, 30, 300),
    Field(2, 2, 30, 400),
    Field(2, 2, 200, 500),
    Field(3, 2, 30, 200),
    Field(6, 2, 30, 400),
    Field(6, 2, 100, 400),
    Field(10, 2, 30, 2000),
    Field(30, 2, 30, 800),
    Field(30, 2, 30, 200, liking=0),
    Field(4, 4, 30, 200),
    Field(4, 4, 30, 200, seat_luck=0.8, liking=0),
    Field(4, 4, 30, 1000),
    Field(6, 4, 30, 400),
    Field(6, 4, 100, 400),
    Field(30, 4, 30, 800, tables=120),
    Field(7, 5, 30, 400),
]
CAUTIOUS_FIELDS = [Field(bots, 2, deals, 200) for bots in (2, 10) for deals in (1, 3, 10, 20)]
CAUTIOUS_FIELDS += [Field(5, 4, 5, 200), Field(2, 2, 30, 450), Field(2, 2, 30, 500), Field(2, 2, 30, 800)]


def _ranks(rng: np.random.Generator, field: Field, elo: Floats, seated: Integers) -> Integers:
    """By deal, match and seat. With Gumbel noise, each pair's chances are exactly those of its Elo gap."""
    deals, _, seats = seated.shape
    liked = rng.standard_normal((deals, len(elo)))[np.arange(deals)[:, None, None], seated]
    noise = sqrt(field.liking) * liked + sqrt(field.seat_luck) * rng.standard_normal((deals, 1, seats))
    noise += sqrt(1 - field.liking - field.seat_luck) * rng.standard_normal(seated.shape)
    performance = elo[seated] / ELO_PER_LOGIT - np.log(-log_ndtr(noise))
    return 1 + (-performance).argsort(axis=2).argsort(axis=2)


def seated_at(tables: Integers, deals: int) -> Integers:
    seats = tables.shape[1]
    slots = [[seating(seats, deal, rotation) for rotation in range(seats)] for deal in range(deals)]
    return tables[:, slots].swapaxes(0, 1).reshape(deals, -1, seats)


def tournaments(field: Field, runs: int, seed: int = 1) -> Iterator[Results]:
    rng = np.random.default_rng(seed)
    tables = np.array(list(combinations(range(field.bots), field.seats)))
    seated = seated_at(rng.permutation(tables)[: field.tables or None], field.deals)
    deals = np.repeat(np.arange(field.deals), seated.shape[1])
    for _ in range(runs):
        ranks = _ranks(rng, field, field.elo, seated)
        yield Results(field.bots, seated.reshape(-1, field.seats), ranks.reshape(-1, field.seats), deals)


def coverage(field: Field, runs: int) -> tuple[float, float]:
    """The shares of Elo intervals, and of seats' intervals, that hold the truth."""
    elo, seats = [], []
    for results in tournaments(field, runs):
        found = estimate(results)
        elo.append((found.low <= START + field.elo) & (START + field.elo <= found.high))
        seats.append([low <= 0.5 <= high for _, low, high in seat_scores(results)])
    return float(np.mean(elo)), float(np.mean(seats))


def copies_not_told_apart(field: Field, runs: int) -> float:
    """The share of tournaments among equal bots in which no pair at all is told apart."""
    return float(np.mean([not estimate(results).told_apart.any() for results in tournaments(field, runs)]))


def duel_errors(seats: int, elo0: float, elo1: float, runs: int, seat_luck: float = 0.4) -> list[float]:
    """The share called better at `elo0`, the share called not better at `elo1`, and the mean deals."""
    rng, field = np.random.default_rng(1), Field(seats, seats, 120, 0, seat_luck=seat_luck)
    seated = seated_at(np.arange(seats)[None], field.deals)
    wrong, deals = {"better": 0, "not-better": 0}, 0
    for truth, mistake in ((elo0, "better"), (elo1, "not-better")):
        for _ in range(runs):
            test = SequentialTest(2 * seats * (seats - 1), elo0, elo1)
            while not test.decided:
                ranks = _ranks(rng, field, np.array([truth] + [0] * (seats - 1)), seated)
                for points in (2 * (seats - ranks) * (seated == 0)).sum(axis=(1, 2)).tolist():
                    if not test.decided:
                        test.add(points)
            wrong[mistake] += test.verdict == mistake
            deals += test.deals
    return [*(count / runs for count in wrong.values()), deals / (2 * runs)]


def slack(runs: int) -> float:
    """Two standard errors of a share near 5% or 95%."""
    return 2 * sqrt(0.05 * 0.95 / runs)


def _report(runs: int) -> Iterator[tuple[str, bool]]:
    for field in FIELDS + CAUTIOUS_FIELDS:
        count = runs * 2 // min(field.bots, 8)
        elo, seats = coverage(field, count)
        low, high = (0.93, 0.97) if field in FIELDS else (0.95 - slack(runs), 1)
        met = low <= elo <= high
        yield f"{field}, {count} runs: Elo covered {elo:.1%}, seats {seats:.1%}", met
    for field in (Field(30, 2, 30, 0, liking=0), Field(30, 4, 30, 0, tables=120, liking=0)):
        share = copies_not_told_apart(field, runs // 4)
        yield f"{field}, {runs // 4} runs: none told apart {share:.1%}", share >= 0.95 - slack(runs // 4)
    for case in ((2, 0, 20), (3, 0, 20), (4, 0, 20), (5, 0, 20), (2, 0, 100), (4, 0, 100), (2, 0, 400)):
        better, not_better, deals = duel_errors(*case, runs // 2)
        figures = f"falsely better {better:.1%}, falsely not better {not_better:.1%}, {deals:.0f} deals"
        met = max(better, not_better) <= 0.05 + slack(runs // 2)
        yield f"duel (seats, elo0, elo1) {case}, {runs // 2} runs each: {figures}", met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="for two bots; larger fields take fewer")
    missed = False
    for line, met in _report(parser.parse_args().runs):
        print(line if met else f"{line}  MISSED", flush=True)
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
