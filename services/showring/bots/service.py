"""Stored bots, straight on the log."""

from collections.abc import Callable, Sequence

from showring.bots.packages import File
from showring.bots.stored_versions import versions_of
from showring.tournaments.bot_store import StoredBot
from showring.tournaments.model import Entrant
from showring.tournaments.store_protocol import Log
from showring_engine.errors import InputError


class LocalBots:
    def __init__(self, log: Log) -> None:
        self._log = log

    def all(self, name: str = "") -> list[StoredBot]:
        return versions_of(name, self._versions()) if name else self._versions()

    def serve(self, spec: str, name: str, tell: Callable[[str], None]) -> None:
        raise InputError("a bot dials in to a server, and this is a data folder")

    def add_piece(self, content: bytes) -> str:
        return self._log.bots.add_piece(content)

    def upload(self, name: str, files: Sequence[File], main: str) -> Entrant:
        from showring.bots.uploads import store_files  # Quick commands unpack nothing.

        entrant = store_files(self._log.bots, name, files, main)
        self._log.bots.add_versions([entrant])
        return entrant

    def _versions(self) -> list[StoredBot]:
        return self._log.bots.versions()
