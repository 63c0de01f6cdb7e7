"""The referee's side of the warm parent, which is started at the first need and kept for later batches."""

import atexit
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence

_PASSED_ON = ("PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "JAVA_HOME", "DOTNET_ROOT")
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def bot_environment() -> dict[str, str]:
    """Only what programs need to run. A fixed hash seed makes Python's sets iterate alike in every run."""
    passed = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return passed | dict.fromkeys(_ONE_THREAD, "1") | {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}


def import_path() -> dict[str, str]:
    """The variable that lets our own interpreter find what we found, in a clean environment."""
    return {"PYTHONPATH": os.pathsep.join(path for path in sys.path if os.path.isabs(path))}


class Nursery:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._parent: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def request(self, descriptors: Sequence[int]) -> None:
        """Hand a lifeline and three streams to the warm parent, starting one if none is alive."""
        with self._lock:
            if self._parent and self._parent[0].poll() is not None:
                self.close()
            self._parent = self._parent or self._start()
            socket.send_fds(self._parent[1], [b"+"], descriptors)

    def close(self) -> None:
        """End the warm parent. Keepers that still run do not need it."""
        if self._parent:
            (process, requests), self._parent = self._parent, None
            requests.close()
            try:
                process.wait(2)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def disown(self) -> None:
        """In a forked child, which must neither share the warm parent nor keep it alive."""
        if self._parent:
            self._parent[0].returncode = 0
            self._parent[1].close()
        self._lock, self._parent = threading.Lock(), None

    @staticmethod
    def _start() -> tuple[subprocess.Popen[bytes], socket.socket]:
        ours, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "showring.referee.warm_parent"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=bot_environment() | import_path(),
                start_new_session=True,
            )
        return process, ours


NURSERY = Nursery()
atexit.register(NURSERY.close)
os.register_at_fork(after_in_child=NURSERY.disown)
