"""How many streams and calls each caller may have open. Each role has a room that no other can fill."""

from contextlib import AbstractContextManager

from showring import limits
from showring.callers import Caller, Right
from showring.sharing.quota import OpenLimit

_TRUSTED = Right.ORGANISE | Right.INTERNAL


def share_of(who: Caller) -> str:
    """The name under which a caller shares threads with others.

    It is empty for the operator, the server's own parts and the pages, for whom threads are kept apart.
    """
    return "" if who.rights & _TRUSTED or who.role == "pages" else who.key


class Rooms:
    """All who hold one role's token are one caller. An entrant is one, and so is a guests' address."""

    def __init__(self) -> None:
        streams = limits.OPEN_STREAMS
        self._streams = {
            "entrant": OpenLimit("entrants' streams open", limits.ENTRANT_CALLS, streams),
            "guest": OpenLimit("guests' streams open", limits.GUEST_CALLS, streams // 2),
        }
        self._calls = {
            "entrant": OpenLimit("calls waiting", limits.ENTRANT_CALLS),
            "guest": OpenLimit("calls waiting", limits.GUEST_CALLS),
        }
        self._uploads = OpenLimit("uploads waiting", limits.UPLOADS_WAITING)
        self._role_streams = OpenLimit("streams open", streams)
        self._role_calls = OpenLimit("calls waiting", streams)
        self._tokenless = OpenLimit("streams open with no token", limits.TOKENLESS_STREAMS, streams // 2)

    def stream(self, who: Caller) -> AbstractContextManager[None]:
        return self._streams.get(who.role, self._role_streams).holding(who.key)

    def call(self, who: Caller) -> AbstractContextManager[None]:
        return self._calls.get(who.role, self._role_calls).holding(who.key)

    def upload(self, who: Caller) -> AbstractContextManager[None]:
        """A part that waits for a thread is held in memory."""
        return self._uploads.holding(who.key) if who.league else self.call(who)

    def tokenless(self, rpc: str, peer: str) -> AbstractContextManager[None]:
        """For a stream that needs no token, as those of health and reflection do."""
        return self._tokenless.holding((rpc, peer.rpartition(":")[0]))
