"""The process that reads a worker's bots folder and stores its bots.

It is not the worker's main process, because that one forks, and a gRPC channel made before a fork can hang.
It answers each line with the folder's bots as JSON, or with `null` while the match log is away.
"""

import json
import logging
import os
import select
import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from showring.backend.remote.log import RemoteLog
from showring.bots.storing import FolderStorer
from showring.rpc.connection import Connection
from showring.server.grpc.access import Tokens
from showring.server.logs import log_as
from showring.tournaments.model import Entrant
from showring_engine.errors import ShowringError

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2


class FolderProcess:
    """The worker's side. The process is started on first use, and again if it dies."""

    def __init__(self, log_server: str, folder: Path) -> None:
        self._command = [sys.executable, "-P", "-m", __name__, log_server, str(folder)]
        self._process: subprocess.Popen[bytes] | None = None
        self._bots: dict[str, Entrant] = {}

    def catalogue(self) -> dict[str, Entrant]:
        """The folder's bots, all stored. If it cannot be read now, those of the last time."""
        if not self._process or self._process.poll() is not None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, start_new_session=True)
        assert self._process.stdin
        assert self._process.stdout
        with suppress(BrokenPipeError):
            os.write(self._process.stdin.fileno(), b"\n")
        line = self._process.stdout.readline()
        if line.endswith(b"\n") and (bots := json.loads(line)) is not None:
            self._bots = {bot["name"]: Entrant(**bot) for bot in bots}
        return self._bots


def _serve(log_server: str, folder: str) -> None:
    parent, answers, sys.stdout = os.getppid(), sys.stdout, sys.stderr
    log_as("worker")
    token = Tokens.from_environment().first("service")
    log = RemoteLog(Connection.from_environment(log_server, token, _PATIENCE_SECONDS))
    storer, trouble = FolderStorer(log.bots, Path(folder)), ""
    while os.getppid() == parent:  # The worker's forked children hold the pipe too, so it may never close.
        if not select.select([0], [], [], 0.5)[0]:
            continue
        if not os.read(0, 1):
            return
        try:
            bots, trouble = [asdict(bot) for bot in storer.catalogue().values()], ""
        except ShowringError as error:
            if trouble != str(error):
                logger.warning("the bots folder could not be stored", extra={"cause": str(error)})
            bots, trouble = None, str(error)
        print(json.dumps(bots), file=answers, flush=True)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve(*sys.argv[1:])
