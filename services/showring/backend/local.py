"""Making a local backend. Whoever holds one sees everything, unless it is narrowed with `seen_by`."""

from dataclasses import dataclass
from pathlib import Path

from showring.analysis.service import LocalAnalyses
from showring.backend.interface import Backend
from showring.bots.service import LocalBots
from showring.leagues.service import LocalLeagues
from showring.leagues.store_protocol import LeagueLog
from showring.live.blocking import LocalLive
from showring.ratings.ladder import K
from showring.records.service import LocalMatches
from showring.store.database import Database, folder_url
from showring.store.store import Store
from showring.tournaments.service import LocalTournaments


@dataclass(frozen=True, kw_only=True)
class LocalBackend(Backend):
    tournaments: LocalTournaments


def local_backend(
    log: LeagueLog, data: Path | None = None, jobs: int | None = None, k: float = K
) -> LocalBackend:
    """`data` is the folder to hide from sandboxed bots. Closing the backend closes the log."""
    live = LocalLive(log)

    def close() -> None:
        live.close()
        log.close()

    return LocalBackend(
        tournaments=LocalTournaments(log, data, jobs, k),
        matches=LocalMatches(log),
        live=live,
        analyses=LocalAnalyses(log, live),
        bots=LocalBots(log),
        leagues=LocalLeagues(log),
        rulings=log.rulings,
        close=close,
    )


def has_data(folder: Path) -> bool:
    return Path(str(folder_url(folder).database)).exists()


def open_folder(folder: Path | None, jobs: int | None = None, k: float = K) -> LocalBackend:
    """The backend on a data folder, which is made if need be. With None, an empty one in memory."""
    return local_backend(Store.open(folder) if folder else Store(Database(None)), folder, jobs, k)
