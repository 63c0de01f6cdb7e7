"""The terms on which guests may start live matches. A guest is a caller on the pages' port with no token."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from showring import limits
from showring.errors import Busy, Forbidden
from showring.live.model import MatchConfig
from showring.sharing.quota import OpenLimit, Quota
from showring_engine.errors import quoted

MENU = ("random", "greedy:noise=0.3", "greedy", "search", "expert")
"""The bots that a guest may play, weakest first."""


class Guests:
    """Each engine service counts for itself, and afresh after a restart."""

    def __init__(self) -> None:
        self._quota = Quota("matches", limits.GUEST_MATCHES_AN_HOUR)
        self._open = OpenLimit("guests' matches open", limits.GUEST_MATCHES, limits.LIVE_MATCHES // 2)
        self._owners: dict[str, str] = {}

    def owned(self) -> set[str]:
        return set(self._owners)

    def forget(self, ended: Collection[str]) -> None:
        for match in self._owners.keys() & ended:
            self._open.give_back(self._owners.pop(match))

    @contextmanager
    def starting(self, guest: str, open_matches: int) -> Iterator[Callable[[str], None]]:
        """Hold a place for a guest's new match, or raise `Busy`. Call what it gives with the match's id."""
        _require_room(open_matches, limits.LIVE_MATCHES * 9 // 10, "guest")
        self._open.take(guest)
        made: list[str] = []
        try:
            self._quota.spend(guest)
            yield made.append
        finally:
            if made and made[0] not in self._owners:
                self._owners[made[0]] = guest
            else:
                self._open.give_back(guest)


def require_room_for_player(open_matches: int) -> None:
    """The player token stops short of the server's limit, which leaves room for guests and the operator."""
    _require_room(open_matches, limits.LIVE_MATCHES * 3 // 4, "player")


def _require_room(open_matches: int, most: int, role: str) -> None:
    if open_matches >= most:
        raise Busy(f"the server has no room for another {role}'s match just now; try again later")


def check_terms(config: MatchConfig) -> None:
    for holder in config.holders:
        if holder.bot and holder.bot not in MENU:
            raise Forbidden(f"with no token you may play {', '.join(MENU)}, but not {quoted(holder.bot)}")
    if all(holder.bot for holder in config.holders):
        raise Forbidden("with no token, a match needs a person in at least one seat")
    if config.idle_seconds > limits.GUEST_IDLE_SECONDS:
        raise Forbidden(f"with no token, idle_seconds is at most {limits.GUEST_IDLE_SECONDS:,}")
