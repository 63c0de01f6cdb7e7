"""The best division of a home's dogs into sets. It is exact at every size."""

from importlib import import_module
from itertools import permutations
from typing import Final

from mypy_extensions import i64

from showring_engine.forever_home.shelter import BREEDS
from showring_engine.forever_home.tallies import breeds_in, count, holds, one_dog, total
from showring_engine.game import Json

_MOST_TRIES: Final = 200_000
_MOST_DOGS_SEARCHED: Final = 100


class Recipe:
    """A set with its A and B chosen: a tally of particular dogs, and a size that counts each `*` too."""

    def __init__(self, tally: i64, size: i64, points: i64) -> None:
        self.tally = tally
        self.size = size
        self.points = points
        self.first_breed: i64 = breeds_in(tally)[0] if tally else BREEDS


def recipes_for(sets: list[Json], breeds: list[str]) -> list[Recipe]:
    best: dict[tuple[int, int], int] = {}
    for entry in sets:
        dogs: list[str] = entry["dogs"]
        named = sum([int(one_dog(breed)) * dogs.count(name) for breed, name in enumerate(breeds)])
        as_wanted, bs_wanted = dogs.count("A"), dogs.count("B")
        for a, b in permutations(range(BREEDS), 2):
            key = (named + as_wanted * int(one_dog(a)) + bs_wanted * int(one_dog(b)), len(dogs))
            best[key] = max(best.get(key, 0), entry["points"])
    return [Recipe(key[0], key[1], points) for key, points in best.items() if points]


def best_division(recipes: list[Recipe], tally: i64, known: dict[int, int]) -> int:
    """The best division's points. `known` keeps work from one call to the next with the same recipes."""
    dogs = total(tally)
    possible = [recipe for recipe in recipes if recipe.size <= dogs and holds(tally, recipe.tally)]
    if not possible:
        return 0
    if dogs <= _MOST_DOGS_SEARCHED:
        points = _Search(possible, known).best(tally, dogs)
        if points >= 0:
            return points
    return by_integer_program(possible, tally)


class _Search:
    """Any dog fills a `*`, so those need only be counted."""

    def __init__(self, recipes: list[Recipe], known: dict[int, int]) -> None:
        self._by_first_breed: list[list[Recipe]] = [[] for _ in range(BREEDS + 1)]
        for recipe in recipes:
            self._by_first_breed[recipe.first_breed].append(recipe)
        self._known = known
        self._tries: i64 = 0

    def best(self, tally: i64, free: i64) -> i64:
        """The most points from `free` dogs, with `tally` to meet the breeds, or -1 when it takes too long."""
        key = int(tally) * 512 + int(free)
        known = self._known.get(key)
        if known is not None:
            return known
        breed: i64 = 0
        while breed < BREEDS and not count(tally, breed):
            breed += 1
        recipes = self._by_first_breed[breed]
        self._tries += 10 + len(recipes)
        if self._tries > _MOST_TRIES:
            return -1
        # Either no more sets call for the first breed, or one of those that start with it is made.
        points = self.best(tally - count(tally, breed) * one_dog(breed), free) if tally else 0
        for recipe in recipes:
            if recipe.size <= free and holds(tally, recipe.tally):
                points = max(points, recipe.points + self.best(tally - recipe.tally, free - recipe.size))
            if self._tries > _MOST_TRIES:
                break
        if self._tries > _MOST_TRIES:
            return -1
        self._known[key] = points
        return points


def by_integer_program(recipes: list[Recipe], tally: i64) -> int:
    """The best points of a home too large to search. SciPy is slow to import, so it waits until now."""
    optimize = import_module("scipy.optimize")
    uses = [[int(count(recipe.tally, breed)) for recipe in recipes] for breed in range(BREEDS)]
    uses.append([int(recipe.size) for recipe in recipes])
    stock = [int(count(tally, breed)) for breed in range(BREEDS)] + [int(total(tally))]
    points = [int(recipe.points) for recipe in recipes]
    answer = optimize.milp(
        [-each for each in points],
        integrality=1,
        constraints=optimize.LinearConstraint(uses, ub=stock),
        options={"mip_rel_gap": 0, "presolve": False},
    )
    return sum([each * round(float(answer.x[place])) for place, each in enumerate(points)])
