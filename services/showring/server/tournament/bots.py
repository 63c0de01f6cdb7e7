"""A server's `Bots`: the stored ones. A bot in its workers' folders is current while it lies there."""

import time
from collections.abc import Callable

from showring.bots.service import LocalBots
from showring.bots.stored_versions import from_store
from showring.tournaments.bot_store import StoredBot
from showring.tournaments.model import Entrant
from showring.tournaments.store_protocol import Log
from showring_engine.bots import BUILT_IN
from showring_engine.names import fold


class ServerBots(LocalBots):
    def __init__(self, log: Log, in_folders: Callable[[], dict[str, Entrant]]) -> None:
        super().__init__(log)
        self._in_folders = in_folders

    def current(self) -> dict[str, Entrant]:
        """The bots that a name alone enters."""
        bots = [
            bot.entrant for bot in self._versions() if bot.current and fold(bot.entrant.name) not in BUILT_IN
        ]
        return {bot.name: bot if bot.is_hosted else from_store(bot) for bot in bots}

    def _versions(self) -> list[StoredBot]:
        offered = self._in_folders()
        found = {}
        for entrant, current, stored_at in super()._versions():
            current = current and not entrant.is_hosted and entrant.name not in offered
            found[entrant.name, entrant.version] = StoredBot(entrant, current, stored_at)
        for entrant in offered.values():
            known = found.get(key := (entrant.name, entrant.version))
            found[key] = StoredBot(entrant, True, known.stored_at if known else int(time.time()))
        return sorted(found.values(), key=lambda bot: (bot.entrant.name, not bot.current))
