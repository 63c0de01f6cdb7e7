"""A tournament's matches, gathered by pages into compact arrays whose order owes nothing to arrival."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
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
        self._conduct = defaultdict[Player, Conduct](Conduct)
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
        for placing in page:
            if len(placing.players) == self._seats:
                self._add(placing)

    def _add(self, placing: Placing) -> None:
        bots = [self._numbers.setdefault(player, len(self._numbers)) for player in placing.players]
        self._seated.extend(bots)
        self._ranks.extend(placing.ranks)
        self._deals.append(placing.round * _DEALS_A_ROUND + placing.deal)
        if self._luck is not None:
            self._luck.extend(placing.luck or [0.0] * self._seats)
        is_left_out = self._left_out and any(player.name in self._left_out for player in placing.players)
        is_judged = not (placing.voided or is_left_out)
        self._counts.append(is_judged and not placing.no_contest)
        if is_judged and placing.forfeits:
            self._add_forfeits(placing)
        if self._counts[-1]:
            for seat, player in enumerate(placing.players):
                conduct = self._conduct[player]
                conduct.moves += placing.moves[seat]
                conduct.total_us += placing.total_us[seat]
                conduct.longest_us = max(conduct.longest_us, placing.longest_us[seat])

    def _add_forfeits(self, placing: Placing) -> None:
        reasons = {forfeit.seat: forfeit.reason for forfeit in placing.forfeits}
        if placing.no_contest:
            self._no_contests += 1
            reasons[placing.ranks.index(1)] = "startup"
        for seat, reason in reasons.items():
            self._conduct[placing.players[seat]].forfeits[reason] += 1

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
            conduct=[self._conduct[player] for player in known],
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
