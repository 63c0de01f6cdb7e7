"""Round robin and gauntlet: one stage, of every table or of a balanced sample."""

from bisect import bisect_left
from collections.abc import Sequence

from showring import limits
from showring.errors import Setting
from showring.tournaments.fixtures import seating
from showring.tournaments.model import Spec
from showring.tournaments.schedules.sample import balanced_sample
from showring.tournaments.schedules.schedule import Bots, Schedule, check_size
from showring.tournaments.schedules.subsets import Subsets
from showring_engine.errors import InputError


class RoundRobin(Schedule):
    """A round robin's schedule. A gauntlet's is that of the others at one seat fewer, plus the first bot."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._hosts = int(spec.plan.format == "gauntlet")
        self._field = field = Subsets(len(spec.entrants) - self._hosts, self._seats - self._hosts)
        tables, each = min(spec.plan.tables or field.count, field.count), spec.plan.deals * self._seats
        fewest, most = -(-(len(spec.entrants) - 1) // (self._seats - 1)), limits.PLANNED_MATCHES // each
        if tables < fewest:
            raise InputError(
                f"the {Setting.TABLES} is too small to compare {len(spec.entrants)} bots at {self._seats} "
                f"seats; it takes at least {fewest}, not {tables}"
            )
        sample = f", or a balanced {Setting.TABLES}, {most} at most" if most >= fewest else ""
        self.planned = tables * each
        check_size(self.planned, f"play fewer deals{sample}")
        self._chosen = range(tables) if tables == field.count else balanced_sample(field, tables, spec.seed)
        self._open(0, tables, range(spec.plan.deals))

    def _find(self, bots: Sequence[int]) -> tuple[int, Bots] | None:
        rising, hosts = sorted(bots), self._hosts
        if rising[0] < 0 or (hosts and rising[0]) or len(set(rising)) != self._seats:
            return None
        number = self._field.number([bot - 1 for bot in rising[1:]] if hosts else rising)
        if len(self._chosen) == self._field.count:
            return number, self._arranged(rising, number)
        index = bisect_left(self._chosen, number)
        if index == len(self._chosen) or self._chosen[index] != number:
            return None
        return index, self._arranged(rising, number)

    def _table(self, index: int) -> Bots:
        number, hosts = self._chosen[index], self._hosts
        return self._arranged([0] * hosts + [bot + hosts for bot in self._field.members(number)], number)

    def _arranged(self, rising: list[int], number: int) -> Bots:
        """Tables start from different orders, so that with few deals no bot always follows another."""
        return tuple([rising[slot] for slot in seating(self._seats, number, 0)])
