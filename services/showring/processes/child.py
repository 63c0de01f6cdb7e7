"""A child process that calls a function for its parent.

    with closing(Child(pow)) as child:
        assert child.call(2, 10) == 1024

The parent sends arguments down a pipe, and the child sends back each answer or error, in order. For calls
that overlap, `open_pipe` gives another pipe, which has a thread of its own in the child. One thread of the
parent uses a pipe at a time. A child is stopped by killing it, leaves Ctrl-C to its parent, and dies with it.

`concurrent.futures` cannot stop a call, loses every process when one dies, and outlives a killed parent.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import recv_handle, send_handle
from pathlib import Path
from typing import Any, Generic, TypeVar

from showring.errors import Unavailable
from showring_engine.errors import ShowringError

if sys.platform == "win32":
    from showring.processes.windows import Job, connection_to_parent, start_connected, wait
else:
    from multiprocessing.connection import wait

    from showring.processes.die_with_parent import die_with_parent, new_lifeline

Answer = TypeVar("Answer")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[3:]; from {__name__} import main; main(*sys.argv[1:3])"
_NEW_PIPE = "a new pipe follows"
_this_thread = threading.local()


class ChildEnded(Unavailable):
    """The child ended before it answered."""


class Pipe(Generic[Answer]):
    """The parent's connection to one thread of a child. It is readable when `receive` has something."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def call(self, *arguments: object) -> Answer:
        self.send(*arguments)
        return self.receive()

    def send(self, *arguments: object) -> None:
        """Queue a call. If the child has ended, `receive` says so."""
        with suppress(OSError):
            self._connection.send(arguments)

    def receive(self) -> Answer:
        """Wait for the oldest call, and give its answer or raise its error."""
        answer: Answer
        try:
            answer, error = self._connection.recv()
        except (EOFError, OSError):
            raise ChildEnded("a process ended before it had done its work") from None
        if error:
            raise error
        return answer

    def fileno(self) -> int:
        return self._connection.fileno()

    def close(self) -> None:
        self._connection.close()


class Child(Pipe[Answer]):
    """A process that calls `prepare`, and then `function` for each call. Both must pickle.

    A fork saves the child its imports. Allow one only if the child opens no database, since a forked SQLite
    believes that it holds its parent's locks. `environment` is for a child that is not forked.
    """

    def __init__(
        self,
        function: Callable[..., Answer],
        prepare: Callable[[], object] | None = None,
        environment: Mapping[str, str] | None = None,
        may_fork: bool = False,
    ) -> None:
        ours, theirs = _connections()
        super().__init__(ours)
        self._process: BaseProcess | subprocess.Popen[bytes]
        with theirs:
            if sys.platform == "win32":  # A job is its lifeline.
                self._process = start_connected(_command(-1, -1), environment, theirs)
            else:
                watched, self._lifeline = new_lifeline()
                with watched, _holding_back_ctrl_c():
                    if may_fork and _has_one_thread():
                        arguments = (theirs, watched.fileno(), function, prepare)
                        fork = multiprocessing.get_context("fork")
                        self._process = fork.Process(target=_run_forked, args=arguments, daemon=True)
                        self._process.start()
                    else:
                        passed = (theirs.fileno(), watched.fileno())
                        self._process = subprocess.Popen(
                            _command(*passed), stdin=subprocess.DEVNULL, pass_fds=passed, env=environment
                        )
        if isinstance(self._process, subprocess.Popen):
            self.send(function, prepare, gc.get_threshold())

    @property
    def pid(self) -> int:
        assert self._process.pid
        return self._process.pid

    def open_pipe(self) -> Pipe[Answer]:
        """Another pipe to the child, on Unix. Raises `ChildEnded` if it has ended."""
        ours, theirs = _connections()
        with theirs, suppress(OSError):  # `receive` reports it.
            self._connection.send(_NEW_PIPE)
            send_handle(self._connection, theirs.fileno(), self.pid)
        self.receive()
        return Pipe(ours)

    def set_running(self, running: bool) -> None:
        """Pause the process, or let it go on."""
        if sys.platform == "win32":
            assert isinstance(self._process, Job)
            self._process.set_running(running)
        else:
            os.kill(self.pid, signal.SIGCONT if running else signal.SIGSTOP)

    def kill(self) -> None:
        """End the process, so that its calls raise `ChildEnded`. Any thread may do so."""
        self._process.kill()

    def close(self) -> None:
        """End the process, and wait until it has gone. `status` then says how it ended."""
        self.kill()
        if sys.platform != "win32":
            self._lifeline.close()
        super().close()
        if isinstance(self._process, subprocess.Popen):
            self.status: int | None = self._process.wait()
        else:
            self._process.join()
            self.status = self._process.exitcode


def answering(children: Collection[Child[Answer]], timeout: float | None = None) -> list[Child[Answer]]:
    """Wait for a child to answer or end, and give all that have."""
    ready = wait([child._connection for child in children], timeout)
    return [child for child in children if child._connection in ready]


def is_wanted() -> bool:
    """In a child: whether the parent still waits for this call, having sent nothing more down its pipe."""
    return not wait([_this_thread.connection], 0)


def give_way() -> None:
    """In a child: have a lower priority than the parent, where the system has `nice`."""
    if hasattr(os, "nice"):
        os.nice(5)


def _connections() -> tuple[Connection, Connection]:
    """The two ends of a pipe. They are sockets, since on Windows an event loop can wait for nothing else."""
    ours, theirs = socket.socketpair()
    for end in (ours, theirs):
        end.setblocking(True)  # Whatever default timeout the program has set.
    return Connection(ours.detach()), Connection(theirs.detach())


def _command(pipe: int, lifeline: int) -> list[str]:
    return [sys.executable, "-P", "-c", _PROGRAM, *map(str, [pipe, lifeline, *sys.path])]


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """A child inherits the blocked signal, so Ctrl-C cannot catch it while it starts."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def main(pipe: str, lifeline: str) -> None:
    """Be a child that is a fresh interpreter."""
    if sys.platform == "win32":
        connection = connection_to_parent()
    else:
        connection = Connection(int(pipe))
        _attach(int(lifeline))
    function, prepare, gc_threshold = connection.recv()
    gc.set_threshold(*gc_threshold)
    _serve(connection, function, prepare)


def _run_forked(
    connection: Connection, lifeline: int, function: Callable[..., Any], prepare: Callable[[], object] | None
) -> None:
    gc.freeze()  # What a fork has inherited is not its to finalise.
    _attach(lifeline)
    _serve(connection, function, prepare)


def _has_one_thread() -> bool:
    """Whether a fork is safe. Only Linux can say, libraries' own threads included."""
    return len(list(Path("/proc/self/task").glob("*"))) == 1


def _attach(lifeline: int) -> None:
    """Die with the parent, and leave Ctrl-C to it."""
    die_with_parent(lifeline)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def _serve(
    connection: Connection, function: Callable[..., Any], prepare: Callable[[], object] | None
) -> None:
    """Answer a pipe's calls until it closes."""
    if prepare:
        prepare()
    _this_thread.connection = connection
    with connection, suppress(EOFError, OSError):
        while True:
            question = connection.recv_bytes()
            try:
                answer = None
                if (arguments := pickle.loads(question)) == _NEW_PIPE:
                    pipe = Connection(recv_handle(connection))
                    threading.Thread(target=_serve, args=(pipe, function, None), daemon=True).start()
                else:
                    answer = function(*arguments)
                reply = pickle.dumps((answer, None))
            except Exception as error:
                if not isinstance(error, ShowringError):
                    error.add_note(traceback.format_exc())
                reply = pickle.dumps((None, error))
            connection.send_bytes(reply)
