"""Are luck-adjusted intervals and duels honest? Seeded simulations with bots whose true Elo is known.

    python -m benchmarks.luck_coverage [--runs N] [--deals N]

Exits with 1 if a figure misses its target by more than simulation error.
"""

import argparse
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, combinations
from math import sqrt

import numpy as np
from scipy.special import log_ndtr

from benchmarks.coverage import Field, seated_at, slack
from showring.bots.entrants import enter
from showring.processes.cores import usable_cores
from showring.ratings.results import Floats, Integers, Results
from showring.ratings.scale import ELO_PER_LOGIT, elo_of, expected_score
from showring.ratings.scores import adjusted_scores
from showring.ratings.sequential import AdjustedTest, SequentialTest
from showring.referee.batch import play_table
from showring.tournaments.model import BotLimits, Plan, Spec, Table
from showring_engine.setups import make_setup

_DICE = 0.8
"""The share of a performance's variance that is luck which can be measured."""
_SAMPLES = 4
FIELDS = [
    Field(2, 2, 30, 0),
    Field(2, 2, 30, 200),
    Field(2, 2, 200, 400),
    Field(6, 2, 30, 400),
    Field(5, 4, 30, 400),
]


def _play(rng: np.random.Generator, elo: Floats, seated: Integers) -> tuple[Integers, Floats]:
    """Ranks and luck, by deal, match and seat. A quarter of the dice comes with the deal and seat.

    As in a real game, luck is a rough value of the dice that came, less that of other dice.
    """

    def ranks(dice: Floats) -> Integers:
        noise = sqrt(_DICE) * dice + sqrt(1 - _DICE) * rng.standard_normal(dice.shape)
        performance = elo[seated] / ELO_PER_LOGIT - np.log(-log_ndtr(noise))
        return 1 + (-performance).argsort(axis=-1).argsort(axis=-1)

    def value(dice: Floats) -> Floats:
        return np.tanh(dice[..., :, None] - dice[..., None, :]).sum(axis=-1) / 2 / (seats - 1)

    deals, _, seats = seated.shape
    dice = 0.5 * rng.standard_normal((deals, 1, seats)) + sqrt(0.75) * rng.standard_normal(seated.shape)
    return ranks(dice), value(dice) - value(rng.standard_normal((_SAMPLES, *seated.shape))).mean(axis=0)


def coverage(field: Field, runs: int) -> tuple[float, float]:
    """The share of adjusted intervals that hold the true score, and the mean variance left."""
    rng, seats = np.random.default_rng(1), field.seats
    seated = seated_at(np.array(list(combinations(range(field.bots), seats))), field.deals)
    deals = np.repeat(np.arange(field.deals), seated.shape[1])
    truth = [(sum(map(expected_score, own - field.elo)) - 0.5) / (field.bots - 1) for own in field.elo]
    held, left = [], []
    for _ in range(runs):
        ranks, luck = (each.reshape(-1, seats) for each in _play(rng, field.elo, seated))
        scores, variance_left = adjusted_scores(
            Results(field.bots, seated.reshape(-1, seats), ranks, deals), luck
        )
        held += [score.low <= truth[bot] <= score.high for bot, score in scores.items()]
        left.append(variance_left)
    return float(np.mean(held)), float(np.mean(left))


def duel_errors(seats: int, elo1: float, runs: int, kind: type[SequentialTest]) -> list[float]:
    """The share called better at 0 Elo, the share called not better at `elo1`, and the mean deals."""
    rng, seated = np.random.default_rng(1), seated_at(np.arange(seats)[None], 120)
    wrong, deals = {"better": 0, "not-better": 0}, 0
    for truth, mistake in ((0, "better"), (elo1, "not-better")):
        for _ in range(runs):
            test = kind(2 * seats * (seats - 1), 0, elo1)
            while not test.decided:
                ranks, luck = _play(rng, np.array([truth] + [0] * (seats - 1)), seated)
                by_deal = (
                    (each * (seated == 0)).sum(axis=(1, 2)) for each in (2 * (seats - ranks), luck / seats)
                )
                _feed(test, *by_deal)
            wrong[mistake] += test.verdict == mistake
            deals += test.deals
    return [*(count / runs for count in wrong.values()), deals / (2 * runs)]


def _feed(test: SequentialTest, points: Integers, luck: Floats) -> None:
    for deal in zip(points.tolist(), luck.tolist(), strict=True):
        if not test.decided:
            test.add(*deal)


def real_deals(game: str, deals: int, runs: int) -> Iterator[tuple[str, bool]]:
    """The same checks on draws from a game's real deals, whose mean adjusted score is then the truth."""
    plan = Plan("duel", luck_adjusted=True)
    spec = Spec(make_setup(game, 2), enter(["a=greedy", "b=greedy:noise=0.02"]), plan, BotLimits(), "luck")
    with ProcessPoolExecutor(usable_cores()) as pool:
        tables = (Table(0, (0, 1), range(deal, deal + 1)) for deal in range(deals))
        records = list(chain(*pool.map(partial(play_table, "0" * 32, spec), tables)))
    seated, ranks, luck = (
        np.array(rows).reshape(deals, 2, 2)
        for rows in (
            [[player.name == "b" for player in record.outcome.players] for record in records],
            [record.outcome.result.ranks for record in records],
            [record.luck for record in records],
        )
    )
    points = ((1 + np.sign(ranks[:, :, ::-1] - ranks)) * ~seated).sum(axis=(1, 2))
    own_luck = (luck * ~seated).sum(axis=(1, 2)) / 2
    rng, truth = np.random.default_rng(1), float((points / 4 - own_luck).mean())
    for size in (30, 200):
        held = 0
        for drawn in rng.integers(deals, size=(runs, size)):
            bots, places, lucks = (each[drawn].reshape(-1, 2) for each in (seated.astype(int), ranks, luck))
            score = adjusted_scores(Results(2, bots, places, np.arange(2 * size) // 2), lucks)[0][0]
            held += score.low <= truth <= score.high
        yield (
            f"{game}, {size} of {deals} deals, {runs} runs: covered {held / runs:.1%}",
            0.93 <= held / runs <= 0.97,
        )
    for kind, elo in ((AdjustedTest, elo_of(truth)), (SequentialTest, elo_of(float(points.mean()) / 4))):
        tests = [kind(4, elo - gap, elo - gap + 20) for gap in (0, 20) for _ in range(runs // 2)]
        for test in tests:
            while not test.decided:
                drawn = rng.integers(deals, size=200)
                _feed(test, points[drawn], own_luck[drawn])
        halves = (tests[: runs // 2], "better"), (tests[runs // 2 :], "not-better")
        wrong = [float(np.mean([test.verdict == mistake for test in half])) for half, mistake in halves]
        yield _duel_line(
            f"{game}, {kind.__name__}", runs // 2, *wrong, float(np.mean([t.deals for t in tests]))
        )


def _duel_line(case: str, runs: int, better: float, not_better: float, deals: float) -> tuple[str, bool]:
    figures = f"falsely better {better:.1%}, falsely not better {not_better:.1%}, {deals:.0f} deals"
    return f"{case}, {runs} runs each: {figures}", max(better, not_better) <= 0.05 + slack(runs)


def _report(runs: int, deals: int) -> Iterator[tuple[str, bool]]:
    for field in FIELDS:
        held, left = coverage(field, count := runs * 2 // field.bots)
        yield f"{field[:4]}, {count} runs: covered {held:.1%}, variance left {left:.2f}", 0.93 <= held <= 0.97
    for seats, elo1 in ((2, 20), (4, 20), (2, 100)):
        for kind in (AdjustedTest, SequentialTest):
            case = f"{seats} seats, elo1 {elo1}, {kind.__name__}"
            yield _duel_line(case, runs // 2, *duel_errors(seats, elo1, runs // 2, kind))
    for game in ("fetch", "forever-home"):
        yield from real_deals(game, deals, runs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="for two bots; larger fields take fewer")
    parser.add_argument("--deals", type=int, default=500, help="real deals to draw from")
    arguments, missed = parser.parse_args(), False
    for line, met in _report(arguments.runs, arguments.deals):
        print(line if met else f"{line}  MISSED", flush=True)
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
