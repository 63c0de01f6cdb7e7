"""Seating a Swiss round: byes in turn, no rematch where one can be avoided, and like with like."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from showring.tournaments.schedules.matching import widest_matching
from showring.tournaments.schedules.schedule import Bots

_SEARCH_STEPS = 100_000

Meetings = Sequence[Counter[int]]


def seat_round(order: list[int], seats: int, met: Meetings, byes: Sequence[int]) -> list[Bots]:
    """The tables for bots in `order`, best first. Byes go to the lowest of those that have had fewest."""
    lowest_first = order[::-1]
    in_turn = sorted(lowest_first, key=byes.__getitem__)
    count = len(order) % seats
    level = byes[in_turn[count - 1]] if count else -1
    due = [bot for bot in in_turn if byes[bot] < level]
    may_rest = [bot for bot in in_turn if byes[bot] == level]
    if seats == 2:
        return _pairs(order, met, may_rest)
    search = _Search(seats, met)
    for resting in combinations(may_rest, count - len(due)):
        tables = search.seat([bot for bot in order if bot not in due and bot not in resting])
        if tables is not None:
            return tables
        search.steps += 1
        if search.steps > _SEARCH_STEPS:
            break
    return _fewest_rematches([bot for bot in order if bot not in in_turn[:count]], seats, met)


def _pairs(order: list[int], met: Meetings, may_rest: list[int]) -> list[Bots]:
    """Two seats have an exact answer. The bye is one more opponent, which is matched first and stays so."""
    bye = len(order)
    strangers = {bot: [other for other in order if other != bot and not met[bot][other]] for bot in order}
    for bot in may_rest:
        strangers[bot].append(bye)
    partners = widest_matching(({bye: may_rest} if may_rest else {}) | strangers)
    ahead = {bot: place for place, bot in enumerate([*order, bye])}
    new = [(bot, partners[bot]) for bot in order if ahead[bot] < ahead[partners.get(bot, bot)] < bye]
    return [*new, *_fewest_rematches([bot for bot in order if bot not in partners], 2, met)]


class _Search:
    """A backtracking search for tables of strangers. It gives up by steps, never by the clock."""

    def __init__(self, seats: int, met: Meetings) -> None:
        self.steps = 0
        self._seats, self._met = seats, met
        self._hopeless: set[frozenset[int]] = set()

    def seat(self, waiting: list[int]) -> list[Bots] | None:
        if not waiting:
            return []
        if frozenset(waiting) in self._hopeless:
            return None
        for table in self._filled((waiting[0],), waiting[1:]):
            others = self.seat([bot for bot in waiting if bot not in table])
            if others is not None:
                return [table, *others]
        self._hopeless.add(frozenset(waiting))
        return None

    def _filled(self, table: Bots, candidates: list[int]) -> Iterator[Bots]:
        self.steps += 1
        if len(table) == self._seats:
            yield table
            return
        strangers = [bot for bot in candidates if bot not in self._met[table[-1]]]
        for place in range(len(strangers) - (self._seats - len(table)) + 1):
            if self.steps <= _SEARCH_STEPS:
                yield from self._filled((*table, strangers[place]), strangers[place + 1 :])


def _fewest_rematches(order: list[int], seats: int, met: Meetings) -> list[Bots]:
    """Seat the bots in order, then swap two of them for as long as that lessens the rematches."""

    def known(bot: int, table: list[int], leaving: int) -> int:
        return sum(met[bot].get(other, 0) ** 2 for other in table if other != leaving)

    tables = [order[first : first + seats] for first in range(0, len(order), seats)]
    improved = True
    while improved:
        improved = False
        for (upper, lower), here, there in product(combinations(tables, 2), range(seats), range(seats)):
            one, other = upper[here], lower[there]
            before = known(one, upper, one) + known(other, lower, other)
            if before and known(one, lower, other) + known(other, upper, one) < before:
                upper[here], lower[there], improved = other, one, True
    return [tuple(table) for table in tables]
