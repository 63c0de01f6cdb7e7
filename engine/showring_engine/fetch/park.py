"""The park: sixteen tiles and four homes.

A place is one bit, so a set of places is a number: cells a1, b1 ... d4 are bits 0 to 15, and the homes
n, e, s, w are bits 16 to 19. The tiles are kept as four such sets, the cells with an arrow on each side.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3

CELLS: Final = 0xFFFF
HOMES: Final = 0xF0000
_ROW_1: Final = 0x000F
_ROW_4: Final = 0xF000
_COLUMN_A: Final = 0x1111
_COLUMN_D: Final = 0x8888


def cell(number: i64) -> i64:
    return 1 << number


def home(side: i64) -> i64:
    return 0x10000 << side


def row(number: i64) -> i64:
    return _ROW_1 << 4 * number


def column(number: i64) -> i64:
    return _COLUMN_A << number


def opposite(side: i64) -> i64:
    return side ^ 2


def edge(side: i64) -> i64:
    if side == NORTH:
        return _ROW_1
    if side == EAST:
        return _COLUMN_D
    return _ROW_4 if side == SOUTH else _COLUMN_A


def next_to(cells: i64, side: i64) -> i64:
    """The cells that lie on that side of these."""
    cells &= CELLS & ~edge(side)
    if side == NORTH:
        return cells >> 4
    if side == EAST:
        return cells << 1
    return cells << 4 if side == SOUTH else cells >> 1


def shifted(places: i64, line: i64, side: i64) -> i64:
    """Where things in these places are once the line has shifted toward a side, wrapping around."""
    pushed_out = places & line & edge(side)
    if side == NORTH:
        wrapped = pushed_out << 12
    elif side == EAST:
        wrapped = pushed_out >> 3
    elif side == SOUTH:
        wrapped = pushed_out >> 12
    else:
        wrapped = pushed_out << 3
    return places & ~line | next_to(places & line, side) | wrapped


@final
class Park:
    def __init__(self, gate_n: i64, gate_e: i64, gate_s: i64, gate_w: i64, open_sides: bool) -> None:
        self.gate_n = gate_n
        self.gate_e = gate_e
        self.gate_s = gate_s
        self.gate_w = gate_w
        self.open_sides = open_sides
        self.n: i64 = 0
        self.e: i64 = 0
        self.s: i64 = 0
        self.w: i64 = 0

    def copy(self) -> Park:
        park = Park(self.gate_n, self.gate_e, self.gate_s, self.gate_w, self.open_sides)
        park.lay_like(self)
        return park

    def lay_like(self, other: Park) -> None:
        self.n, self.e, self.s, self.w = other.n, other.e, other.s, other.w

    def lay(self, place: i64, arrows: str) -> None:
        """Put a tile, such as "ne", on an empty cell."""
        self.n |= place if "n" in arrows else 0
        self.e |= place if "e" in arrows else 0
        self.s |= place if "s" in arrows else 0
        self.w |= place if "w" in arrows else 0

    def tile(self, place: i64) -> str:
        upper = ("ne" if self.e & place else "n") if self.n & place else ("e" if self.e & place else "")
        lower = ("sw" if self.w & place else "s") if self.s & place else ("w" if self.w & place else "")
        return upper + lower

    def gate(self, side: i64) -> i64:
        if side == NORTH:
            return self.gate_n
        if side == EAST:
            return self.gate_e
        return self.gate_s if side == SOUTH else self.gate_w

    def pointing(self, side: i64) -> i64:
        """The cells whose tile has an arrow on this side."""
        if side == NORTH:
            return self.n
        if side == EAST:
            return self.e
        return self.s if side == SOUTH else self.w

    def shift(self, line: i64, side: i64) -> None:
        self.n = shifted(self.n, line, side)
        self.e = shifted(self.e, line, side)
        self.s = shifted(self.s, line, side)
        self.w = shifted(self.w, line, side)

    def rotate(self, cells: i64, clockwise: bool) -> None:
        """Give each of these tiles a quarter turn."""
        n, e, s, w = self.n & cells, self.e & cells, self.s & cells, self.w & cells
        self.n ^= n ^ (w if clockwise else e)
        self.e ^= e ^ (n if clockwise else s)
        self.s ^= s ^ (e if clockwise else w)
        self.w ^= w ^ (s if clockwise else n)

    def step(self, places: i64, side: i64) -> i64:
        """Where a step toward a side leads from these places. It is 0 if it leads nowhere."""
        behind = opposite(side)
        leaving = places & self.pointing(side)
        reached = next_to(leaving, side)
        if places & home(behind):
            reached |= self.gate(behind)
        if self.open_sides:
            reached &= ~self.pointing(behind)
        if leaving & self.gate(side):
            reached |= home(side)
        return reached

    def steps(self, places: i64) -> i64:
        """Everywhere that one step leads from these places."""
        across = self.step(places, EAST) | self.step(places, WEST)
        return self.step(places, NORTH) | self.step(places, SOUTH) | across
