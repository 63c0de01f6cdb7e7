"""The processes below one process, and what they use."""

import os
import signal
import sys
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

HAS_PROC = sys.platform == "linux"
_PAGE = os.sysconf("SC_PAGE_SIZE")


class Scheduling(NamedTuple):
    """What Linux has counted for one thread, in seconds. A wait is counted only once it is over."""

    ran: float
    waited: float
    runnable: bool


def _read(path: str) -> bytes:
    """Empty if the process has gone."""
    try:
        file = os.open(path, os.O_RDONLY)
        try:
            return os.read(file, 1024)
        finally:
            os.close(file)
    except (FileNotFoundError, ProcessLookupError, PermissionError):
        return b""


def _status(path: str) -> list[bytes]:
    """The fields of a `stat` file after the command's name: the state, the parent, and so on."""
    return _read(f"{path}/stat").rpartition(b")")[2].split(maxsplit=2)


class Family:
    """The descendants of `root`, leaving out those in `apart` and theirs."""

    def __init__(self, root: int, apart: Collection[int] = ()) -> None:
        self._root = root
        self._apart = apart
        self._strangers: set[str] = set()

    def members(self) -> list[int]:
        """Parents come before their children."""
        children: dict[int, list[int]] = {}
        parents = self._parents()
        for pid, parent in parents.items():
            children.setdefault(parent, []).append(pid)
        found = [self._root]
        for pid in found:
            found += [child for child in children.pop(pid, ()) if child not in self._apart]
        # A stranger's child never becomes a member, so later looks skip it.
        strangers = [
            pid for pid in children if pid not in parents and (not pid or str(pid) in self._strangers)
        ]
        for pid in strangers:
            strangers += children.pop(pid, ())
        self._strangers.update(map(str, strangers))
        return found[1:]

    def _parents(self) -> dict[int, int]:
        if not HAS_PROC:
            import psutil

            return {process.pid: process.info["ppid"] or 0 for process in psutil.process_iter(["ppid"])}
        listed = set(os.listdir("/proc"))
        self._strangers &= listed
        statuses = {name: _status(f"/proc/{name}") for name in listed - self._strangers if name.isdigit()}
        return {int(name): int(status[1]) for name, status in statuses.items() if status}

    def memory(self) -> int:
        """Resident bytes, summed."""
        return sum(map(_resident, self.members()))

    def scheduling(self) -> dict[str, Scheduling]:
        """By thread. Empty where the system does not tell."""
        threads = {}
        for pid in self.members() if HAS_PROC else ():
            with suppress(FileNotFoundError, ProcessLookupError):
                for thread in os.listdir(f"/proc/{pid}/task"):
                    path = f"/proc/{pid}/task/{thread}"
                    runnable = _status(path)[:1] == [b"R"]
                    if counts := _read(f"{path}/schedstat").split():
                        threads[thread] = Scheduling(int(counts[0]) / 1e9, int(counts[1]) / 1e9, runnable)
        return threads

    def kill(self) -> bool:
        """Whether there was any to kill."""
        self._strangers.clear()
        members = self.members()
        for pid in members:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, signal.SIGKILL)
        return bool(members)


def _resident(pid: int) -> int:
    if HAS_PROC:
        sizes = _read(f"/proc/{pid}/statm").split()
        return int(sizes[1]) * _PAGE if sizes else 0
    import psutil

    try:
        return int(psutil.Process(pid).memory_info().rss)
    except psutil.Error:
        return 0
