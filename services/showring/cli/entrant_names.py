"""An entrant's real name or id, where a command takes a bot's name."""

from contextlib import suppress

from showring.backend.access import league_meant
from showring.backend.interface import Backend
from showring.errors import Forbidden, NotFound, Unauthenticated
from showring.leagues.model import EntrantKey


def public_name(backend: Backend, tournament: str, typed: str) -> str:
    """The name that a league's matches have for whom the operator means, or else the name as typed."""
    if typed and (view := league_meant(backend, tournament)):
        with suppress(NotFound, Forbidden, Unauthenticated):
            return backend.leagues.entrant(EntrantKey(view.league.id, typed)).name
    return typed
