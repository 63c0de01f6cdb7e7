"""Listing, uploading and naming the bots that the match log holds."""

import time
from collections.abc import Callable, Sequence

from showring.bots.packages import File
from showring.bots.stored_versions import from_store, versions_of
from showring.errors import Conflict
from showring.records.audience import Audience
from showring.tournaments.bot_store import StoredBot
from showring.tournaments.connected_names import connected_bot, key_digest
from showring.tournaments.model import Entrant
from showring.tournaments.privacy import entered_names
from showring.tournaments.store_protocol import MatchLog
from showring_engine.bots import BUILT_IN
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold


class LocalBots:
    def __init__(self, log: MatchLog) -> None:
        self._log = log

    def all(self, name: str = "") -> list[StoredBot]:
        return versions_of(name, self._versions()) if name else self._versions()

    def serve(self, spec: str, name: str, tell: Callable[[str], None]) -> None:
        raise InputError("a bot dials in to a server, and this is a data folder")

    def add_piece(self, content: bytes) -> str:
        return self._log.bots.add_pieces([content])[0]

    def upload(self, name: str, files: Sequence[File], main: str) -> Entrant:
        from showring.bots.uploads import store_files  # Quick commands unpack nothing.

        entrant = store_files(self._log.bots, name, files, main)
        self._log.bots.add_versions([entrant])
        return entrant

    def _versions(self) -> list[StoredBot]:
        return self._log.bots.versions()


class ServerBots(LocalBots):
    """A server's bots: the stored ones, those that lie in its workers' folders, and those that dial in."""

    def __init__(self, log: MatchLog, in_folders: Callable[[], dict[str, Entrant]]) -> None:
        super().__init__(log)
        self._in_folders = in_folders

    def by_name(self) -> dict[str, Entrant]:
        """The bots that a name alone enters. The server's own win over those that have dialled in."""
        bots = [
            bot.entrant for bot in self._versions() if bot.current and fold(bot.entrant.name) not in BUILT_IN
        ]
        own = {bot.name: bot if bot.is_hosted else from_store(bot) for bot in bots}
        taken = set(map(fold, own))
        return own | {bot.name: bot for bot in self._log.names.claimed() if fold(bot.name) not in taken}

    def in_folders_seen_by(self, audience: Audience) -> list[Entrant]:
        return self._seen_by(audience, list(self._in_folders().values()))

    def stored_seen_by(self, audience: Audience, name: str) -> list[StoredBot]:
        stored = self._versions()
        seen = set(self._seen_by(audience, [bot.entrant for bot in stored]))
        stored = [bot for bot in stored if bot.entrant in seen]
        return versions_of(name, stored) if name else stored

    def dial_in(self, name: str, version: str, key: str, may_take: Callable[[str], bool]) -> Entrant:
        """Give a bot its name. `may_take` says of its spec whether the name may be taken from another key."""
        bot, digest = connected_bot(name, version), key_digest(key)
        held = [*BUILT_IN, *(stored.entrant.name for stored in self._versions())]
        if fold(bot.name) in map(fold, held):
            raise Conflict(f"the server has a bot of its own called {quoted(bot.name)}; choose another name")
        self._log.names.claim(bot, digest, may_take(bot.spec))
        return bot

    def _seen_by(self, audience: Audience, bots: list[Entrant]) -> list[Entrant]:
        """Those whose names the audience may know.

        A class's bots are uploaded under real names before their private tournament exists. So a bot is known
        once it has entered a tournament that is seen, or if it is in a folder and has entered no other.
        """
        if audience.everything:
            return bots
        seen, hidden = entered_names(self._log.tournaments(), audience)
        return [bot for bot in bots if bot.name in seen or (bot.is_hosted and bot.name not in hidden)]

    def _versions(self) -> list[StoredBot]:
        """A bot in a folder is current while it lies there."""
        offered = self._in_folders()
        found = {}
        for entrant, current, stored_at in super()._versions():
            current = current and not entrant.is_hosted and entrant.name not in offered
            found[entrant.name, entrant.version] = StoredBot(entrant, current, stored_at)
        for entrant in offered.values():
            known = found.get(key := (entrant.name, entrant.version))
            found[key] = StoredBot(entrant, True, known.stored_at if known else int(time.time()))
        return sorted(found.values(), key=lambda bot: (bot.entrant.name, not bot.current))
