"""Knockout: a fixed bracket, seeded in the order that the bots were entered."""

from collections.abc import Collection
from fractions import Fraction

from showring.tournaments.model import Spec
from showring.tournaments.schedules.rounds import Placing, Rounds
from showring.tournaments.schedules.schedule import Bots, check_size


def _eliminations(bots: int, seats: int) -> list[list[int]]:
    """For each round, how many go out at each table. Early rounds cut the field to a power of `seats`."""
    rounds = []
    while bots > 1:
        target = 1
        while target * seats < bots:
            target *= seats
        tables = min(bots // seats, -(-(bots - target) // (seats - 1)))
        out = min(bots - target, tables * (seats - 1))
        rounds.append([(out + table) // tables for table in range(tables)])
        bots -= out
    return rounds


class Knockout(Rounds):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._cuts = _eliminations(len(self._bots), self._seats)
        each_deal = sum(map(len, self._cuts)) * self._seats
        self.planned = each_deal * spec.plan.deals
        check_size(self.planned + each_deal * spec.plan.tiebreak_deals, "play fewer deals or tie-break deals")
        self._bracket = list(self._bots)  # Who holds each line. Winners take their table's best lines.
        self._staying: dict[Bots, int] = {}
        self._exits: dict[int, tuple[int, int, Fraction]] = {}  # Round, place at the table, and score.
        self._remarks: dict[int, str] = {}
        self._start_round()

    @property
    def note(self) -> str:
        extra = self._deals.stop - self._plan.deals
        return f"round {self._round} of {len(self._cuts)}" + (f", tie-break deal {extra}" if extra else "")

    def placings(self, without: Collection[int] = ()) -> list[Placing]:
        def order(bot: int) -> tuple[int, int, Fraction]:
            round, place, score = self._exits.get(bot, (len(self._cuts) + 1, 0, Fraction()))
            return -round, place, -score

        bots = sorted((bot for bot in self._bots if bot not in without), key=order)
        return [Placing(bot, self._result(bot) + self._remarks.get(bot, "")) for bot in bots]

    def _result(self, bot: int) -> str:
        if bot not in self._exits:
            return "winner" if self.complete else "still in"
        round = self._exits[bot][0]
        return "finalist" if round == len(self._cuts) else f"out in round {round}"

    def _start_round(self) -> None:
        """The top lines get the byes. The rest are dealt to the tables back and forth, best with worst."""
        cuts = self._cuts[self._round]
        playing = self._bracket[-len(cuts) * self._seats :]
        rows = [playing[row * len(cuts) : (row + 1) * len(cuts)] for row in range(self._seats)]
        tables = list(zip(*(row[::-1] if turn % 2 else row for turn, row in enumerate(rows)), strict=True))
        self._staying = {table: self._seats - out for table, out in zip(tables, cuts, strict=True)}
        self._seat(self._round + 1, tables, range(self._plan.deals))

    def _advance(self) -> None:
        deals = self._deals.stop
        may_extend = deals < self._plan.deals + self._plan.tiebreak_deals
        tied = []
        for table in self._tables:
            order = sorted(table, key=lambda bot: (-self._totals[bot], bot))
            last_in, first_out = order[self._staying[table] - 1], order[self._staying[table]]
            if may_extend and self._totals[last_in] == self._totals[first_out]:
                tied.append(table)
            else:
                self._settle(table, order)
        if tied:
            self.planned += len(tied) * self._seats
            self._seat(self._round, tied, range(deals, deals + 1))
        elif self._round < len(self._cuts):
            self._start_round()

    def _settle(self, table: Bots, order: list[int]) -> None:
        staying = self._staying[table]
        for line, bot in zip([self._bracket.index(bot) for bot in table], order, strict=True):
            self._bracket[line] = bot
        for place, bot in enumerate(order[staying:], staying):
            self._bracket.remove(bot)
            self._exits[bot] = (self._round, place, Fraction(self._totals[bot], self._deals.stop))
            if self._totals[bot] == self._totals[order[staying - 1]]:
                self._remarks[bot] = ", on seeding"
