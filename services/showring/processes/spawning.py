"""Starting a Python function in a child process that leaves Ctrl-C to its parent, and dies with it."""

import fcntl
import gc
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from showring.referee.process.die_with_parent import die_with_parent


def spawn(serve: Callable[[Connection], None], may_fork: bool = False) -> tuple[BaseProcess, Connection]:
    """`serve` must pickle. It is given the other end of the pipe.

    A fork saves the child its imports. Allow one only if `serve` opens no database, since a forked SQLite
    believes that it holds its parent's locks.
    """
    forks = may_fork and _has_one_thread()
    context = multiprocessing.get_context("fork") if forks else multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_main, args=(serve, theirs, gc.get_threshold()[0]), daemon=True)
    if not forks:
        resource_tracker.ensure_running()  # Starting it unblocks SIGINT, so that must come first.
    # The process inherits the blocked signal, so Ctrl-C cannot catch it while it starts.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        with theirs:
            process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return process, ours


def _has_one_thread() -> bool:
    """Only then is a fork safe. Only Linux says so, libraries' own threads included."""
    return len(list(Path("/proc/self/task").glob("*"))) == 1


def _main(serve: Callable[[Connection], None], pipe: Connection, gc_threshold: int) -> None:
    gc.freeze()  # What a fork has inherited is not its to finalise.
    gc.set_threshold(gc_threshold)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    if parent := multiprocessing.parent_process():
        die_with_parent(parent.sentinel)
        # That needs the GIL, which compiled code may hold for a whole match. On Linux, SIGIO kills without.
        with suppress(OSError):
            fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
            fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
    with suppress(EOFError, OSError):
        serve(pipe)
