"""What each seat is worth, whoever sits in it."""

from math import sqrt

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


def mean_and_variance(by_deal: Floats, sizes: Floats | Integers) -> tuple[float, float]:
    """A mean score and its variance, from each deal's total and size."""
    mean, deals = float(by_deal.sum() / sizes.sum()), len(sizes)
    return mean, float(((by_deal - mean * sizes) ** 2).sum() / sizes.sum() ** 2) * deals / max(deals - 1, 1)


def score_interval(by_deal: Floats, sizes: Integers) -> tuple[float, float, float]:
    """A mean score and its 95% interval, from each deal's total score and number of matches."""
    matches, deals = int(sizes.sum()), len(sizes)
    quantile = t_quantile(deals - 1) if deals > 1 else 1.96
    score, variance = mean_and_variance(by_deal, sizes)
    # The number of coin tosses that would be as sure. If no deal differed, each counts as one.
    tosses = score * (1 - score) / variance if variance > 1e-18 else deals
    tosses = min(tosses, matches if deals < ENOUGH_DEALS else matches * deals / 4)
    pull = quantile**2 / tosses
    middle = (score + pull / 2) / (1 + pull)
    margin = sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
    return score, max(middle - margin, 0.0), min(middle + margin, 1.0)
