"""Reading leagues for an audience, as if the private ones that it may not see did not exist."""

from contextlib import suppress
from typing import Protocol

from showring.errors import NotFound
from showring.leagues.model import League, unknown_league
from showring.leagues.views import LeagueView
from showring.records.audience import Audience


class LeagueReader(Protocol):
    """The part of leagues that needs no entrant's or operator's token."""

    def all(self) -> list[League]:
        """Newest first."""

    def show(self, league: str) -> LeagueView: ...


class SeenLeagues:
    def __init__(self, leagues: LeagueReader, audience: Audience) -> None:
        self._leagues, self._audience = leagues, audience

    def all(self) -> list[League]:
        return [each for each in self._leagues.all() if self._audience.sees(each.private, each.id)]

    def show(self, league: str) -> LeagueView:
        with suppress(NotFound):  # Its message may suggest a private name.
            view = self._leagues.show(league)
            if self._audience.sees(view.league.private, view.league.id):
                return view
        raise unknown_league(league, [each.name for each in self.all()])
