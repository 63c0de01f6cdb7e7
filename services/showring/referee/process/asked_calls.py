"""The warden's answers to the system calls that the filter cannot judge from their numbers alone.

A call that names a file is never let through, since the bot could change the name once it had been checked.
The warden opens the file, sees where it is, and makes the call itself.
"""

import errno
import fcntl
import os
import struct
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from ctypes import c_int
from pathlib import PurePath

from showring.referee.process.seccomp import SIGNALLING
from showring.referee.process.system_calls import call, libc, numbers

_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_QUESTION, _ANSWER = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")
_LET_THROUGH = 1
_FORKING = ("clone", "fork", "vfork")
"""These are asked about only so that the warden first keeps the bot to its core."""
_WORKING_FOLDER = -100
_LONGEST_PATH = 4096


def answer(listener: int, group: int, writable: Sequence[str]) -> str:
    """Answer one call from the bot with this process group. Gives its name, if it was still waiting."""
    question = bytearray(_QUESTION.size)
    try:
        fcntl.ioctl(listener, _RECEIVE, question)
    except (FileNotFoundError, InterruptedError):
        return ""
    ticket, thread, _, number, _, _, *arguments = _QUESTION.unpack(question)
    name = next(name for name, known in numbers(os.uname().machine).items() if known == number)
    failure = flags = 0
    try:
        if name in _FORKING or (name in SIGNALLING and _is_in(group, c_int(arguments[0]).value)):
            flags = _LET_THROUGH
        else:
            with ExitStack() as closing:
                _Caller(thread, writable, closing).make(name, arguments)
    except OSError as error:
        failure = error.errno or errno.EPERM
    except (OverflowError, ValueError):
        failure = errno.EFAULT
    with suppress(FileNotFoundError):
        fcntl.ioctl(listener, _SEND, _ANSWER.pack(ticket, 0, -failure, flags))
    return name


def _is_in(group: int, target: int) -> bool:
    return target == -group or (target > 0 and os.getpgid(target) == group)


class _Caller:
    """The thread that waits for a call to be made for it."""

    def __init__(self, thread: int, writable: Sequence[str], closing: ExitStack) -> None:
        self._described = f"/proc/{thread}"
        self._writable, self._closing = writable, closing

    def make(self, name: str, arguments: list[int]) -> None:
        first, second, third, fourth, fifth, _ = arguments
        match name:
            case "chmod":
                self._change_mode(self._path(_WORKING_FOLDER, first), second)
            case "fchmodat":
                self._change_mode(self._path(first, second), third)
            case "fchmod":
                self._change_mode(f"{self._described}/fd/{c_int(first).value}", second)
            case "rename":
                self._move(self._path(_WORKING_FOLDER, first), self._path(_WORKING_FOLDER, second), 0)
            case "renameat" | "renameat2":
                flags = c_int(fifth).value if name == "renameat2" else 0
                self._move(self._path(first, second), self._path(third, fourth), flags)
            case _:
                raise PermissionError

    def _path(self, folder: int, address: int) -> str:
        with open(f"{self._described}/mem", "rb", buffering=0) as memory:
            name = os.fsdecode(os.pread(memory.fileno(), _LONGEST_PATH, address).partition(b"\0")[0])
        folder = c_int(folder).value
        return os.path.join(self._described, "cwd" if folder == _WORKING_FOLDER else f"fd/{folder}", name)

    def _own(self, path: str) -> str:
        """A name that cannot come to mean another file. Raises `OSError` unless the bot may write it."""
        self._closing.callback(os.close, place := os.open(path, os.O_PATH))
        held = f"/proc/self/fd/{place}"
        if not any(map(PurePath(os.readlink(held)).is_relative_to, self._writable)):
            raise PermissionError(errno.EACCES, path)
        return held

    def _change_mode(self, path: str, mode: int) -> None:
        os.chmod(self._own(path), mode & 0o777)

    def _move(self, old: str, new: str, flags: int) -> None:
        if flags & ~0b11:  # Only "do not replace" and "exchange" are ordinary.
            raise PermissionError
        ends = [os.path.split(path.rstrip("/")) for path in (old, new)]
        source, target = (os.fsencode(os.path.join(self._own(folder), name)) for folder, name in ends)
        renameat2 = numbers(os.uname().machine)["renameat2"]
        call(libc.syscall, renameat2, _WORKING_FOLDER, source, _WORKING_FOLDER, target, flags)
