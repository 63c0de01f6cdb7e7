"""Rulings: the numbered corrections to the match log. A record itself never changes."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, Protocol, Self

from showring import limits
from showring.errors import Conflict
from showring.records.model import FORFEIT_REASONS
from showring_engine.errors import InputError
from showring_engine.names import pick


@dataclass(frozen=True, kw_only=True)
class Selector:
    """Which matches to void: those that pass every test given. An empty field tests nothing."""

    matches: tuple[str, ...] = ()
    tournament: str = ""
    bot: str = ""
    """NAME or NAME@VERSION. With `forfeit`, it is this bot that forfeited."""
    worker: str = ""
    """A worker's name, or its host's for every worker that ran there."""
    forfeit: str = ""
    since: int | None = None
    until: int | None = None
    """Seconds since 1970. A match at `since` is chosen, and one at `until` is not."""

    def __post_init__(self) -> None:
        if len(self.matches) > limits.BATCH_MATCHES:
            raise InputError(f"a ruling names at most {limits.BATCH_MATCHES:,} matches by id")
        for kind in ("tournament", "bot", "worker"):
            if text := getattr(self, kind):
                limits.check_text(kind, text, limits.WORKER_LENGTH)
        if self.forfeit:
            object.__setattr__(self, "forfeit", pick("forfeit", self.forfeit, FORFEIT_REASONS))
        if any(time is not None and not 0 <= time < 1 << 37 for time in (self.since, self.until)):
            raise InputError("a time must lie between the years 1970 and 6000")
        if self.since is not None and self.until is not None and self.since >= self.until:
            raise InputError("the time to void since must come before the time to void until")
        if not self.words:
            raise InputError("say what to void: a match, tournament, bot, worker, forfeit or time")

    @classmethod
    def of(cls, **tests: Any) -> Self:
        """With None for a test that is not given. An empty text, as of an unset variable, is refused."""
        for kind, test in tests.items():
            if test == "":
                raise InputError(f"the {kind} is empty")
        return cls(**{kind: test for kind, test in tests.items() if test is not None})

    def is_onward(self, replay: bool) -> bool:
        """Whether its ruling also voids the bot's later matches, in the tournaments that it touches."""
        by_bot_alone = bool(self.bot) and self == Selector(bot=self.bot, tournament=self.tournament)
        return by_bot_alone and not replay

    @property
    def words(self) -> str:
        """As the list of rulings shows it."""
        parts = [f"match {match[:12]}" for match in self.matches[:3]]
        parts += [f"{len(self.matches) - 3:,} more matches"] if self.matches[3:] else []
        for kind in ("tournament", "bot", "worker", "forfeit"):
            parts += [f"{kind} {text}"] if (text := getattr(self, kind)) else []
        for kind, time in (("since", self.since), ("until", self.until)):
            if time is not None:
                parts.append(f"{kind} {datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M:%S} UTC")
        return ", ".join(parts)


@dataclass(frozen=True, kw_only=True)
class Order:
    """Who asks for a ruling, and why."""

    reason: str = ""
    by: str = ""
    request_id: str = field(default_factory=lambda: secrets.token_hex(16))
    """An order that repeats it gets the same ruling back."""

    def __post_init__(self) -> None:
        for kind, text in (("reason", self.reason), ("name", self.by)):
            if text:
                limits.check_text(kind, text, limits.REASON_LENGTH)
        limits.check_text("request id", self.request_id, limits.REASON_LENGTH)


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """One correction to the match log."""

    number: int
    kind: str
    """void, import (of matches that were voided elsewhere), undo, delete, publish or unpublish."""
    subject: str
    """For people: what it applies to."""
    reason: str
    by: str
    made_at: int
    """Seconds since 1970."""
    matches: int
    """How many it voided, restored, deleted, published or made private."""
    replay: bool
    """Whether the matches that it voided are to be played again, or have been."""
    undone_by: int
    """The number of the ruling that undid it, or 0."""

    def check_undo(self) -> None:
        if self.kind == "delete":
            raise Conflict(f"ruling {self.number} is a deletion, which cannot be undone")
        if self.kind in ("publish", "unpublish"):
            raise Conflict(f"ruling {self.number} changed who sees results; `showring publish` changes that")
        if self.kind == "undo":
            raise Conflict(f"ruling {self.number} is itself an undo; void the matches again instead")
        if self.undone_by:
            raise Conflict(f"ruling {self.number} was already undone, by ruling {self.undone_by}")


class Void(NamedTuple):
    """What anyone may know of a ruling that stands, and voids some of a tournament's matches."""

    reason: str
    bot: str
    """The bot whose matches it chose, if it chose by one."""


@dataclass(frozen=True)
class Share:
    """One tournament's part of the chosen matches. Matches in no tournament have an empty id and label."""

    tournament: str
    label: str
    matches: int


@dataclass(frozen=True)
class Preview:
    """What a void would affect."""

    shares: tuple[Share, ...]
    already_voided: int
    """A void covers these too, but a replay leaves them out."""
    last_position: int
    """Of the chosen matches. Voiding up to here leaves out any that arrive after the preview."""

    @property
    def matches(self) -> int:
        return sum(share.matches for share in self.shares)


class Rulings(Protocol):
    """The corrections that an operator can make, on the log or through a backend."""

    def preview(self, selector: Selector, replay: bool = False) -> Preview:
        """Raises whatever `void` would, such as `NotFound` if no match is chosen."""

    def void(self, selector: Selector, order: Order, replay: bool = False, up_to: int = 0) -> Ruling:
        """Void the chosen matches: those up to a log position, or with 0 all that are stored."""

    def undo(self, number: int, order: Order) -> Ruling: ...

    def delete(self, tournament: str, order: Order) -> Ruling:
        """Delete a tournament, or the league whose whole id this is."""

    def publish(self, name_or_id: str, order: Order, undo: bool = False) -> Ruling:
        """Let anyone see a league, or else a tournament. `undo` makes it private."""

    def all(self) -> list[Ruling]:
        """Oldest first."""


class RulingStore(Rulings, Protocol):
    def latest(self) -> int:
        """The newest ruling's number, or 0. What was worked out from the log holds until this changes."""

    def voids(self, tournament_id: str) -> list[Void]:
        """Oldest first."""

    def of_league(self, league_id: str) -> list[Ruling]:
        """Those that have voided any of its matches, oldest first. Each counts only those."""

    def open_ids(self, matches: list[str]) -> list[str]:
        """For each scheduled id, the id to store its match under now, or nothing if one is in place."""
