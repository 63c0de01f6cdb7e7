"""Who makes a call, and what they may do. Each feature's service decides by these what to allow and show."""

from dataclasses import dataclass
from enum import Flag, auto

from showring.errors import Forbidden
from showring.records.audience import OPERATOR, Audience


class Right(Flag):
    NONE = 0
    READ = auto()
    """What the pages show anyone."""
    INSPECT = auto()
    """Other reading that changes nothing."""
    PLAY = auto()
    """Unrated live matches, on a guest's terms."""
    PLAY_FREELY = auto()
    CONNECT = auto()
    """Serving a bot that dials in."""
    ENTER = auto()
    """An entrant's uploads and logs: one's own, or for the operator anybody's."""
    ORGANISE = auto()
    SUBMIT = auto()
    UNSEAL = auto()
    OVERSEE = auto()
    """Seeing private tournaments and leagues, and the names of workers and their hosts."""
    COORDINATE = auto()
    APPEND = auto()
    INTERNAL = auto()


@dataclass(frozen=True, kw_only=True)
class Caller:
    """Who makes a call."""

    role: str
    rights: Right
    name: str = ""
    """Which one of its role, if known: an entrant's name, or a guest's address. Quotas hang on it."""
    league: str = ""
    """The id of an entrant's league."""
    reads_for: Audience | None = None
    """To whom the answers go, if that is someone who sees less than the caller."""

    @property
    def key(self) -> str:
        """What tells it from other callers, for its quotas and its turns."""
        return f"{self.role} {self.league} {self.name}"

    @property
    def audience(self) -> Audience:
        return self.reads_for or audience_of(self.rights, self.league)


OWNER = Caller(role="owner", rights=~Right.NONE)
"""Whoever can open the data folder."""


def require(needed: Right, rights: Right, action: str) -> None:
    if needed not in rights:
        raise Forbidden(f"{action} needs the operator token")


def audience_of(rights: Right, league: str = "") -> Audience:
    return OPERATOR if Right.OVERSEE in rights else Audience(league=league)
