"""A bot's process on Windows, in a job with all that it starts.

There a pipe cannot be polled, so one thread writes the bot's input and one reads its output, each through a
queue. A third holds it to its limits, and ends the job when the bot ends. Its log is read by the referee's
own thread, so that a line which was logged before an answer is never late for its match.
"""

import errno
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import IO

from showring.processes import windows
from showring.referee.process import usage
from showring.referee.process.bot_process import CHUNK, BotProcess, OutputClosed
from showring.referee.process.environment import bot_environment
from showring.referee.process.launch import Launch
from showring.referee.process.stopwatch import Stopwatch

assert sys.platform == "win32"

_LOG_SECONDS = 0.01
_NOT_A_PROGRAM = (errno.ENOEXEC, errno.ENOENT, errno.EACCES)
_FOR_ANOTHER_MACHINE = 216


class JobBot(BotProcess):
    def __init__(self, launch: Launch) -> None:
        super().__init__(launch, scheduling=dict)
        self._questions = SimpleQueue[bytes | None]()
        self._answers = Queue[bytes](1)
        self._is_closed = False
        self._excess = ""
        with ExitStack() as ours, ExitStack() as theirs:
            self._errors, stderr = windows.roomy_pipe()
            ours.callback(os.close, self._errors)
            theirs.callback(os.close, stderr)
            try:
                self._job = self._start(launch.command, stderr)
            except OSError as error:
                if error.errno not in _NOT_A_PROGRAM and error.winerror != _FOR_ANOTHER_MACHINE:
                    raise
                why = f"cannot be run: {launch.command[0]}: {error.strerror}"
                self._job = self._start([sys.executable, "-c", f"raise SystemExit({why!a})"], stderr)
            ours.pop_all()
        Thread(target=self._write, args=[self._job.stdin], daemon=True).start()
        Thread(target=self._read, args=[self._job.stdout], daemon=True).start()
        self._warden = Thread(target=self._watch, daemon=True)
        self._warden.start()

    def _start(self, command: Sequence[str], stderr: int) -> windows.Job:
        return windows.Job(
            command,
            bot_environment() | windows.system_variables() | self._launch.environment,
            most_bytes=(self._launch.memory_mb + usage.UNTOUCHED_MB) << 20,
            cwd=self._launch.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )

    def _write(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:
            for message in iter(self._questions.get, None):
                stdin.write(message)
                stdin.flush()

    def _read(self, stdout: IO[bytes]) -> None:
        with stdout:
            while not self._is_closed:
                self._answers.put(chunk := os.read(stdout.fileno(), CHUNK))
                if not chunk:
                    return

    def _watch(self) -> None:
        try:
            while not self._excess and not self._has_ended(usage.CHECK_SECONDS):
                self._excess = usage.excess(self._job.members(), self._launch)
        finally:
            self._job.kill()

    def _has_ended(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._job.wait(seconds)
        return self._job.returncode is not None

    def send(self, message: bytes) -> None:
        self._questions.put(message)

    def ask(self, message: bytes, limit: float) -> tuple[str, float]:
        watch = Stopwatch(limit, self._scheduling, perf_counter())
        self.send(message)
        seconds = self._await_answer(watch)
        return self._take_line(), seconds

    def _end_input(self) -> None:
        self._questions.put(None)

    def _exchange(self, seconds: float) -> None:
        self._read_log()
        if self._is_closed:
            raise OutputClosed
        with suppress(Empty):
            self._unread += (chunk := self._answers.get(timeout=min(seconds, _LOG_SECONDS)))
            self._is_closed = not chunk

    def _read_log(self) -> None:
        if self._errors >= 0:
            self._keep_log(windows.read_waiting(self._errors))

    def _ask_for_stack(self) -> None:
        """There is no signal to ask with, so a Python bot logs it unasked as its time runs out."""

    def let_die(self) -> None:
        self._has_ended(0.1)

    def stop(self) -> str:
        status = self._job.poll()
        self._job.kill()
        self._warden.join()
        self._end_input()
        self._is_closed = True
        with suppress(Empty):
            self._answers.get_nowait()  # The reader may be waiting for room.
        self._read_log()
        os.close(self._errors)
        self._errors = -1
        self._drop_our_frames()
        return self._describe(self._excess or ("stopped" if status is None else "exited"), status or 0)
