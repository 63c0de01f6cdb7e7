"""Finished matches as one caller may see them, whether they come from the log or from a server."""

from collections.abc import Generator, Iterator, Sequence
from typing import Protocol

from showring.callers import Caller, Right, require
from showring.errors import Sealed
from showring.records.audience import OPERATOR, Audience
from showring.records.model import Outcome, Record
from showring.records.positions import Position, positions
from showring.records.query import MatchReader, Query
from showring.records.validation import Receipt
from showring_engine.setups import Setup


class Matches(MatchReader, Protocol):
    def records_or_summaries(self, query: Query, logs: bool = False) -> Iterator[Record]:
        """`records`, but one that is sealed to the reader comes too, with no seed and no actions."""

    def watch(self, query: Query, only_new: bool = False) -> Generator[Outcome, None, None]:
        """Every match after `query.after`, or after this call, once and in log order. It never ends."""

    def replay(self, match: str, seat: int | None, from_step: int) -> Iterator[Position]:
        """The positions of a match, in full or as one seat saw them."""

    def submit(self, records: Sequence[Record]) -> list[Receipt]:
        """Validate finished matches, and store the valid ones."""


class SeenMatches:
    """`Matches` without the private ones, or the deals of the sealed. It ignores any `audience` asked for."""

    def __init__(self, matches: Matches, who: Caller) -> None:
        self._matches, self._rights, self._audience = matches, who.rights, who.audience

    def pools(self, audience: Audience = OPERATOR) -> list[Setup]:
        return self._matches.pools(self._audience)

    def outcomes(self, query: Query) -> list[Outcome]:
        return self._matches.outcomes(query._replace(audience=self._audience))

    def outcome(self, match: str, audience: Audience = OPERATOR) -> Outcome:
        return self._matches.outcome(match, self._audience)

    def watch(self, query: Query, only_new: bool = False) -> Generator[Outcome, None, None]:
        return self._matches.watch(query._replace(audience=self._audience), only_new)

    def record(self, match: str, logs: bool = False, audience: Audience = OPERATOR) -> Record:
        self._check(logs)
        record = self._matches.record(match, logs, self._audience)
        if self._withheld(record):
            raise Sealed(
                "this match is sealed, except to the operator's token, "
                "while an unfinished tournament or live match can still play its deal"
            )
        return record

    def records(self, query: Query, logs: bool = False) -> Iterator[Record]:
        return (record for record in self.records_or_summaries(query, logs) if record.seed)

    def records_or_summaries(self, query: Query, logs: bool = False) -> Iterator[Record]:
        self._check(logs)
        for record in self._matches.records_or_summaries(query._replace(audience=self._audience), logs):
            yield record.withheld() if self._withheld(record) else record

    def replay(self, match: str, seat: int | None, from_step: int) -> Iterator[Position]:
        return positions(self.record(match), seat, from_step)

    def submit(self, records: Sequence[Record]) -> list[Receipt]:
        if any(record.outcome.voided for record in records):
            require(Right.ORGANISE, self._rights, "submitting a voided match")
        return self._matches.submit(records)

    def _check(self, logs: bool) -> None:
        if logs:
            require(Right.ORGANISE, self._rights, "reading bots' logs")

    def _withheld(self, record: Record) -> bool:
        return record.sealed and Right.UNSEAL not in self._rights
