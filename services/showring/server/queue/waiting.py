"""Holding back the batches of a connected bot while it is away, so that no worker's slot waits for it."""

from collections.abc import Sequence
from time import monotonic

from showring.server.tournament.relay import Relay
from showring.tournaments.dispatch import Dispatcher, Report
from showring.tournaments.model import Entrant, Table

_MOST_HELD = 1_000
_LOOK_SECONDS = 0.5


class WaitingDispatcher:
    """A dispatcher around another. Tables whose bots are all here go on meanwhile."""

    def __init__(self, inner: Dispatcher, entrants: Sequence[Entrant], relay: Relay) -> None:
        self._inner, self._relay, self.close = inner, relay, inner.close
        self._connected = {place: bot for place, bot in enumerate(entrants) if bot.dials_in}
        self._held: list[Table] = []
        self._seen_at = dict.fromkeys(self._connected, monotonic() - 1e-6)
        self._look()

    def room(self) -> int:
        return self._inner.room() if len(self._held) < _MOST_HELD else 0

    def send(self, table: Table) -> None:
        if not self._connected or (self._awaited.isdisjoint(table.bots) and self._inner.room() > 0):
            self._inner.send(table)
        else:
            self._held.append(table)

    def collect(self, timeout: float) -> list[Report]:
        reports = self._inner.collect(min(timeout, _LOOK_SECONDS) if self._held else timeout)
        self._look()
        held, self._held = self._held, []
        for table in held:
            self.send(table)
        return reports

    def note(self) -> str:
        names = sorted(
            {self._connected[bot].name for table in self._held for bot in self._awaited & {*table.bots}}
        )
        if not names:
            return self._inner.note()
        whom, grace = ", ".join(names[:5]), self._relay.grace
        return f"waiting for {whom} to connect; a bot forfeits after {grace:g} s away"

    def _look(self) -> None:
        now = monotonic()
        for place, bot in self._connected.items():
            if self._relay.is_here(bot.spec, bot.version):
                self._seen_at[place] = now
        self._awaited = {place for place, at in self._seen_at.items() if 0 < now - at < self._relay.grace}
