"""Mean scores and their intervals by deal: of each seat, and of each bot with its luck taken out."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from showring.ratings.distributions import t_quantile
from showring.ratings.intervals import ENOUGH_DEALS
from showring.ratings.results import Floats, Integers, Results


def seat_scores(results: Results) -> list[tuple[float, float, float]]:
    """Each seat's mean share of opponents beaten, with a 95% Wilson interval widened or narrowed by deal."""
    matches, deals = len(results.deals), results.deal_count
    if not matches:
        return []
    totals = np.zeros((results.seats, deals))
    for seat, other, scored in results.pairs():
        totals[seat] += np.bincount(results.deals, scored)
        totals[other] += np.bincount(results.deals, 1 - scored)
    sizes = np.bincount(results.deals)
    return [score_interval(by_deal, sizes) for by_deal in totals / (results.seats - 1)]


def _mean_and_variance(by_deal: Floats, sizes: Floats | Integers) -> tuple[float, float]:
    """A mean score and its variance, from each deal's total and size."""
    mean, deals = float(by_deal.sum() / sizes.sum()), len(sizes)
    return mean, float(((by_deal - mean * sizes) ** 2).sum() / sizes.sum() ** 2) * deals / max(deals - 1, 1)


def score_interval(by_deal: Floats, sizes: Integers) -> tuple[float, float, float]:
    """A mean score and its 95% interval, from each deal's total score and number of matches."""
    matches, deals = int(sizes.sum()), len(sizes)
    quantile = t_quantile(deals - 1) if deals > 1 else 1.96
    score, variance = _mean_and_variance(by_deal, sizes)
    # The number of coin tosses that would be as sure. If no deal differed, each counts as one.
    tosses = score * (1 - score) / variance if variance > 1e-18 else deals
    tosses = min(tosses, matches if deals < ENOUGH_DEALS else matches * deals / 4)
    pull = quantile**2 / tosses
    middle = (score + pull / 2) / (1 + pull)
    margin = sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
    return score, max(middle - margin, 0.0), min(middle + margin, 1.0)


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
            score, variance = _mean_and_variance(points[played], sizes[played])
            scores[bot] = _interval(score, variance, int(played.sum()), float(sizes.sum()) / (seats - 1))
            before += _mean_and_variance(real_points[played], sizes[played])[1]
            after += variance
    return scores, after / before if after < before else 1.0


def _interval(score: float, variance: float, deals: int, matches: float) -> AdjustedScore:
    """Deals that barely vary may just not have varied yet, so the variance has a floor."""
    floor = 0.25 / matches / (deals if deals >= ENOUGH_DEALS else 1)
    margin = t_quantile(deals - 1) * sqrt(max(variance, floor)) if deals > 1 else 1.0
    score = min(max(score, 0.0), 1.0)
    return AdjustedScore(score, max(score - margin, 0.0), min(score + margin, 1.0))
