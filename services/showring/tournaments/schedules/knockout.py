"""Knockout: a fixed bracket, seeded in the order that the bots were entered."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction

from showring.tournaments.model import Spec
from showring.tournaments.schedules.rounds import FinalPlace, RoundsSchedule
from showring.tournaments.schedules.schedule import Bots, check_size
from showring.tournaments.standings.model import RoundTable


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


def _dealt(bracket: list[int], tables: int, seats: int) -> list[Bots]:
    """The top lines get the byes. The rest are dealt to the tables back and forth, best with worst."""
    playing = bracket[-tables * seats :]
    rows = [playing[row * tables : (row + 1) * tables] for row in range(seats)]
    return list(zip(*(row[::-1] if turn % 2 else row for turn, row in enumerate(rows)), strict=True))


def _drawing(bots: int, seats: int, cuts: list[list[int]]) -> list[list[Bots]]:
    """Each round's tables and byes, so ordered that those which lead to one table are together.

    A table is given as places in that round's bracket, which no result changes.
    """
    lines, rounds = list(range(bots)), []
    for cut in cuts:
        tables = _dealt(lines, len(cut), seats)
        rounds.append((lines, {line: table for table in tables for line in table}))
        gone = {line for table, out in zip(tables, cut, strict=True) for line in table[seats - out :]}
        lines = [line for line in lines if line not in gone]
    drawn = []
    for bracket, table_of in reversed(rounds):
        tables = list(dict.fromkeys(table_of.get(line, (line,)) for line in lines))
        drawn.append([tuple(map(bracket.index, table)) for table in tables])
        lines = [line for table in tables for line in table]
    return drawn[::-1]


class Knockout(RoundsSchedule):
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
        self._brackets: list[list[int]] = []  # As each round began.
        self._settled: dict[tuple[int, Bots], RoundTable] = {}
        self._start_round()

    @property
    def note(self) -> str:
        extra = self._deals.stop - self._plan.deals
        return f"round {self._round} of {len(self._cuts)}" + (f", tie-break deal {extra}" if extra else "")

    def final_places(self, without: Collection[int] = ()) -> list[FinalPlace]:
        def order(bot: int) -> tuple[int, int, Fraction]:
            round, place, score = self._exits.get(bot, (len(self._cuts) + 1, 0, Fraction()))
            return -round, place, -score

        bots = sorted((bot for bot in self._bots if bot not in without), key=order)
        return [FinalPlace(bot, self._result(bot) + self._remarks.get(bot, ""), order(bot)) for bot in bots]

    def round_tables(self) -> Iterator[RoundTable]:
        for round, tables in enumerate(_drawing(len(self._bots), self._seats, self._cuts), 1):
            for places in tables:
                if round > self._round:
                    yield from [RoundTable(round)] * (len(places) > 1)
                    continue
                table = tuple(self._brackets[round - 1][place] for place in places)
                if len(table) == 1:
                    yield self._bye(round, table[0])
                else:
                    yield self._settled.get((round, table)) or self._as_it_stands(table)

    def _as_it_stands(self, table: Bots) -> RoundTable:
        described = self._described(self._round, table, [self._totals[bot] for bot in table], False)
        return replace(described, deals=self._deals.stop)

    def _result(self, bot: int) -> str:
        if bot not in self._exits:
            return "winner" if self.complete else "still in"
        round = self._exits[bot][0]
        return "finalist" if round == len(self._cuts) else f"out in round {round}"

    def _start_round(self) -> None:
        cuts = self._cuts[self._round]
        tables = _dealt(self._bracket, len(cuts), self._seats)
        self._brackets.append(list(self._bracket))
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
        self._settled[self._round, table] = replace(
            self._as_it_stands(table),
            finished=True,
            through=tuple(self._names[bot] for bot in order[:staying]),
            on_seeding=self._totals[order[staying - 1]] == self._totals[order[staying]],
        )
        for line, bot in zip([self._bracket.index(bot) for bot in table], order, strict=True):
            self._bracket[line] = bot
        for place, bot in enumerate(order[staying:], staying):
            self._bracket.remove(bot)
            self._exits[bot] = (self._round, place, Fraction(self._totals[bot], self._deals.stop))
            if self._totals[bot] == self._totals[order[staying - 1]]:
                self._remarks[bot] = ", on seeding"
