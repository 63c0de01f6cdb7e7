"""The process that reads a worker's bots folder and stores its bots.

It is not the worker's main process, because that one forks, and a gRPC channel made before a fork can hang.
"""

import logging
from functools import cache, partial
from pathlib import Path

from showring.backend.remote.log import RemoteMatchLog
from showring.bots.storing import FolderStorer
from showring.processes.child import Child, ChildEnded
from showring.rpc.connection import Connection
from showring.server.grpc.access import Tokens
from showring.server.logs import log_as
from showring.tournaments.model import Entrant

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2


class FolderProcess:
    """The worker's side. The process is started again if it dies."""

    def __init__(self, log_server: str, folder: Path) -> None:
        self._start = partial(Child, partial(_read, log_server, folder), partial(log_as, "worker"))
        self._child = self._start()
        self._bots: dict[str, Entrant] = {}
        self._trouble = ""

    def catalogue(self) -> dict[str, Entrant]:
        """The folder's bots, all stored. If it cannot be read now, those of the last time."""
        try:
            self._bots = self._child.call()
            self._trouble = ""
        except ChildEnded:
            self._child.close()
            self._child = self._start()
        except Exception as error:
            if self._trouble != str(error):
                logger.warning("the bots folder could not be stored", extra={"cause": str(error)})
            self._trouble = str(error)
        return self._bots


def _read(log_server: str, folder: Path) -> dict[str, Entrant]:
    return _storer(log_server, folder).catalogue()


@cache
def _storer(log_server: str, folder: Path) -> FolderStorer:
    token = Tokens.from_environment().first("service")
    log = RemoteMatchLog(Connection.from_environment(log_server, token, _PATIENCE_SECONDS))
    return FolderStorer(log.bots, folder)
