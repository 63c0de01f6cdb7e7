"""What the public may have of the records. A data folder's archive would hand over all of them."""

from collections.abc import Iterator
from functools import lru_cache

from showring.archive.interface import Archive
from showring.errors import Sealed
from showring.records.model import Outcome, Record
from showring.records.query import Query

_WHY = "Its deals may still be played, so its matches' seeds and actions are withheld until it is complete."


def public_record(archive: Archive, outcome: Outcome) -> Record:
    """Raises `Sealed` while the match's tournament is."""
    _refuse_if_sealed(archive, outcome.tournament)
    return archive.record(outcome.id)


def public_records(archive: Archive, query: Query) -> Iterator[Record]:
    """Sealed records are left out. Asking for a sealed tournament by name raises `Sealed` at once."""
    _refuse_if_sealed(archive, query.tournament)
    sealed = lru_cache(1024)(lambda tournament: _is_sealed(archive, tournament))
    return (record for record in archive.records(query) if not sealed(record.outcome.tournament))


def _is_sealed(archive: Archive, tournament: str) -> bool:
    return bool(tournament) and archive.tournament(tournament).sealed


def _refuse_if_sealed(archive: Archive, tournament: str) -> None:
    if _is_sealed(archive, tournament):
        raise Sealed(f"The tournament is not complete. {_WHY}")
