import numpy as np
import pytest
import scipy

from showring.ratings import results as module
from showring.ratings.fit import fit
from showring.ratings.intervals import estimate


@pytest.mark.parametrize("size", [1, 7, 100])
def test_working_in_parts_changes_no_figure(monkeypatch, size):
    rng = np.random.default_rng(size)
    seated = np.array([rng.permutation(5)[:3] for _ in range(400)])
    deals = np.unique(np.sort(rng.integers(0, 60, 400)), return_inverse=True)[1]
    results = module.Results(5, seated, rng.integers(1, 4, (400, 3)), deals)
    whole = estimate(results)
    monkeypatch.setattr(module, "_PART_MATCHES", size)
    assert len(list(results.parts())) > 1
    for in_parts, at_once in zip(estimate(results), whole, strict=True):
        assert in_parts == pytest.approx(at_once)


@pytest.mark.parametrize("seed", range(5))
def test_counts_and_products_agree_with_a_slow_count_even_where_a_bot_has_two_seats(monkeypatch, seed):
    monkeypatch.setattr(module, "_PART_CELLS", 20)
    rng = np.random.default_rng(seed)
    seated, values = rng.integers(0, 6, (50, 4)).astype(np.uint8), rng.normal(size=(50, 4))
    deals = np.unique(np.sort(rng.integers(0, 15, 50)), return_inverse=True)[1].astype(np.uint8)
    results = module.Results(7, seated, np.ones((50, 4), int), deals)
    sits = seated[:, :, None] == np.arange(7)
    by_match, present = (sits * values[:, :, None]).sum(axis=1), sits.any(axis=1).astype(int)
    by_deal = np.array([by_match[deals == deal].sum(axis=0) for deal in set(deals)])
    assert results.match_products(values) == pytest.approx(by_match.T @ by_match)
    assert results.deal_products(values) == pytest.approx(by_deal.T @ by_deal)
    assert (results.matches_together() == present.T @ present).all()
    assert results.deals_played().tolist() == [len(set(deals[present[:, bot] > 0])) for bot in range(7)]


@pytest.mark.parametrize("seed", range(20))
def test_groups_are_the_connected_components(seed):
    wins = (np.random.default_rng(seed).random((14, 14)) < 0.06) * (1 - np.eye(14))
    ours, theirs = fit(wins).groups, scipy.sparse.csgraph.connected_components(wins, directed=False)[1]
    assert ((ours[:, None] == ours) == (theirs[:, None] == theirs)).all()
