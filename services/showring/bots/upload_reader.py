"""The child process in which an upload is unpacked and parsed.

A small upload can take minutes and gigabytes to parse, and a parser keeps every other thread waiting. So each
upload gets a process of its own, with limits on its CPU time and memory. It runs none of the upload's code.
"""

import logging
import signal
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

from showring.errors import Unavailable
from showring.limits import READING_MEMORY_MB, READING_SECONDS
from showring.processes.child import Child, answering, give_way
from showring_engine.errors import InputError

T = TypeVar("T")

logger = logging.getLogger(__name__)

_starting = threading.Semaphore(2)
"""Spreads out a rush of uploads."""
_TURN_SECONDS = 3
"""After this long a process goes on beside the next, so that a slow upload holds up no other."""
_TOO_COSTLY = "it takes more than the limit of {} to read; keep data in files of its own, apart from the code"


def read_apart(reading: Callable[[], T]) -> T:
    """The result of a call that can be pickled, made in a new process. Its `InputError` is raised here."""
    with _starting:
        child = Child[T](_read_within, give_way)
        child.send(reading, READING_SECONDS, READING_MEMORY_MB)
        answering([child], _TURN_SECONDS)
    try:
        with closing(child):
            return child.receive()
    except InputError:
        raise
    except Exception:
        if child.status == -signal.SIGXCPU:
            raise InputError(_TOO_COSTLY.format(f"{READING_SECONDS} s")) from None
        logger.exception("an upload could not be read")
        raise Unavailable("the server failed to read the upload, and its log says why; try again") from None


def _read_within(reading: Callable[[], T], seconds: int, memory_mb: int) -> T:
    import resource  # Only a server reads uploads, and Windows lacks it.

    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_DATA: memory_mb << 20}
    for kind, most in limits.items():
        with suppress(ValueError):  # The host's own limit is lower.
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
    with suppress(MemoryError):
        return reading()
    raise InputError(_TOO_COSTLY.format(f"{memory_mb} MB of memory"))
