"""What `search` is told of FETCH: which tile turns are worth a try, and who is ahead."""

from math import sqrt
from typing import Final

from mypy_extensions import i64

from showring_engine.fetch.course import course_of
from showring_engine.fetch.greedy import tiles_in_the_way
from showring_engine.fetch.notation import FIRST_TURN, SKIP
from showring_engine.fetch.park import Park
from showring_engine.fetch.turns import Animal, turn_tile, turned_cell

_STEPS_A_TURN: Final = 2.0
_CLEAR_LEAD: Final = 3.0
"""A lead of this many steps is put at 85% to hold."""


def tile_turns(park: Park, animals: list[Animal], seat: i64) -> list[int]:
    """Of skipping and turning a tile in some animal's way, those that leave the seat its best move."""
    animal = animals[seat]
    course, trial = course_of(park, animal.home), park.copy()
    near: i64 = 0
    for each in animals:
        near |= tiles_in_the_way(park, each.at)
    least, best = course.after_move(park, animal.at, animal.treats_left), [SKIP]
    for action in range(i64(FIRST_TURN), i64(SKIP)):
        tile = turned_cell(action)
        if not tile & near or (action & 1 and park.tile(tile) in ("ns", "ew")):
            continue  # A straight tile comes out the same turned either way.
        trial.lay_like(park)
        turn_tile(trial, action)
        effort = course.after_move(trial, animal.at, animal.treats_left)
        if effort < least:
            least, best = effort, []
        if effort == least:
            best.append(action)
    return best


def race(park: Park, animals: list[Animal], to_act: i64) -> list[float]:
    """Each seat's expected share, from the steps that it has left and how long it waits for its turn."""
    players = i64(len(animals))
    lengths: list[float] = []
    for seat in range(players):
        animal = animals[seat]
        steps = course_of(park, animal.home).steps(animal.at, animal.treats_left)
        lengths.append(float(steps) + _STEPS_A_TURN * float((seat - to_act) % players) / float(players))
    shares: list[float] = []
    for own in lengths:
        edge = 0.0
        for other in lengths:
            lead = other - own
            edge += lead / sqrt(_CLEAR_LEAD * _CLEAR_LEAD + lead * lead)
        shares.append(0.5 + 0.5 * edge / float(players - 1))
    return shares
