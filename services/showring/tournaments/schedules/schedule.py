"""What every format shares: a stage of open tables, and which of its matches are in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import factorial

from showring import limits
from showring.records.model import Placing
from showring.tournaments.fixtures import seating
from showring.tournaments.model import Spec, Table
from showring_engine.errors import InputError

Bots = tuple[int, ...]


def check_size(matches: int, advice: str) -> None:
    if matches > limits.PLANNED_MATCHES:
        count = f"{matches:,}" if matches < 10**15 else "too many"
        raise InputError(
            f"this plan needs {count} matches, and the limit is {limits.PLANNED_MATCHES:,}; {advice}"
        )


def half_points(ranks: Sequence[int], seat: int) -> int:
    """Two for each seat that this one beat, and one for each that it tied with."""
    mine = ranks[seat]
    return sum([2 if mine < rank else mine == rank for rank in ranks]) - 1


class Schedule(ABC):
    """A tournament is played in stages. The next opens only when every match of this one is in."""

    def __init__(self, spec: Spec) -> None:
        self.stage = 0
        """Changes whenever new tables open."""
        self.played = 0
        self.planned = 0
        """In a duel or a knockout it is an estimate, which equals `played` at the end."""
        self._plan = spec.plan
        self._seats = spec.setup.players
        self._numbers = {entrant.name: number for number, entrant in enumerate(spec.entrants)}
        self._round = 0
        self._deals = range(0)
        self._done = bytearray()  # A byte for each match of the stage, by table, deal and rotation.
        self._missing = 0
        self._orders = factorial(self._seats - 1)
        self._origin_again = lru_cache(maxsize=256)(self._origin)

    @property
    def complete(self) -> bool:
        return not self._missing

    @property
    def note(self) -> str:
        """A short line of progress, where the count of matches does not say it all."""
        return ""

    def add_page(self, page: Sequence[Placing]) -> None:
        """Count logged matches. One that is not open, is already counted or was replaced changes nothing."""
        for each in page:
            if not each.replaced:
                bots = [self._numbers.get(player.name, -1) for player in each.players]
                self.add_result(each.round, each.deal, bots, each.ranks, each.luck)

    def add_result(
        self, round: int, deal: int, bots: Sequence[int], ranks: Sequence[int], luck: Sequence[float] = ()
    ) -> None:
        """Count one match, given each seat's index into the entrants and its rank."""
        if round != self._round or deal not in self._deals:
            return
        origin = self._origin_again(tuple(bots), deal % self._orders)
        if origin is None or self._done[cell := origin + deal * self._seats]:
            return
        self._done[cell] = 1
        self._missing -= 1
        self.played += 1
        self._score(deal, bots, ranks, luck)
        if not self._missing:
            self._advance()

    def open_tables(self) -> Iterator[Table]:
        """The runs of deals that lack a match. It is lazy, and ends early if the stage does."""
        stage, cell, size = self.stage, 0, len(self._deals) * self._seats
        while stage == self.stage and (cell := self._done.find(0, cell)) >= 0:
            index = cell // size
            yield from self.lacks(Table(self._round, self._table(index), self._deals))
            cell = (index + 1) * size

    def lacks(self, table: Table) -> Iterator[Table]:
        """The runs of this table's deals that lack a match in some rotation."""
        found = self._find(table.bots) if table.round == self._round else None
        if found is None:
            return
        done, seats, deals = self._done, self._seats, self._deals
        origin = (found[0] * len(deals) - deals.start) * seats
        deal, stop = max(table.deals.start, deals.start), min(table.deals.stop, deals.stop)
        whole, end = b"\1" * seats, origin + stop * seats
        while deal < stop and (cell := done.find(0, origin + deal * seats, end)) >= 0:
            first = (cell - origin) // seats
            while (cell := done.find(whole, cell + 1, end)) >= 0 and (cell - origin) % seats:
                pass
            deal = stop if cell < 0 else (cell - origin) // seats
            yield table._replace(deals=range(first, deal))

    def _origin(self, bots: Bots, order: int) -> int | None:
        """The cell that this seating would have on deal 0. None if no deal in this order has it."""
        seats = self._seats
        found = self._find(bots) if len(bots) == seats else None
        if found is None:
            return None
        index, table = found
        rotation = -bots.index(table[0]) % seats
        if list(bots) != [table[slot] for slot in seating(seats, order, rotation)]:
            return None
        return (index * len(self._deals) - self._deals.start) * seats + rotation

    def _open(self, round: int, tables: int, deals: range) -> None:
        self.stage += 1
        self._origin_again.cache_clear()
        self._round, self._deals = round, deals
        self._missing = tables * len(deals) * self._seats
        self._done = bytearray(self._missing)

    def _score(self, deal: int, bots: Sequence[int], ranks: Sequence[int], luck: Sequence[float]) -> None:  # noqa: B027
        """Take note of a match's result, in a format whose later tables depend on it."""

    def _advance(self) -> None:  # noqa: B027
        """The stage is whole: open the next, if the format has one, or leave the tournament complete."""

    @abstractmethod
    def _find(self, bots: Sequence[int]) -> tuple[int, Bots] | None:
        """The index and the order of this stage's table of these bots, if it has one."""

    @abstractmethod
    def _table(self, index: int) -> Bots: ...
