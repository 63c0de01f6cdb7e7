"""What leagues need of the store. An `EntrantKey` here has the league's id and the name as it is stored."""

from collections.abc import Sequence
from typing import Protocol

from showring.leagues.model import (
    NO_STYLE,
    Discarded,
    EntrantKey,
    League,
    LeagueEdit,
    LeagueEntrant,
    Link,
    OwnLog,
    Point,
    Style,
    Submission,
    Summary,
    Token,
    UploadPart,
)
from showring.live.store_protocol import LiveLog
from showring.records.model import Outcome
from showring.tournaments.model import Entrant, Tournament
from showring.tournaments.people import Person


class TokenStore(Protocol):
    """Every service may ask whose a token is."""

    def token(self, digest: str) -> Token | None: ...


class LeagueStore(Protocol):
    def all(self) -> list[League]:
        """Newest first."""

    def get(self, name_or_id: str) -> League: ...

    def add(self, league: League) -> None:
        """Raises `Conflict` if another has its name."""

    def edit(self, league: str, edit: LeagueEdit, now: float, own: Sequence[Entrant] = ()) -> None:
        """Make an edit to the league as it stands at that moment, with no round begun in between."""

    def close(self, league: str, at: int) -> None:
        """Bring every deadline that is later than this, the league's or an entrant's, forward to it."""

    def begin_final(self, league: str, round: int) -> None:
        """Raises `Conflict` unless this is the league's next round, and it is closed with no final yet."""

    def set_anchors(self, league: str, anchors: tuple[Entrant, ...]) -> None: ...

    def entrants(self, league: str) -> list[LeagueEntrant]: ...

    def entrant(self, league: str, name: str) -> LeagueEntrant:
        """By any spelling of the name."""

    def invite(
        self, league: str, links: Sequence[Link], people: Sequence[Person] = (), moving: Sequence[str] = ()
    ) -> None:
        """Store these people, and each link in place of its holder's other.

        A link lifts its entrant's removal, unless it is for somebody who joins that team. Those
        whose keys are in `moving` change their entrant, and one that is left with nobody is removed.
        """

    def remove(self, who: EntrantKey, reason: str) -> None: ...

    def add_part(self, who: EntrantKey, part: UploadPart, began_at: float) -> None:
        """An entrant has one unfinished upload, so a first part discards any other."""

    def upload_began(self, who: EntrantKey, request_id: str) -> float | None:
        """When the first part of an unfinished upload arrived."""

    def has_parts(self, league: str, since: float) -> bool:
        """Whether an upload that began after this time is unfinished."""

    def upload(self, who: EntrantKey, request_id: str) -> bytes:
        """Its parts so far, joined."""

    def add_submission(self, who: EntrantKey, submission: Submission) -> Submission:
        """Number it and store it, once for each request id. One that is accepted already plays at once."""

    def submissions(self, who: EntrantKey, since: int, most: int) -> list[Submission]:
        """Newest first."""

    def submission(self, who: EntrantKey, number: int) -> Submission: ...

    def latest_and_current(self, league: str) -> list[Submission]:
        """Each entrant's latest submission and the one that plays, without their logs and pieces."""

    def stored_bytes(self, who: EntrantKey) -> int: ...

    def unchecked(self) -> list[tuple[EntrantKey, int]]:
        """The submissions that await a verdict, in all leagues, oldest first."""

    def judged(self, league: str) -> list[tuple[str, int]]:
        """The entrant and number of each of a league's submissions that has a verdict."""

    def checking(self, league: str) -> int:
        """How many of a league's await a verdict, and will play if they are accepted."""

    def judge(self, who: EntrantKey, number: int, reason: str, log: str, style: Style = NO_STYLE) -> bool:
        """Reject a submission, or with no reason accept it. False if it has a verdict already.

        One that is accepted counts as chosen at the time at which it arrived.
        """

    def choose(self, who: EntrantKey, number: int, at: float) -> None:
        """Make an accepted submission the one that plays, unless the entrant has made a later choice."""

    def add_round(self, tournament: Tournament, discarded: tuple[Discarded, ...] = ()) -> Tournament:
        """Raises `Conflict` unless it is its league's next, and has the league's limits.

        `discarded` is the league's as the tables were chosen, and must still be.
        """

    def stop_round(self, tournament: Tournament) -> None:
        """Mark a round as complete with the matches that it has by now, which opens its replays."""

    def rounds(self, league: str, after: int, unended: bool = False) -> list[Tournament]:
        """A page of those with a higher number, in order, or of just those that are not complete."""

    def summary(self, league: str) -> Summary: ...

    def publish(self, league: str, summary: Summary, points: dict[str, list[Point]]) -> None:
        """Replace the summary, unless it is of a later revision, and add to these entrants' histories."""

    def catch_up(self, league: str, summary: Summary) -> None:
        """Replace the summary, if it is of an earlier revision than this one."""

    def history(self, who: EntrantKey) -> list[Point]:
        """Oldest first."""

    def losses(self, who: EntrantKey, most: int) -> list[Outcome]:
        """The latest, in rounds that have ended."""

    def logs(self, who: EntrantKey, match: str, most: int) -> list[OwnLog]:
        """Of one match, or the latest. Raises `Sealed` for a match whose round has not ended."""


class LeagueLog(LiveLog, Protocol):
    @property
    def leagues(self) -> LeagueStore: ...

    @property
    def tokens(self) -> TokenStore: ...
