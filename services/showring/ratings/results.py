"""Many matches as compact arrays, which is what the fit and its intervals read."""

from collections.abc import Iterator
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]

_PART_MATCHES = 20_000


class Results(NamedTuple):
    """A row for each match, and in `seated` and `ranks` a column for each seat."""

    bots: int
    seated: Integers
    ranks: Integers
    deals: Integers
    """Each match's deal, rising from 0 without gaps."""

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

    def parts(self) -> Iterator["Results"]:
        """Runs of whole deals, so that work on each needs little memory however many matches there are."""
        starts = np.unique(np.searchsorted(self.deals, self.deals[::_PART_MATCHES]))
        for start, stop in pairwise([*starts, len(self.deals)]):
            deals = self.deals[start:stop]
            yield Results(self.bots, self.seated[start:stop], self.ranks[start:stop], deals - deals[0])

    def totals(self, values: Floats, by_deal: bool) -> "csr_array[np.float64]":
        """A value for each match and seat, summed into a row for each deal or match and a column a bot."""
        starts = np.arange(0, self.seated.size + 1, self.seats)
        if by_deal:
            starts = starts[np.searchsorted(self.deals, np.arange(self.deal_count + 1))]
        cells, shape = (values.flatten(), self.seated.flatten(), starts), (len(starts) - 1, self.bots)
        totals = csr_array(cells, shape, dtype=np.float64)
        totals.sum_duplicates()
        return totals

    def together(self, by_deal: bool) -> Floats:
        """How many deals or matches each two bots both played. The diagonal counts each bot's own."""
        counts = np.zeros((self.bots, self.bots))
        for part in self.parts():
            present = part.totals(np.ones(part.seated.shape), by_deal)
            present.data[:] = 1
            counts += (present.T @ present).toarray()
        return counts

    def deals_won(self, pairs: NDArray[np.bool_]) -> Integers:
        """For the marked pairs, on how many deals the row's bot beat the column's."""
        cells, found = self.bots**2, np.zeros(0, np.int64)
        for seat, other in permutations(range(self.seats), 2):
            codes = self.pair_codes(seat, other)
            won = pairs.ravel()[codes] & (self.ranks[:, seat] < self.ranks[:, other])
            found = np.union1d(found, self.deals[won].astype(np.int64) * cells + codes[won])
        return np.bincount(found % cells, minlength=cells).reshape(pairs.shape)
