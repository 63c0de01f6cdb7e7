"""Sets of shelter cells as bit masks, and the geometry of a shelter.

Cell `n` is bit `n`, counted along the rows from a1. The 64th cell is the sign bit, so every mask fits an
`i64` and means the same compiled and interpreted. Masks are only ever shifted right, which cannot overflow.
"""

from collections.abc import Iterable
from typing import Final

from mypy_extensions import i64

_COLUMN_LETTERS: Final = "abcdefgh"
STEPS: Final = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))
"""The eight ways to move, as (rows down, columns right)."""

_SIGN_BIT: Final = -(1 << 63)
# The powers of two up to 2**65 all leave different remainders on division by 67.
_CELL_BY_REMAINDER: Final = bytes([{pow(2, n, 67): n for n in range(63)}.get(at, 0) for at in range(67)])


def only(cell: i64) -> i64:
    """The mask of one cell."""
    if cell == 63:
        return _SIGN_BIT
    one: i64 = 1
    return one << cell


def has(mask: i64, cell: i64) -> bool:
    return (mask >> cell) & 1 == 1


def first(mask: i64) -> i64:
    """The lowest cell of a mask that is not empty."""
    if mask < 0 and mask == _SIGN_BIT:
        return 63
    return _CELL_BY_REMAINDER[(mask & -mask) % 67]


def rest(mask: i64) -> i64:
    """A mask without its lowest cell."""
    if mask < 0 and mask == _SIGN_BIT:
        return 0
    return mask & (mask - 1)


def nth(mask: i64, index: i64) -> i64:
    while index:
        mask = rest(mask)
        index -= 1
    return first(mask)


def size(mask: i64) -> i64:
    high: i64 = (mask >> 32) & 0xFFFFFFFF
    return _size_of_half(mask & 0xFFFFFFFF) + (_size_of_half(high) if high else 0)


def _size_of_half(bits: i64) -> i64:
    bits -= (bits >> 1) & 0x55555555
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333)
    return ((((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24) & 0xFF


def listed(mask: i64) -> list[int]:
    found: list[int] = []
    while mask:
        found.append(first(mask))
        mask = rest(mask)
    return found


def mask_of(cells: Iterable[int]) -> i64:
    mask: i64 = 0
    for cell in cells:
        mask |= only(cell)
    return mask


class Grid:
    """The cells of a shelter, and which are neighbours."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns: i64 = columns
        self.rows: i64 = rows
        self.size: i64 = columns * rows
        cells = range(columns * rows)
        self.everywhere: i64 = mask_of(cells)
        self.names = [f"{_COLUMN_LETTERS[cell % columns]}{cell // columns + 1}" for cell in cells]
        self.targets = [_shifted(columns, rows, cell, down, right) for cell in cells for down, right in STEPS]
        """At `8 * cell + step`, where that move leads, or -1 if off the shelter."""
        self.neighbours: list[int] = [
            mask_of([target for target in self.targets[8 * cell : 8 * cell + 8] if target >= 0])
            for cell in cells
        ]
        self.centre_first = [cell for _, cell in sorted([(self.off_centre([cell]), cell) for cell in cells])]
        self._has_east: i64 = _able_to_step(self.targets, 4)
        self._has_south_west: i64 = _able_to_step(self.targets, 5)
        self._has_south: i64 = _able_to_step(self.targets, 6)
        self._has_south_east: i64 = _able_to_step(self.targets, 7)

    def shifted(self, cell: int, down: int, right: int) -> int:
        """The cell that far from this one, or -1 if it is off the shelter."""
        return _shifted(self.columns, self.rows, cell, down, right)

    def step_between(self, source: i64, target: i64) -> i64:
        """The step that leads from a cell to its neighbour."""
        step: i64 = 0
        while i64(self.targets[8 * source + step]) != target:
            step += 1
        return step

    def around(self, mask: i64) -> i64:
        """Every cell that is next to one of these."""
        found: i64 = 0
        while mask:
            found |= self.neighbours[first(mask)]
            mask = rest(mask)
        return found

    def touch(self, mask: i64, other: i64) -> bool:
        """Whether a cell of one mask is next to a cell of the other."""
        columns = self.columns
        return (
            _apart(mask, other, 1) & self._has_east
            | _apart(mask, other, columns - 1) & self._has_south_west
            | _apart(mask, other, columns) & self._has_south
            | _apart(mask, other, columns + 1) & self._has_south_east
        ) != 0

    def off_centre(self, group: list[int]) -> int:
        """A figure that grows with the cells' distance from the middle of the shelter."""
        columns, rows = int(self.columns), int(self.rows)
        downs = [2 * (cell // columns) - rows + 1 for cell in group]
        rights = [2 * (cell % columns) - columns + 1 for cell in group]
        return sum([distance * distance for distance in downs + rights])

    def most_central(self, mask: i64) -> i64:
        for cell in self.centre_first:
            if has(mask, cell):
                return cell
        return -1

    def count_moves(self, dogs: i64) -> i64:
        """How many moves there are: one for each pair of neighbours with exactly one dog on it."""
        columns = self.columns
        return (
            size((dogs ^ (dogs >> 1)) & self._has_east)
            + size((dogs ^ (dogs >> (columns - 1))) & self._has_south_west)
            + size((dogs ^ (dogs >> columns)) & self._has_south)
            + size((dogs ^ (dogs >> (columns + 1))) & self._has_south_east)
        )


def _apart(mask: i64, other: i64, offset: i64) -> i64:
    """The cells `n` for which one mask has `n` and the other has `n + offset`."""
    return mask & (other >> offset) | other & (mask >> offset)


def _shifted(columns: int, rows: int, cell: int, down: int, right: int) -> int:
    row, column = cell // columns + down, cell % columns + right
    return row * columns + column if 0 <= row < rows and 0 <= column < columns else -1


def _able_to_step(targets: list[int], step: int) -> i64:
    return mask_of([cell for cell in range(len(targets) // 8) if targets[8 * cell + step] >= 0])
