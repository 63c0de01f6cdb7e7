"""Starts `showring` or a `Child` as a fork of a process that has done the imports.

The tests' process starts one warm process, and sends it a socket and three streams for each command. The
warm process forks a reaper, which forks the command, and writes its id and then its exit status to that
socket. So a command is a real process, with its own streams, folder, environment and signals. Only its
command line and its first environment, as /proc shows them, are those of the warm process. It ends after
its exit handlers, without taking its modules apart.

A forked `Child` is also not below the process that made it, and leaves no zombie when it dies. A test of any
of these things asks for a `fresh` command, or for `fresh_children`.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import wait
from types import SimpleNamespace

import psutil

from showring.processes import child

PRELOADED = """showring.backend.local showring.backend.remote.assembly showring.server.pages
    showring.server.serve showring.server.worker.launch showring.store.store showring.referee.embedded
    showring.tournaments.standings.compute pydantic.type_adapter tomllib
    showring_engine.fetch showring_engine.forever_home numpy rich.progress rich.table scipy.special"""
READ_AT_THE_START = ("GRPC", "HOME", "LANG", "LC_", "LD_", "PATH", "PROMETHEUS", "PYTHON", "TMPDIR", "TZ")
"""How the variables begin that Python or a module reads too early for a fork to change them."""
SET_BY_SHOWRING = {"OPENBLAS_NUM_THREADS": "1", "GRPC_VERBOSITY": "NONE"}

_usual_environment = None
_socket = None
_sending = threading.Lock()


def enable(environment):
    """Let commands be forked from here on. Benchmarks never call this, since they time the imports too."""
    global _usual_environment
    _usual_environment = SET_BY_SHOWRING | environment


def _runs_no_bots(arguments):
    return arguments[:1] in (["serve"], ["web"])


def can_fork(arguments, environment):
    """Whether a fork would do what a fresh process does."""
    # A fork is given its PYTHONPATH, and TMPDIR is read early only to run bots.
    late = {"PYTHONPATH", "TMPDIR"} if _runs_no_bots(arguments) else {"PYTHONPATH"}

    def early(variables):
        names = (name for name in variables.keys() - late if name.startswith(READ_AT_THE_START))
        return {name: variables[name] for name in names}

    # Metrics that several processes share are set up before Prometheus's client is imported.
    has_metrics = "--metrics-port" in arguments or "SHOWRING_METRICS_PORT" in environment
    if _usual_environment is None or arguments[:1] == ["up"] or (arguments[:1] == ["worker"] and has_metrics):
        return False
    return early(SET_BY_SHOWRING | environment) == early(_usual_environment)


class Fork:
    """A forked command, with the methods of `Popen` that wait and signal."""

    def __init__(self, arguments, env, streams, cwd=None, start_new_session=False, pass_fds=()):
        self.args, self.returncode = arguments, None
        self._reaper, theirs = socket.socketpair()
        with theirs, _sending:
            descriptors = [theirs, *streams, _warm_process()]
            socket.send_fds(_socket, [b"."], [*(each.fileno() for each in descriptors), *pass_fds])
        request = [arguments, SET_BY_SHOWRING | env, os.path.abspath(cwd or "."), start_new_session]
        self._reaper.sendall(json.dumps(request).encode() + b"\n")
        self.pid = self._number()
        self.identity = psutil.Process(self.pid)
        self._reaper.shutdown(socket.SHUT_WR)  # It may be reaped, now that we can tell it from a successor.

    def _number(self):
        return int(self._reaper.recv(8, socket.MSG_WAITALL))

    def _ends_within(self, seconds):
        if self.returncode is None and wait([self._reaper], seconds):
            self.returncode = self._number()
            self._reaper.close()
        return self.returncode is not None

    def poll(self):
        self._ends_within(0)
        return self.returncode

    def wait(self, timeout=None):
        if not self._ends_within(timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        with suppress(psutil.NoSuchProcess):
            self.identity.send_signal(number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class _ForkedChild(Fork):
    """Takes the place of the `Popen` that a `Child` makes."""

    def __init__(self, command, stdin, pass_fds, env):
        with open(os.devnull) as nothing:
            streams = nothing, sys.__stdout__, sys.__stderr__
            super().__init__(
                command[6:], dict(os.environ if env is None else env), streams, pass_fds=pass_fds
            )


FORKING = SimpleNamespace(Popen=_ForkedChild, DEVNULL=None)
"""Put in place of `child.subprocess`, this has each `Child` forked."""


def run(arguments, env, timeout, cwd=None, input=None):
    """Fork a command and wait for it, as `subprocess.run` does when it captures text."""
    reading, writing = os.pipe()
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        with open(reading) as stdin:
            command = Fork(arguments, env, (stdin, stdout, stderr), cwd)
        try:
            with suppress(BrokenPipeError), open(writing, "w") as typing:
                typing.write(input or "")
            command.wait(timeout)
        finally:
            command.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, command.returncode, stdout.read(), stderr.read())


def _warm_process():
    """The socket to it. It ends when the socket closes."""
    global _socket
    if not _socket:
        _socket, theirs = socket.socketpair()
        with theirs, tempfile.TemporaryFile("w+") as log:
            options = {"stdin": theirs, "stdout": log, "stderr": log, "env": _usual_environment, "cwd": "/"}
            done = subprocess.run([sys.executable, "-P", __file__], **options)
            log.seek(0)
            assert done.returncode == 0, log.read()
    return _socket


def _preload():
    from showring.cli.main import _COMMANDS

    for name in [*PRELOADED.split(), *(f"showring.cli.{module}" for module, _ in _COMMANDS.values())]:
        import_module(name)
    assert psutil.Process().num_threads() == 1, "an import started a thread, which a fork would lack"
    gc.freeze()


def _fork_reapers():
    """Returns in each reaper, with the descriptors that were sent for its command."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=os.dup(0)) as tests:
        while descriptors := socket.recv_fds(tests, 1, 7)[1]:
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return descriptors
            for descriptor in descriptors:
                os.close(descriptor)
    os._exit(0)


def _fork_command(answers, descriptors):
    """Returns in the command, with its arguments. The reaper stays here until the command has ended."""
    with socket.socket(fileno=answers) as tests, tests.makefile("rb") as requests:
        arguments, environment, folder, start_new_session = json.loads(requests.readline())
        if pid := os.fork():
            for descriptor in descriptors:
                os.close(descriptor)
            with suppress(OSError):
                tests.sendall(b"%8d" % pid)
                requests.read()
                tests.sendall(b"%8d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
            os._exit(0)
    for number, stream in enumerate(descriptors[:3]):
        os.dup2(stream, number)
        os.close(stream)
    if start_new_session:
        os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    return arguments


def _run_showring(arguments):
    """As `python -m showring` does."""
    sys.argv[1:] = arguments
    sys.path[:0] = [os.getcwd(), *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
    child.subprocess = (
        FORKING if _runs_no_bots(arguments) and "FRESH_CHILDREN" not in os.environ else subprocess
    )
    runpy.run_module("showring", run_name="__main__", alter_sys=True)


def _end(status):
    """As Python ends, up to the point where it takes its modules apart, which is slow."""
    threading._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def main():
    global _socket
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})  # A `Child` blocks it as it starts us.
    _preload()
    if os.fork():  # So that it is no child of the tests, some of which count their children.
        os._exit(0)
    answers, *descriptors = _fork_reapers()
    arguments = _fork_command(answers, descriptors)
    _socket, passed = socket.socket(fileno=descriptors[3]), descriptors[4:]
    _socket.set_inheritable(False)
    try:
        if passed:
            sys.path[:] = arguments
            child.main(*passed)
        else:
            _run_showring(arguments)
    except SystemExit as ending:
        _end(ending.code or 0)
    _end(0)


if __name__ == "__main__":
    main()
