"""`Backend`: all that a command, page or Python caller can ask for, of a data folder or a server alike.

Ids may be shortened to a unique prefix. What is not there raises `NotFound`.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from showring.leagues.privacy import LeagueReader
from showring.tournaments.privacy import TournamentReader

if TYPE_CHECKING:  # Every command imports this module, and most use one feature.
    from showring.analysis.matches import Analysis
    from showring.analysis.positions import PositionAnalysis, PositionSource
    from showring.leagues.model import (
        EntrantKey,
        Invitation,
        LeagueDraft,
        LeagueEdit,
        OwnLog,
        Submission,
    )
    from showring.leagues.practice import PracticeRequest, Practised
    from showring.leagues.reports import EntrantReport
    from showring.leagues.views import Edited, EntrantView, LeagueNews, LeagueView
    from showring.live.creation import MatchRequest
    from showring.live.views import LiveMatch, LiveView, SpectatorView, Viewpoint
    from showring.records.privacy import Matches
    from showring.records.rulings import Rulings
    from showring.tournaments.bot_store import StoredBot
    from showring.tournaments.model import Tournament
    from showring.tournaments.organising import Draft
    from showring.tournaments.people import Person


class Tournaments(TournamentReader, Protocol):
    def start(self, draft: Draft) -> tuple[Tournament, list[str]]:
        """Create a tournament, or go on with the one of that name. Also gives any warnings."""

    def people(self, name_or_id: str) -> list[Person]:
        """Whose each bot of a graded tournament is. It is for the operator."""

    def resume(self, name_or_id: str, sandbox: bool | None = None) -> Tournament:
        """`sandbox` replaces the tournament's own setting, except on a server, whose workers decide."""

    def cancel(self, name_or_id: str) -> Tournament: ...

    def follow(self, tournament: Tournament) -> Generator[Tournament, None, None]:
        """Its progress, until it stops running. An embedded one runs only while it is followed."""


class Bots(Protocol):
    def all(self, name: str = "") -> list[StoredBot]:
        """The stored versions of every bot or of one, by name, and then the last entered first."""

    def add_piece(self, content: bytes) -> str:
        """Store a part of a file that a later call will name by the digest that this gives."""

    def serve(self, spec: str, name: str, tell: Callable[[str], None]) -> None:
        """Run a bot here for a server's tournaments, for ever. `tell` hears of connections and forfeits."""


class Live(Protocol):
    def all(self, player: str = "") -> list[LiveMatch]:
        """The matches being played, by anyone or by this client or bot, newest first."""

    def spectate(self, match: str) -> SpectatorView:
        """Raises `NotFound` once the match has gone to the log."""

    def create(self, request: MatchRequest, request_id: str) -> tuple[LiveMatch, list[tuple[int, str]]]:
        """A new match or a branch, with each client's seat and token."""

    def view(self, viewpoint: Viewpoint) -> tuple[LiveMatch, LiveView]: ...

    def watch(self, viewpoint: Viewpoint) -> Generator[LiveView, None, None]:
        """The match now and after each change, to its end. Each move is sent once."""

    def act(self, seat_token: str, step: int, action: str) -> LiveView: ...

    def resign(self, seat_token: str) -> LiveView: ...

    def abort(self, match: str, seat_tokens: Sequence[str]) -> None:
        """End a match with no record. A player needs every client's token, and an unrated match."""


class Analyses(Protocol):
    def match(self, match: str) -> Analysis:
        """A finished match's chances, mistakes and luck."""

    def position(self, source: PositionSource) -> PositionAnalysis:
        """What each action is worth to the seat to act. A seat of a rated live match is `Forbidden`."""


class Leagues(LeagueReader, Protocol):
    """A league is given by its name or id. With an entrant's token, `who` may be empty."""

    def watch(self, league: str) -> Iterator[LeagueNews]:
        """How it stands, and then whatever changes. It never ends."""

    def create(self, draft: LeagueDraft) -> LeagueView: ...

    def edit(self, league: str, edit: LeagueEdit, preview: bool = False) -> Edited:
        """A preview changes nothing, and only says what would follow."""

    def close(self, league: str) -> LeagueView:
        """It ends every extension too."""

    def invite(
        self, league: str, names: Sequence[str], roster: Sequence[Person] = (), real_names: bool = False
    ) -> list[Invitation]:
        """New links for `names`, who may be newcomers on `roster`. Its other people's details are updated."""

    def reports(self, league: str) -> list[EntrantReport]:
        """How each entrant stands, by name."""

    def remove(self, who: EntrantKey, reason: str) -> None: ...

    def entrant(self, who: EntrantKey) -> EntrantView: ...

    def submit(self, who: EntrantKey, file_name: str, content: bytes) -> Submission:
        """Upload a hand-in. It does not wait for the check."""

    def submission(self, who: EntrantKey, number: int) -> Submission: ...

    def choose(self, who: EntrantKey, number: int) -> Submission: ...

    def download(self, who: EntrantKey, number: int) -> bytes:
        """A submission's files, as a zip."""

    def download_all(self, league: str) -> bytes:
        """Every entrant's upload, as one zip."""

    def logs(self, who: EntrantKey, match: str = "") -> list[OwnLog]:
        """Of one match, or the latest."""

    def practise(self, who: EntrantKey, request: PracticeRequest) -> Iterator[Practised]:
        """Each match as it ends. One with a problem is the last."""


@dataclass(frozen=True, kw_only=True)
class Reader:
    """The part of a backend that pages use."""

    tournaments: TournamentReader
    matches: Matches
    live: Live
    leagues: LeagueReader


@dataclass(frozen=True, kw_only=True)
class Backend(Reader):
    """`backend.local` makes one on a match log, and `backend.remote.assembly` one on a server."""

    tournaments: Tournaments
    analyses: Analyses
    rulings: Rulings
    bots: Bots
    leagues: Leagues
    close: Callable[[], None]
