"""A bot's process on Unix, which a fork server starts and watches. The referee polls its pipes."""

import os
import select
import signal
from contextlib import ExitStack, suppress
from math import inf
from time import perf_counter, sleep

from showring.referee.process.bot_process import CHUNK, LONGEST_ANSWER, BotProcess, OutputClosed
from showring.referee.process.fork_client import start_bot
from showring.referee.process.launch import Launch
from showring.referee.process.python_bot import SHOW_STACK
from showring.referee.process.scratch import remove_scratch
from showring.referee.process.stopwatch import Stopwatch, unwatched_part
from showring.referee.process.tree import start_time
from showring.referee.process.usage import memory_kills
from showring_engine.game import Json

_FIRST_PAUSES, _MOST_PAUSES, _PAUSES_A_SECOND = 12, 500, 1000
"""A pause costs as much as a quick move. So a bot is paused after its first answers, and then after one more
for each millisecond that it has just waited. Among quick bots, with no time to gain, pauses stop."""


class ForkedBot(BotProcess):
    def __init__(self, launch: Launch) -> None:
        self._poll = select.poll()
        self._memory_kills = memory_kills() if launch.sandbox else b""
        self._is_paused = False
        self._answered_at, self._pauses_due = inf, _FIRST_PAUSES
        with ExitStack() as ours:
            with ExitStack() as theirs:
                stdin, self._input = _pipe(theirs, ours)
                self._output, stdout = _pipe(ours, theirs)
                self._errors, stderr = _pipe(ours, theirs)
                self._server, self._bot = start_bot(launch, [stdin, stdout, stderr])
            self._pipes = ours.pop_all()
        self._tree, self._started = self._server.tree, start_time(self._bot)
        self._tree.follow(self._bot, bool(launch.sandbox), launch.roams)
        super().__init__(launch, self._tree.scheduling)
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
        began = perf_counter()
        if (earned := (began - self._answered_at) * _PAUSES_A_SECOND) > self._pauses_due + 1:
            self._pauses_due = min(int(earned), _MOST_PAUSES)
        self.send(message)
        if self._is_paused:
            self._resume()
        unwatched = unwatched_part(limit)
        if not self._unsent and not self._unread and self._poll.poll(unwatched * 1000) == self._answering:
            self._unread = os.read(self._output, CHUNK)
        if self._has_answered():
            seconds = min(perf_counter() - began, unwatched)
        else:
            seconds = self._await_answer(Stopwatch(limit, self._tree.scheduling, began))
        if self._pauses_due and self._launch.cores:
            self._pauses_due -= 1
            self._is_paused = True
            self._signal_group(signal.SIGSTOP)
        self._answered_at = perf_counter()
        return self._take_line(), seconds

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
                if not (chunk := os.read(stream, CHUNK)):
                    raise OutputClosed
                self._unread += chunk
            elif stream == self._input:
                self.send(b"")
            elif not self._read_log():
                self._poll.unregister(stream)

    def _read_log(self) -> bool:
        """Whether more may come."""
        if self._errors < 0:
            return False
        with suppress(BlockingIOError):
            self._keep_log(chunk := os.read(self._errors, CHUNK))
            return bool(chunk)
        return True

    def _ask_for_stack(self) -> None:
        self._tree.send(SHOW_STACK, only=self._bot)

    def let_die(self) -> None:
        deadline = perf_counter() + 0.1
        while self._tree.scheduling() and perf_counter() < deadline:
            sleep(0.001)

    def stop(self) -> str | None:
        with self._pipes:
            reply = self._server.stop_bot()
            self._read_log()
            self._errors = -1
        self._drop_our_frames()
        if reply.get("ending") == "unstarted":
            raise OSError(f"a bot's process could not be started: {reply['cause']}")
        if reply:
            self.wanted_network = reply["network"]
            return None if self._was_killed(reply) else self._describe(reply["ending"], reply["status"])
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
