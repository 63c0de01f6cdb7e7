"""Narrowing a backend for the pages, which show results to someone other than their owner."""

from showring.backend.interface import Reader
from showring.callers import Caller, Right
from showring.leagues.privacy import SeenLeagues
from showring.records.privacy import SeenMatches
from showring.tournaments.privacy import tournaments_seen_by


def seen_by(backend: Reader, rights: Right, league: str = "") -> Reader:
    """The backend as a caller with these rights, and an entrant of this league, may read it."""
    who = Caller(role="reader", rights=rights, league=league)
    return Reader(
        tournaments=tournaments_seen_by(backend.tournaments, who.audience),
        matches=SeenMatches(backend.matches, who),
        live=backend.live,
        leagues=SeenLeagues(backend.leagues, who.audience),
    )
