"""Narrowing a backend to what someone other than its owner may read, and finding a name in it."""

from contextlib import suppress

from showring.backend.interface import Backend, Reader
from showring.callers import Caller, Right
from showring.errors import Forbidden, NotFound, Unauthenticated
from showring.leagues.model import EntrantKey, League
from showring.leagues.privacy import SeenLeagues
from showring.leagues.views import LeagueView
from showring.records.privacy import SeenMatches
from showring.tournaments.model import Tournament
from showring.tournaments.privacy import tournaments_seen_by
from showring_engine.errors import InputError, quoted, unknown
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


def public_name(backend: Backend, tournament: str, typed: str) -> str:
    """The name that a league's matches have for whom the operator means, or else the name as typed."""
    if typed and (view := league_meant(backend, tournament)):
        with suppress(NotFound, Forbidden, Unauthenticated):
            return backend.leagues.entrant(EntrantKey(view.league.id, typed)).name
    return typed


def league_or_tournament(backend: Reader, name: str, rounds: bool = False) -> League | Tournament:
    """The one to act on. A name that both have is refused, and without `rounds` so is a league's round."""
    league = tournament = None
    with suppress(NotFound):
        league = backend.leagues.show(name).league
    with suppress(NotFound):
        tournament = backend.tournaments.get(name)
    if league and tournament:
        raise InputError(
            f"{quoted(name)} is a league and a tournament; give the league's id, {league.id}, "
            f"or the tournament's, {tournament.id}"
        )
    if league:
        return league
    if tournament and tournament.league and not rounds:
        raise InputError(f"{quoted(name)} is a round of a league; name the league, {tournament.league}")
    if tournament:
        return tournament
    names = [each.name for each in backend.leagues.all()] + [each.name for each in backend.tournaments.all()]
    raise NotFound(unknown("tournament or league", name, filter(None, names)))
