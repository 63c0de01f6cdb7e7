import numpy as np
import pytest

from showring.ratings import results as module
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
