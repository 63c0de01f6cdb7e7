"""The embedded dispatcher: local processes play and validate, and this one appends.

Each child plays its batches in the order that they were sent, so a death is blamed on the first.
"""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec import msgpack

from showring.bots.copies import Copy
from showring.processes.child import Child, ChildEnded, answering
from showring.records.model import Record
from showring.records.validation import check_record
from showring.referee.batch import play_table
from showring.tournaments.bot_store import PackageSource
from showring.tournaments.dispatch import BatchStatus, Pace, Report, starting_seconds
from showring.tournaments.labelling import EMBEDDED_WORKER
from showring.tournaments.model import Table, Tournament

_COPIES_HELD = 100
"""Against eviction, while their batches wait."""
_QUEUED = 2
"""Batches for each process, so that it has the next in hand while the last is appended."""

_Played = tuple[Report, list[Record] | bytes]
"""Records go as MessagePack, four times as quick as a pickle, unless that would repeat their components."""
_unpack = msgpack.Decoder(list[Record]).decode


@dataclass
class _Player:
    """What a child has been sent."""

    tables: deque[Table] = field(default_factory=deque)
    began_at: float = 0.0
    """When it took up the first of them."""


class LocalDispatcher:
    def __init__(
        self,
        tournament: Tournament,
        jobs: int,
        append: Callable[[Sequence[Record]], object],
        hidden: list[Path],
        packages: PackageSource | None = None,
    ) -> None:
        self._play = partial(_play, tournament, hidden)
        self._spec, self._packages = tournament.spec, packages
        self._copies: deque[Copy] = deque(maxlen=_COPIES_HELD)
        self._jobs = jobs
        self._append = append
        self._pace = Pace(tournament.spec.limits)
        self._players: dict[Child[_Played], _Player] = {}

    def room(self) -> int:
        return self._jobs * _QUEUED - sum(len(player.tables) for player in self._players.values())

    def send(self, table: Table) -> None:
        """The table's bots are unpacked here, since the other processes have no database."""
        for digest in filter(None, {self._spec.entrants[bot].package for bot in table.bots}):
            self._copies.append(Copy(digest, self._packages, bool(self._spec.limits.sandbox)))
        if len(self._players) < self._jobs and all(player.tables for player in self._players.values()):
            self._players[Child(self._play, may_fork=True)] = _Player()
        child, player = min(self._players.items(), key=lambda item: len(item[1].tables))
        if not player.tables:
            player.began_at = time.monotonic()
        player.tables.append(table)
        child.send(table)

    def collect(self, timeout: float) -> list[Report]:
        reports, records = [], []
        ready, now = answering(self._players, timeout), time.monotonic()
        for child, player in list(self._players.items()):
            if child in ready:
                try:
                    report, played = child.receive()
                except ChildEnded:
                    reports += self._end(child)
                else:
                    player.tables.popleft()
                    player.began_at = now
                    self._pace.learn(report)
                    reports.append(report)
                    records += _unpack(played) if isinstance(played, bytes) else played
            elif player.tables and (stuck := self._pace.stuck(player.tables[0], now - player.began_at)):
                reports += [stuck, *self._end(child)[1:]]
        self._append(records)
        return reports

    def note(self) -> str:
        return ""

    def close(self) -> None:
        for child in list(self._players):
            self._end(child)

    def _end(self, child: Child[_Played]) -> list[Report]:
        tables = self._players.pop(child).tables
        child.close()
        cause = f"the process playing it ended with status {child.status}"
        return [
            Report(table, BatchStatus.POSTPONED if at else BatchStatus.FAILED, cause=cause)
            for at, table in enumerate(tables)
        ]


def _play(tournament: Tournament, hidden: list[Path], table: Table) -> _Played:
    began = time.monotonic()
    starting_seconds.set(0.0)
    try:
        records = play_table(tournament.id, tournament.spec, table, EMBEDDED_WORKER, hidden=hidden)
        for record in records:
            check_record(record, made_here=True)
    except Exception as error:
        status = BatchStatus.after(error)
        cause = f"{type(error).__name__}: {error}" if status is BatchStatus.FAILED else str(error)
        return Report(table, status, cause=cause), []
    report = Report(table, BatchStatus.PLAYED, time.monotonic() - began, starting=starting_seconds.get())
    return report, records if tournament.spec.setup.components_json else msgpack.encode(records)
