"""How sure the fit is, with the deal as the unit of sampling. docs/statistics.md gives the reasons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from showring.ratings.fit import Fit, fit, laplacian, of_differences, of_pairs
from showring.ratings.ladder import START
from showring.ratings.results import Floats, Integers, Results
from showring.ratings.scale import ELO_PER_LOGIT

ENOUGH_DEALS = 30
UNKNOWN_MARGIN = 1000.0
"""The margin of a bot that has met no other."""
LEVEL = 0.05


class Estimates(NamedTuple):
    """By bot, or by pair of bots. Margins are half the width of a 95% interval, in Elo."""

    elo: Floats
    margins: Floats
    pair_margins: Floats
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
        freedoms, places = np.unique(self.freedom, return_inverse=True)
        quantiles = stdtrit(freedoms.astype(float), 1 - LEVEL / 2)[places]
        widest: Floats = np.maximum(quantiles * self.measured, ndtri(1 - LEVEL / 2) * self.least)
        return np.where(self.least > 0, ELO_PER_LOGIT * widest, UNKNOWN_MARGIN)

    def tails(self, gaps: Floats) -> Floats:
        """The chance of gaps so far to one side, where there are none."""
        measured = stdtr(self.freedom.astype(float), -np.abs(gaps) / np.maximum(self.measured, 1e-12))
        tails: Floats = np.maximum(measured, ndtr(-np.abs(gaps) / np.maximum(self.least, 1e-12)))
        return np.where(self.least > 0, tails, 0.5)


def estimate(results: Results) -> Estimates:
    wins, shared = results.wins(), results.shared(results.deals)
    fitted, deals = fit(wins), np.diag(shared)
    surprises = _surprises(results, fitted)
    # The prior's matches vary too. That is all the doubt that a perfect score leaves in sight.
    overlap = (results.seats + 1) / 3
    prior = overlap * laplacian(fitted.virtual * 2 * (fitted.expected - 0.5) ** 2)
    by_deal, by_match = (
        fitted.covariance @ (_scatter(results, surprises, units) + prior) @ fitted.covariance
        for units in (results.deals, np.arange(len(results.deals)))
    )
    unrelated = overlap * fitted.covariance
    met = wins.sum(axis=0) + wins.sum(axis=1) > 0
    own = _errors(np.diag(by_deal), np.diag(unrelated) * met, deals)
    pair = _errors(
        of_differences(by_deal),
        of_differences(unrelated) * (fitted.groups[:, None] == fitted.groups),
        np.minimum(deals[:, None], deals),
    )
    gaps = of_pairs(fitted.strengths)
    tails = pair.tails(gaps)
    # A clean sweep has an exact answer, the sign test, where the error above is at its vaguest.
    swept = (wins > 0) & (wins.T == 0) & (gaps > 0)
    tails = np.where(swept | swept.T, np.minimum(tails, 0.5**shared), tails)
    ratio = None
    if met.any() and deals[met].min() >= ENOUGH_DEALS and np.trace(by_match) > 1e-6 * np.trace(unrelated):
        apart = _errors(np.diag(by_match), np.diag(unrelated) * met, deals)
        ratio = float(own.margins()[met].sum() / apart.margins()[met].sum())
    elo, chances = START + ELO_PER_LOGIT * fitted.strengths, np.where(gaps > 0, 1 - tails, tails)
    apart_pairs = holm(2 * tails, met)
    return Estimates(elo, own.margins(), pair.margins(), chances, apart_pairs, fitted.groups, deals, ratio)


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


def _surprises(results: Results, fitted: Fit) -> Floats:
    """By match and seat, the points scored beyond what the fit expects."""
    surprises = np.zeros(results.seated.shape)
    for seat, other, scored in results.pairs():
        beyond = scored - fitted.expected[results.seated[:, seat], results.seated[:, other]]
        surprises[:, seat] += beyond
        surprises[:, other] -= beyond
    return surprises


def _scatter(results: Results, surprises: Floats, units: Integers) -> Floats:
    """The sum over units of the outer product of bots' surprises: the filling of the sandwich."""
    shape = (int(units.max(initial=0)) + 1, max(results.bots, 1))
    totals = csr_array((surprises.ravel(), (np.repeat(units, results.seats), results.seated.ravel())), shape)
    scatter: Floats = (totals.T @ totals).toarray()[: results.bots, : results.bots]
    return scatter
