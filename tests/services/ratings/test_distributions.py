import numpy as np
import pytest
import scipy

from showring.ratings.distributions import NORMAL_QUANTILE, normal_tails, t_quantile, t_tails

FREEDOMS = [1, 2, 3, 7, 29, 100, 5_000, 10_000_000]


def test_quantiles_are_scipys():
    assert scipy.stats.norm.ppf(0.975) == pytest.approx(NORMAL_QUANTILE, abs=1e-12)
    assert [t_quantile(each) for each in FREEDOMS] == pytest.approx(
        scipy.stats.t.ppf(0.975, FREEDOMS), abs=1e-8
    )


def test_tails_are_scipys_however_far_out():
    scores, freedoms = np.meshgrid([0, *np.geomspace(1e-9, 1e14, 300)], FREEDOMS)
    assert t_tails(scores, freedoms) == pytest.approx(scipy.stats.t.sf(scores, freedoms), rel=1e-6, abs=1e-40)
    assert normal_tails(scores) == pytest.approx(scipy.stats.norm.sf(scores), rel=1e-9, abs=1e-40)
