"""Tournaments as one audience may see them: as if the private ones did not exist."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from showring.errors import NotFound
from showring.ratings.ladder import Rating
from showring.records.audience import OPERATOR, Audience
from showring.tournaments.model import Tournament
from showring.tournaments.standings.model import Standings
from showring_engine.errors import unknown
from showring_engine.setups import Setup


class TournamentReader(Protocol):
    def all(self) -> list[Tournament]:
        """Newest first."""

    def get(self, name_or_id: str) -> Tournament:
        """With an empty text, the newest."""

    def standings(
        self, name_or_id: str, without: Sequence[str] = (), luck_adjusted: bool = False
    ) -> Standings: ...

    def ladder(self, pool: Setup, rebuild: bool = False, audience: Audience = OPERATOR) -> list[Rating]:
        """Private matches move only the operator's."""


def tournaments_seen_by(tournaments: TournamentReader, audience: Audience) -> TournamentReader:
    return tournaments if audience.everything else _SeenTournaments(tournaments, audience)


def entered_names(tournaments: Sequence[Tournament], audience: Audience) -> tuple[set[str], set[str]]:
    """The bots' names that the audience sees in some tournament, and those that are only in the others."""
    seen, hidden = set[str](), set[str]()
    for each in tournaments:
        names = seen if audience.sees(each.private, each.league) else hidden
        names.update(bot.name for bot in each.spec.entrants)
    return seen, hidden - seen


class _SeenTournaments:
    def __init__(self, tournaments: TournamentReader, audience: Audience) -> None:
        self._tournaments, self._audience = tournaments, audience

    def all(self) -> list[Tournament]:
        return [each for each in self._tournaments.all() if self._audience.sees(each.private, each.league)]

    def get(self, name_or_id: str) -> Tournament:
        with suppress(NotFound):  # Its message may suggest a private name.
            found = self._tournaments.get(name_or_id)
            if self._audience.sees(found.private, found.league):
                return found
        seen = self.all()
        if name_or_id:
            raise NotFound(unknown("tournament", name_or_id, [each.name for each in seen if each.name]))
        if not seen:
            raise NotFound("there are no tournaments yet; start one with `showring run`")
        return seen[0]

    def standings(
        self, name_or_id: str, without: Sequence[str] = (), luck_adjusted: bool = False
    ) -> Standings:
        return self._tournaments.standings(self.get(name_or_id).id, without, luck_adjusted)

    def ladder(self, pool: Setup, rebuild: bool = False, audience: Audience = OPERATOR) -> list[Rating]:
        return self._tournaments.ladder(pool, rebuild, self._audience)
