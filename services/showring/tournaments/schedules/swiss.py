"""Swiss: each round seats bots of like points that have not met."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from hashlib import sha256
from itertools import permutations
from math import lcm
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from showring import limits
from showring.tournaments.model import Spec
from showring.tournaments.schedules.pairing import seat_round
from showring.tournaments.schedules.rounds import FinalPlace, RoundsSchedule
from showring.tournaments.schedules.schedule import Bots, check_size, half_points
from showring.tournaments.standings.model import RoundTable
from showring_engine.errors import InputError

MOST_ROUNDS = 100


class Ranked(NamedTuple):
    bot: int
    points: Fraction
    byes: int
    rank: tuple[int, int, Fraction]
    """What it is sorted by, the least being best."""


class History(NamedTuple):
    """The finished rounds of a Swiss, which are all that decides the next."""

    bots: int
    seats: int
    tables: list[tuple[Bots, list[int]]]
    """Each with its bots' half points."""

    def ranking(self, without: Collection[int] = ()) -> list[Ranked]:
        """The bots by points, then opponents' points, then the matches' score, then seeding."""
        won, played, scored = Counter[int](), Counter[int](), Counter[int]()
        bots, finished = range(self.bots), len(self.tables) // (self.bots // self.seats)
        tables = [entry for entry in self.tables if not any(bot in without for bot in entry[0])]
        for table, totals in tables:
            places = [-total for total in totals]
            for seat, bot in enumerate(table):
                won[bot] += half_points(places, seat)
                played[bot] += 1
                scored[bot] += totals[seat]
        # A bye is worth the bot's mean at its tables, so it neither helps nor hurts.
        points = [
            finished * Fraction(won[bot], 2 * (self.seats - 1) * played[bot])
            if played[bot]
            else Fraction(finished, 2)
            for bot in bots
        ]
        scale = lcm(*(each.denominator for each in points))  # Whole numbers add far faster than fractions.
        whole, opposition = [int(each * scale) for each in points], [0] * self.bots
        for table, _ in tables:
            together = sum(whole[bot] for bot in table)
            for bot in table:
                opposition[bot] += together - whole[bot]
        ranks = [(-whole[bot], -opposition[bot], -Fraction(scored[bot], played[bot] or 1)) for bot in bots]
        order = sorted((bot for bot in bots if bot not in without), key=ranks.__getitem__)
        return [Ranked(bot, points[bot], finished - played[bot], ranks[bot]) for bot in order]


Pairing = Callable[[History], list[Bots]]
"""`next_round`, or a way to have it run in another process."""


def _digest(history: History) -> bytes:
    """A key that is far smaller than the history."""
    return sha256(repr(history).encode()).digest()


@cached(LRUCache(limits.CACHED_PAIRINGS), key=_digest, lock=Lock())
def next_round(history: History) -> list[Bots]:
    """The next round's tables. They are remembered, so the coordinator and the standings share the work."""
    met = [Counter[int]() for _ in range(history.bots)]
    for table, _ in history.tables:
        for bot, other in permutations(table, 2):
            met[bot][other] += 1
    ranking = history.ranking()
    byes = [each.byes for each in sorted(ranking)]
    return seat_round([each.bot for each in ranking], history.seats, met, byes)


class Swiss(RoundsSchedule):
    def __init__(self, spec: Spec, pairing: Pairing = next_round) -> None:
        super().__init__(spec)
        bots, seats = len(self._bots), self._seats
        self._rounds = spec.plan.rounds or (1 if bots == seats else (bots - 1).bit_length())
        if self._rounds > MOST_ROUNDS:
            raise InputError(f"a Swiss has at most {MOST_ROUNDS} rounds; for more, play a round robin")
        tables = bots // seats
        self.planned = self._rounds * tables * spec.plan.deals * seats
        check_size(self.planned, "play fewer deals or rounds")
        self._pairing, self._history = pairing, History(bots, seats, [])
        self._start_round([tuple(range(first, tables * seats, tables)) for first in range(tables)])

    @property
    def note(self) -> str:
        return f"round {self._round} of {self._rounds}"

    def final_places(self, without: Collection[int] = ()) -> list[FinalPlace]:
        """A table with a bot that is left out counts as a bye for the others."""
        places = []
        for bot, points, byes, rank in self._history.ranking(without):
            words = f"{float(round(points, 2)):g} point{'s' * (points != 1)}"
            places.append(FinalPlace(bot, words + (f", {byes} bye{'s' * (byes > 1)}" if byes else ""), rank))
        return places

    def round_tables(self) -> Iterator[RoundTable]:
        size = len(self._tables)
        current = [(table, [self._totals[bot] for bot in table]) for table in self._tables]
        for round in range(1, self._round + 1):
            finished = self._history.tables[(round - 1) * size : round * size]
            yield from (self._described(round, *entry, bool(finished)) for entry in finished or current)
            seated = {bot for table, _ in finished or current for bot in table}
            yield from (self._bye(round, bot) for bot in self._bots if bot not in seated)

    def _start_round(self, tables: list[Bots]) -> None:
        self._seat(self._round + 1, tables, range(self._plan.deals))

    def _advance(self) -> None:
        self._history.tables.extend((table, [self._totals[bot] for bot in table]) for table in self._tables)
        if self._round < self._rounds:
            self._start_round(self._pairing(self._history))
