"""The processes below one process, and how the system has scheduled them."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

HAS_PROC = sys.platform == "linux"


class Scheduling(NamedTuple):
    """What Linux has counted for one thread, in seconds. A wait is counted only once it is over."""

    ran: float
    waited: float
    runnable: bool
    in_all: float = 0.0
    """For a process's first thread, all that the process ran, in ended threads and children too."""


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
    return _read(f"{path}/stat").rpartition(b")")[2].split(maxsplit=20)


def _ran_in_all(pid: int) -> float:
    return sum(map(int, _status(f"/proc/{pid}")[11:15])) / os.sysconf("SC_CLK_TCK")


class ProcessTree:
    """The descendants of one process, but for those in a session that it leads, as a bot's warden is."""

    def __init__(self, root: int) -> None:
        self._root = root
        self._listed: dict[int, int] = {}
        """The inode of each process in /proc, which differs when an id is used again."""
        self._strangers: set[int] = set()

    def members(self) -> list[int]:
        """Parents come before their children."""
        children: dict[int, list[int]] = {}
        for pid, parent in self._parents().items():
            children.setdefault(parent, []).append(pid)
        found = [self._root]
        for pid in found:
            found += children.pop(pid, ())
        # A stranger's child never becomes a member, so later looks skip it.
        strangers = [pid for pid in children if not pid or pid in self._strangers]
        for pid in strangers:
            strangers += children.pop(pid, ())
        self._strangers.update(strangers)
        return found[1:]

    def _parents(self) -> dict[int, int]:
        if not HAS_PROC:
            import psutil

            self._strangers.clear()
            parents = {}
            for process in psutil.process_iter(["ppid"]):
                with suppress(OSError):
                    if os.getsid(process.pid) != self._root:
                        parents[process.pid] = process.info["ppid"] or 0
            return parents
        listed = {int(entry.name): entry.inode() for entry in os.scandir("/proc") if entry.name.isdigit()}
        self._strangers = {pid for pid in self._strangers if listed.get(pid) == self._listed.get(pid)}
        self._listed = listed
        statuses = {pid: _status(f"/proc/{pid}") for pid in listed.keys() - self._strangers}
        return {
            pid: int(status[1])
            for pid, status in statuses.items()
            if status and (pid == self._root or int(status[3]) != self._root)
        }

    def scheduling(self) -> dict[str, Scheduling]:
        """By thread. Empty where the system does not tell."""
        threads = {}
        for pid in self.members() if HAS_PROC else ():
            with suppress(FileNotFoundError, ProcessLookupError):
                for thread in os.listdir(f"/proc/{pid}/task"):
                    path = f"/proc/{pid}/task/{thread}"
                    runnable = _status(path)[:1] == [b"R"]
                    if counts := _read(f"{path}/schedstat").split():
                        in_all = _ran_in_all(pid) if thread == str(pid) else 0.0
                        threads[thread] = Scheduling(
                            int(counts[0]) / 1e9, int(counts[1]) / 1e9, runnable, in_all
                        )
        return threads

    def kill(self) -> None:
        self._strangers.clear()
        self.send(signal.SIGKILL)

    def send(self, number: int, only: int | None = None) -> None:
        """Signal every member, or the one with that id."""
        ours = [self._root, *self.members()]
        with ExitStack() as closing:
            # All are held first, because a parent that dies hands its children to a stranger.
            for send in [_hold(pid, ours, closing) for pid in ours[1:] if only in (None, pid)]:
                with suppress(ProcessLookupError, PermissionError):
                    send(number)


def _hold(pid: int, parents: list[int], closing: ExitStack) -> Callable[[int], None]:
    """A way to signal a child of one of these, by a pidfd, so that a new owner of its id is never hit."""
    send = partial(os.kill, pid)
    with suppress(AttributeError, OSError):  # The system has no pidfds, or the process has gone.
        closing.callback(os.close, pidfd := os.pidfd_open(pid))
        send = partial(signal.pidfd_send_signal, pidfd)
    is_ours = not HAS_PROC or any(int(parent) in parents for parent in _status(f"/proc/{pid}")[1:2])
    return send if is_ours else lambda _: None


def start_time(pid: int) -> bytes:
    """What tells a process from a later one with its id. Empty if it has gone, or there is no /proc."""
    return b"".join(_status(f"/proc/{pid}")[19:20])


def has_ended(child: int, spared: int = 0) -> bool:
    """Whether a child of ours is dead. It and `spared` stay unreaped, so their ids stay ours."""
    if not HAS_PROC:
        import psutil

        return bool(psutil.Process(child).status() == psutil.STATUS_ZOMBIE)
    while dead := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        if dead.si_pid in (child, spared):
            return dead.si_pid == child
        os.waitpid(dead.si_pid, 0)
    return False
