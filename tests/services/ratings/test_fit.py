from math import log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.coverage import Field, tournaments
from showring.ratings.fit import fit
from showring.ratings.intervals import estimate, holm
from showring.ratings.results import Results
from showring.ratings.scale import ELO_PER_LOGIT


@pytest.mark.parametrize("field", [Field(8, 2, 50, 500), Field(12, 4, 30, 600, tables=20)])
def test_the_fit_agrees_with_choix(field):
    import choix  # Here, so that only one test process loads SciPy's statistics for it.

    wins = next(tournaments(field, 1)).wins()
    theirs = ELO_PER_LOGIT * choix.ilsr_pairwise_dense(wins, tol=1e-12)
    assert ELO_PER_LOGIT * fit(wins).strengths == pytest.approx(theirs, abs=1.5)
    # With the results a million times over, nothing is left of the prior.
    assert ELO_PER_LOGIT * fit(wins * 1e6).strengths == pytest.approx(theirs, abs=1e-3)


def test_between_two_bots_the_prior_is_one_drawn_match():
    strengths = fit(np.array([[0.0, 60], [0, 0]])).strengths
    assert strengths[0] - strengths[1] == pytest.approx(log(60.5 / 0.5), abs=1e-4)


@settings(max_examples=100)
@given(st.integers(2, 30), st.floats(0.03, 1), st.booleans(), st.integers(0, 99))
@pytest.mark.filterwarnings("error")
def test_the_fit_converges_on_sparse_and_one_sided_results(bots, density, one_sided, seed):
    rng = np.random.default_rng(seed)
    wins = rng.choice([0.5, 1, 30, 100_000], (bots, bots)) * (rng.random((bots, bots)) < density)
    wins = np.triu(wins, 1) if one_sided else wins * (1 - np.eye(bots))
    found = fit(wins)
    surplus = wins + found.virtual / 2 - (wins + wins.T + found.virtual) * found.expected
    assert np.abs(surplus.sum(axis=1)).max() < 0.01
    for group in set(found.groups):
        assert found.strengths[found.groups == group].sum() == pytest.approx(0, abs=1e-3)


def test_the_intervals_agree_with_a_bootstrap_of_deals():
    results, rng = next(tournaments(Field(5, 3, 200, 300), 1)), np.random.default_rng(1)
    rows = np.arange(len(results.deals)).reshape(200, -1)
    draws = []
    for _ in range(500):
        picked = rows[rng.integers(200, size=200)].ravel()
        draws.append(
            fit(Results(5, results.seated[picked], results.ranks[picked], results.deals).wins()).strengths
        )
    found = estimate(results)
    assert found.high - found.low == pytest.approx(2 * 1.96 * ELO_PER_LOGIT * np.std(draws, axis=0), rel=0.1)


@pytest.mark.parametrize(
    ("p_values", "wanted"),
    [
        ([0.016, 0.024, 0.049], [True, True, True]),
        ([0.016, 0.026, 0.027], [True, False, False]),
        ([0.017, 0.018, 0.019], [False, False, False]),
    ],
)
def test_holm_steps_down_and_stops_at_the_first_failure(p_values, wanted):
    table, pairs = np.zeros((4, 4)), np.triu_indices(3, 1)
    table[pairs] = p_values
    assert holm(table + table.T, np.array([True, True, True, False]))[pairs].tolist() == wanted
