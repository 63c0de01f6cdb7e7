"""For bots: how far a shelter is from matching a card, and which actions bring it nearer.

Effort is counted in quarters of an action. It is a guess, and the rules never use it.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from showring_engine.forever_home import cells, codes
from showring_engine.forever_home.cells import Grid
from showring_engine.forever_home.patterns import Card, Spot
from showring_engine.forever_home.shelter import NONE, Shelter

STEP: Final = 4
"""Placing or moving one dog."""
FAR: Final = 48
"""The effort from which a card is not worth planning for."""

_WAIT: Final = 3
"""More, for a breed that is neither on offer nor next to its place."""
_CLEAR: Final = 5
"""Moving a dog out of the way."""
_MOST_PLANS: Final = 4


@mypyc_attr(acyclic=True)
class Plan:
    """A spot for a pattern, with the breeds of A and B. `NONE` leaves a breed open."""

    def __init__(self, spot: Spot, a: i64, b: i64) -> None:
        self.spot = spot
        self.a = a
        self.b = b


@mypyc_attr(acyclic=True)
class Goal:
    """A card, with the easiest plans for it."""

    def __init__(self, card: Card, effort: i64, plans: list[Plan]) -> None:
        self.card = card
        self.effort = effort
        self.plans = plans
        self.reserved: i64 = -1 if plans else 0
        """The cells that every one of the plans needs."""
        for plan in plans:
            self.reserved &= plan.spot.dogs | plan.spot.gaps


@mypyc_attr(acyclic=True)
class Planner:
    def __init__(self, grid: Grid, shelter: Shelter, on_offer: list[int]) -> None:
        self._grid = grid
        self._shelter = shelter
        self._dogs = shelter.dogs()
        self.breeds: i64 = 0
        """A mask of the breeds on offer."""
        self._offered: i64 = 0
        self._most_offered: i64 = 0
        for dog in on_offer:
            breed: i64 = dog
            if breed != NONE:
                self.breeds |= cells.only(breed)
                self._offered += cells.only(4 * breed)
                self._most_offered = max(self._most_offered, self.on_offer(breed))

    def on_offer(self, breed: i64) -> i64:
        return (self._offered >> (4 * breed)) & 15

    def goal(self, card: Card, limit: i64 = FAR) -> Goal:
        """A card with its easiest plans, or with none if all take more effort than the limit."""
        dogs = self._dogs
        least = limit
        plans: list[Plan] = []
        for spot in card.spots():
            to_beat = least if len(plans) < _MOST_PLANS else least - 1
            effort = STEP * cells.size(spot.dogs & ~dogs)
            if spot.gaps & dogs:
                effort += _CLEAR * cells.size(spot.gaps & dogs)
            if effort > to_beat:
                continue
            a_effort, a = self._easiest_breed(spot, spot.a, spot.a_size, NONE)
            if effort + a_effort > to_beat:
                continue
            b_effort, b = self._easiest_breed(spot, spot.b, spot.b_size, NONE)
            if a == b and a != NONE:
                other_a_effort, other_a = self._easiest_breed(spot, spot.a, spot.a_size, b)
                other_b_effort, other_b = self._easiest_breed(spot, spot.b, spot.b_size, a)
                if other_a_effort + b_effort < a_effort + other_b_effort:
                    a_effort, a = other_a_effort, other_a
                else:
                    b_effort, b = other_b_effort, other_b
            effort += a_effort + b_effort
            if effort <= to_beat:
                if effort < least:
                    least = effort
                    plans.clear()
                plans.append(Plan(spot, a, b))
        return Goal(card, least if plans else FAR, plans)

    def _easiest_breed(self, spot: Spot, group: i64, size: i64, barred: i64) -> tuple[i64, i64]:
        """The breed for a letter's cells, after the effort that it takes beyond filling the empty ones."""
        left = group & self._dogs
        least = _WAIT * max(0, size - self._most_offered)
        if not left:
            return least, NONE
        filled = cells.size(left)
        least += (STEP + _CLEAR) * filled
        easiest: i64 = NONE
        while left:
            breed = self._shelter.breed_at(cells.first(left))
            kin = self._shelter.dogs_of(breed)
            left &= ~kin
            if breed == barred:
                continue
            placed = cells.size(group & kin) if filled > 1 else filled
            effort = (STEP + _CLEAR) * (filled - placed)
            awaited = size - placed - self.on_offer(breed)
            if awaited > 0 and effort <= least:
                spare = kin & spot.around
                effort += _WAIT * (
                    awaited - 1 if spare and self._grid.touch(group & ~kin, spare) else awaited
                )
            if effort <= least:
                least, easiest = effort, breed
        return least, easiest

    def steps(self, goal: Goal, kind: i64) -> list[int]:
        """The actions that advance one of the plans. The kind is `DOG`, or `DRAFT`, which has no moves."""
        found: list[int] = []
        for plan in goal.plans:
            spot = plan.spot
            self._add_arrivals(found, kind, spot, spot.a, self._choices(spot.a, plan.a, plan.b))
            self._add_arrivals(found, kind, spot, spot.b, self._choices(spot.b, plan.b, plan.a))
            self._add_arrivals(found, kind, spot, spot.wild, self.breeds)
            if kind == codes.DOG:
                in_the_way = spot.gaps | (spot.a & ~self._kin(plan.a)) | (spot.b & ~self._kin(plan.b))
                self._add_moves(found, in_the_way & self._dogs, ~(spot.a | spot.b | spot.gaps))
        return found

    def _kin(self, breed: i64) -> i64:
        return i64(0) if breed == NONE else self._shelter.dogs_of(breed)

    def _choices(self, group: i64, breed: i64, other: i64) -> i64:
        """A mask of the breeds to bring to a letter's cells. An open one goes to the most plentiful."""
        if breed != NONE:
            return cells.only(breed)
        left = self.breeds if other == NONE else self.breeds & ~cells.only(other)
        enough = min(cells.size(group), self._most_offered)
        plentiful: i64 = 0
        for choice in cells.listed(left):
            if self.on_offer(choice) >= enough:
                plentiful |= cells.only(choice)
        return plentiful or left

    def _add_arrivals(self, found: list[int], kind: i64, spot: Spot, group: i64, breeds: i64) -> None:
        places = group & ~self._dogs
        while places and breeds:
            breed = cells.first(breeds)
            left = places if self.on_offer(breed) else i64(0)
            while left:
                _add(found, codes.placing(kind, breed, cells.first(left)))
                left = cells.rest(left)
            if kind == codes.DOG:
                self._add_moves(found, self._shelter.dogs_of(breed) & spot.around, places)
            breeds = cells.rest(breeds)

    def _add_moves(self, found: list[int], sources: i64, targets: i64) -> None:
        while sources:
            source = cells.first(sources)
            left = targets & ~self._dogs & i64(self._grid.neighbours[source])
            while left:
                _add(found, codes.move(source, self._grid.step_between(source, cells.first(left))))
                left = cells.rest(left)
            sources = cells.rest(sources)


def _add(actions: list[int], action: i64) -> None:
    for known in actions:
        if i64(known) == action:
            return
    actions.append(action)
