"""Choosing matches from the log, and reading them a page at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from showring.limits import PAGE_MATCHES
from showring.records.model import Outcome

FINISHES = ("won", "tied", "lost", "forfeited")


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


def every(page: Callable[[Query], list[Outcome]], query: Query) -> Iterator[Outcome]:
    """All that the query finds, from `after` on, in constant memory."""
    while True:
        outcomes = page(query)
        yield from outcomes
        if len(outcomes) < query.limit:
            return
        query = query._replace(after=outcomes[-1].position)
