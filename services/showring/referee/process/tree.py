"""The processes below one process, and how the system has scheduled them."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from time import monotonic
from typing import NamedTuple

HAS_PROC = sys.platform == "linux"
_MOST_NEW_IDS = 200
_FOLLOWING_SECONDS = 3
"""Too short for the ids to come full circle unnoticed, and long enough for a fork in progress to end."""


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
    return _read(f"{path}/stat").rpartition(b")")[2].split(maxsplit=36)


@cache
def _tells_newest_id() -> bool:
    """Some containers put a file of their own in its place, which lags."""
    with suppress(OSError):
        return os.stat("/proc/loadavg").st_dev == os.stat("/proc/self").st_dev
    return False


def _newest_id() -> int:
    """The id last given to a process or thread, or 0 where the system does not tell."""
    return int(b"".join(_read("/proc/loadavg").split()[4:5]) or 0) if _tells_newest_id() else 0


def _session(pid: int) -> int | None:
    """None if there is no such process, which this finds out much sooner than /proc does."""
    try:
        return os.getsid(pid)
    except OSError:
        return None


class ProcessTree:
    """The descendants of one process, but for those in a session that it leads, as a bot's warden is."""

    def __init__(self, root: int) -> None:
        self._root = root
        self._listed: dict[int, int] = {}
        """The inode of each process in /proc, which differs when an id is used again."""
        self._strangers: set[int] = set()
        self._followed: list[int] | None = None

    def follow(self, first: int, is_one_session: bool, roams: bool = False) -> None:
        """Have later looks examine only new ids, given the one member that the others will all come after.

        To list every process at each look would make a move's cost grow with the host's number of bots.
        The root must adopt orphans. In the sandbox, all stay in the first's session, which is quick to ask.
        There, one that `roams` is held to a core before it may fork, so until then it is the only member.
        """
        self._followed, self._newest, self._looked_at = [first], first, monotonic()
        self._only_session = first if is_one_session else None
        self._roams = roams and is_one_session
        self._unseen: dict[int, tuple[float, float]] = {}
        """Ids that have ended or are still being forked: since when, and when to try each again."""

    def members(self) -> list[int]:
        """Parents come before their children."""
        if self._followed is None:
            return self._search()
        with suppress(OSError):
            if self._roams and len(os.sched_getaffinity(self._followed[0])) > 1:
                return self._followed
        self._roams = False
        newest, now = _newest_id(), monotonic()
        is_recent = now - self._looked_at < _FOLLOWING_SECONDS
        if is_recent and 0 < self._newest <= newest <= self._newest + _MOST_NEW_IDS:
            self._unseen |= dict.fromkeys(range(self._newest + 1, newest + 1), (now, now))
            self._followed = self._with_newcomers(self._followed, now)
        else:
            self._followed = self._search()
            self._unseen = dict.fromkeys(range(max(newest - 20, 1), newest + 1), (now, now))
        self._newest, self._looked_at = newest, now
        return self._followed

    def _with_newcomers(self, members: list[int], now: float) -> list[int]:
        members = members[:1] + [pid for pid in members[1:] if os.path.exists(f"/proc/{pid}")]
        for pid, since in [(pid, since) for pid, (since, due) in self._unseen.items() if due <= now]:
            session = _session(pid)
            if session is None and now - since < _FOLLOWING_SECONDS:
                self._unseen[pid] = since, now + 2 * (now - since)
                continue
            del self._unseen[pid]
            may_be_ours = session not in (None, self._root) and self._only_session in (None, session)
            if may_be_ours and pid not in members and (status := _status(f"/proc/{pid}")):
                is_thread = status[35] == b"-1"  # It has no signal for its parent.
                parent = int(status[1])
                if parent in self._unseen:  # Its parent may yet turn out to be a member.
                    self._unseen[pid] = since, now
                elif not is_thread and parent in (self._root, *members):
                    members.append(pid)
        return members

    def _search(self) -> list[int]:
        """The members, from a list of every process."""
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
            status, first = _status(f"/proc/{pid}"), str(pid)
            ran_in_all = sum(map(int, status[11:15])) / os.sysconf("SC_CLK_TCK")
            with suppress(FileNotFoundError, ProcessLookupError):
                for thread in [first] if status[17:18] == [b"1"] else os.listdir(f"/proc/{pid}/task"):
                    path = f"/proc/{pid}/task/{thread}"
                    runnable = (status if thread == first else _status(path))[:1] == [b"R"]
                    if counts := _read(f"{path}/schedstat").split():
                        in_all = ran_in_all if thread == first else 0.0
                        threads[thread] = Scheduling(
                            int(counts[0]) / 1e9, int(counts[1]) / 1e9, runnable, in_all
                        )
        return threads

    def kill(self) -> None:
        self._strangers.clear()
        self.send(signal.SIGKILL)

    def send(self, number: int, only: int | None = None) -> None:
        """Signal every member, or the one with that id."""
        ours = [self._root, *self._search()]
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
