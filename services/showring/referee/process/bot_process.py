"""One running bot, as the referee sees it. Nothing here blocks for longer than it is allowed to."""

import os
import re
import select
import signal
from contextlib import ExitStack, suppress
from math import inf
from time import monotonic, sleep

from showring.limits import BOT_LOG_CHARACTERS
from showring.referee.process.fork_client import start_bot
from showring.referee.process.launch import Launch
from showring.referee.process.python_bot import SHOW_STACK
from showring.referee.process.scratch import remove_scratch
from showring.referee.process.stopwatch import Stopwatch, unwatched_part
from showring.referee.process.tree import start_time
from showring.referee.process.usage import memory_kills
from showring_engine.game import Json

LONGEST_ANSWER = 4096
_CHUNK = 1 << 16
_KEPT_LOG = 4 * (BOT_LOG_CHARACTERS + 1)
"""In bytes. It is over the limit in any script, so that a log which is cut here is later marked as cut."""
_STACK_SECONDS = 0.05
_FIRST_PAUSES, _MOST_PAUSES, _PAUSES_A_SECOND = 12, 500, 1000
"""A pause costs as much as a quick move. So a bot is paused after its first answers, and then after one more
for each millisecond that it has just waited. Among quick bots, with no time to gain, pauses stop."""
_OUR_FRAMES = re.compile(
    rb'  File "[^"\n]*/process/python_bot\.py", line \d+ in _(serve|load)\n.*', re.DOTALL
)
_JAVA_NOTICE = re.compile(rb"Picked up JAVA_TOOL_OPTIONS: (-XX:-UsePerfData .*)?-XX:ErgoHeapSizeLimit=\d+m\n")


class TimedOut(Exception):
    """The time ran out."""


class OutputClosed(Exception):
    """The bot's output has closed."""


class BotProcess:
    def __init__(self, launch: Launch) -> None:
        """Raises `OSError` if the platform cannot start a process."""
        self._launch = launch
        self._unsent = self._unread = self._log = b""
        self._poll = select.poll()
        self._memory_kills = memory_kills() if launch.sandbox else b""
        self._is_paused = False
        self._answered_at, self._pauses_due = inf, _FIRST_PAUSES
        self.wanted_network = False
        """Whether the sandbox refused it the network. It is known once the bot has been stopped."""
        with ExitStack() as ours:
            with ExitStack() as theirs:
                stdin, self._input = _pipe(theirs, ours)
                self._output, stdout = _pipe(ours, theirs)
                self._errors, stderr = _pipe(ours, theirs)
                self._server, self._bot = start_bot(launch, [stdin, stdout, stderr])
            self._pipes = ours.pop_all()
        self._tree, self._started = self._server.tree, start_time(self._bot)
        for stream in (self._input, self._output, self._errors):
            os.set_blocking(stream, False)
        self._poll.register(self._output, select.POLLIN)
        self._poll.register(self._errors, select.POLLIN)
        self._answering = [(self._output, select.POLLIN)]

    def send(self, message: bytes) -> None:
        """Write what the pipe takes now. The rest goes with the next question."""
        self._unsent += message
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""

    def ask(self, message: bytes, limit: float) -> tuple[str, float]:
        """The bot's next line and the seconds that it is charged. Raises `TimedOut` or `OutputClosed`."""
        began = monotonic()
        if (earned := (began - self._answered_at) * _PAUSES_A_SECOND) > self._pauses_due + 1:
            self._pauses_due = min(int(earned), _MOST_PAUSES)
        self.send(message)
        if self._is_paused:
            self._resume()
        unwatched = unwatched_part(limit)
        if not self._unsent and not self._unread and self._poll.poll(unwatched * 1000) == self._answering:
            self._unread = os.read(self._output, _CHUNK)
        if self._has_answered():
            seconds = min(monotonic() - began, unwatched)
        else:
            seconds = self._await_answer(Stopwatch(limit, self._tree.scheduling, began))
        if self._pauses_due and self._launch.cores:
            self._pauses_due -= 1
            self._is_paused = True
            self._signal_group(signal.SIGSTOP)
        self._answered_at = monotonic()
        return self._take_line(), seconds

    def ask_last(self, message: bytes, limit: float) -> str:
        """Send a message, end the bot's input, and give its next line. Raises as `ask` does."""
        self.send(message)
        self._end_input()
        self._await_answer(Stopwatch(limit, self._tree.scheduling, monotonic()))
        return self._take_line()

    def _take_line(self) -> str:
        line, _, self._unread = self._unread.partition(b"\n")
        return line[:LONGEST_ANSWER].decode("utf-8-sig", "replace").strip()

    def _resume(self) -> None:
        self._is_paused = False
        self._signal_group(signal.SIGCONT)

    def _signal_group(self, number: int) -> None:
        """The group's id stays the bot's for as long as it has members, or its leader is unreaped."""
        try:
            os.killpg(self._bot, number)
        except (ProcessLookupError, PermissionError):
            self._pauses_due = 0

    def _end_input(self) -> None:
        self._unsent = b""
        os.dup2(self._errors, self._input, inheritable=False)  # Closes the pipe, yet keeps the number ours.
        if self._is_paused:
            self._resume()

    def _has_answered(self) -> bool:
        return not self._unsent and (b"\n" in self._unread or len(self._unread) > LONGEST_ANSWER)

    def _await_answer(self, watch: Stopwatch) -> float:
        while not self._has_answered():
            # The pipes are tried once more after the verdict, for an answer that came while we looked.
            expired = monotonic() >= watch.due and watch.expired()
            self._exchange(0 if expired else max(watch.due - monotonic(), 0))
            if expired and not self._has_answered():
                raise TimedOut
        return watch.charged()

    def _exchange(self, seconds: float) -> None:
        if writing := bool(self._unsent):
            self._poll.register(self._input, select.POLLOUT)
            # A bot that writes without reading is left to block, so what we hold of its output stays small.
            self._poll.modify(self._output, select.POLLIN if len(self._unread) <= LONGEST_ANSWER else 0)
        events = self._poll.poll(min(seconds, 3600) * 1000)
        if writing:
            self._poll.unregister(self._input)
            self._poll.modify(self._output, select.POLLIN)
        for stream, _ in events:
            if stream == self._output:
                if not (chunk := os.read(stream, _CHUNK)):
                    raise OutputClosed
                self._unread += chunk
            elif stream == self._input:
                self.send(b"")
            elif not self._read_log():
                self._poll.unregister(stream)

    def _read_log(self) -> bool:
        """Whether more may come."""
        with suppress(BlockingIOError):
            chunk = os.read(self._errors, _CHUNK)
            self._log = (self._log + chunk)[-_KEPT_LOG:]
            return bool(chunk)
        return True

    def take_log(self) -> str:
        """The end of what the bot has logged since this was last called."""
        if self._errors >= 0:
            self._read_log()
        log, self._log = self._log, b""
        return _JAVA_NOTICE.sub(b"", log).decode(errors="replace")

    def show_stack(self) -> None:
        """Have a Python bot that is out of time log where it is."""
        if self._launch.script:
            self._tree.send(SHOW_STACK, only=self._bot)
            self._await_exit(_STACK_SECONDS)

    def dismiss(self, seconds: float) -> None:
        """End the bot's input, and give it a moment to finish what it was writing."""
        self._end_input()
        self._await_exit(seconds)

    def let_die(self) -> None:
        """Wait for a bot that has closed its pipes. Stopping it as it dies would hide what ended it."""
        deadline = monotonic() + 0.1
        while self._tree.scheduling() and monotonic() < deadline:
            sleep(0.001)

    def _await_exit(self, seconds: float) -> None:
        watch = Stopwatch(seconds, self._tree.scheduling, monotonic())
        with suppress(OutputClosed):
            while monotonic() < watch.due or not watch.expired():
                self._exchange(max(watch.due - monotonic(), 0))
                self._unread = b""

    def stop(self) -> str | None:
        """Kill the bot and all that it started. Says how it ended: None if it or its server was killed.

        Raises `OSError` if the host kept it from starting.
        """
        with self._pipes:
            reply = self._server.stop_bot()
            self._read_log()
            self._errors = -1
        self._log = _OUR_FRAMES.sub(b"", self._log)
        if reply.get("ending") == "unstarted":
            raise OSError(f"a bot's process could not be started: {reply['cause']}")
        if reply:
            self.wanted_network = reply["network"]
            return None if self._was_killed(reply) else _ending(reply, self._launch)
        # A group keeps its id while it has members, so a new process with that id means that it has none.
        if start_time(self._bot) in (b"", self._started):
            self._signal_group(signal.SIGKILL)
        remove_scratch(self._server.scratch)  # The server has died, and left it behind.
        return None

    def _was_killed(self, reply: Json) -> bool:
        """The system kills like this when it runs out of memory, and not always the one to blame."""
        if reply["ending"] != "exited" or reply["status"] != -signal.SIGKILL:
            return bool(reply["ending"] == "unwatched")
        return not self._launch.sandbox or memory_kills() != self._memory_kills


def _pipe(reading: ExitStack, writing: ExitStack) -> tuple[int, int]:
    reader, writer = os.pipe()
    reading.callback(os.close, reader)
    writing.callback(os.close, writer)
    return reader, writer


def _ending(reply: Json, launch: Launch) -> str:
    status = reply["status"]
    if reply["ending"] == "memory":
        return f"used more than its {launch.memory_mb} MB of memory"
    if reply["ending"] == "threads":
        return f"had more than {launch.threads} processes and threads at once"
    if reply["ending"] == "stopped":
        return "closed its output"
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
