"""Home cards, and what a tally of dogs scores on them."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from showring_engine.forever_home.division import Recipe, best_division, recipes_for
from showring_engine.forever_home.tallies import breeds_in, overlap, total
from showring_engine.game import Json

KINDS: Final = ("city", "suburbs", "countryside", "foster")
HOMES: Final = 4

_MOST_REMEMBERED: Final = 50_000
_MOST_DOGS_FORESEEN: Final = 12


@mypyc_attr(acyclic=True)
class Prospect:
    """For bots: what a tally scores on a home card, and a guess at the further points in an open set."""

    def __init__(self, points: float, promise: float) -> None:
        self.points = points
        self.promise = promise


class HomeCard:
    def __init__(self, face: Json, breeds: list[str], number: int = 0) -> None:
        self.id: str = face["id"]
        self.number: i64 = number
        """Its place among all the home cards, taken kind by kind."""
        self._variety: list[int] = face.get("variety", [])
        self._sets: list[Json] = face.get("sets", [])
        self._breeds = breeds
        self._recipes: list[Recipe] = []
        self._points: dict[int, int] = {}
        self._prospects: dict[int, Prospect] = {}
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

    def prospect(self, tally: i64) -> Prospect:
        prospect = self._prospects.get(tally)
        if prospect is None:
            self._make_room()
            points = float(self.points(tally))
            prospect = Prospect(points, max(self._with_a_set_begun(tally) - points, 0.0))
            self._prospects[tally] = prospect
        return prospect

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
        if len(self._points) + len(self._prospects) + len(self._divisions) > _MOST_REMEMBERED:
            self._points, self._prospects, self._divisions = {}, {}, {}


def _credit(points: int, dogs: int, wanted: int) -> float:
    """A share of the points for a set with only some of its dogs. The later dogs count for more."""
    share = min(dogs, wanted) / wanted
    return points * share * (0.5 + 0.4 * share)
