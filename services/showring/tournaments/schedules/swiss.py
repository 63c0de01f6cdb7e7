"""Swiss: each round seats bots of like points that have not met."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from itertools import permutations

from showring.tournaments.model import Spec
from showring.tournaments.schedules.pairing import seat_round
from showring.tournaments.schedules.rounds import Placing, Rounds
from showring.tournaments.schedules.schedule import Bots, check_size, half_points
from showring_engine.errors import InputError

MOST_ROUNDS = 100


class Swiss(Rounds):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        bots, seats = len(self._bots), self._seats
        self._rounds = spec.plan.rounds or (1 if bots == seats else (bots - 1).bit_length())
        if self._rounds > MOST_ROUNDS:
            raise InputError(f"a Swiss has at most {MOST_ROUNDS} rounds; for more, play a round robin")
        tables = bots // seats
        self.planned = self._rounds * tables * spec.plan.deals * seats
        check_size(self.planned, "play fewer deals or rounds")
        self._finished = 0
        self._history: list[tuple[Bots, list[int]]] = []  # Each finished table, with its bots' half points.
        self._met: list[Counter[int]] = [Counter() for _ in self._bots]
        self._byes = [0] * bots
        self._start_round([tuple(range(first, tables * seats, tables)) for first in range(tables)])

    @property
    def note(self) -> str:
        return f"round {self._round} of {self._rounds}"

    def placings(self, without: Collection[int] = ()) -> list[Placing]:
        """A table with a bot that is left out counts as a bye for the others."""
        placings = []
        for bot, points, byes in self._ranking(without):
            words = f"{float(round(points, 2)):g} point{'s' * (points != 1)}"
            placings.append(Placing(bot, words + (f", {byes} bye{'s' * (byes > 1)}" if byes else "")))
        return placings

    def _ranking(self, without: Collection[int] = ()) -> list[tuple[int, Fraction, int]]:
        """Bot, points and byes: by points, then opponents' points, then the matches' score, then seeding."""
        won, played, scored = Counter[int](), Counter[int](), Counter[int]()
        tables = [entry for entry in self._history if not any(bot in without for bot in entry[0])]
        for table, totals in tables:
            for seat, bot in enumerate(table):
                won[bot] += half_points([-total for total in totals], seat)
                played[bot] += 1
                scored[bot] += totals[seat]
        # A bye is worth the bot's mean at its tables, so it neither helps nor hurts.
        points = [
            self._finished * Fraction(won[bot], 2 * (self._seats - 1) * played[bot])
            if played[bot]
            else Fraction(self._finished, 2)
            for bot in self._bots
        ]
        opposition = [Fraction()] * len(points)
        for table, _ in tables:
            together = sum(points[bot] for bot in table)
            for bot in table:
                opposition[bot] += together - points[bot]
        order = sorted(
            (bot for bot in self._bots if bot not in without),
            key=lambda bot: (-points[bot], -opposition[bot], -Fraction(scored[bot], played[bot] or 1)),
        )
        return [(bot, points[bot], self._finished - played[bot]) for bot in order]

    def _start_round(self, tables: list[Bots]) -> None:
        for bot in set(self._bots).difference(*tables):
            self._byes[bot] += 1
        for table in tables:
            for bot, other in permutations(table, 2):
                self._met[bot][other] += 1
        self._seat(self._round + 1, tables, range(self._plan.deals))

    def _advance(self) -> None:
        self._finished += 1
        self._history += [(table, [self._totals[bot] for bot in table]) for table in self._tables]
        if self._round < self._rounds:
            order = [bot for bot, _, _ in self._ranking()]
            self._start_round(seat_round(order, self._seats, self._met, self._byes))
