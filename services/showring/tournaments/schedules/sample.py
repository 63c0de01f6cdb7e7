"""A balanced sample of tables. Stored tournaments resume on it, so a seed's sample never changes."""

from collections import Counter
from collections.abc import Callable
from itertools import permutations

from showring.tournaments.schedules.subsets import Subsets
from showring_engine.chance import Chance

_TRIES = 8
_THOROUGH = 20_000
"""Up to this many tables times bots, each table is chosen with more care."""


def balanced_sample(field: Subsets, count: int, seed: str) -> list[int]:
    """The rising numbers of `count` different tables, at which bots' appearances differ by one at most."""
    if 2 * count > field.count:
        left_out = set(balanced_sample(field, field.count - count, seed))
        return [number for number in range(field.count) if number not in left_out]
    sample = _Sample(field, Chance(seed, "tables"))
    while count - len(sample.numbers) >= field.bots:
        sample.add_ring()
    while len(sample.numbers) < count:
        sample.add_table()
    sample.level()
    labels = list(range(field.bots))
    Chance(seed, "labels").shuffle(labels)
    return sorted(field.number([labels[bot] for bot in field.members(number)]) for number in sample.numbers)


class _Sample:
    """Bots stand in a circle. A ring is one table turned to every position, so it treats all bots alike."""

    def __init__(self, field: Subsets, chance: Chance) -> None:
        self.numbers: set[int] = set()
        self._field, self._chance = field, chance
        self._ring_meetings = [0] * field.bots  # By distance around the circle.
        self._meetings: Counter[tuple[int, ...]] = Counter()  # This and the next leave the rings out.
        self._appearances = [0] * field.bots
        self._groups = list(range(field.bots))

    def add_ring(self) -> None:
        bots = self._field.bots
        # A first ring that joins neighbours in the circle connects everyone.
        first = self._best_table([0] if self.numbers else [0, 1], self._ring_cost)
        if len(self.numbers) * bots < _THOROUGH:
            first = self._polished(first)
        self._groups = [0] * bots
        for turn in range(bots):
            table = [(bot + turn) % bots for bot in first]
            number = self._field.number(table)
            if number not in self.numbers and 0 in table:
                for bot in table:
                    self._ring_meetings[bot] += 1
            self.numbers.add(number)

    def add_table(self) -> None:
        table = self._best_table([], self._table_cost)
        self.numbers.add(self._field.number(table))
        self._meetings.update(permutations(table, 2))
        for bot in table:
            self._appearances[bot] += 1
        joined = {self._groups[bot] for bot in table}
        self._groups = [min(joined) if group in joined else group for group in self._groups]

    def level(self) -> None:
        """Hand seats from the busiest bot to the idlest. By counting, some table always allows it."""
        seen = self._appearances
        while max(seen) - min(seen) > 1:
            busy, idle = seen.index(max(seen)), seen.index(min(seen))
            for number in sorted(self.numbers):
                table = self._field.members(number)
                if busy in table and idle not in table:
                    changed = self._field.number(idle if bot == busy else bot for bot in table)
                    if changed not in self.numbers:
                        self.numbers ^= {number, changed}
                        break
            seen[busy] -= 1
            seen[idle] += 1

    def _best_table(self, start: list[int], cost: Callable[[list[int]], int]) -> list[int]:
        """The cheapest of a few new tables. At most half are taken, so chance soon finds one."""
        tries = _TRIES if len(self.numbers) * self._field.bots < _THOROUGH else 1
        tables = [self._strangers(start) for _ in range(tries)]
        while not (new := [table for table in tables if self._field.number(table) not in self.numbers]):
            tables = [self._shuffled()[: self._field.size]]
        return min(new, key=cost)

    def _table_cost(self, table: list[int]) -> int:
        return sum(self._met(*pair) ** 2 for pair in permutations(table, 2))

    def _ring_cost(self, table: list[int]) -> int:
        """How much the ring adds to the sum of squares of the meetings, which is least when they are even."""
        added = Counter((one - other) % self._field.bots for one, other in permutations(table, 2))
        return sum(count * (count + 2 * self._ring_meetings[apart]) for apart, count in added.items())

    def _polished(self, table: list[int]) -> list[int]:
        """Replace one bot at a time, other than the first two, while that makes the ring cheaper."""
        while True:
            changes = (
                [*table[:seat], bot, *table[seat + 1 :]]
                for seat in range(2, len(table))
                for bot in range(self._field.bots)
                if bot not in table
            )
            new = (changed for changed in changes if self._field.number(changed) not in self.numbers)
            best = min([table, *new], key=self._ring_cost)
            if best is table:
                return table
            table = best

    def _strangers(self, start: list[int]) -> list[int]:
        """Fill a table with the bots that have played least, and have met those at it least."""
        table: list[int] = []
        costs = {bot: (self._appearances[bot], False, 0) for bot in self._shuffled()}
        while len(table) < self._field.size:
            new = start[len(table)] if len(table) < len(start) else min(costs, key=costs.__getitem__)
            table.append(new)
            group = self._groups[new]
            costs = {
                bot: (seen, linked or self._groups[bot] == group, met + self._met(new, bot) ** 2)
                for bot, (seen, linked, met) in costs.items()
                if bot != new
            }
        return table

    def _met(self, one: int, other: int) -> int:
        return self._ring_meetings[one - other] + self._meetings.get((one, other), 0)

    def _shuffled(self) -> list[int]:
        bots = list(range(self._field.bots))
        self._chance.shuffle(bots)
        return bots
