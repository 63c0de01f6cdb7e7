"""The park: sixteen tiles and four homes.

A place is one bit, so a set of places is a number: cells a1, b1 ... d4 are bits 0 to 15, and the homes
n, e, s, w are bits 16 to 19. The tiles are kept as four such sets, the cells with an arrow on each side.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from showring_engine.fetch.notation import SIDE_SETS

NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3

CELLS: Final = 0xFFFF
HOMES: Final = 0xF0000
SLOTS: Final = 29
"""The 20 place bits leave different remainders when divided by this, which so serve as their numbers."""
_ROW_1: Final = 0x000F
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


def next_to(cells: i64, side: i64) -> i64:
    """The cells that lie on that side of these."""
    if side == NORTH:
        return (cells & CELLS) >> 4
    if side == EAST:
        return (cells & CELLS & ~_COLUMN_D) << 1
    if side == SOUTH:
        return cells << 4 & CELLS
    return (cells & CELLS & ~_COLUMN_A) >> 1


def shifted(places: i64, line: i64, stride: i64, forward: bool) -> i64:
    """Where things in these places are once a line has shifted one cell, wrapping around.

    The line's cells are `stride` bits apart. Forward is right or down.
    """
    riding = places & line
    ahead = stride if forward else 3 * stride
    return places & ~line | (riding << ahead | riding >> (4 * stride - ahead)) & line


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

    def lay(self, place: i64, arrows: i64, quarter_turns: i64) -> None:
        """Put a tile on an empty cell, turned clockwise. Its arrows have a bit for each side."""
        arrows = arrows << quarter_turns | arrows >> (4 - quarter_turns)
        self.n |= place * (arrows >> NORTH & 1)
        self.e |= place * (arrows >> EAST & 1)
        self.s |= place * (arrows >> SOUTH & 1)
        self.w |= place * (arrows >> WEST & 1)

    def tile(self, place: i64) -> str:
        """The arrows on a cell, such as "ne"."""
        north, east = i64(self.n & place != 0), i64(self.e & place != 0)
        south, west = i64(self.s & place != 0), i64(self.w & place != 0)
        return SIDE_SETS[north << NORTH | east << EAST | south << SOUTH | west << WEST]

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

    def shift(self, line: i64, stride: i64, forward: bool) -> None:
        self.n = shifted(self.n, line, stride, forward)
        self.e = shifted(self.e, line, stride, forward)
        self.s = shifted(self.s, line, stride, forward)
        self.w = shifted(self.w, line, stride, forward)

    def rotate(self, cells: i64, clockwise: bool) -> None:
        """Give each of these tiles a quarter turn."""
        cw = cells * i64(clockwise)
        ccw, still = cells ^ cw, ~cells
        n, e, s, w = self.n, self.e, self.s, self.w
        self.n = n & still | w & cw | e & ccw
        self.e = e & still | n & cw | s & ccw
        self.s = s & still | e & cw | w & ccw
        self.w = w & still | s & cw | n & ccw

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

    def exits(self, place: i64) -> i64:
        """The sides toward which a step leads somewhere, as bits 0 to 3."""
        north, east = i64(self.step(place, NORTH) != 0), i64(self.step(place, EAST) != 0)
        south, west = i64(self.step(place, SOUTH) != 0), i64(self.step(place, WEST) != 0)
        return north << NORTH | east << EAST | south << SOUTH | west << WEST
