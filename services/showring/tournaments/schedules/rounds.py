"""What Swiss and knockout share: rounds in which a bot sits at one table at most."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from showring.tournaments.model import Spec
from showring.tournaments.schedules.schedule import Bots, Schedule, half_points
from showring.tournaments.standings.model import RoundTable


class FinalPlace(NamedTuple):
    bot: int
    result: str
    rank: object
    """Bots whose ranks are equal share a place."""


class RoundsSchedule(Schedule):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._bots = range(len(spec.entrants))
        self._names = [entrant.name for entrant in spec.entrants]
        self._tables: list[Bots] = []
        self._indices: dict[Bots, int] = {}
        self._totals = [0] * len(self._bots)  # Half points at this round's table.

    @abstractmethod
    def final_places(self, without: Collection[int] = ()) -> list[FinalPlace]:
        """The bots by the format's own result, best first. Pairings stay as they were played."""

    @abstractmethod
    def round_tables(self) -> Iterator[RoundTable]:
        """Every round's tables and byes, as they stand."""

    def _described(self, round: int, table: Bots, totals: Sequence[int], finished: bool) -> RoundTable:
        names, points = tuple(self._names[bot] for bot in table), tuple(total / 2 for total in totals)
        return RoundTable(round, names, points, self._plan.deals, finished)

    def _bye(self, round: int, bot: int) -> RoundTable:
        return RoundTable(round, (self._names[bot],), (0.0,), finished=True)

    def _seat(self, round: int, tables: list[Bots], deals: range) -> None:
        if round != self._round:
            self._totals = [0] * len(self._bots)
        self._tables = tables
        self._indices = {tuple(sorted(table)): index for index, table in enumerate(tables)}
        self._open(round, len(tables), deals)

    def _find(self, bots: Sequence[int]) -> tuple[int, Bots] | None:
        index = self._indices.get(tuple(sorted(bots)))
        return None if index is None else (index, self._tables[index])

    def _table(self, index: int) -> Bots:
        return self._tables[index]

    def _score(self, deal: int, bots: Sequence[int], ranks: Sequence[int], luck: Sequence[float]) -> None:
        for seat, bot in enumerate(bots):
            self._totals[bot] += half_points(ranks, seat)
