"""Narrowing a backend to what someone other than its owner may read, and finding a name in it."""

from contextlib import suppress

from showring.backend.interface import Reader
from showring.callers import Caller, Right
from showring.errors import NotFound
from showring.leagues.privacy import SeenLeagues
from showring.leagues.views import LeagueView
from showring.records.privacy import SeenMatches
from showring.tournaments.privacy import tournaments_seen_by
from showring_engine.names import fold


def seen_by(backend: Reader, rights: Right, league: str = "") -> Reader:
    """The backend as a caller with these rights, and an entrant of this league, may read it."""
    who = Caller(role="reader", rights=rights, league=league)
    return Reader(
        tournaments=tournaments_seen_by(backend.tournaments, who.audience),
        matches=SeenMatches(backend.matches, who),
        live=backend.live,
        leagues=SeenLeagues(backend.leagues, who.audience),
    )


def league_meant(backend: Reader, name_or_id: str) -> LeagueView | None:
    """The league that is named where a tournament could be, as a `Query` reads that name."""
    if name_or_id:
        with suppress(NotFound):
            view = backend.leagues.show(name_or_id)
            if all(fold(each.name) != fold(name_or_id) for each in backend.tournaments.all()):
                return view
    return None
