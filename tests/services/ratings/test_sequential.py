"""The published figures are those of fastchess's tests (Disservin/fastchess, app/tests)."""

from math import isfinite

import numpy as np
import pytest
import scipy
from hypothesis import given
from hypothesis import strategies as st

from showring.ratings.scale import expected_score
from showring.ratings.sequential import BOUND, difference, log_likelihood_ratio

COUNTS = st.lists(st.sampled_from([0, 0, 1, 3, 50, 1000, 5_000_000]), min_size=3, max_size=41).filter(any)


@pytest.mark.parametrize(
    ("counts", "elo", "margin", "percent"),
    [
        ([96, 111, 136], 40.70, 30.43, 99.60),
        ([34, 54, 63, 64, 75], 55.58, 27.65, 100.00),
        ([332, 433, 498, 333, 334], -8.64, 10.33, 5.05),
    ],
)
def test_the_difference_meets_the_published_figures(counts, elo, margin, percent):
    found = difference(counts)
    figures = found.elo, (found.high - found.low) / 2, 100 * found.chance_stronger
    assert figures == pytest.approx((elo, margin, percent), abs=0.005)


@pytest.mark.parametrize(
    ("counts", "elo0", "elo1", "llr"),
    [([21184, 40708, 21404], 0.5, 2.5, -1.57), ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07)],
)
def test_the_ratio_meets_the_published_figures(counts, elo0, elo1, llr):
    assert log_likelihood_ratio(counts, elo0, elo1) == pytest.approx(llr, abs=0.005)
    assert round(BOUND, 3) == 2.944


def test_lopsided_counts_do_not_inflate_the_ratio():
    assert log_likelihood_ratio([149, 1, 3], 0, 10) == pytest.approx(-4.29, abs=0.005)


@given(COUNTS, st.floats(-1000, 999))
def test_the_ratio_agrees_with_a_general_optimiser(counts, elo0):
    def misfit(elo):
        mean, filled = expected_score(elo), np.maximum(counts, 0.001)
        gaps, low, high = np.linspace(0, 1, len(counts)) - mean, -1 / (1 - mean), 1 / mean

        def loss(logit):
            return -filled @ np.log1p((low + (high - low) / (1 + np.exp(-logit))) * gaps)

        return -scipy.optimize.minimize_scalar(loss, bounds=(-28, 28), options={"xatol": 1e-10}).fun

    elo1 = min(elo0 + 20, 1000)
    wanted = misfit(elo0) - misfit(elo1)
    assert log_likelihood_ratio(counts, elo0, elo1) == pytest.approx(wanted, rel=1e-6, abs=1e-4)


@given(COUNTS)
def test_a_difference_is_given_only_with_a_finite_interval_around_it(counts):
    found = difference(counts)
    assert found is None or (all(map(isfinite, found)) and found.low < found.elo < found.high)


def test_no_deals_and_a_perfect_score_give_no_plain_difference():
    assert log_likelihood_ratio([0] * 5, 0, 20) == 0
    assert difference([0] * 5) is difference([0, 0, 0, 0, 99]) is difference([0, 0, 99, 0, 0]) is None
