"""Measuring luck for a server's callers."""

import threading
from collections.abc import Iterator, Sequence

from cachetools import LRUCache

from showring import limits
from showring.records.model import Luck, Record
from showring.tournaments.luck import luck_of, still_sealed


class SharedLuck:
    """A `Measure` for many threads. Each match is measured once, and only one at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_checksum = LRUCache[str, Luck](limits.LUCK_MATCHES)

    def __call__(self, records: Sequence[Record]) -> Iterator[Luck]:
        if any(record.sealed for record in records):
            raise still_sealed()
        return map(self._luck, records)

    def _luck(self, record: Record) -> Luck:
        with self._lock:
            if record.checksum not in self._by_checksum:
                self._by_checksum[record.checksum] = luck_of(record)
            return self._by_checksum[record.checksum]
