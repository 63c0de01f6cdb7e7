"""Playing in the process of a Python program, whose functions may be among the bots."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Unpack

from showring.records.model import Record
from showring.records.validation import check_record
from showring.referee.batch import as_planned, play_fixtures
from showring.referee.seats.base import Seat
from showring.referee.seats.function import Act, FunctionSeat
from showring.referee.seats.lineup import Host, Lineup, line_up
from showring.referee.seats.shared_generators import SharedGenerators
from showring.tournaments.dispatch import BatchStatus, Report
from showring.tournaments.fixtures import Fixture, seating_seed
from showring.tournaments.model import Entrant, Table, Tournament


class Functions:
    """The functions of one match or tournament, by their entrants' specs."""

    def __init__(self, acts: Mapping[str, Act]) -> None:
        self._acts = acts
        self._undrawing: set[str] = set()
        """Those that have played, and have never been at a table that drew from a shared generator."""
        self._drawing: set[str] = set()

    def play(self, lineup: Lineup, table: Table, deals: list[list[Fixture]]) -> list[Record]:
        """As `play_fixtures` does.

        Swapping the shared generators costs more than a quick bot's action, so it is left out for bots that
        have not used them so far. If one then does, the batch is played again.
        """
        present = {lineup.entrants[bot].spec for bot in table.bots} & self._acts.keys()
        swapping, generators = not present <= self._undrawing, SharedGenerators()

        def seat(entrant: Entrant) -> Seat:
            where = partial(self._where, lineup, table)
            act, helpers = self._acts[entrant.spec], lineup.limits.helpers
            return FunctionSeat(act, entrant, lineup.setup, helpers, where, generators if swapping else None)

        with generators.borrowed():
            records = play_fixtures(replace(lineup, function_seat=seat), table, deals, self._begin)
        if generators.drawn and present:
            self._drawing |= present
        self._undrawing = (self._undrawing | present) - self._drawing
        return self.play(lineup, table, deals) if generators.drawn and present and not swapping else records

    def _begin(self, fixture: Fixture) -> None:
        self._fixture = fixture

    def _where(self, lineup: Lineup, table: Table, seat: int, step: int) -> str:
        seated = [lineup.entrants[table.bots[slot]] for slot in self._fixture.seating]
        names = [entrant.name for entrant in seated]
        keywords = f"seed={seating_seed(lineup.seed, seated)!r}"
        if self._fixture.seed != lineup.seed:
            keywords += f", deal={self._fixture.deal}" + (f", round={table.round}" if table.round else "")
        if self._fixture.written_deal:
            keywords += ", written_deal=..."
        return (
            f"This was {names[seat]}, in seat {seat} at step {step}. To repeat it with the same options: "
            f"showring.play({lineup.setup.game!r}, [{', '.join(names)}], {keywords})"
        )


class InProcess:
    """The dispatcher of the Python API. Whatever a batch raises is raised to the caller."""

    def __init__(
        self, tournament: Tournament, functions: Functions, append: Callable[..., None], **host: Unpack[Host]
    ) -> None:
        self._spec = spec = tournament.spec
        self._lineup = line_up(spec.setup, spec.entrants, spec.limits, spec.seed, tournament.id, **host)
        self._functions, self._append = functions, append
        self._tables: list[Table] = []

    def room(self) -> int:
        return 1 - len(self._tables)

    def send(self, table: Table) -> None:
        self._tables.append(table)

    def collect(self, timeout: float) -> list[Report]:
        tables, self._tables = self._tables, []
        return list(map(self._play, tables))

    def _play(self, table: Table) -> Report:
        began = time.monotonic()
        played = self._functions.play(self._lineup, table, self._lineup.deals(table))
        records = as_planned(self._spec, played)
        for record in records:
            check_record(record, made_here=True)
        self._append(records)
        return Report(table, BatchStatus.PLAYED, time.monotonic() - began)

    def note(self) -> str:
        return ""

    def close(self) -> None:
        pass
