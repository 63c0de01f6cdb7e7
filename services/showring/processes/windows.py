"""What Windows has in place of process groups, signals and `flock`. Import it only there.

A job object holds a process and all that it starts. Only we have the job's handle, and Windows ends the
whole job when that closes, so nothing in it outlives us, however we end.
"""

import msvcrt
import os
import select
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil
import pywintypes
import win32api
import win32con
import win32file
import win32job
import win32pipe
import winerror

assert sys.platform == "win32"

_NEEDED = (
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"),
    *("TEMP", "TMP", "USERNAME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROGRAMFILES"),
)
_DYING_SECONDS = 5
_PIPE_BYTES = 1 << 20


@contextmanager
def _os_errors() -> Iterator[None]:
    """Turn pywin32's errors into `OSError`, which they are not."""
    try:
        yield
    except pywintypes.error as error:
        raise OSError(None, error.strerror, None, error.winerror) from None


def system_variables() -> dict[str, str]:
    """What programs need in order to run. Python is also told to read and write UTF-8, as on Linux."""
    return {name: os.environ[name] for name in _NEEDED if name in os.environ} | {"PYTHONUTF8": "1"}


class Job(subprocess.Popen[bytes]):
    """A process in a job of its own. It has a hidden console, so Ctrl-C in ours does not reach it.

    The job as a whole can commit at most `most_bytes`.
    """

    @_os_errors()
    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None,
        most_bytes: int = 0,
        **options: Any,
    ) -> None:
        self._job: Any = win32job.CreateJobObject(None, "")  # type: ignore[func-returns-value]
        limits = win32job.QueryInformationJobObject(self._job, win32job.JobObjectExtendedLimitInformation)
        limits["JobMemoryLimit"] = most_bytes
        limits["BasicLimitInformation"]["LimitFlags"] = (
            win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION  # A crash waits in no dialog box.
            | (win32job.JOB_OBJECT_LIMIT_JOB_MEMORY if most_bytes else 0)
        )
        win32job.SetInformationJobObject(self._job, win32job.JobObjectExtendedLimitInformation, limits)
        variables = dict(os.environ if environment is None else environment)
        if command[0] == sys.executable and sys.prefix != sys.base_prefix:
            # A virtual environment's python.exe only starts the real one, which this variable sends back.
            variables["__PYVENV_LAUNCHER__"] = sys.executable
            command = [sys._base_executable, *command[1:]]  # type: ignore[attr-defined]
        super().__init__(
            command,
            env=variables,
            # Suspended, it can start nothing before it is in the job.
            creationflags=win32con.CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW,
            **options,
        )
        try:
            rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
            win32job.AssignProcessToJobObject(self._job, win32api.OpenProcess(rights, False, self.pid))
            psutil.Process(self.pid).resume()
        except BaseException:
            self.terminate()
            raise

    @_os_errors()
    def members(self) -> list[int]:
        """The ids of its living processes."""
        return list(win32job.QueryInformationJobObject(self._job, win32job.JobObjectBasicProcessIdList))

    def set_running(self, running: bool) -> None:
        """Pause the first process, or let it go on."""
        with suppress(psutil.Error):
            (psutil.Process.resume if running else psutil.Process.suspend)(psutil.Process(self.pid))

    @_os_errors()
    def kill(self) -> None:
        """End all its processes, and wait until they have let go of their files."""
        win32job.TerminateJobObject(self._job, 1)
        deadline = time.monotonic() + _DYING_SECONDS
        while self.members() and time.monotonic() < deadline:
            time.sleep(0.001)


def start_connected(command: Sequence[str], environment: Mapping[str, str] | None, end: Connection) -> Job:
    """Start a child that calls `connection_to_parent`. A socket cannot be relied on to be inherited."""
    job = Job(command, environment, stdin=subprocess.PIPE)
    assert job.stdin
    # If the child has ended already, the parent finds the connection closed.
    with (
        suppress(OSError),
        job.stdin,
        socket.fromfd(end.fileno(), socket.AF_INET, socket.SOCK_STREAM) as copy,
    ):
        job.stdin.write(copy.share(job.pid))
    return job


def connection_to_parent() -> Connection:
    end = socket.fromshare(sys.stdin.buffer.read())
    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return Connection(end.detach())


def wait(connections: list[Connection], timeout: float | None) -> list[Connection]:
    """The connections that can be read. `multiprocessing` can wait for only about 60 here."""
    if not connections:
        time.sleep(timeout or 0)
        return []
    return select.select(connections, [], [], timeout)[0]


@_os_errors()
def roomy_pipe() -> tuple[int, int]:
    """As `os.pipe`, for a reader that only looks now and then."""
    reader, writer = (end.Detach() for end in win32pipe.CreatePipe(None, _PIPE_BYTES))
    return msvcrt.open_osfhandle(reader, os.O_NOINHERIT), msvcrt.open_osfhandle(writer, os.O_NOINHERIT)


def read_waiting(pipe: int) -> bytes:
    """What is in a pipe now. It never waits."""
    with suppress(BrokenPipeError), _os_errors():
        if waiting := win32pipe.PeekNamedPipe(msvcrt.get_osfhandle(pipe), 0)[1]:
            return os.read(pipe, waiting)
    return b""


@_os_errors()
def lock(file: int) -> None:
    """Wait until no other has the file locked. The lock goes when the file is closed."""
    handle = msvcrt.get_osfhandle(file)
    win32file.LockFileEx(handle, win32con.LOCKFILE_EXCLUSIVE_LOCK, 1, 0, pywintypes.OVERLAPPED())


@_os_errors()
def hold_folder(folder: Path) -> int:
    """A descriptor that keeps a folder from being renamed. Raises `FileNotFoundError` if it is going."""
    sharing = win32con.FILE_SHARE_READ | win32con.FILE_SHARE_WRITE
    opening = (win32con.OPEN_EXISTING, win32con.FILE_FLAG_BACKUP_SEMANTICS, None)
    try:
        handle = win32file.CreateFile(str(folder), win32con.GENERIC_READ, sharing, None, *opening)
    except pywintypes.error as error:
        if error.winerror == winerror.ERROR_SHARING_VIOLATION:
            raise FileNotFoundError(folder) from None
        raise
    return msvcrt.open_osfhandle(handle.Detach(), os.O_NOINHERIT)
