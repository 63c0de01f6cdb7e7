"""What the actions of a turn do to the park and to the animals."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from showring_engine.fetch.notation import FIRST_ROTATION, FIRST_TURN, SKIP
from showring_engine.fetch.park import Park, cell, column, row, shifted


@final
class Animal:
    def __init__(self, home: i64, at: i64, treats_left: i64) -> None:
        self.home = home
        self.at = at
        self.treats_left = treats_left
        """The homes where a treat of this animal still lies."""

    def copy(self) -> Animal:
        return Animal(self.home, self.at, self.treats_left)

    def has_won(self) -> bool:
        return self.at == self.home and self.treats_left == 0

    def score(self) -> i64:
        left = self.treats_left >> 16
        return i64(4) if self.has_won() else 3 - (left & 1) - (left >> 1 & 1) - (left >> 2 & 1) - (left >> 3)


# In a line action's code, bit 0 tells the way, bit 1 picks the column, and bit 2 rotates.


def _line(roll: i64, action: i64) -> i64:
    number = (roll - 1) & 3
    return column(number) if action & 2 else row(number)


def _stride(action: i64) -> i64:
    return 4 if action & 2 else 1


def change_line(park: Park, roll: i64, action: i64) -> None:
    if action < FIRST_ROTATION:
        park.shift(_line(roll, action), _stride(action), action & 1 == 1)
    else:
        park.rotate(_line(roll, action), action & 1 == 0)


def ride(place: i64, roll: i64, action: i64) -> i64:
    """Where a line action leaves an animal."""
    if action < FIRST_ROTATION:
        return shifted(place, _line(roll, action), _stride(action), action & 1 == 1)
    return place


def turned_cell(action: i64) -> i64:
    return i64(0) if action == SKIP else cell((action - FIRST_TURN) >> 1)


def turn_tile(park: Park, action: i64) -> None:
    park.rotate(turned_cell(action), action & 1 == 0)
