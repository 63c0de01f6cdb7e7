"""What a league is, as plain frozen data. Times are seconds since 1970."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from showring.errors import NotFound
from showring.tournaments.model import BotKind, BotLimits, Entrant
from showring_engine.errors import unknown
from showring_engine.setups import Setup

TARGET = 50.0
TOKEN_PREFIX = "entrant_"


@dataclass(frozen=True)
class AnchorFile:
    """A bot of the organiser's, in a file whose pieces are in the store."""

    file_name: str
    pieces: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class LeagueDraft:
    """A league as it is asked for."""

    name: str
    setup: Setup
    limits: BotLimits
    anchors: tuple[str, ...] = ()
    """Built-in bots."""
    anchor_files: tuple[AnchorFile, ...] = ()
    closes_at: int = 0
    allow_connect: bool = False
    target: float = TARGET


@dataclass(frozen=True, kw_only=True)
class LeagueEdit:
    """A change to a league, as it is asked for. What is not given stays as it is."""

    closes_at: int | None = None
    """0 lifts the deadline."""
    entrant: str = ""
    """The one whose deadline it is, if it is not everyone's."""
    limits: dict[str, Any] = field(default_factory=dict)
    """Fields of `BotLimits`."""
    target: float | None = None
    anchors: tuple[str, ...] = ()
    """Built-in bots to add."""
    anchor_files: tuple[AnchorFile, ...] = ()


class Consequence(NamedTuple):
    """One thing that follows from an edit."""

    kind: str
    text: str
    """A sentence without its full stop."""
    at: int = 0
    """A time that ends the sentence, if it is not 0."""


class Discarded(NamedTuple):
    """Rounds whose matches count in no table: all of them, or those in which one entrant had a seat."""

    first: int
    last: int
    entrant: str = ""

    def covers(self, round: int, seated: Collection[str] = ()) -> bool:
        """Whether it has a match of this round, in which the bots with these names had seats."""
        return self.first <= round <= self.last and self.entrant in ("", *seated)


@dataclass(frozen=True, kw_only=True)
class League:
    id: str
    name: str
    setup: Setup
    limits: BotLimits
    anchors: tuple[Entrant, ...]
    """The bots that always play. The first is a built-in one, and is held at 1500."""
    closes_at: int
    """0 if no time is set."""
    allow_connect: bool
    target: float
    """A rating is settled once its interval is no wider than this much Elo on each side, on average."""
    created_at: int
    revision: int = 0
    """How often its table has gone out of date, by a change of bots, a ruling or the start of its final."""
    rounds: int = 0
    """How many it has begun."""
    final_round: int = 0
    """The first round of its final, which is played after closing. 0 until that begins."""
    private: bool = False
    """Whether only the operator and its entrants see it."""
    extensions: dict[str, int] = field(default_factory=dict)
    """Some entrants' own deadlines by public name, with 0 for none. They are read only for the operator."""
    discarded: tuple[Discarded, ...] = ()
    """What was played under other limits, or in a final after which bots could be changed again."""

    def deadline(self, entrant: str = "") -> int:
        """The later of the league's and this entrant's own, or 0 if either has been lifted."""
        both = (self.closes_at, self.extensions.get(entrant, self.closes_at))
        return max(both) if all(both) else 0

    def is_closed(self, now: float, entrant: str = "") -> bool:
        return 0 < self.deadline(entrant) <= now

    def extended(self, now: float) -> set[str]:
        """The entrants who may still upload, though the league has closed."""
        return {name for name in self.extensions if self.is_closed(now) and not self.is_closed(now, name)}

    def counts(self, round: int) -> bool:
        """Whether the table takes in this round, less its void matches."""
        return round > self.rounds_left_out and not any(each.covers(round) for each in self.discarded)

    @property
    def rounds_left_out(self) -> int:
        """How many of its first rounds the table leaves out."""
        return max(0, self.final_round - 1)


def unknown_league(typed: str, names: Sequence[str]) -> NotFound:
    if names:
        return NotFound(unknown("league", typed, names))
    return NotFound("there are no leagues yet; start one with `showring league create`")


class EntrantKey(NamedTuple):
    """An entrant, by their league and their name in it."""

    league: str = ""
    name: str = ""


@dataclass(frozen=True, kw_only=True)
class LeagueEntrant:
    """Somebody who is invited to a league, or a team of them."""

    name: str
    """Its public name. It never changes, since records hold it, and the store knows the entrant by it."""
    removed: str = ""
    """The reason, if they are removed."""
    current: int = 0
    """The number of the submission that plays for them, or 0."""
    bot: Entrant | None = None
    """That submission, as a tournament enters it."""


class Invitation(NamedTuple):
    entrant: str
    token: str
    link: str
    """Only a path, if the server does not know its pages' address."""
    roster_id: str = ""
    """Of the person whose it is, if the entrant has people."""


class Link(NamedTuple):
    """What the store keeps of an invitation."""

    entrant: str
    person: str
    """Its holder's key, or empty."""
    digest: str


class Token(NamedTuple):
    """What the store knows of an entrant's token."""

    who: EntrantKey
    withdrawn: bool
    removed: str


class UploadPart(NamedTuple):
    """Some bytes of a file of `size` bytes. Parts come in order, under one request id."""

    request_id: str
    file_name: str
    size: int
    offset: int
    content: bytes


class Status(StrEnum):
    CHECKING = auto()
    ACCEPTED = auto()
    REJECTED = auto()


class Style(NamedTuple):
    """How a bot moved in the positions that every upload is asked about. A `Submission` has these fields."""

    like_bot: str = ""
    """The built-in bot whose move it most often made. Empty if it answered too few to tell."""
    like_share: float = 0.0
    moves_digest: str = ""
    """Of all its moves. Empty unless it made one in every position."""


NO_STYLE = Style()


@dataclass(frozen=True, kw_only=True)
class Submission:
    """One upload, and the verdict on it."""

    bot: str
    """Its entrant's name."""
    number: int = 0
    """Rising from 1 for each entrant."""
    file_name: str
    submitted_at: int
    arrived_at: float = 0.0
    """The same time, exactly enough to put it in order with its entrant's choices."""
    status: Status
    version: str = ""
    """Empty if its files could not be read as a bot."""
    reason: str = ""
    log: str = ""
    request_id: str = ""
    package: str = ""
    original: str = ""
    """The digests of the pieces of the file as it was sent, with spaces between. 0.2.0 kept none."""
    stored_bytes: int = 0
    """What it added to the store."""
    like_bot: str = ""
    like_share: float = 0.0
    moves_digest: str = ""
    late: bool = False
    """Whether the operator uploaded it after its entrant's deadline."""

    def entrant(self, league: str) -> Entrant:
        """One with no files dials in, under a key that no bot outside this league can have."""
        if not self.package:
            return Entrant(
                self.bot, f"{BotKind.CONNECTED.value}{league}/{self.bot}", self.version, remote=True
            )
        return Entrant(self.bot, BotKind.STORED.value + self.bot, self.version, package=self.package)


@dataclass(frozen=True, kw_only=True)
class Row:
    """A line of a league's table. Field names are the JSON keys that users see."""

    bot: str
    version: str
    elo: float = 1500.0
    elo_low: float = 500.0
    elo_high: float = 2500.0
    matches: int = 0
    forfeits: int | None = None
    """Among those matches. None until they are counted, as they are not in a final table of 0.2.0."""
    provisional: bool = True
    place: int = 0
    """Among the entrants. 0 for an anchor, and for a version that has not played."""
    anchor: bool = False
    away: bool = False
    """It plays through `showring connect`, and is not connected now."""


@dataclass(frozen=True, kw_only=True)
class Summary:
    """A league's table as it was last worked out. It is stored, so that reading it costs no fit."""

    rows: tuple[Row, ...] = ()
    matches: int = 0
    revision: int = 0
    """The league's at the time."""
    counted: int = 0
    """Every round up to this one has ended, and is in the table."""
    idle: bool = True
    note: str = ""
    """What the league waits for."""
    luck_adjusted: bool = False
    """Whether luck was taken out of any result that it counts."""


class Point(NamedTuple):
    """An entrant's rank and rating at one time."""

    at: int
    version: str
    place: int
    elo: float
    elo_low: float
    elo_high: float
    matches: int | None = None
    """Of that version. Release 0.2.0 did not keep it."""


class OwnLog(NamedTuple):
    """What an entrant's bot printed in a match, and what it answered if it forfeited."""

    match: str
    seat: int
    answer: str
    log: str
    version: str
