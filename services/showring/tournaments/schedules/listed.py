"""A league's round: the tables that its spec lists, each on deals of its own."""

from collections.abc import Iterator, Sequence

from showring.tournaments.model import Spec, Table
from showring.tournaments.schedules.schedule import Bots, Schedule


class Listed(Schedule):
    """Table n plays the nth run of `plan.deals` deals. Its first bot has one seat; others may have more."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._tables = spec.tables
        self.planned = len(spec.tables) * spec.plan.deals * self._seats
        self._open(0, 1, range(len(spec.tables) * spec.plan.deals))
        self._deal = 0

    def add_result(
        self, round: int, deal: int, bots: Sequence[int], ranks: Sequence[int], luck: Sequence[float] = ()
    ) -> None:
        self._deal = deal
        super().add_result(round, deal, bots, ranks, luck)

    def open_tables(self) -> Iterator[Table]:
        each = self._plan.deals
        for number, bots in enumerate(self._tables):
            yield from self.lacks(Table(0, bots, range(number * each, (number + 1) * each)))

    def lacks(self, table: Table) -> Iterator[Table]:
        self._deal = table.deals.start
        return iter(list(super().lacks(table)))

    def _find(self, bots: Sequence[int]) -> tuple[int, Bots] | None:
        """The deal in hand says which table is meant, since the same bots may have several."""
        table = self._table(self._deal // self._plan.deals)
        return (0, table) if sorted(bots) == sorted(table) else None

    def _table(self, index: int) -> Bots:
        return self._tables[index]
