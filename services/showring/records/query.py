"""Choosing matches from the log, and reading them a page at a time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, Protocol

from showring.errors import Sealed
from showring.limits import PAGE_MATCHES
from showring.records.audience import OPERATOR, Audience
from showring.records.model import Outcome, Record
from showring_engine.setups import Setup

FINISHES = ("won", "tied", "lost", "forfeited")
POLL_SECONDS = 0.1
"""How often the log is asked for new matches while anyone waits for them."""


class Query(NamedTuple):
    """One page of matches. An empty field filters nothing."""

    tournament: str = ""
    """A name, an id or a unique prefix of one."""
    pool: str = ""
    """A setup's digest."""
    bot: str = ""
    finish: str = ""
    """How `bot` finished: first alone, first with others, not first (forfeits too), or by forfeit."""
    after: int = 0
    """The log position of the last match on the page before. 0 starts at the beginning."""
    newest_first: bool = False
    limit: int = PAGE_MATCHES
    round: int = 0
    """Of a Swiss or a knockout, from 1."""
    version: str = ""
    """The exact version of `bot`."""
    bots_only: bool = False
    """If a bot has the name `bot`, leave out the clients who played live matches under it."""
    audience: Audience = OPERATOR
    """For whom it is read."""


class MatchReader(Protocol):
    """Finished matches, from the log or from a backend. An id may be shortened to a unique prefix."""

    def pools(self, audience: Audience = OPERATOR) -> list[Setup]:
        """Every setup that has a match."""

    def outcomes(self, query: Query) -> list[Outcome]: ...

    def outcome(self, match: str, audience: Audience = OPERATOR) -> Outcome: ...

    def record(self, match: str, logs: bool = False, audience: Audience = OPERATOR) -> Record:
        """Raises `Sealed` if the reader may not see it yet."""

    def records(self, query: Query, logs: bool = False) -> Iterator[Record]:
        """All that the query finds, not one page, leaving out those that are sealed to the reader."""


def last_position(reader: MatchReader) -> int:
    """That of the newest match, or 0 in an empty log."""
    return max((each.position for each in reader.outcomes(Query(newest_first=True, limit=1))), default=0)


def unsealed(reader: MatchReader, outcomes: Iterable[Outcome]) -> list[Record]:
    """These matches' records, less the sealed. Even a finished tournament's deals may be another's too."""
    records = []
    for outcome in outcomes:
        with suppress(Sealed):
            records.append(reader.record(outcome.id))
    return records


def every(page: Callable[[Query], list[Outcome]], query: Query) -> Iterator[Outcome]:
    """All that the query finds, from `after` on, in constant memory."""
    while True:
        outcomes = page(query)
        yield from outcomes
        if len(outcomes) < query.limit:
            return
        query = query._replace(after=outcomes[-1].position)
