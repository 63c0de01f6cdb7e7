"""A part that `up` keeps running.

`up`'s main thread alone starts and ends processes. Each part also has a thread that probes it, and adds up
how long it has been silent. The main thread restarts a part that has ended, or been silent for too long.
"""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from showring.processes.die_with_parent import kill_child, start_child
from showring.server.metrics import forget_process

logger = logging.getLogger(__name__)

SILENT_SECONDS = 15
_RESTART_SECONDS = 1
_START_SECONDS = 60
"""A part that has not answered since it started is allowed this much longer."""
_PROBE_SECONDS = 1
_MOST_FOR_A_PROBE_SECONDS = 5


class Silence:
    """How long a part has had the chance to answer, and has not."""

    def __init__(self) -> None:
        self._seconds = -float(_START_SECONDS)

    @property
    def is_too_long(self) -> bool:
        return self._seconds >= SILENT_SECONDS

    def count(self, answered: bool, seconds: float, load: float) -> None:
        """Count a probe that ended `seconds` after the last, with `load` tasks wanting each core.

        A part gets only its share of a busy host's time. A long gap means that `up` stood still too.
        """
        chance = min(seconds, _MOST_FOR_A_PROBE_SECONDS) / max(load, 1)
        self._seconds = 0 if answered else self._seconds + chance


class Supervised:
    """A process in a session of its own, so Ctrl-C reaches only `up`, which stops the parts in order."""

    def __init__(self, name: str, command: list[str], environment: dict[str, str]) -> None:
        self.name, self._command, self._environment = name, command, environment
        self._pids: list[int] = []
        self._start()

    @property
    def status(self) -> int | None:
        """None while it runs."""
        if self._process.returncode is None:
            with suppress(psutil.Error):
                wrapper = psutil.Process(self._process.pid)
                self._pids = self._pids or [child.pid for child in wrapper.children()]
                if wrapper.status() == psutil.STATUS_ZOMBIE:
                    self._kill()
        return self._process.returncode

    def watch(self, answers: Callable[[], bool]) -> None:
        """Probe it from now on, for as long as `up` runs."""

        def keep_probing() -> None:
            while True:
                silence, began = self._silence, time.monotonic()
                time.sleep(_PROBE_SECONDS)
                answered = answers()
                silence.count(answered, time.monotonic() - began, os.getloadavg()[0] / (os.cpu_count() or 1))

        self._silence.count(True, 0, 0)
        threading.Thread(target=keep_probing, daemon=True).start()

    def keep_running(self) -> None:
        if self.status is None and self._silence.is_too_long:
            logger.warning("%s has stopped answering, and is ended", self.name)
            self._kill()
        if self.status is not None and time.monotonic() - self._started_at > _RESTART_SECONDS:
            logger.warning("%s ended with status %s, and is started again", self.name, self.status)
            self._start()

    def stop(self, seconds: float) -> None:
        """Ask it to end, which lets it drain. After that long, insist."""
        deadline = time.monotonic() + seconds
        if self.status is None:
            os.kill(self._process.pid, signal.SIGTERM)
        while self.status is None and time.monotonic() < deadline:
            time.sleep(0.02)
        self._kill()

    def _start(self) -> None:
        self._process = start_child(self._command, self._environment, sys.stderr.fileno())
        self._started_at = time.monotonic()
        self._silence = Silence()

    def _kill(self) -> None:
        kill_child(self._process)
        while self._pids:
            forget_process(self._pids.pop())
