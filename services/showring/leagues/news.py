"""What those who watch a league are told."""

from dataclasses import dataclass
from typing import NamedTuple

from showring.leagues.model import Submission
from showring.leagues.views import LeagueView
from showring.records.rulings import Ruling


class Happenings(NamedTuple):
    """All that has happened in a league so far. Its news is how one of these differs from the next."""

    view: LeagueView
    judged: frozenset[tuple[str, int]]
    """The entrant and number of each upload that has a verdict."""
    rulings: tuple[Ruling, ...]


@dataclass(frozen=True, kw_only=True)
class LeagueNews:
    status: LeagueView | None
    """None unless the league's terms, its state or its table changed."""
    verdicts: tuple[Submission, ...]
    """Uploads that were accepted or rejected, without their logs."""
    rulings: tuple[Ruling, ...]
    """Rulings that voided its matches, or that have been undone."""
