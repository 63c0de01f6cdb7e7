"""Home cards, and the best division of a home's dogs into sets.

A home's dogs are a tally: one number with nine bits for each breed's count. No home can pass 450 dogs,
which is six shelters full and then the last turn.
"""

from typing import Final

from mypy_extensions import i64

from showring_engine.forever_home.shelter import BREEDS
from showring_engine.game import Json

KINDS: Final = ("city", "suburbs", "countryside", "foster")
HOMES: Final = 4

_MOST_REMEMBERED: Final = 100_000
_MOST_TRIES: Final = 400_000
_MOST_DOGS_SEARCHED: Final = 100
_MOST_DOGS_FORESEEN: Final = 16
_MOST_RECIPES_FORESEEN: Final = 100


def one_dog(breed: i64) -> i64:
    one: i64 = 1
    return one << (9 * breed)


def count(tally: i64, breed: i64) -> i64:
    return (tally >> (9 * breed)) & 511


def total(tally: i64) -> i64:
    dogs: i64 = 0
    while tally:
        dogs += tally & 511
        tally >>= 9
    return dogs


def _holds(tally: i64, wanted: i64) -> bool:
    while wanted:
        if tally & 511 < wanted & 511:
            return False
        tally >>= 9
        wanted >>= 9
    return True


def _shared(tally: i64, other: i64) -> i64:
    both: i64 = 0
    for breed in range(i64(BREEDS)):
        both += min(count(tally, breed), count(other, breed)) * one_dog(breed)
    return both


def _breeds_in(tally: i64) -> int:
    return len([breed for breed in range(BREEDS) if count(tally, breed)])


def _credit(points: int, dogs: int, wanted: int) -> float:
    """A share of the points for a set with only some of its dogs. The later dogs count for more."""
    share = min(dogs, wanted) / wanted
    return points * share * (0.5 + 0.4 * share)


class Recipe:
    """A set with its A and B chosen: a tally of particular dogs, and a size that counts each `*` too."""

    def __init__(self, tally: i64, size: i64, points: i64) -> None:
        self.tally = tally
        self.size = size
        self.points = points


def _recipes(sets: list[Json], breeds: list[str]) -> list[Recipe]:
    best: dict[tuple[int, int], int] = {}
    for entry in sets:
        dogs: list[str] = entry["dogs"]
        for a in range(BREEDS):
            for b in range(BREEDS):
                if a != b:
                    chosen = [a] * dogs.count("A") + [b] * dogs.count("B")
                    named = [breeds.index(dog) for dog in dogs if dog in breeds]
                    key = (sum([1 << (9 * breed) for breed in chosen + named]), len(dogs))
                    best[key] = max(best.get(key, 0), entry["points"])
    return [Recipe(key[0], key[1], points) for key, points in best.items() if points]


class _TooLarge(Exception):
    """The search for a division has used up its tries."""


class _Division:
    """One search for the best division. Any dog fills a `*`, so those need only be counted."""

    def __init__(self, by_first_breed: list[list[Recipe]]) -> None:
        self._by_first_breed = by_first_breed
        self._known: dict[int, int] = {}
        self._tries: i64 = 0

    def best(self, tally: i64, free: i64) -> i64:
        """The most points from `free` dogs, of which those in `tally` may be used for their breed."""
        key = int(tally) * 512 + int(free)
        known = self._known.get(key)
        if known is not None:
            return known
        breed: i64 = 0
        while breed < BREEDS and not count(tally, breed):
            breed += 1
        recipes = self._by_first_breed[breed]
        self._tries += 1 + len(recipes)
        if self._tries > _MOST_TRIES:
            raise _TooLarge
        # Either no more sets call for the first breed, or one of those that start with it is made.
        points = self.best(tally - count(tally, breed) * one_dog(breed), free) if tally else 0
        for recipe in recipes:
            if recipe.size <= free and _holds(tally, recipe.tally):
                points = max(points, recipe.points + self.best(tally - recipe.tally, free - recipe.size))
        self._known[key] = points
        return points


def solved(recipes: list[Recipe], tally: i64) -> int:
    """The best division as an integer program, for homes far larger than the box allows."""
    import importlib

    optimize = importlib.import_module("scipy.optimize")
    uses = [[int(count(recipe.tally, breed)) for recipe in recipes] for breed in range(BREEDS)]
    uses.append([int(recipe.size) for recipe in recipes])
    stock = [int(count(tally, breed)) for breed in range(BREEDS)] + [int(total(tally))]
    answer = optimize.milp(
        [-int(recipe.points) for recipe in recipes],
        integrality=1,
        constraints=optimize.LinearConstraint(uses, ub=stock),
        options={"mip_rel_gap": 0},
    )
    return round(float(-answer.fun))


class HomeCard:
    def __init__(self, face: Json, breeds: list[str]) -> None:
        self.id: str = face["id"]
        self.variety: list[int] = face.get("variety", [])
        self.recipes = _recipes(face.get("sets", []), breeds)
        self._by_first_breed: list[list[Recipe]] = [[] for _ in range(BREEDS + 1)]
        for recipe in self.recipes:
            used = [breed for breed in range(BREEDS) if count(recipe.tally, breed)]
            self._by_first_breed[used[0] if used else BREEDS].append(recipe)
        self._remembered: dict[int, int] = {}
        self._promises: dict[int, float] = {}

    def points(self, tally: i64) -> i64:
        if not tally:
            return 0
        points = self._remembered.get(tally)
        if points is None:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            points = self._remembered[tally] = self._work_out(tally)
        return points

    def promise(self, tally: i64) -> float:
        """For bots, a guess at the further points in the best unfinished set."""
        promise = self._promises.get(tally)
        if promise is None:
            if len(self._promises) >= _MOST_REMEMBERED:
                self._promises.clear()
            promise = self._promises[tally] = max(
                self._with_a_set_begun(tally) - float(self.points(tally)), 0.0
            )
        return promise

    def _with_a_set_begun(self, tally: i64) -> float:
        best = 0.0
        for wanted, points in enumerate(self.variety, 1):
            best = max(best, _credit(points, _breeds_in(tally), wanted))
        if total(tally) > _MOST_DOGS_FORESEEN:
            return best
        for recipe in self.recipes[:_MOST_RECIPES_FORESEEN]:
            begun = _shared(tally, recipe.tally)
            spare = min(recipe.size - total(recipe.tally), total(tally - begun))
            if spare:
                best = max(best, _credit(recipe.points, total(begun) + spare, recipe.size))
            elif begun:
                best = max(
                    best,
                    _credit(recipe.points, total(begun), recipe.size) + float(self.points(tally - begun)),
                )
        return best

    def _work_out(self, tally: i64) -> int:
        if self.variety:
            return self.variety[_breeds_in(tally) - 1]
        if not self.recipes:
            return 0
        if total(tally) <= _MOST_DOGS_SEARCHED:
            try:
                return _Division(self._by_first_breed).best(tally, total(tally))
            except _TooLarge:
                pass
        return solved(self.recipes, tally)
