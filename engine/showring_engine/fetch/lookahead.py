"""The best rest of a turn by the learned value, and the chances one roll ahead."""

from typing import Final, final

from mypy_extensions import i64

from showring_engine.fetch.greedy import after_turning, tiles_in_the_way
from showring_engine.fetch.notation import FIRST_TURN
from showring_engine.fetch.turns import change_line, ride
from showring_engine.fetch.value import Race

LINES: Final = 4
"""Rolls 5 to 8 pick the same lines as 1 to 4."""
_DETOUR: Final = 1
"""A move is tried if it leaves at most this many more steps than the shortest."""


@final
class Turn:
    """A search of the ways in which the seat to move can end its turn. Call one `from_` method, once."""

    def __init__(self, race: Race) -> None:
        self._start = race
        self._seat = race.seat
        self._trial = race.copy()
        self._trial.seat = (race.seat + 1) % len(race.runners)
        self._trial.turns_left -= 1
        self._mover = self._trial.runners[race.seat].animal
        self._course = race.runners[race.seat].route.course
        self._most_effort: i64 = 0
        self._rivals_measured = False
        self._best = race
        self._top = -1.0

    def from_line(self, roll: i64) -> Race:
        start, trial = self._start, self._trial
        for action in range(i64(FIRST_TURN)):
            trial.park.lay_like(start.park)
            change_line(trial.park, roll, action)
            for seat in range(i64(len(start.runners))):
                trial.runners[seat].animal.at = ride(start.runners[seat].animal.at, roll, action)
            self.from_tile()
        return self._best

    def from_tile(self) -> Race:
        park, mover = self._trial.park, self._mover
        self._most_effort = after_turning(self._course, park, mover.at, mover.treats_left) + _DETOUR
        self._try_moves(2)
        tiles: i64 = 0
        for runner in self._trial.runners:
            tiles |= tiles_in_the_way(park, runner.animal.at)
        while tiles:
            tile = tiles & -tiles
            tiles ^= tile
            for way in range(i64(2)):
                park.rotate(tile, way == 0)
                self._try_moves(2)
                park.rotate(tile, way != 0)
        return self._best

    def from_move(self, steps_left: i64) -> Race:
        self._most_effort = self._course.effort(self._mover.at, self._mover.treats_left) + _DETOUR
        self._try_moves(steps_left)
        return self._best

    def _try_moves(self, steps_left: i64) -> None:
        self._rivals_measured = False
        at, treats = self._mover.at, self._mover.treats_left
        self._try(at, treats)
        firsts = self._trial.park.steps(at)
        while firsts:
            first = firsts & -firsts
            firsts ^= first
            self._try(first, treats & ~first)
            seconds = self._trial.park.steps(first) if steps_left == 2 else i64(0)
            while seconds:
                second = seconds & -seconds
                seconds ^= second
                if second != at or treats & first:
                    self._try(second, treats & ~first & ~second)
        self._mover.at, self._mover.treats_left = at, treats

    def _try(self, at: i64, treats: i64) -> None:
        if self._top > 1.0 or self._course.effort(at, treats) > self._most_effort:
            return
        trial = self._trial
        self._mover.at, self._mover.treats_left = at, treats
        if self._mover.has_won():
            chance = 2.0
        elif trial.turns_left == 0:
            chance = trial.results()[self._seat]
        else:
            for seat in range(i64(len(trial.runners))):
                if seat == self._seat or not self._rivals_measured:
                    trial.measure(seat)
            self._rivals_measured = True
            chance = trial.chance(self._seat)
        if chance > self._top:
            self._best, self._top = trial.copy(), chance


def after_next_turn(race: Race, seat: i64) -> float:
    """A seat's chance, as the mean over the next roll of what the best turn with that roll leaves it."""
    if race.is_over():
        return race.results()[seat]
    total = 0.0
    for roll in range(i64(1), i64(LINES + 1)):
        total += Turn(race).from_line(roll).chances()[seat]
    return total / float(LINES)
