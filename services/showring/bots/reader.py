"""The child process in which an upload is unpacked and parsed.

A small upload can take minutes and gigabytes to parse, and a parser keeps every other thread waiting. So each
upload gets a process of its own, with limits on its CPU time and memory. It takes a pickled call on standard
input, and answers with the pickled result or error. It runs none of the upload's code.
"""

import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import TypeVar

from showring.errors import Unavailable
from showring.limits import READING_MEMORY_MB, READING_SECONDS
from showring_engine.errors import InputError

T = TypeVar("T")

_starting = threading.Semaphore(2)
"""Spreads out a rush of uploads."""
_TURN_SECONDS = 3
"""After this long a process goes on beside the next, so that a slow upload holds up no other."""
_TOO_COSTLY = "takes more than the limit of {} to read; keep data in files of its own, apart from the code"


def read_apart(reading: Callable[[], T]) -> T:
    """The result of a call that can be pickled, made in a new process. Its `InputError` is raised here."""
    with TemporaryFile() as call, TemporaryFile() as answer:
        pickle.dump((reading, READING_SECONDS, READING_MEMORY_MB), call)
        call.seek(0)
        with _starting, suppress(subprocess.TimeoutExpired):
            process = subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=call, stdout=answer)
            process.wait(_TURN_SECONDS)
        if process.wait() == -signal.SIGXCPU:
            raise InputError("it " + _TOO_COSTLY.format(f"{READING_SECONDS} s"))
        if process.returncode:
            raise Unavailable("the server failed to read the upload, and its log says why; try again")
        answer.seek(0)
        result: T | InputError = pickle.load(answer)
    if isinstance(result, InputError):
        raise result
    return result


def _answer() -> None:
    import resource  # Windows has none, and runs no server.

    reading, seconds, memory_mb = pickle.load(sys.stdin.buffer)
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_DATA: memory_mb << 20}
    for kind, most in limits.items():
        with suppress(ValueError):  # The host's own limit is lower.
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
    try:
        result = reading()
    except InputError as error:
        result = error
    except MemoryError:
        result = InputError("it " + _TOO_COSTLY.format(f"{memory_mb} MB of memory"))
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _answer()
