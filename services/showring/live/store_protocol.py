"""What live matches need of the match log, whether it is in this process or across the network."""

from typing import NamedTuple, Protocol

from showring.live.model import MatchProgress, Running
from showring.tournaments.store_protocol import MatchLog


class Revision(NamedTuple):
    """How far a running match has come, and when a host should step in."""

    number: int
    due: int


class RunningStore(Protocol):
    """Every change is durable when its call returns."""

    def add(self, running: Running) -> Running:
        """Store it, or give the one that its request made before. Raises `Busy` if too many are open.

        A client's name takes the spelling that it first had, so that `Bob` is `bob`.
        """

    def find(self, match: str) -> Running:
        """By its id or a unique prefix. Raises `NotFound`."""

    def give_seat(self, match: str, seat: int, before: str, after: str) -> bool:
        """Change a seat's token digest if it is `before`, and say whether it is then `after`."""

    def advance(self, match: str, progress: MatchProgress) -> bool:
        """Store the progress if it follows the stored revision, and say whether it did."""

    def claim(self, seen: dict[str, Revision], until: int) -> list[str]:
        """Keep other hosts from stepping in until then. Gives the matches that were still as `seen`."""

    def mark_logged(self, match: str) -> None:
        """It is no longer open, and will be forgotten in a day."""

    def unlogged(self) -> list[Running]:
        """The open matches, newest first."""

    def survey(self) -> dict[str, Revision]:
        """The open matches, cheaply."""


class LiveLog(MatchLog, Protocol):
    @property
    def running(self) -> RunningStore: ...

    def advance_at_once(self, match: str, progress: MatchProgress) -> bool:
        """`running.advance` if it can be done without waiting. After False, that one decides."""
