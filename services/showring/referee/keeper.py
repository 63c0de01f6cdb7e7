"""The parent of one bot process. It holds the bot to its memory limit and leaves nothing of it behind.

The referee holds the other end of a socket, the lifeline. When that closes, because the referee is done or
dead, the keeper kills the bot and all that it started. The keeper writes two lines there: the process ids
when the bot exists, and how the bot ended when all are gone.
"""

import ctypes
import json
import os
import resource
import select
import signal
import socket
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn

from showring.referee import python_bot
from showring.referee.family import Family

_MEMORY_CHECK_SECONDS = 0.1
_UNTOUCHED_MB = 4096
"""Runtimes such as Java's claim much more memory than they touch, so their hard limit is this much higher."""
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


class Launch(NamedTuple):
    """How to start a bot. It holds nothing secret."""

    command: Sequence[str]
    """Empty for a Python bot that is forked."""
    script: str
    """A Python bot's file."""
    folder: str
    environment: dict[str, str]
    memory_mb: int
    greeting: str
    """The `hello` line."""
    sandboxed: bool = False


def adopt_orphans() -> None:
    """On Linux, a descendant whose parent ends becomes our child, so leaving the group is no escape."""
    if _prctl:
        _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def wake_on(*signals: signal.Signals) -> tuple[int, int]:
    """A pipe that receives the number of each of these signals as it arrives."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    for number in signals:
        signal.signal(number, lambda *_: None)
    return reader, writer


def tell(lifeline: socket.socket, **news: object) -> None:
    with suppress(OSError):
        lifeline.sendall(json.dumps(news).encode() + b"\n")


def keep(launch: Launch, lifeline: socket.socket, streams: Sequence[int]) -> None:
    """`streams` become the bot's standard input, output and error."""
    adopt_orphans()
    wake = wake_on(signal.SIGCHLD, signal.SIGTERM)
    keeper = os.getpid()
    try:
        bot = os.fork()
    except OSError as error:
        tell(lifeline, failed=f"cannot fork: {error}")
        return
    if bot == 0:
        _become_bot(launch, keeper, streams, (lifeline.fileno(), *wake))
    for stream in streams:
        os.close(stream)
    tell(lifeline, keeper=keeper, bot=bot)
    family = Family(keeper)
    try:
        status, ending = _watch(bot, family, launch.memory_mb, lifeline, wake[0])
    except BaseException:
        _clear_out(bot, None, family)
        raise
    if (status := _clear_out(bot, status, family)) != -signal.SIGKILL and ending == "stopped":
        ending = "exited"
    if ending != "terminated":
        tell(lifeline, ending=ending, status=status)


def _watch(
    bot: int, family: Family, memory_mb: int, lifeline: socket.socket, wake: int
) -> tuple[int | None, str]:
    """Wait for a reason to end the bot. Gives its exit status, if it has one yet, and that reason."""
    due = time.monotonic() + _MEMORY_CHECK_SECONDS
    while True:
        ready = select.select([lifeline.fileno(), wake], [], [], max(due - time.monotonic(), 0))[0]
        if wake in ready and signal.SIGTERM in os.read(wake, 4096):
            return None, "terminated"
        while (child := os.waitpid(-1, os.WNOHANG))[0]:
            if child[0] == bot:
                return os.waitstatus_to_exitcode(child[1]), "exited"
        if lifeline.fileno() in ready:
            return None, "stopped"
        if time.monotonic() >= due:
            if family.memory() > memory_mb << 20:
                return None, "memory"
            due = time.monotonic() + _MEMORY_CHECK_SECONDS


def _clear_out(bot: int, status: int | None, family: Family) -> int:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(bot, signal.SIGKILL)
    if status is None:
        os.kill(bot, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(bot, 0)[1])
    with suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                family.kill()
                time.sleep(0.001)
    return status


def _become_bot(launch: Launch, keeper: int, streams: Sequence[int], private: Sequence[int]) -> NoReturn:
    try:
        os.setsid()
        if _prctl:
            _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
        if os.getppid() != keeper:
            os._exit(1)
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        for target, stream in enumerate(streams):
            os.dup2(stream, target)
        for descriptor in (*streams, *private):
            os.close(descriptor)
        os.chdir(launch.folder)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        most = (launch.memory_mb + (0 if launch.script else _UNTOUCHED_MB)) << 20
        with suppress(ValueError, OSError, OverflowError):  # Ours is lower already, or the system has none.
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))
        if launch.command:
            for number in (signal.SIGPIPE, signal.SIGXFSZ):
                signal.signal(number, signal.SIG_DFL)
            os.execve(launch.command[0], list(launch.command), launch.environment)
        os.environ.clear()
        os.environ.update(launch.environment)
        python_bot.run(launch.script)
    except OSError as error:
        os.write(2, f"cannot be run: {error}\n".encode(errors="replace"))
    finally:
        os._exit(127)
