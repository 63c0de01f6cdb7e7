"""A gauntlet with baselines: every other bot meets each baseline, and nobody else."""

from collections.abc import Sequence

from showring.tournaments.model import Spec
from showring.tournaments.schedules.schedule import Bots, Schedule, check_size


class Against(Schedule):
    """The first entrants are the baselines. A table is one bot, and copies of one baseline in the rest."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._baselines = spec.plan.baselines
        tables = (len(spec.entrants) - self._baselines) * self._baselines
        self.planned = tables * spec.plan.deals * self._seats
        check_size(self.planned, "play fewer deals")
        self._open(0, tables, range(spec.plan.deals))

    def _find(self, bots: Sequence[int]) -> tuple[int, Bots] | None:
        baseline, bot = min(bots), max(bots)
        if not 0 <= baseline < self._baselines <= bot or bots.count(baseline) != self._seats - 1:
            return None
        index = (bot - self._baselines) * self._baselines + baseline
        return index, self._table(index)

    def _table(self, index: int) -> Bots:
        number, baseline = divmod(index, self._baselines)
        return (self._baselines + number, *[baseline] * (self._seats - 1))
