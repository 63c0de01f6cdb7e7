"""Each seat's chances between two turns, before the die is rolled. scripts/fit_fetch.py learns the weights.

An animal's *length* is how far it has still to go. It is a sum of weights: one for each leg of its best way
round, and more for the tiles ahead of it. Chances come from comparing the lengths, pair by pair.
"""

from __future__ import annotations

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from showring_engine.fetch.course import Course, course_of
from showring_engine.fetch.legs import LEGS, WATCHED, frame_toward, legs_toward, watched_arrows
from showring_engine.fetch.park import SLOTS, Park, home
from showring_engine.fetch.turns import Animal
from showring_engine.game import Json, logistic, shares
from showring_engine.value_files import read_weights

# The parts of the table. After the legs, each has four cases: moving next or not, on the last leg or not.
_FIRST_LEG: Final = LEGS
_PROGRESS: Final = _FIRST_LEG + 4 * LEGS
_TILES: Final = _PROGRESS + 4 * 32 * 3
TABLE_SIZE: Final = _TILES + 4 * LEGS * WATCHED * 16

UNIT: Final = 100.0
"""The table holds whole numbers, in these parts of one."""
SPREAD: Final = 2.0
"""A lead counts for less by the root of this plus the steps that both animals have left."""
_STEPS_A_TURN: Final = 1.6
_ENDLESS: Final = 1 << 40
_OFFSET: Final = 1 << 15


@final
class Route:
    """One animal's ways round the homes, for one placing of the gates."""

    def __init__(self, table: bytes, park: Park, own_home: i64) -> None:
        self.table = table
        self.course: Course = course_of(park, own_home)
        self._home = own_home
        self._frames = bytes([frame_toward(park, side) for side in range(4)])
        self._legs = b"".join([legs_toward(park, side) for side in range(4)])
        self._onward = [0] * 64
        """At `4 * treats left + side`, the weight of the legs that remain from the home on that side."""
        for left in range(i64(16)):
            for side in range(i64(4)):
                at, treats = home(side), left << 16
                if not treats & at and (left or at != own_home):
                    self._onward[4 * left + side] = self._by_way_of(self._next_goal(at, treats), at, treats)

    def _leg(self, goal: i64, at: i64) -> i64:
        return self._legs[SLOTS * goal + at % SLOTS]

    def _by_way_of(self, goal: i64, at: i64, treats: i64) -> i64:
        onward: i64 = self._onward[4 * ((treats & ~home(goal)) >> 16) + goal]
        return self._weight(self._leg(goal, at), None) + onward

    def _next_goal(self, at: i64, treats: i64) -> i64:
        goals = treats or self._home
        best: i64 = 0
        least: i64 = _ENDLESS
        for side in range(i64(4)):
            if goals & home(side):
                length = self._by_way_of(side, at, treats)
                if length < least:
                    best, least = side, length
        return best

    def length(self, park: Park, animal: Animal, moves_next: bool, used: list[int] | None) -> i64:
        """How far an animal has to go. The table's places that it sums are added to `used`, for fitting."""
        at, treats = animal.at, animal.treats_left
        goal = self._next_goal(at, treats)
        leg, frame = self._leg(goal, at), i64(self._frames[goal])
        case = 2 * i64(moves_next) + i64(treats == 0)
        steps = self.course.steps(at, treats)
        progress = max(0, min(2, steps - (self.course.after_move(park, at, treats) & 31)))
        length = self._by_way_of(goal, at, treats) + self._weight(_FIRST_LEG + LEGS * case + leg, used)
        length += self._weight(_PROGRESS + 3 * (32 * case + steps) + progress, used)
        tiles = _TILES + 16 * WATCHED * (LEGS * case + leg)
        for number in range(i64(WATCHED)):
            length += self._weight(tiles + 16 * number + watched_arrows(park, frame, leg, number), used)
        while used is not None and (treats or at != self._home):
            goal = self._next_goal(at, treats)
            used.append(self._leg(goal, at))
            at = home(goal)
            treats &= ~at
        return length

    def _weight(self, place: i64, used: list[int] | None) -> i64:
        if used is not None:
            used.append(place)
        return 256 * i64(self.table[2 * place]) + i64(self.table[2 * place + 1]) - _OFFSET


@final
class Odds:
    """How lengths become chances, at one number of seats."""

    def __init__(self, fitted: list[float]) -> None:
        self.per_lead = fitted[0]
        self.per_wait = fitted[1]
        # If the match ends before either of two animals is home, treats rank them.
        self.catching_up = fitted[2]
        self.catching_up_per_step = fitted[3]
        self.per_treat = fitted[4]
        self.treats_per_lead = fitted[5]
        self.treats_spread_per_step = fitted[6]


@final
class Weights:
    def __init__(self, stored: Json) -> None:
        self.table = b"".join([int(weight + _OFFSET).to_bytes(2, "big") for weight in stored["table"]])
        """Two bytes for each weight, which fit in the processor's cache as a list of integers does not."""
        self.odds = [Odds(stored["odds"][str(players)]) for players in range(2, 5)]
        self._routes: dict[int, Route] = {}

    def route(self, park: Park, own_home: i64) -> Route:
        key = (park.gate_n | park.gate_s | own_home) << 16 | park.gate_e | park.gate_w
        route = self._routes.get(key)
        if route is None:
            route = self._routes[key] = Route(self.table, park, own_home)
        return route


_loaded: Final[list[Weights]] = []


def learned() -> Weights:
    if not _loaded:
        _loaded.append(Weights(read_weights("fetch")))
    return _loaded[0]


@final
class Runner:
    """An animal in a race, with its measures as `Race.measure` last took them."""

    def __init__(self, animal: Animal, route: Route) -> None:
        self.animal = animal
        self.route = route
        self.length = 0.0
        self.steps: i64 = 0


@final
class Race:
    """A position between turns. `seat` moves next, and the round limit allows `turns_left` more turns."""

    def __init__(self, odds: Odds, park: Park, runners: list[Runner], seat: i64, turns_left: i64) -> None:
        self.odds = odds
        self.park = park
        self.runners = runners
        self.seat = seat
        self.turns_left = turns_left

    def copy(self) -> Race:
        runners = [Runner(runner.animal.copy(), runner.route) for runner in self.runners]
        return Race(self.odds, self.park.copy(), runners, self.seat, self.turns_left)

    def is_over(self) -> bool:
        return self.turns_left == 0 or any(runner.animal.has_won() for runner in self.runners)

    def results(self) -> list[float]:
        return shares([-int(runner.animal.score()) for runner in self.runners])

    def chances(self) -> list[float]:
        if self.is_over():
            return self.results()
        for seat in range(i64(len(self.runners))):
            self.measure(seat)
        return [self.chance(seat) for seat in range(len(self.runners))]

    def measure(self, seat: i64) -> None:
        runner = self.runners[seat]
        wait = seat - self.seat if seat >= self.seat else seat - self.seat + len(self.runners)
        length = runner.route.length(self.park, runner.animal, wait == 0, None)
        runner.length = float(length) / UNIT + self.odds.per_wait * float(wait)
        runner.steps = runner.route.course.steps(runner.animal.at, runner.animal.treats_left)

    def chance(self, seat: i64) -> float:
        """A seat's chance, in a race that is not over and whose every seat has been measured."""
        own, players = self.runners[seat], float(len(self.runners))
        end = _STEPS_A_TURN * float(self.turns_left) / players
        for runner in self.runners:
            end = min(end, float(runner.steps))
        beaten = 0.0
        for runner in self.runners:
            if runner is not own:
                beaten += self._beats(own, runner, end)
        return beaten / (players - 1.0)

    def _beats(self, own: Runner, other: Runner, end: float) -> float:
        """The chance that one runner beats another. `end` is how many steps the match has left in it."""
        odds, lead = self.odds, other.length - own.length
        home_first = logistic(odds.per_lead * lead / sqrt(SPREAD + float(own.steps + other.steps)))
        behind = float(min(own.steps, other.steps)) - end
        if behind <= 0.0:
            return home_first
        treats = (
            odds.per_treat * float(own.animal.score() - other.animal.score()) + odds.treats_per_lead * lead
        )
        more_treats = logistic(treats / sqrt(1.0 + odds.treats_spread_per_step * end))
        too_late = behind / (behind + odds.catching_up + odds.catching_up_per_step * end)
        return home_first + too_late * (more_treats - home_first)
