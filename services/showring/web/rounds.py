"""A knockout's or a Swiss's tables, arranged for a page, with the order in which they are revealed."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from showring.records.model import Outcome
from showring.tournaments.standings.model import RoundTable, Standings

MOST_TABLES = 1_500
"""A page shows the latest rounds that hold no more than this. Any knockout fits."""


class FeedingTable(NamedTuple):
    """The table that must be revealed before a bot's place at a later one may be shown."""

    turn: int
    words: str


class ShownTable(NamedTuple):
    table: RoundTable
    title: str
    turn: int
    """Its place in the order of revealing, from 1. It is 0 for a bye, or until the table is finished."""
    sources: list[FeedingTable]
    """For each of its bots."""


class ShownRound(NamedTuple):
    number: int
    title: str
    tables: list[ShownTable]
    feeders: int
    """How many tables of the round before lead to each of these, or 0 if that is not the same for all."""


def lay_out(standings: Standings) -> list[ShownRound]:
    knockout, tables = standings.format == "knockout", standings.tables
    if len(tables) > MOST_TABLES:
        tables = tuple(each for each in tables if each.round > tables[-MOST_TABLES - 1].round)
    rounds: list[ShownRound] = []
    sources: dict[str, FeedingTable] = {}
    turns, before = 0, FeedingTable(0, "")
    for number, group in groupby(tables, lambda table: table.round):
        title = "Final" if knockout and number == tables[-1].round else f"Round {number}"
        shown, played = [], 0
        for table in group:
            bye = len(table.bots) == 1
            played += not bye
            turns += not bye  # An unfinished table keeps its turn, so that none moves when it ends.
            turn = turns if table.finished and not bye else 0
            name = "Bye" if bye else title if title == "Final" else f"Table {played}"
            shown.append(ShownTable(table, name, turn, [sources.get(bot, before) for bot in table.bots]))
            if knockout and turn:
                sources |= dict.fromkeys(
                    table.bots, FeedingTable(turn, f"From round {number}, table {played}")
                )
        if not knockout:  # A Swiss's pairings tell of every result before them.
            before = FeedingTable(turns, "To be paired")
        regular = knockout and rounds and len(rounds[-1].tables) == len(shown) * standings.players
        alone = regular and all(len(each.table.through) <= 1 for each in rounds[-1].tables)
        rounds.append(ShownRound(number, title, shown, standings.players if alone else 0))
    return rounds


class TableMatches:
    """The first matches of each table, gathered as a tournament's go by. The tables share `room` equally."""

    def __init__(self, rounds: list[ShownRound], room: int) -> None:
        tables = [each.table for round in rounds for each in round.tables if len(each.table.bots) > 1]
        self._tables = {(table.round, frozenset(table.bots)): table for table in tables}
        self._each = max(1, room // (len(tables) or 1))
        self._first: dict[RoundTable, list[Outcome]] = {table: [] for table in tables}
        self._counts = Counter[RoundTable]()

    def add(self, outcome: Outcome) -> Outcome:
        """Gives it back, for another reader of the same pass."""
        if self._tables and (table := self.table_of(outcome)):
            self._counts[table] += 1
            if self._counts[table] <= self._each:
                self._first[table].append(outcome)
        return outcome

    def table_of(self, outcome: Outcome) -> RoundTable | None:
        return self._tables.get((outcome.round, frozenset(player.name for player in outcome.players)))

    def listed(self) -> list[tuple[RoundTable, list[Outcome], int]]:
        """Each table, its first matches, and how many it has in all."""
        return [(table, first, self._counts[table]) for table, first in self._first.items()]
