"""One running bot, as the referee sees it. Nothing here blocks for longer than it is allowed to."""

import os
import re
import signal
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

from showring.limits import BOT_LOG_CHARACTERS
from showring.referee.process.launch import Launch
from showring.referee.process.stopwatch import Stopwatch
from showring.referee.process.tree import Scheduling

LONGEST_ANSWER = 4096
CHUNK = 1 << 16
EXITED = "exited with status {}"
_KEPT_LOG = 4 * (BOT_LOG_CHARACTERS + 1)
"""In bytes. It is over the limit in any script, so that a log which is cut here is later marked as cut."""
_STACK_SECONDS = 0.05
_OUR_FRAMES = re.compile(
    rb'  File "[^"\n]*[/\\]process[/\\]python_bot\.py", line \d+ in _(serve|load)\n.*', re.DOTALL
)
_JAVA_NOTICE = re.compile(rb"Picked up JAVA_TOOL_OPTIONS: (-XX:-UsePerfData .*)?-XX:ErgoHeapSizeLimit=\d+m\n")


class TimedOut(Exception):
    """The time ran out."""


class OutputClosed(Exception):
    """The bot's output has closed."""


class BotProcess(ABC):
    """The lines, the log and the clock. A subclass has the process and its pipes: see starting.py."""

    def __init__(self, launch: Launch, scheduling: Callable[[], dict[str, Scheduling]]) -> None:
        self._launch = launch
        self._scheduling = scheduling
        self._unsent = self._unread = self._log = b""
        self.wanted_network = False
        """Whether the sandbox refused it the network. It is known once the bot has been stopped."""

    @abstractmethod
    def send(self, message: bytes) -> None:
        """Write to the bot, without waiting for it to read."""

    @abstractmethod
    def ask(self, message: bytes, limit: float) -> tuple[str, float]:
        """The bot's next line and the seconds that it is charged. Raises `TimedOut` or `OutputClosed`."""

    @abstractmethod
    def let_die(self) -> None:
        """Wait for a bot that has closed its pipes. Stopping it as it dies would hide what ended it."""

    @abstractmethod
    def stop(self) -> str | None:
        """Kill the bot and all that it started. Says how it ended: None if it or its server was killed.

        Raises `OSError` if the host kept it from starting.
        """

    @abstractmethod
    def _exchange(self, seconds: float) -> None:
        """Wait at most this long for a pipe, and serve those that are ready. Raises `OutputClosed`."""

    @abstractmethod
    def _read_log(self) -> object: ...

    @abstractmethod
    def _end_input(self) -> None: ...

    @abstractmethod
    def _ask_for_stack(self) -> None: ...

    def ask_last(self, message: bytes, limit: float) -> str:
        """Send a message, end the bot's input, and give its next line. Raises as `ask` does."""
        self.send(message)
        self._end_input()
        self._await_answer(Stopwatch(limit, self._scheduling, perf_counter()))
        return self._take_line()

    def _take_line(self) -> str:
        line, _, self._unread = self._unread.partition(b"\n")
        return line[:LONGEST_ANSWER].decode("utf-8-sig", "replace").strip()

    def _has_answered(self) -> bool:
        return not self._unsent and (b"\n" in self._unread or len(self._unread) > LONGEST_ANSWER)

    def _await_answer(self, watch: Stopwatch) -> float:
        while not self._has_answered():
            # The pipes are tried once more after the verdict, for an answer that came while we looked.
            expired = perf_counter() >= watch.due and watch.expired()
            self._exchange(0 if expired else max(watch.due - perf_counter(), 0))
            if expired and not self._has_answered():
                raise TimedOut
        return watch.charged()

    def _keep_log(self, chunk: bytes) -> None:
        self._log = (self._log + chunk)[-_KEPT_LOG:]

    def _drop_our_frames(self) -> None:
        self._log = _OUR_FRAMES.sub(b"", self._log)

    def take_log(self) -> str:
        """The end of what the bot has logged since this was last called."""
        self._read_log()
        log, self._log = self._log.replace(os.linesep.encode(), b"\n"), b""
        return _JAVA_NOTICE.sub(b"", log).decode(errors="replace")

    def show_stack(self) -> None:
        """Have a Python bot that is out of time log where it is."""
        if self._launch.script:
            self._ask_for_stack()
            self._await_exit(_STACK_SECONDS)

    def dismiss(self, seconds: float) -> None:
        """End the bot's input, and give it a moment to finish what it was writing."""
        self._end_input()
        self._await_exit(seconds)

    def _await_exit(self, seconds: float) -> None:
        watch = Stopwatch(seconds, self._scheduling, perf_counter())
        with suppress(OutputClosed):
            while perf_counter() < watch.due or not watch.expired():
                self._exchange(max(watch.due - perf_counter(), 0))
                self._unread = b""

    def _describe(self, ending: str, status: int) -> str:
        """Words that follow "the bot", for one of the endings that fork_server.py lists."""
        if ending == "memory":
            return f"used more than its {self._launch.memory_mb} MB of memory"
        if ending == "threads":
            return f"had more than {self._launch.threads} processes and threads at once"
        if ending == "stopped":
            return "closed its output"
        if status < 0:
            return f"was ended by signal {-status} ({signal.strsignal(-status)})"
        return EXITED.format(status)
