"""How many streams and calls each caller may have open. Each role has a room that no other can fill."""

from collections.abc import Iterator
from contextlib import contextmanager

from showring import limits
from showring.backend.access import Caller, Right
from showring.backend.quota import OpenLimit

_TRUSTED = Right.ORGANISE | Right.INTERNAL


def share_of(who: Caller) -> str:
    """The name under which a caller shares threads with others.

    It is empty for the operator, the server's own parts and the pages, for whom threads are kept apart.
    """
    return "" if who.rights & _TRUSTED or who.role == "pages" else f"{who.role} {who.league} {who.name}"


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
        self._role_streams = OpenLimit("streams open", streams)
        self._role_calls = OpenLimit("calls waiting", streams)
        self._tokenless = OpenLimit("streams open with no token", limits.TOKENLESS_STREAMS, streams // 2)

    @contextmanager
    def holding(self, who: Caller, is_stream: bool) -> Iterator[None]:
        rooms, others = (self._streams, self._role_streams) if is_stream else (self._calls, self._role_calls)
        with rooms.get(who.role, others).holding((who.role, who.league, who.name)):
            yield

    @contextmanager
    def holding_tokenless(self, rpc: str, address: str) -> Iterator[None]:
        """For a stream that needs no token, as those of health and reflection do."""
        with self._tokenless.holding((rpc, address)):
            yield
