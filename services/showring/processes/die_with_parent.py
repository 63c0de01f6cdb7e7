"""Ending a child with its parent, even a killed one.

The child watches a pipe, its lifeline, whose other end only the parent holds. When that closes the child is
killed from outside, so it dies even if it is paused, or compiled code holds its GIL.

Run as a script, this watches on a command's behalf. It then has no site packages, so it imports none.
"""

import fcntl
import os
import select
import signal
import subprocess
import sys
from contextlib import suppress
from typing import IO
from weakref import WeakSet

_held: WeakSet[IO[bytes]] = WeakSet()


def new_lifeline() -> tuple[IO[bytes], IO[bytes]]:
    """The end for the child to watch, and the end for this process to hold. No fork of it holds that too."""
    reader, writer = os.pipe()
    _held.add(held := os.fdopen(writer, "wb", buffering=0))
    return os.fdopen(reader, "rb", buffering=0), held


def _let_go() -> None:
    for held in _held:
        held.close()


os.register_at_fork(after_in_child=_let_go)


def die_with_parent(lifeline: int) -> None:
    """Have this process killed when `lifeline` closes, and its whole group if it leads one."""
    target = -os.getpid() if os.getpgrp() == os.getpid() else os.getpid()
    if sys.platform == "linux":
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, target)
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        closing = select.poll()
        closing.register(lifeline, select.POLLIN)
        if closing.poll(0):  # It closed too soon to send the signal.
            os.kill(target, signal.SIGKILL)
    else:  # No other kernel lets us choose the signal.
        watch = f"trap '' INT TERM; read _; kill -s KILL -- {target}"
        subprocess.Popen(["/bin/sh", "-c", watch], stdin=lifeline, stderr=subprocess.DEVNULL)


def start_child(command: list[str], environment: dict[str, str], stdout: int) -> subprocess.Popen[bytes]:
    """Run a command that dies with this process, in a session of its own. Only `kill_child` may reap it."""
    wrapped = [sys.executable, "-I", "-S", __file__, *command]
    return subprocess.Popen(
        wrapped, stdin=subprocess.PIPE, stdout=stdout, env=environment, start_new_session=True
    )


def kill_child(child: subprocess.Popen[bytes]) -> None:
    """Kill its group, and only then reap it, as that frees its id for another process."""
    if child.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.communicate()


if __name__ == "__main__":
    process = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    die_with_parent(0)
    with suppress(KeyboardInterrupt):
        os._exit(abs(process.wait()))
