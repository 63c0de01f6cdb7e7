"""Reading, following and submitting finished matches. `privacy.py` narrows this for a caller."""

import time
from collections.abc import Generator, Iterator, Sequence

from showring.records.model import Outcome, Record
from showring.records.positions import Position, positions
from showring.records.query import POLL_SECONDS, Query, every, last_position
from showring.records.store_protocol import RecordStore
from showring.records.validation import Receipt, admit, check_header


class LocalMatches:
    def __init__(self, log: RecordStore) -> None:
        self._log = log
        self.pools, self.outcomes, self.outcome = log.pools, log.outcomes, log.outcome
        self.record, self.records = log.record, log.records
        self.records_or_summaries = log.records

    def watch(self, query: Query, only_new: bool = False) -> Generator[Outcome, None, None]:
        return self._watch(query._replace(after=last_position(self._log)) if only_new else query)

    def _watch(self, query: Query) -> Generator[Outcome, None, None]:
        while True:
            for outcome in every(self._log.outcomes, query):
                query = query._replace(after=outcome.position)
                yield outcome
            time.sleep(POLL_SECONDS)

    def replay(self, match: str, seat: int | None, from_step: int) -> Iterator[Position]:
        return positions(self.record(match), seat, from_step)

    def submit(self, records: Sequence[Record]) -> list[Receipt]:
        return admit(records, self._log.append_scheduled)

    def append(self, records: Sequence[Record]) -> list[Receipt]:
        """`submit` for matches that an engine service has replayed already."""
        for record in records:
            check_header(record)
        return self._log.append_scheduled(records)
