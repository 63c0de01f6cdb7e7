"""The normal and Student's t distributions. Importing SciPy's would add a fifth to a small `standings`."""

from functools import lru_cache
from math import erfc, pi, sqrt

import numpy as np

from showring.ratings.results import Floats, Integers

LEVEL = 0.05
NORMAL_QUANTILE = 1.959963984540054
"""The half-width of a 95% interval, in standard errors."""

# Craig's form of a tail is an integral over an angle from 0 to π/2. These are its nodes and weights by
# the trapezium rule, after the substitution tan(angle) = exp(sinh(x)).
_X, _STEP = np.linspace(-4, 4, 97, retstep=True)
_OVER_SINE_SQUARED = 1 + np.exp(-2 * np.sinh(_X))
_WEIGHTS = _STEP * np.cosh(_X) / (2 * pi * np.cosh(np.sinh(_X)))


def normal_tails(scores: Floats) -> Floats:
    """The chance of exceeding each score."""
    tails: Floats = np.vectorize(erfc, otypes=[float])(scores / sqrt(2)) / 2
    return tails


def t_tails(scores: Floats, freedoms: Integers) -> Floats:
    """The chance of exceeding each score in a table, none negative, with its own degrees of freedom."""
    rows = [_tails(*row) for row in zip(scores[..., None], freedoms[..., None], strict=True)]
    return np.reshape(rows, scores.shape)


@lru_cache(maxsize=4096)
def t_quantile(freedom: int) -> float:
    """`NORMAL_QUANTILE` for a standard error that is itself estimated."""
    low, high = NORMAL_QUANTILE, 13.0
    while high - low > 1e-10:
        middle = (low + high) / 2
        low, high = (middle, high) if _tails(middle, freedom) > LEVEL / 2 else (low, middle)
    return high


def _tails(scores: Floats | float, freedoms: Integers | int) -> Floats:
    tails: Floats = np.exp(-freedoms / 2 * np.log1p(scores**2 / freedoms * _OVER_SINE_SQUARED)) @ _WEIGHTS
    return tails
