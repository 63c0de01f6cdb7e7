"""The dispatcher of the Python API: batches are played in this process, and whatever they raise is raised."""

import time
from collections.abc import Callable, Sequence

from showring.records.model import Record
from showring.records.validation import check_record
from showring.referee.batch import as_planned
from showring.referee.functions import Functions
from showring.referee.seats.lineup import Lineup
from showring.tournaments.dispatch import BatchStatus, Report
from showring.tournaments.model import Spec, Table


class InProcess:
    def __init__(
        self, spec: Spec, lineup: Lineup, functions: Functions, append: Callable[[Sequence[Record]], object]
    ) -> None:
        self._spec, self._lineup, self._functions, self._append = spec, lineup, functions, append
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
            check_record(record)
        self._append(records)
        return Report(table, BatchStatus.PLAYED, time.monotonic() - began)

    def note(self) -> str:
        return ""

    def close(self) -> None:
        pass
