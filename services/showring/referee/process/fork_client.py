"""The referee's side of the fork servers: one for each running bot, kept afterwards for the next."""

import atexit
import json
import marshal
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakSet

from msgspec.json import decode, encode

from showring.referee.process.environment import bot_environment, import_path
from showring.referee.process.launch import Launch
from showring.referee.process.tree import ProcessTree
from showring_engine.game import Json

_PATIENCE_SECONDS = 60.0


class ForkClient:
    """One fork server and the socket to it. fork_server.py describes the messages."""

    def __init__(self) -> None:
        self._socket, far_end = socket.socketpair()
        with far_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", "from showring.referee.process.fork_server import main; main()"],
                stdin=far_end.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=bot_environment() | import_path(),
                start_new_session=True,
            )
        self._socket.settimeout(_PATIENCE_SECONDS)
        self._unread, self.scratch = b"", ""
        self.tree = ProcessTree(self._process.pid)
        _every.add(self)

    def start_bot(self, launch: Launch, streams: Sequence[int]) -> int | None:
        """The bot's process id, or None if the server has died. Raises `OSError` if it cannot fork."""
        reader, writer = os.pipe()
        with suppress(ConnectionError), open(writer, "wb") as private:
            with open(reader, "rb", buffering=0):
                socket.send_fds(self._socket, [b"+"], [*streams, reader])
            self._socket.sendall(json.dumps(_public_part(launch)).encode() + b"\n")
            private.write(marshal.dumps((list(launch.command), bot_environment(), launch.environment)))
        reply = self._receive()
        self.scratch = reply.get("scratch", "")
        if "failed" in reply:
            self.close()
            raise OSError(f"a bot's process could not be started: {reply['failed']}")
        return reply.get("bot")

    def stop_bot(self) -> Json:
        """How the bot ended, once all its processes are gone. Empty if the server has died."""
        self._process.send_signal(signal.SIGCONT)  # A bot may have paused it.
        with suppress(ConnectionError):
            self._socket.sendall(b"-")
        if reply := self._receive():
            _idle.append(self)
        return reply

    def _receive(self) -> Json:
        with suppress(ConnectionError, TimeoutError):
            while b"\n" not in self._unread and (chunk := self._socket.recv(4096)):
                self._unread += chunk
        line, whole, self._unread = self._unread.partition(b"\n")
        if not whole:
            self.close()
        return json.loads(line) if whole else {}

    def close(self) -> None:
        self._socket.close()
        try:
            self._process.wait(5)
        except subprocess.TimeoutExpired:
            self.tree.kill()
            self._process.kill()
            self._process.wait()

    def disown(self) -> None:
        self._socket.close()
        self._process.returncode = 0


def _public_part(launch: Launch) -> Launch:
    """What later bots may find in the server's memory. A greeting asks it to load the rules."""
    greeting = ""
    if launch.samples and not launch.command:
        greeting = encode(decode(launch.greeting) | {"params": {}}).decode() + "\n"
    return launch._replace(command=(), environment={}, greeting=greeting)


_idle: list[ForkClient] = []
_every: WeakSet[ForkClient] = WeakSet()


def start_bot(launch: Launch, streams: Sequence[int]) -> tuple[ForkClient, int]:
    """A bot with these as its standard streams: its fork server and its process id. Raises `OSError`."""
    while True:
        try:
            client, fresh = _idle.pop(), False
        except IndexError:
            client, fresh = ForkClient(), True
        if bot := client.start_bot(launch, streams):
            return client, bot
        if fresh:
            raise OSError("the fork server of a bot ended as it started")


def close_idle() -> None:
    """End the fork servers that have no bot. Without this they end when this process does."""
    while _idle:
        _idle.pop().close()


def _after_fork() -> None:
    """A forked child must neither share the fork servers nor keep them alive."""
    for client in _every:
        client.disown()
    _idle.clear()


atexit.register(close_idle)
os.register_at_fork(after_in_child=_after_fork)
