"""What tournaments need of the match log, whether it is in this process or across the network."""

from collections.abc import Iterator
from typing import Protocol

from showring.limits import PAGE_MATCHES
from showring.records.audience import OPERATOR, Audience
from showring.records.model import Placing
from showring.records.rulings import RulingStore
from showring.records.store_protocol import RecordStore
from showring.tournaments.bot_store import BotStore
from showring.tournaments.connected_names import NameStore
from showring.tournaments.model import Progress, Tournament
from showring.tournaments.people import PeopleStore


class TournamentStore(Protocol):
    def tournaments(self) -> list[Tournament]: ...

    def tournament(self, name_or_id: str) -> Tournament: ...

    def save_tournament(self, tournament: Tournament) -> Tournament:
        """Store a new one (revision 0) or change the revision that was read. Otherwise raise `Conflict`."""

    def report(self, progress: Progress) -> Tournament:
        """Note how a tournament stands, unless it has been changed meanwhile, and give it as it now is."""

    def placings(
        self, after: int, tournament: str = "", pool: str = "", audience: Audience = OPERATOR
    ) -> list[Placing]:
        """A page of the matches after a log position, of a tournament by its whole id, or of a pool.

        One that the audience does not see comes as unrated, so that a ladder's cursor moves past it.
        """

    def hold_tournaments(self, owner: str) -> list[Tournament]:
        """Those that this server is to run. Calling keeps its own, and takes those of a silent server."""

    def take_tournament(self, tournament_id: str, owner: str) -> None:
        """Make it this server's, whoever had it."""


class MatchLog(RecordStore, TournamentStore, Protocol):
    """Sealed records are marked, not withheld: only the services and a data folder's owner hold one."""

    @property
    def rulings(self) -> RulingStore: ...

    @property
    def bots(self) -> BotStore: ...

    @property
    def names(self) -> NameStore: ...

    @property
    def people(self) -> PeopleStore: ...

    def close(self) -> None: ...


def every_page(
    log: TournamentStore, after: int, tournament: str = "", pool: str = "", audience: Audience = OPERATOR
) -> Iterator[list[Placing]]:
    """The placings after a log position, to its end. No page is empty."""
    while page := log.placings(after, tournament, pool, audience):
        yield page
        if len(page) < PAGE_MATCHES:
            return
        after = page[-1].position
