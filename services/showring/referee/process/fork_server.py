"""The fork server: a fresh interpreter that forks one bot at a time, holds it to its limits, and cleans up.

A Python bot inherits its memory, so it never holds a seed, a token, or anything that a bot or its author
chose. The referee has the other end of a socket:

    referee: a byte that carries the bot's three streams and a pipe, then a `Launch` on one line.
             The launch's command and variables come through the pipe, which only the bot's process reads
    server:  {"bot": pid, "scratch": folder}, or {"failed": why}
    server:  {"ending": ..., "status": ..., "network": whether it was refused that}, once the bot and all
             that it started are gone. The ending is "exited", "stopped", "memory", "threads", "unwatched",
             or "unstarted" with a "cause"
    referee: a byte, which ends the bot if it still runs

A bot gets a warden (warden.py) once it could be over a limit, or makes a call that needs an answer.
When the socket closes, because the referee is done or dead, the bot is killed and the server exits.
"""

import ctypes
import errno
import gc
import json
import marshal
import os
import resource
import select
import signal
import socket
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from showring.bots.turn import rules_for
from showring.referee.process import cores, python_bot, usage, warden
from showring.referee.process.confine import confine, lower_limit, prepare
from showring.referee.process.environment import scratch_variables
from showring.referee.process.launch import Access, Launch
from showring.referee.process.scratch import make_scratch, remove_scratch
from showring.referee.process.system_calls import MACHINES, libc
from showring.referee.process.tree import ProcessTree, has_ended

_STACK_SECONDS = 0.25
_NOT_A_PROGRAM = (errno.ENOEXEC, errno.ENOENT, errno.EACCES, errno.ENOTDIR, errno.ELOOP, errno.E2BIG)
"""The errors of `exec` that a bot's file or its `#!` line can cause. Any other is the host's."""
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_ACTION_FLAGS, _SA_NOCLDSTOP = 34, 1
_prctl = libc.prctl if sys.platform == "linux" else None


class ForkServer:
    def __init__(self) -> None:
        self._socket = socket.socket(fileno=os.dup(0))
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        os.environ.pop("PYTHONPATH", None)
        if _prctl:  # Orphans below us become our children, so leaving the process group is no escape.
            _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._pid = os.getpid()
        self._tree = ProcessTree(self._pid)
        self._warden, self._findings = 0, b""
        self._signals, self._wakeup = os.pipe()
        os.set_blocking(self._wakeup, False)
        signal.set_wakeup_fd(self._wakeup, warn_on_full_buffer=False)
        for number in (signal.SIGCHLD, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        if _prctl and os.uname().machine in MACHINES and sys.maxsize > 1 << 32:
            _ignore_pauses()

    def serve(self) -> None:
        while streams := self._receive():
            with self._socket.makefile("rb") as lines:
                line = lines.readline()
            scratch = ""
            try:
                *fields, access = json.loads(line)
                launch = Launch._make([*fields, access and Access(*access)])
                scratch = make_scratch() if launch.sandbox else ""
                bot, mishaps = self._fork(launch, streams, scratch)
            except Exception as error:
                remove_scratch(scratch)
                self._send(failed=repr(error))
                return
            with mishaps:
                self._supervise(bot, launch, scratch, mishaps)
            self._receive()

    def _wait(self, seconds: float | None, others: Sequence[int] = ()) -> list[int]:
        """Until a signal, the referee's next byte or one of `others`. Gives those that are ready."""
        ready = select.select([self._socket.fileno(), self._signals, *others], [], [], seconds)[0]
        if self._signals in ready and signal.SIGTERM in os.read(self._signals, 4096):
            raise SystemExit
        return ready

    def _receive(self) -> list[int]:
        """The descriptors that come with the referee's next byte."""
        while self._socket.fileno() not in self._wait(None):
            pass
        return socket.recv_fds(self._socket, 1, 4)[1]

    def _send(self, **message: object) -> None:
        self._socket.sendall(json.dumps(message).encode() + b"\n")

    def _fork(self, launch: Launch, streams: Sequence[int], scratch: str) -> tuple[int, socket.socket]:
        """The bot's process id, and a socket that tells if the host kept it from starting."""
        if launch.greeting:
            rules_for(launch.greeting.encode())
        if launch.sandbox:
            prepare(launch.sandbox, launch.roams)
        mishaps, report = socket.socketpair()
        gc.freeze()  # A collection in the child would copy every page that holds an object.
        if not (bot := os.fork()):
            mishaps.close()
            self._become_bot(launch, streams, scratch, report)
        for stream in (*streams, report.detach()):
            os.close(stream)
        return bot, mishaps

    def _supervise(self, bot: int, launch: Launch, scratch: str, mishaps: socket.socket) -> None:
        self._warden, self._findings = 0, b""
        cause, held = b"", list[int]()
        try:
            self._send(bot=bot, scratch=scratch)
            if launch.sandbox:
                cause, held, _, _ = socket.recv_fds(mishaps, 1, 2)
            ending = self._watch(bot, launch, scratch, listeners=held[1:])
            if ending == "memory" and launch.script:
                self._show_stack(bot)
        finally:
            status = self._kill_all(bot, bool(launch.sandbox))
            remove_scratch(scratch)
            for descriptor in held:
                os.close(descriptor)
        if ending == "stopped" and status != -signal.SIGKILL:
            ending = "exited"
        cause = (b"" if held else cause) + mishaps.recv(4096)
        self._send(
            ending="unstarted" if cause else ending,
            status=status,
            cause=cause.decode(errors="replace"),
            network=warden.NETWORK in self._findings,
        )

    def _watch(self, bot: int, launch: Launch, scratch: str, listeners: Sequence[int]) -> str:
        """Wait for a reason to end the bot, and give it."""
        due = time.monotonic() + usage.CHECK_SECONDS
        while True:
            ready = self._wait(max(due - time.monotonic(), 0), listeners)
            if self._socket.fileno() in ready:
                return "stopped"
            if has_ended(bot):
                return "exited"
            if set(listeners) & set(ready) and not _has_question(listeners[0]):
                listeners = ()
            if set(listeners) & set(ready):
                break
            if time.monotonic() >= due:
                # A bot that roams must ask for a second thread or process, so this one has only its first.
                if not (listeners and launch.roams) or usage.could_have_filled(bot, launch.memory_mb):
                    break
                due = time.monotonic() + usage.CHECK_SECONDS
        with open(self._fork_warden(bot, launch, scratch, listeners), "rb", buffering=0) as findings:
            while True:
                ready = self._wait(None, [findings.fileno()])
                if findings.fileno() in ready:
                    self._findings += (finding := findings.read(1))
                    if finding != warden.NETWORK:
                        return {warden.MEMORY: "memory", warden.THREADS: "threads"}.get(finding, "unwatched")
                elif self._socket.fileno() in ready:
                    return "stopped"
                elif has_ended(bot, spared=self._warden):
                    return "exited"

    def _fork_warden(self, bot: int, launch: Launch, scratch: str, listeners: Sequence[int]) -> int:
        """Gives the pipe on which it tells what it finds."""
        reader, writer = os.pipe()
        self._warden = os.fork()
        if not self._warden:
            try:
                self._leave_server()
                for finding in warden.watch(self._pid, bot, launch, scratch, listeners):
                    os.write(writer, finding)
            finally:
                os._exit(0)
        os.close(writer)
        return reader

    def _show_stack(self, bot: int) -> None:
        os.kill(bot, python_bot.SHOW_STACK)
        os.kill(bot, signal.SIGCONT)
        deadline = time.monotonic() + _STACK_SECONDS
        while not has_ended(bot, spared=self._warden) and time.monotonic() < deadline:
            time.sleep(0.005)

    def _kill_all(self, bot: int, is_one_group: bool) -> int:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(bot, signal.SIGKILL)
        for child in filter(None, (bot, self._warden)):
            os.kill(child, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(bot, 0)[1])
        with suppress(ChildProcessError):
            if self._warden:
                os.waitpid(self._warden, 0)
            while True:
                if not os.waitpid(-1, 0 if is_one_group else os.WNOHANG)[0]:
                    self._tree.kill()
                    time.sleep(0.001)
        return status

    def _leave_server(self) -> None:
        """In a child: die with the server, and give up what is the server's."""
        if _prctl:
            _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
        if os.getppid() != self._pid:
            os._exit(1)
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        for descriptor in (self._socket.detach(), self._signals, self._wakeup):
            os.close(descriptor)

    def _become_bot(
        self, launch: Launch, streams: Sequence[int], scratch: str, report: socket.socket
    ) -> NoReturn:
        """Until the bot's code runs, a failure is the host's, and is written to `report`."""
        try:
            os.setsid()
            self._leave_server()
            *standard, private = streams
            for target, stream in enumerate(standard):
                os.dup2(stream, target)
                os.close(stream)
            with open(private, "rb") as pipe:
                command, environment, own = marshal.load(pipe)
            os.chdir(launch.folder)
            cores.take(0 if launch.roams else launch.cores)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            lower_limit(resource.RLIMIT_DATA, (launch.memory_mb + usage.UNTOUCHED_MB) << 20)
            if launch.sandbox:
                environment |= scratch_variables(scratch, own.pop("JAVA_TOOL_OPTIONS", ""))
                held = confine(launch, launch.sandbox, scratch)
                socket.send_fds(report, [b"+"], held)
                for descriptor in held:
                    os.close(descriptor)
            os.environ.update(environment | own)
            if not command:
                report.close()
                python_bot.run(launch.script, launch.samples)
            _execute(command)
        except Exception as error:
            report.send(f"{type(error).__name__}: {error}"[:500].encode(errors="replace"))
        finally:
            os._exit(127)


def _has_question(listener: int) -> bool:
    """A listener is also ready when its bot is ending, which needs no warden."""
    waiting = select.poll()
    waiting.register(listener)
    return not any(event & select.POLLHUP for _, event in waiting.poll(0))


def _ignore_pauses() -> None:
    """Have no SIGCHLD when a child is paused or goes on, which Python has no way to ask for."""
    action = (ctypes.c_int * 64)()
    libc.sigaction(signal.SIGCHLD, None, action)
    action[_ACTION_FLAGS] |= _SA_NOCLDSTOP
    libc.sigaction(signal.SIGCHLD, action, None)


def _execute(command: list[str]) -> None:
    """Returns only if the bot's own file is no program, having logged why."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(command[0], command)
    except OSError as error:
        if error.errno not in _NOT_A_PROGRAM:
            raise
        why = str(error)
        if error.errno == errno.ENOENT and os.path.exists(command[0]):
            why = f"{command[0]} names an interpreter that this host lacks; see its #! line"
        elif error.errno == errno.ENOEXEC:
            why = f"{command[0]} is not a program for this system; build it here"
        os.write(2, f"cannot be run: {why}\n".encode(errors="replace"))


def main() -> None:
    import ast  # Tracebacks need it, and a bot that crashes should not run out of time loading it.

    ast.parse("")  # The first use builds the compiler's types, which no bot then has to.
    with suppress(ConnectionError):
        ForkServer().serve()
