"""Home cards, and what a tally of dogs scores on them."""

from typing import Final

from mypy_extensions import i64

from showring_engine.forever_home.division import Recipe, best_division, recipes_for
from showring_engine.forever_home.tallies import breeds_in, overlap, total
from showring_engine.game import Json

KINDS: Final = ("city", "suburbs", "countryside", "foster")
HOMES: Final = 4

_MOST_REMEMBERED: Final = 50_000
_MOST_DOGS_FORESEEN: Final = 12


class HomeCard:
    def __init__(self, face: Json, breeds: list[str]) -> None:
        self.id: str = face["id"]
        self._variety: list[int] = face.get("variety", [])
        self._sets: list[Json] = face.get("sets", [])
        self._breeds = breeds
        self._recipes: list[Recipe] = []
        self._points: dict[int, int] = {}
        self._promises: dict[int, float] = {}
        self._divisions: dict[int, int] = {}

    def recipes(self) -> list[Recipe]:
        if self._sets and not self._recipes:
            self._recipes = recipes_for(self._sets, self._breeds)
        return self._recipes

    def points(self, tally: i64) -> i64:
        if not tally:
            return 0
        points = self._points.get(tally)
        if points is None:
            self._make_room()
            if self._variety:
                points = self._variety[len(breeds_in(tally)) - 1]
            else:
                points = best_division(self.recipes(), tally, self._divisions)
            self._points[tally] = points
        return points

    def promise(self, tally: i64) -> float:
        """For bots, a guess at the further points in the best unfinished set."""
        promise = self._promises.get(tally)
        if promise is None:
            self._make_room()
            promise = max(self._with_a_set_begun(tally) - float(self.points(tally)), 0.0)
            self._promises[tally] = promise
        return promise

    def _with_a_set_begun(self, tally: i64) -> float:
        best = 0.0
        for wanted, points in enumerate(self._variety, 1):
            best = max(best, _credit(points, len(breeds_in(tally)), wanted))
        for recipe in self.recipes() if total(tally) <= _MOST_DOGS_FORESEEN else []:
            begun = overlap(tally, recipe.tally)
            wild = min(recipe.size - total(recipe.tally), total(tally - begun))
            if wild or begun:
                others = 0 if wild else self.points(tally - begun)
                best = max(best, _credit(recipe.points, total(begun) + wild, recipe.size) + float(others))
        return best

    def _make_room(self) -> None:
        if len(self._points) + len(self._promises) + len(self._divisions) > _MOST_REMEMBERED:
            self._points, self._promises, self._divisions = {}, {}, {}


def _credit(points: int, dogs: int, wanted: int) -> float:
    """A share of the points for a set with only some of its dogs. The later dogs count for more."""
    share = min(dogs, wanted) / wanted
    return points * share * (0.5 + 0.4 * share)
