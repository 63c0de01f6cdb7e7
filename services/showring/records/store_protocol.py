"""What finished matches need of the match log, whether it is in this process or across the network."""

from collections.abc import Sequence
from typing import Protocol

from showring.records.model import Record
from showring.records.query import MatchReader
from showring.records.validation import Receipt


class RecordStore(MatchReader, Protocol):
    def append(self, records: Sequence[Record]) -> list[Receipt]:
        """Store validated matches, durably and once each."""

    def append_scheduled(self, records: Sequence[Record]) -> list[Receipt]:
        """`append` for matches from outside, which refuses those that their tournament does not plan."""
