"""Many matches as compact arrays, which is what the fit and its intervals read."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]


class Results(NamedTuple):
    """A row for each match, and in `seated` and `ranks` a column for each seat."""

    bots: int
    seated: Integers
    ranks: Integers
    deals: Integers
    """Each match's deal, numbered from 0 without gaps."""

    @property
    def seats(self) -> int:
        return int(self.seated.shape[1])

    @property
    def deal_count(self) -> int:
        return int(self.deals.max()) + 1 if len(self.deals) else 0

    def pairs(self) -> Iterator[tuple[int, int, Floats]]:
        """Each two seats, with what the first scored against the second in every match."""
        for seat, other in combinations(range(self.seats), 2):
            yield seat, other, 0.5 + 0.5 * np.sign(self.ranks[:, other] - self.ranks[:, seat])

    def pair_codes(self, seat: int, other: int) -> Integers:
        """For every match, the place of these two seats' bots in a flattened bots-by-bots table."""
        return self.seated[:, seat].astype(np.int64) * self.bots + self.seated[:, other]

    def wins(self) -> Floats:
        """How often each row's bot beat each column's, a tie counting half. Copies of one bot don't count."""
        wins = np.zeros(self.bots**2)
        for seat, other, scored in self.pairs():
            wins += np.bincount(self.pair_codes(seat, other), scored, len(wins))
            wins += np.bincount(self.pair_codes(other, seat), 1 - scored, len(wins))
        return wins.reshape(self.bots, self.bots) * (1 - np.eye(self.bots))

    def shared(self, units: Integers) -> Integers:
        """In how many units (deals or matches) each two bots met. The diagonal counts each bot's own."""
        shared = np.zeros(self.bots**2, np.int64)
        seats = [(seat, seat) for seat in range(self.seats)] + list(combinations(range(self.seats), 2))
        keys = np.sort(np.concatenate([self._meetings(units, seat, other) for seat, other in seats]))
        shared += np.bincount(keys[np.diff(keys, prepend=-1) > 0] % len(shared), minlength=len(shared))
        upper = shared.reshape(self.bots, self.bots)
        return np.maximum(upper, upper.T)

    def _meetings(self, units: Integers, seat: int, other: int) -> Integers:
        codes = np.minimum(self.pair_codes(seat, other), self.pair_codes(other, seat))
        return units.astype(np.int64) * self.bots**2 + codes
