"""Scores with the luck taken out, and their intervals by deal."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from showring.ratings.distributions import t_quantile
from showring.ratings.intervals import ENOUGH_DEALS
from showring.ratings.results import Floats, Results
from showring.ratings.seats import mean_and_variance


class AdjustedScore(NamedTuple):
    score: float
    low: float
    high: float


def adjusted_scores(results: Results, luck: Floats) -> tuple[dict[int, AdjustedScore], float]:
    """The score of each bot that has played, and the share of the scores' variance that is left.

    `luck` has a row for each match and a column for each seat. Copies of one bot do not count as opponents.
    """
    seated, ranks, seats = results.seated, results.ranks, results.seats
    rivals = seated[:, :, None] != seated[:, None, :]
    beaten = (rivals * (0.5 + 0.5 * np.sign(ranks[:, None, :] - ranks[:, :, None]))).sum(axis=2)
    games, real, adjusted = (
        results.deal_totals(by_seat).T
        for by_seat in (rivals.sum(axis=2).astype(float), beaten, beaten - (seats - 1) * luck)
    )
    scores, before, after = {}, 0.0, 0.0
    for bot in range(results.bots):
        sizes, real_points, points = games[bot], real[bot], adjusted[bot]
        if (played := sizes > 0).any():
            score, variance = mean_and_variance(points[played], sizes[played])
            scores[bot] = _interval(score, variance, int(played.sum()), float(sizes.sum()) / (seats - 1))
            before += mean_and_variance(real_points[played], sizes[played])[1]
            after += variance
    return scores, after / before if after < before else 1.0


def _interval(score: float, variance: float, deals: int, matches: float) -> AdjustedScore:
    """Deals that barely vary may just not have varied yet, so the variance has a floor."""
    floor = 0.25 / matches / (deals if deals >= ENOUGH_DEALS else 1)
    margin = t_quantile(deals - 1) * sqrt(max(variance, floor)) if deals > 1 else 1.0
    score = min(max(score, 0.0), 1.0)
    return AdjustedScore(score, max(score - margin, 0.0), min(score + margin, 1.0))
