"""One player's dogs, cell by cell."""

from typing import Final

from mypy_extensions import i64

from showring_engine.forever_home.cells import only

BREEDS: Final = 7
NONE: Final = -1
"""No dog on a cell, or nothing in a slot."""


class Shelter:
    """A cell holds 0 for empty or 1 to 7 for a breed, and each of that number's three bits has a mask."""

    def __init__(self, ones: i64, twos: i64, fours: i64) -> None:
        self._ones = ones
        self._twos = twos
        self._fours = fours

    def clone(self) -> "Shelter":
        return Shelter(self._ones, self._twos, self._fours)

    def dogs(self) -> i64:
        return self._ones | self._twos | self._fours

    def dogs_of(self, breed: i64) -> i64:
        number = breed + 1
        return (
            (self._ones if number & 1 else ~self._ones)
            & (self._twos if number & 2 else ~self._twos)
            & (self._fours if number & 4 else ~self._fours)
        )

    def breed_at(self, cell: i64) -> i64:
        ones, twos, fours = self._ones >> cell, self._twos >> cell, self._fours >> cell
        return (ones & 1) + 2 * (twos & 1) + 4 * (fours & 1) - 1

    def differing(self, offset: i64, other: i64) -> i64:
        """The cells `n` for which cells `n + offset` and `n + other` hold different things."""
        return (
            ((self._ones >> offset) ^ (self._ones >> other))
            | ((self._twos >> offset) ^ (self._twos >> other))
            | ((self._fours >> offset) ^ (self._fours >> other))
        )

    def put(self, breed: i64, cell: i64) -> None:
        """Put a dog on a cell, which must be empty."""
        number, mask = breed + 1, only(cell)
        self._ones |= mask & -(number & 1)
        self._twos |= mask & -((number >> 1) & 1)
        self._fours |= mask & -(number >> 2)

    def lift(self, cell: i64) -> i64:
        """Take the dog off a cell, and give its breed."""
        breed, others = self.breed_at(cell), ~only(cell)
        self._ones &= others
        self._twos &= others
        self._fours &= others
        return breed
