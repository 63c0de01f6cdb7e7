"""Legs of an animal's way round the park: from where it stands to the next home that it needs.

A leg is seen in a frame, which turns and mirrors the park until that home lies north, with its gate at a1 or
b1. So all legs that are alike have one number, and share what was learned about them.
"""

from typing import Final

from mypy_extensions import i64

from showring_engine.fetch.park import SLOTS, Park, home

LEGS: Final = 56
"""Two gates, times the starts: 16 cells, and three other homes with four gates each."""
WATCHED: Final = 6
"""How many tiles count for a leg: the nearest on its way."""

_STARTS: Final = 28


def _cell_in(frame: int, cell: int) -> int:
    """A frame is twice the side that it puts north, plus 1 if it then mirrors left and right."""
    row, column = cell // 4, cell % 4
    for _ in range(frame // 2):
        row, column = 3 - column, row
    return 4 * row + (3 - column if frame % 2 else column)


def _side_in(frame: int, side: int) -> int:
    return (frame // 2 - side if frame % 2 else side - frame // 2) % 4


def _arrows_in(frame: int, arrows: int) -> int:
    return sum([1 << _side_in(frame, side) for side in range(4) if arrows >> side & 1])


def _apart(cell: int, other: int) -> int:
    return abs(cell // 4 - other // 4) + abs(cell % 4 - other % 4)


def _first_cell(start: int) -> int:
    """Where a leg begins, or for one that begins in a home, that home's gate."""
    if start < 16:
        return start
    along = start % 4
    return [4 * along + 3, 12 + along, 4 * along][(start - 16) // 4]


def _watched(leg: int) -> list[int]:
    gate, first = leg // _STARTS, _first_cell(leg % _STARTS)
    nearest = sorted([(2 * _apart(first, cell) + _apart(cell, gate), cell) for cell in range(16)])
    return [cell for _, cell in nearest[:WATCHED]]


def leg_steps(leg: int) -> int:
    """Its length if every tile pointed every way."""
    start = leg % _STARTS
    return _apart(_first_cell(start), leg // _STARTS) + (1 if start < 16 else 2)


_CELLS: Final = bytes([_cell_in(frame, cell) for frame in range(8) for cell in range(16)])
_TRUE_CELLS: Final = bytes([_CELLS.index(cell, 16 * frame) % 16 for frame in range(8) for cell in range(16)])
_ARROWS: Final = bytes([_arrows_in(frame, arrows) for frame in range(8) for arrows in range(16)])
_WATCHED: Final = bytes([cell for leg in range(LEGS) for cell in _watched(leg)])


def _gate_cell(park: Park, side: int) -> int:
    return int(park.gate(side)).bit_length() - 1


def frame_toward(park: Park, goal: int) -> int:
    return 2 * goal + (_CELLS[32 * goal + _gate_cell(park, goal)] > 1)


def legs_toward(park: Park, goal: int) -> bytes:
    """The leg to the home on that side, from each place by its slot."""
    frame = frame_toward(park, goal)
    first = _STARTS * _CELLS[16 * frame + _gate_cell(park, goal)]
    legs = bytearray(SLOTS)
    for cell in range(16):
        legs[(1 << cell) % SLOTS] = first + _CELLS[16 * frame + cell]
    for side in range(4):
        if side != goal:
            seen, gate = _side_in(frame, side), _CELLS[16 * frame + _gate_cell(park, side)]
            legs[home(side) % SLOTS] = first + 12 + 4 * seen + (gate // 4 if seen % 2 else gate % 4)
    return bytes(legs)


def watched_arrows(park: Park, frame: i64, leg: i64, number: i64) -> i64:
    """The arrows on one of a leg's watched tiles, as its frame shows them."""
    cell: i64 = _TRUE_CELLS[16 * frame + i64(_WATCHED[WATCHED * leg + number])]
    across = (park.e >> cell & 1) << 1 | (park.w >> cell & 1) << 3
    return _ARROWS[16 * frame + (park.n >> cell & 1 | (park.s >> cell & 1) << 2 | across)]
