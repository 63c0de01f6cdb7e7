"""The best whole turn: the line, tile and steps that together leave the animal the least effort."""

from typing import final

from mypy_extensions import i64

from showring_engine.chance import Rng
from showring_engine.fetch.course import FAR, Course, around, course_of
from showring_engine.fetch.notation import FIRST_MOVE, FIRST_TURN, SKIP, STOP
from showring_engine.fetch.park import CELLS, Park
from showring_engine.fetch.turns import Animal, change_line, ride, turn_tile, turned_cell


@final
class _Best:
    """Keeps the action with the least effort. Among equals, each is as likely to be kept."""

    def __init__(self, rng: Rng) -> None:
        self.rng = rng
        self.action: i64 = 0
        self.effort: i64 = FAR
        self.equals: i64 = 0

    def offer(self, action: i64, effort: i64) -> None:
        if effort < self.effort:
            self.action, self.effort, self.equals = action, effort, 1
        elif effort == self.effort:
            self.equals += 1
            if self.rng.below(self.equals) == 0:
                self.action = action


def best_line(park: Park, animal: Animal, roll: i64, rng: Rng) -> i64:
    course, trial, best = course_of(park, animal.home), park.copy(), _Best(rng)
    for action in range(i64(FIRST_TURN)):
        best.offer(action, _after_line(course, park, trial, animal, roll, action))
    return best.action


def best_lines(park: Park, animal: Animal, roll: i64) -> list[int]:
    """All that `best_line` picks from."""
    course, trial = course_of(park, animal.home), park.copy()
    efforts = [int(_after_line(course, park, trial, animal, roll, action)) for action in range(FIRST_TURN)]
    least = min(efforts)
    return [action for action in range(FIRST_TURN) if efforts[action] == least]


def _after_line(course: Course, park: Park, trial: Park, animal: Animal, roll: i64, action: i64) -> i64:
    trial.lay_like(park)
    change_line(trial, roll, action)
    return after_turning(course, trial, ride(animal.at, roll, action), animal.treats_left)


def best_turn(park: Park, animal: Animal, rng: Rng) -> i64:
    course, trial, best = course_of(park, animal.home), park.copy(), _Best(rng)
    in_the_way = tiles_in_the_way(park, animal.at)
    unturned = course.after_move(park, animal.at, animal.treats_left)
    for action in range(i64(FIRST_TURN), i64(SKIP + 1)):
        if turned_cell(action) & in_the_way:
            trial.lay_like(park)
            turn_tile(trial, action)
            best.offer(action, course.after_move(trial, animal.at, animal.treats_left))
        else:
            best.offer(action, unturned)
    return best.action


def best_move(park: Park, animal: Animal, steps_left: i64, rng: Rng) -> i64:
    course, best = course_of(park, animal.home), _Best(rng)
    best.offer(STOP, course.effort(animal.at, animal.treats_left))
    for side in range(i64(4)):
        place = park.step(animal.at, side)
        if place:
            onward = park.steps(place) if steps_left == 2 else i64(0)
            best.offer(FIRST_MOVE + side, course.least(place | onward, animal.treats_left & ~place))
    return best.action


def tiles_in_the_way(park: Park, at: i64) -> i64:
    """The only tiles whose turning could change where an animal can go this turn."""
    if park.open_sides:
        return around(park, around(park, at)) & CELLS
    return (at | park.steps(at)) & CELLS


def after_turning(course: Course, park: Park, at: i64, treats_left: i64) -> i64:
    """The least effort left after the best tile turn and move. The park ends as it began."""
    least = course.after_move(park, at, treats_left)
    tiles = tiles_in_the_way(park, at)
    while tiles:
        tile = tiles & -tiles
        tiles ^= tile
        for way in range(i64(2)):
            park.rotate(tile, way == 0)
            least = min(least, course.after_move(park, at, treats_left))
            park.rotate(tile, way != 0)
    return least
