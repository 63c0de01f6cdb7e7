"""Training cards, and where their patterns match a shelter."""

from typing import TypeVar

from mypy_extensions import i64

from showring_engine.forever_home.cells import Grid, listed, mask_of
from showring_engine.forever_home.shelter import Shelter
from showring_engine.game import Json

T = TypeVar("T")
Marks = list[tuple[int, int, str]]
"""A pattern's (row, column, mark) in reading order, without `.` and pushed to the top left."""
Shape = list[tuple[int, int]]
"""Where a pattern's dogs stand, as (rows down, columns right) from the first of them."""


def marks_of(pattern: list[str]) -> Marks:
    return _cornered(
        [
            (row, column, mark)
            for row, line in enumerate(pattern)
            for column, mark in enumerate(line)
            if mark != "."
        ]
    )


def extent(marks: Marks) -> tuple[int, int]:
    """The columns and rows that a pattern spans."""
    return 1 + max([mark[1] for mark in marks]), 1 + max([mark[0] for mark in marks])


def _cornered(marks: Marks) -> Marks:
    top, left = min([mark[0] for mark in marks]), min([mark[1] for mark in marks])
    return sorted([(row - top, column - left, mark) for row, column, mark in marks])


def _rotations(marks: Marks) -> list[Marks]:
    turned = [_cornered(marks)]
    for _ in range(3):
        turned.append(_cornered([(column, -row, mark) for row, column, mark in turned[-1]]))
    return turned


def _lettered_in_order(marks: Marks) -> Marks:
    """A and B are interchangeable, so call the first that appears A."""
    letters = [mark[2] for mark in marks if mark[2] in "AB"]
    swap = {"A": "B", "B": "A"} if letters[:1] == ["B"] else {}
    return [(row, column, swap.get(mark, mark)) for row, column, mark in marks]


def _shape(marks: Marks) -> Shape:
    dogs = [(row, column) for row, column, mark in marks if mark != "_"]
    return [(row - dogs[0][0], column - dogs[0][1]) for row, column in dogs]


class Layout:
    """A pattern turned one way. Its cells are offsets from its corner, the top left of its extent."""

    def __init__(self, marks: Marks, shape: int, grid: Grid) -> None:
        columns: int = grid.columns
        offsets = [(row * columns + column, mark) for row, column, mark in marks]
        self.a = bytes([offset for offset, mark in offsets if mark == "A"])
        self.b = bytes([offset for offset, mark in offsets if mark == "B"])
        self.wild = bytes([offset for offset, mark in offsets if mark == "*"])
        self.gaps = bytes([offset for offset, mark in offsets if mark == "_"])
        self.dogs = sorted(self.a + self.b + self.wild)
        self.first_dog: i64 = self.dogs[0]
        self.shape: i64 = shape
        width, height = extent(marks)
        self.corners: i64 = mask_of(
            [cell for cell in range(len(grid.names)) if grid.shifted(cell, height - 1, width - 1) >= 0]
        )
        """Where the corner can lie with the whole pattern on the shelter."""

    def matches(self, shelter: Shelter) -> i64:
        """The corners at which it matches. All places are tried at once, one pattern cell at a time."""
        found = _all_alike(shelter, self.a, self.corners) if len(self.a) else self.corners
        if found and len(self.b):
            found = _all_alike(shelter, self.b, found) & shelter.differing(self.a[0], self.b[0])
        if found:
            dogs = shelter.dogs()
            for offset in self.wild:
                found &= dogs >> i64(offset)
            for offset in self.gaps:
                found &= ~dogs >> i64(offset)
        return found


def _all_alike(shelter: Shelter, offsets: bytes, corners: i64) -> i64:
    """The corners from which the cells at these offsets hold dogs of one breed."""
    leader: i64 = offsets[0]
    corners &= shelter.dogs() >> leader
    for place in range(i64(1), len(offsets)):
        corners &= ~shelter.differing(leader, offsets[place])
    return corners


class Spot:
    """A layout at one place on the shelter, as masks. Bots plan with these."""

    def __init__(self, layout: Layout, corner: int, grid: Grid) -> None:
        self.a: i64 = mask_of([corner + offset for offset in layout.a])
        self.b: i64 = mask_of([corner + offset for offset in layout.b])
        self.wild: i64 = mask_of([corner + offset for offset in layout.wild])
        self.gaps: i64 = mask_of([corner + offset for offset in layout.gaps])
        self.dogs: i64 = self.a | self.b | self.wild
        self.around: i64 = grid.around(self.dogs) & ~self.dogs
        self.a_size: i64 = len(layout.a)
        self.b_size: i64 = len(layout.b)


class Card:
    def __init__(self, face: Json, grid: Grid, mirror: bool) -> None:
        self.id: str = face["id"]
        self.pattern: list[str] = face["pattern"]
        self.points: i64 = face["points"]
        self.graduates: i64 = face["graduates"]
        marks = marks_of(self.pattern)
        plain = _rotations(marks)
        mirrored = _rotations([(row, -column, mark) for row, column, mark in marks])
        self.shapes: list[Shape] = _distinct([_shape(turned) for turned in plain + mirrored])
        """Action codes number these, so they do not depend on `mirror` or the shelter's size."""
        allowed = plain + mirrored if mirror else plain
        layouts = [
            Layout(turned, self.shapes.index(_shape(turned)), grid)
            for turned in _distinct([_lettered_in_order(turned) for turned in allowed])
        ]
        self.layouts = [layout for layout in layouts if layout.corners]
        self._grid = grid
        self._spots: list[Spot] = []

    def spots(self) -> list[Spot]:
        """Everywhere that the pattern can lie, the most central first."""
        if not self._spots:
            grid = self._grid
            spots = [Spot(layout, at, grid) for layout in self.layouts for at in listed(layout.corners)]
            self._spots = sorted(spots, key=lambda spot: grid.off_centre(listed(spot.dogs)))
        return self._spots

    def matches(self, shelter: Shelter) -> bool:
        return any(layout.matches(shelter) != 0 for layout in self.layouts)


def _distinct(items: list[list[T]]) -> list[list[T]]:
    return [list(item) for item in sorted({tuple(item) for item in items})]
