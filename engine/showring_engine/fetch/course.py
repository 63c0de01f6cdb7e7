"""How far an animal has still to go, which is what FETCH's bots play by."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from showring_engine.fetch.park import CELLS, HOMES, SLOTS, Park, home, next_to

FAR: Final = 255
_PER_TREAT: Final = 32


@final
class Course:
    """The effort left to one animal, from any place with any treats left. Less is better, and 0 has won.

    Fewer treats left come first. Then come the fewest steps to fetch them and run home, were every
    tile to point every way.
    """

    def __init__(self, park: Park, own_home: i64) -> None:
        table = bytearray(16 * SLOTS)
        walks = [_walks(park, home(side)) for side in range(4)]
        for left in range(16):
            goals = left << 16 or own_home
            for place in walks[0]:
                table[left * SLOTS + place % SLOTS] = min(
                    _effort_by_way_of(side, walks[side][place], left, table)
                    for side in range(4)
                    if goals & home(side)
                )
        self._table = bytes(table)

    def effort(self, place: i64, treats_left: i64) -> i64:
        """The effort left on arriving at a place, and so collecting any treat there."""
        return self._table[((treats_left & ~place) >> 16) * SLOTS + place % SLOTS]

    def steps(self, place: i64, treats_left: i64) -> i64:
        return self.effort(place, treats_left) % _PER_TREAT

    def least(self, places: i64, treats_left: i64) -> i64:
        least: i64 = FAR
        while places:
            place = places & -places
            places ^= place
            least = min(least, self.effort(place, treats_left))
        return least

    def after_move(self, park: Park, at: i64, treats_left: i64) -> i64:
        """The least effort left after up to two steps."""
        first = park.steps(at)
        least = self.least(at | first | park.steps(first & CELLS), treats_left)
        homes = first & HOMES
        while homes:
            visited = homes & -homes
            homes ^= visited
            least = min(least, self.least(park.steps(visited), treats_left & ~visited))
        return least


def around(park: Park, places: i64) -> i64:
    """These places and all that touch them."""
    near = places
    for side in range(4):
        near |= next_to(places, side)
        if places & (park.gate(side) | home(side)):
            near |= park.gate(side) | home(side)
    return near


def _walks(park: Park, goal: i64) -> dict[int, int]:
    """The steps from every place to the goal, ignoring arrows."""
    walks: dict[int, int] = {}
    steps = 0
    while len(walks) < 20:
        for number in range(20):
            if goal >> number & 1:
                walks.setdefault(1 << number, steps)
        goal = around(park, goal)
        steps += 1
    return walks


def _effort_by_way_of(side: int, walk: int, left: int, table: bytearray) -> int:
    if not left:
        return walk
    return walk + _PER_TREAT + table[(left & ~(1 << side)) * SLOTS + home(side) % SLOTS]


_courses: Final[dict[int, Course]] = {}


def course_of(park: Park, own_home: i64) -> Course:
    """The course for these gates and this home. There are only 1,024, and each is made once."""
    key = (park.gate_n | park.gate_s | own_home) << 16 | park.gate_e | park.gate_w
    course = _courses.get(key)
    if course is None:
        course = _courses[key] = Course(park, own_home)
    return course
