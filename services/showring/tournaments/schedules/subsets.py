"""Numbering the sets of so many bots, so that no table has to be kept in memory."""

from bisect import bisect_right
from collections.abc import Iterable
from math import comb
from operator import getitem


class Subsets:
    """Colexicographic order, in which a bot added at the end changes no earlier set's number."""

    def __init__(self, bots: int, size: int) -> None:
        self.bots, self.size, self.count = bots, size, comb(bots, size)
        self._columns = [[comb(bot, place + 1) for bot in range(bots)] for place in range(size)]

    def number(self, members: Iterable[int]) -> int:
        return sum(map(getitem, self._columns, sorted(members)))

    def members(self, number: int) -> list[int]:
        """In rising order."""
        members = []
        for column in reversed(self._columns):
            members.append(bisect_right(column, number) - 1)
            number -= column[members[-1]]
        return members[::-1]
