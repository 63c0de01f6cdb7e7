"""Each seat's luck in a tournament's matches.

A luck-adjusted duel's luck is measured by whoever plays the match, and stored with it. So its verdict does
not change when a later release values positions differently. Any other is measured when it is asked for.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from showring.errors import Sealed
from showring.records.model import Luck, Placing, Record
from showring.records.query import Query
from showring.tournaments.model import Tournament
from showring.tournaments.store_protocol import MatchLog
from showring_engine.analysis import LuckUnavailable, has_luck, match_luck
from showring_engine.playout import unpack
from showring_engine.setups import Setup

Measure = Callable[[Sequence[Record]], Iterable[Luck]]
"""`luck_of` for each of some records, in order."""


def require_luck(setup: Setup) -> None:
    if not has_luck(setup.rules):
        raise LuckUnavailable(
            f"luck is not available for {setup.game}, because its State has no redraw method"
        )


def luck_of(record: Record) -> Luck:
    found = match_luck(record.outcome.setup.rules, record.seed, unpack(record.actions))
    return tuple(round(luck, 6) for luck in found)


def with_luck(
    log: MatchLog, tournament: Tournament, page: list[Placing], measure: Measure
) -> Iterator[Placing]:
    """A page of the tournament's placings, each as soon as its luck is measured."""
    records = list(islice(log.records(Query(tournament.id, after=page[0].position - 1)), len(page)))
    if [record.outcome.position for record in records] != [placing.position for placing in page]:
        raise still_sealed()
    return (placing._replace(luck=luck) for placing, luck in zip(page, measure(records), strict=True))


def still_sealed() -> Sealed:
    return Sealed(
        "luck tells of a deal, so a server measures it only once nothing unfinished can play these deals"
    )
