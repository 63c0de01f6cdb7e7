"""The duel: NEW against copies of OLD, until the sequential test decides."""

from collections.abc import Sequence
from math import fsum

from showring.errors import Setting
from showring.ratings.sequential import BOUND, AdjustedTest, SequentialTest
from showring.tournaments.model import Spec
from showring.tournaments.schedules.schedule import Bots, Schedule, check_size, half_points

_SHORTEST_STAGE, _LONGEST_STAGE = 16, 1024


def new_test(spec: Spec) -> SequentialTest:
    seats, plan = spec.setup.players, spec.plan
    kind = AdjustedTest if plan.luck_adjusted else SequentialTest
    return kind(2 * seats * (seats - 1), plan.elo0, plan.elo1)


class DuelSchedule(Schedule):
    """A duel's schedule. A stage is played out even once the test decides, so timing changes no match."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        seats = self._seats
        self.planned = spec.plan.deals * seats
        check_size(self.planned, f"lower the {Setting.MAX_DEALS}")
        self.test = new_test(spec)
        self._luck: dict[int, list[float]] = {}
        self._bots = (0, *[1] * (seats - 1))
        self._waiting: dict[int, list[int]] = {}  # NEW's half points on deals that the test has not reached.
        self._advance()

    @property
    def note(self) -> str:
        deals = f"{self.test.deals:,} deal{'s' * (self.test.deals != 1)}"
        return f"LLR {self.test.llr:+.2f} ({-BOUND:+.2f} to {BOUND:+.2f}) after {deals}"

    def _find(self, bots: Sequence[int]) -> tuple[int, Bots] | None:
        return (0, self._bots) if tuple(sorted(bots)) == self._bots else None

    def _table(self, index: int) -> Bots:
        return self._bots

    def _score(self, deal: int, bots: Sequence[int], ranks: Sequence[int], luck: Sequence[float]) -> None:
        if luck:
            self._luck.setdefault(deal, []).append(luck[bots.index(0)])
        test, waiting = self.test, self._waiting
        waiting.setdefault(deal, []).append(half_points(ranks, bots.index(0)))
        while not test.decided and len(waiting.get(test.deals, ())) == self._seats:
            test.add(sum(waiting.pop(test.deals)), fsum(self._luck.pop(test.deals, ())) / self._seats)
        if test.decided:
            self.planned = self._deals.stop * self._seats

    def _advance(self) -> None:
        start = self._deals.stop
        if not self.test.decided and start < self._plan.deals:
            length = min(max(start // 8, _SHORTEST_STAGE), _LONGEST_STAGE)
            self._open(0, 1, range(start, min(start + length, self._plan.deals)))
