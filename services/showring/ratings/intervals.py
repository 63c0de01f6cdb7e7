"""How sure the fit is, with the deal as the unit of sampling. docs/statistics.md gives the reasons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from showring.ratings.distributions import LEVEL, NORMAL_QUANTILE, normal_tails, t_quantile, t_tails
from showring.ratings.fit import Fit, fit, laplacian, of_differences, of_pairs
from showring.ratings.ladder import START
from showring.ratings.results import Floats, Integers, Results
from showring.ratings.scale import ELO_PER_LOGIT

ENOUGH_DEALS = 30
_WIDEST = 1000 / ELO_PER_LOGIT
"""An end of an interval this far from the rating means that nothing is known."""


class Estimates(NamedTuple):
    """By bot, or by pair of bots. `low` and `high` are the ends of a 95% interval."""

    elo: Floats
    low: Floats
    high: Floats
    chances: Floats
    """That each row's bot is stronger than each column's."""
    told_apart: NDArray[np.bool_]
    groups: Integers
    deals: Integers
    width_ratio: float | None


class _Errors(NamedTuple):
    """Two standard errors of the same figures, in logits. Whichever says less is the one that counts."""

    measured: Floats
    freedom: Integers
    least: Floats

    def margins(self) -> Floats:
        quantiles = np.array([t_quantile(freedom) for freedom in self.freedom.tolist()])
        widest: Floats = np.maximum(quantiles * self.measured, NORMAL_QUANTILE * self.least)
        return np.where(self.least > 0, widest, _WIDEST)

    def tails(self, gaps: Floats) -> Floats:
        """The chance of gaps so far to one side, where there are none."""
        measured = t_tails(np.abs(gaps) / np.maximum(self.measured, 1e-12), self.freedom)
        tails: Floats = np.maximum(measured, normal_tails(np.abs(gaps) / np.maximum(self.least, 1e-12)))
        return np.where(self.least > 0, tails, 0.5)


def estimate(results: Results) -> Estimates:
    wins, deals = results.wins(), results.deals_played()
    fitted = fit(wins)
    met = (wins + wins.T).sum(axis=1) > 0
    by_deal, by_match = _sandwiches(results, fitted)
    unrelated = _overlap(results.seats) * fitted.covariance
    margins = _errors(np.diag(by_deal), np.diag(unrelated) * met, deals).margins()
    below, above = _reaches(fitted, wins, deals, margins)

    gaps, joined = of_pairs(fitted.strengths), fitted.groups[:, None] == fitted.groups
    fewer = np.minimum(deals[:, None], deals)
    tails = _errors(of_differences(by_deal), of_differences(unrelated) * joined, fewer).tails(gaps)
    # A clean sweep has an exact answer, the sign test, where the error above is at its vaguest.
    swept = (wins > 0) & (wins.T == 0) & (gaps > 0)
    if swept.any():
        sweeps = results.deals_won(swept)
        tails = np.minimum(tails, 0.5 ** (sweeps + sweeps.T))

    ratio = None
    if met.any() and deals[met].min() >= ENOUGH_DEALS and np.trace(by_match) > 1e-6 * np.trace(unrelated):
        unpaired = _errors(np.diag(by_match), np.diag(unrelated) * met, deals).margins()
        ratio = float(np.mean(margins[met] / unpaired[met]))
    return Estimates(
        elo=START + ELO_PER_LOGIT * fitted.strengths,
        low=START + ELO_PER_LOGIT * (fitted.strengths - below),
        high=START + ELO_PER_LOGIT * (fitted.strengths + above),
        chances=np.where(gaps > 0, 1 - tails, tails),
        told_apart=holm(2 * tails, met),
        groups=fitted.groups,
        deals=deals,
        width_ratio=ratio,
    )


def estimate_from_anchor(
    wins: Floats, spread: Floats, deals: Integers, seats: int
) -> tuple[Floats, Floats, Floats]:
    """Ratings and the ends of their intervals, with the first bot held at 1500.

    `laplacian(spread)` is the covariance of the bots' scores, as measured over deals.
    """
    fitted, overlap = fit(wins), _overlap(seats)
    linked = fitted.groups == fitted.groups[0]
    pulls = fitted.covariance - fitted.covariance[0]
    pulls = (pulls - pulls[:, :1]) * np.outer(linked, linked)
    filling = laplacian(spread + overlap * fitted.virtual * 2 * (fitted.expected - 0.5) ** 2)
    margins = _errors((pulls @ filling * pulls).sum(axis=1), overlap * np.diag(pulls), deals).margins()
    margins[0] = 0
    below, above = _reaches(fitted._replace(covariance=pulls), wins, deals, margins)
    elo = START + ELO_PER_LOGIT * (fitted.strengths - fitted.strengths[0] * linked)
    return elo, elo - ELO_PER_LOGIT * below, elo + ELO_PER_LOGIT * above


def holm(p_values: Floats, among: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which pairs of the bots `among` differ, with at most a 5% chance that any claim is false."""
    pairs = np.triu(among[:, None] & among, 1)
    rising = np.sort(p_values[pairs])
    passed = np.logical_and.accumulate(rising * np.arange(len(rising), 0, -1) <= LEVEL)
    apart: NDArray[np.bool_] = pairs & (p_values <= rising[passed].max(initial=-1))
    return apart | apart.T


def _errors(measured: Floats, unrelated: Floats, deals: Integers) -> _Errors:
    count, freedom = np.maximum(deals, 1), np.maximum(deals - 1, 1)
    least = np.maximum(unrelated, 0) * np.where(deals < ENOUGH_DEALS, 1 + 2 / count, 4 / count)
    # One deal shows nothing of how deals differ, so all its matches count as one.
    least = np.where((deals == 1) & (least > 0), np.maximum(least, 4), least)
    variance = np.maximum(measured, 0) * count / freedom * (deals > 1)
    return _Errors(np.sqrt(variance), freedom, np.sqrt(least))


def _reaches(fitted: Fit, wins: Floats, deals: Integers, margins: Floats) -> list[Floats]:
    """How far each interval reaches below its rating, and how far above, in logits."""
    cautious = (deals < ENOUGH_DEALS) | ~wins.any(axis=0) | ~wins.any(axis=1)
    skews = _skews(fitted, wins) * margins
    return [np.minimum(margins * _stretch(side, cautious), _WIDEST) for side in (-skews, skews)]


def _skews(fitted: Fit, wins: Floats) -> Floats:
    """How fast the information on each rating falls as it rises: about 1 for a bot that seldom loses."""
    expected, pulls = fitted.expected, fitted.covariance
    third = (wins + wins.T + fitted.virtual) * expected * expected.T * (expected - expected.T)
    cubes: Floats = pulls**3 @ third.sum(axis=1) - 3 * (pulls**2 @ third * pulls).sum(axis=1)
    variances: Floats = np.maximum(np.diag(pulls), 1e-12)
    return cubes / (variances * variances)


def _stretch(skews: Floats, cautious: NDArray[np.bool_]) -> Floats:
    """A few losses bound a rating better from below than from above. Their cube root is near normal."""
    share = np.clip(skews / 3, -0.9, 0.9) + 1e-12
    stretch: Floats = -np.log1p(-share) / share
    return np.where(cautious, np.maximum(stretch, 1), stretch)


def _overlap(seats: int) -> float:
    """How much the pairs within a match, which share their bots' luck, inflate the variance."""
    return (seats + 1) / 3


def _sandwiches(results: Results, fitted: Fit) -> list[Floats]:
    """The strengths' covariance with deals as the units of sampling, and with matches."""
    # The prior's matches vary too, which is all the doubt that a perfect score leaves in sight.
    prior = _overlap(results.seats) * laplacian(fitted.virtual * 2 * (fitted.expected - 0.5) ** 2)
    by_deal, by_match = prior.copy(), prior.copy()
    for part in results.parts():
        surprises = np.zeros(part.seated.shape)
        for seat, other, scored in part.pairs():
            beyond = scored - fitted.expected[part.seated[:, seat], part.seated[:, other]]
            surprises[:, seat] += beyond
            surprises[:, other] -= beyond
        by_deal += part.deal_products(surprises)
        by_match += part.match_products(surprises)
    return [fitted.covariance @ filling @ fitted.covariance for filling in (by_deal, by_match)]
