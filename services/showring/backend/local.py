"""Making a local backend. Whoever holds one sees everything, unless it is narrowed with `seen_by`."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from showring.backend.interface import Analyses, Backend, Bots, Leagues
from showring.leagues.store_protocol import LeagueLog
from showring.ratings.ladder import K
from showring.records.service import LocalMatches
from showring.store.database import Database, folder_url
from showring.store.store import Store
from showring.tournaments.service import LocalTournaments

if TYPE_CHECKING:
    from showring.live.blocking import LocalLive


class LocalBackend(Backend):
    """Most commands need only tournaments and matches, so any other feature is imported when it is used."""

    tournaments: LocalTournaments

    def __init__(self, log: LeagueLog, tournaments: LocalTournaments) -> None:
        self._log = log
        vars(self).update(tournaments=tournaments, matches=LocalMatches(log), rulings=log.rulings)

    @cached_property
    def live(self) -> "LocalLive":
        from showring.live.blocking import LocalLive

        return LocalLive(self._log)

    @cached_property
    def analyses(self) -> Analyses:
        from showring.analysis.service import LocalAnalyses

        return LocalAnalyses(self._log, self.live)

    @cached_property
    def bots(self) -> Bots:
        from showring.bots.service import LocalBots

        return LocalBots(self._log)

    @cached_property
    def leagues(self) -> Leagues:
        from showring.leagues.service import LocalLeagues

        return LocalLeagues(self._log)

    def close(self) -> None:
        if "live" in vars(self):
            self.live.close()
        self._log.close()


def local_backend(
    log: LeagueLog, data: Path | None = None, jobs: int | None = None, k: float = K
) -> LocalBackend:
    """`data` is the folder to hide from sandboxed bots. Closing the backend closes the log."""
    return LocalBackend(log, LocalTournaments(log, data, jobs, k))


def has_data(folder: Path) -> bool:
    return Path(str(folder_url(folder).database)).exists()


def open_folder(folder: Path | None, jobs: int | None = None, k: float = K) -> LocalBackend:
    """The backend on a data folder, which is made if need be. With None, an empty one in memory."""
    return local_backend(Store.open(folder) if folder else Store(Database(None)), folder, jobs, k)
