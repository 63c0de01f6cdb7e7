"""A tournament's matches, gathered by pages into compact arrays whose order owes nothing to arrival."""

from array import array
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from showring.ratings.results import Floats, Integers, Results
from showring.records.model import Placing, Player
from showring.tournaments.model import Spec
from showring.tournaments.schedules import Schedule, schedule_for

_DEALS_A_ROUND = 1 << 31


class Conduct:
    """A bot's forfeits and use of time."""

    def __init__(self) -> None:
        self.forfeits: Counter[str] = Counter()
        self.moves = self.total_us = self.longest_us = 0


class Tally(NamedTuple):
    players: list[Player]
    """By name and version. Indices below are into this."""
    conduct: list[Conduct]
    """In the matches that count."""
    everything: Results
    """By round and deal."""
    deals: Integers
    """For each of `everything`'s deal numbers, its round times `_DEALS_A_ROUND`, plus its deal."""
    counts: NDArray[np.bool_]
    """For each of `everything`'s matches, whether it is rated. A schedule follows all of them."""
    no_contests: int
    """How many are not rated because no bot could play them. Their forfeits are still in `conduct`."""
    luck: Floats | None = None
    """For each of `everything`'s matches and seats, if the standings are luck-adjusted."""

    def rated(self) -> Results:
        if self.counts.all():
            return self.everything
        count, seated, ranks, deals = self.everything
        kept = self.counts
        return Results(count, seated[kept], ranks[kept], np.unique(deals[kept], return_inverse=True)[1])

    def schedule(self, spec: Spec) -> Schedule:
        """The schedule after every match, taken in an order that they could have been played in."""
        schedule = schedule_for(spec)
        entered = {entrant.name: number for number, entrant in enumerate(spec.entrants)}
        numbers = np.array([entered.get(player.name, -1) for player in self.players])
        _, seated, ranks, deals = self.everything
        for start in range(0, len(deals), 10_000):
            part = slice(start, start + 10_000)
            rows = self.deals[deals[part]].tolist(), numbers[seated[part]].tolist(), ranks[part].tolist()
            lucks = [[]] * len(rows[0]) if self.luck is None else self.luck[part].tolist()
            for dealt, bots, places, luck in zip(*rows, lucks, strict=True):
                round, deal = divmod(dealt, _DEALS_A_ROUND)
                schedule.add_result(round, deal, bots, places, luck)
        return schedule


class Tallier:
    """Takes matches in any order, and gives their `Tally` as often as it is asked."""

    def __init__(self, spec: Spec, without: Collection[str] = (), adjusted: bool = False) -> None:
        self._seats, self._left_out = spec.setup.players, frozenset(without)
        self._numbers = {entrant.player: number for number, entrant in enumerate(spec.entrants)}
        self._conduct = [Conduct() for _ in self._numbers]
        self._seated, self._ranks, self._deals = array("i"), array("h"), array("q")
        self._counts = array("b")
        self._no_contests = 0
        self._luck = array("d") if adjusted else None

    @property
    def matches(self) -> int:
        return len(self._deals)

    @property
    def bots(self) -> int:
        return len(self._numbers)

    def add(self, page: Sequence[Placing]) -> None:
        page = [placing for placing in page if len(placing.players) == self._seats]
        players = list(chain.from_iterable([placing.players for placing in page]))
        for player in set(players) - self._numbers.keys():
            self._numbers[player] = len(self._numbers)
            self._conduct.append(Conduct())
        bots = list(map(self._numbers.__getitem__, players))
        self._seated.extend(bots)
        self._ranks.extend(chain.from_iterable([placing.ranks for placing in page]))
        if self._luck is not None:
            self._luck.extend(chain.from_iterable([placing.luck or [0.0] * self._seats for placing in page]))
        self._deals.extend([placing.round * _DEALS_A_ROUND + placing.deal for placing in page])
        judged = [not placing.voided for placing in page]
        if self._left_out:
            for at, placing in enumerate(page):
                judged[at] &= self._left_out.isdisjoint([player.name for player in placing.players])
        for placing in compress(page, judged):
            if placing.forfeits:
                self._add_forfeits(placing)
        counts = [wanted and not each.no_contest for each, wanted in zip(page, judged, strict=True)]
        self._counts.extend(counts)
        self._add_clocks(np.reshape(bots, (-1, self._seats))[counts].ravel(), list(compress(page, counts)))

    def _add_forfeits(self, placing: Placing) -> None:
        reasons = {forfeit.seat: forfeit.reason for forfeit in placing.forfeits}
        if placing.no_contest:
            self._no_contests += 1
            reasons[placing.ranks.index(1)] = "startup"
        for seat, reason in reasons.items():
            self._conduct[self._numbers[placing.players[seat]]].forfeits[reason] += 1

    def _add_clocks(self, bots: Integers, page: list[Placing]) -> None:
        """`bots` is by placing and seat. A page's sums fit in 64 bits, but a whole log's need not."""
        if not page:
            return
        moves, total_us, longest_us = sums = np.zeros((3, len(self._conduct)), np.int64)
        np.add.at(moves, bots, _by_seat([placing.moves for placing in page]))
        np.add.at(total_us, bots, _by_seat([placing.total_us for placing in page]))
        np.maximum.at(longest_us, bots, _by_seat([placing.longest_us for placing in page]))
        for bot in np.flatnonzero(sums.any(axis=0)).tolist():
            conduct = self._conduct[bot]
            conduct.moves += int(moves[bot])
            conduct.total_us += int(total_us[bot])
            conduct.longest_us = max(conduct.longest_us, int(longest_us[bot]))

    def tally(self) -> Tally:
        numbers, seats = self._numbers, self._seats
        # These are copies, because an `array` cannot grow while NumPy looks into it.
        deals, places = np.array(self._deals), np.array(self._ranks).reshape(-1, seats)
        known, (dealt, by_deal) = sorted(numbers), np.unique(deals, return_inverse=True)
        by_seat = _renumbered(self._seated, [numbers[player] for player in known]).reshape(-1, seats)
        by_deal = by_deal.astype(np.min_scalar_type(len(dealt)))
        order = np.lexsort((*places.T, *by_seat.T, by_deal))
        return Tally(
            players=known,
            conduct=[self._conduct[numbers[player]] for player in known],
            everything=Results(len(known), by_seat[order], places[order], by_deal[order]),
            deals=dealt,
            counts=np.array(self._counts).astype(bool)[order],
            no_contests=self._no_contests,
            luck=None if self._luck is None else np.array(self._luck).reshape(-1, seats)[order],
        )


def _renumbered(values: "array[int]", in_order: list[int]) -> Integers:
    """In the narrowest type that holds them, which also sorts in linear time."""
    places = np.argsort(in_order).astype(np.min_scalar_type(len(in_order)))
    renumbered: Integers = places[np.asarray(values)]
    return renumbered


def _by_seat(rows: list[tuple[int, ...]]) -> Integers:
    return np.fromiter(chain.from_iterable(rows), np.int64)
