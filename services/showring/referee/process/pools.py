"""Lets a Python bot's `multiprocessing` work without /dev/shm, which all bots would share.

Its locks are made in memory that only forks inherit. python_bot.py runs this by its path, so it needs only
the standard library of Python 3.9.
"""

from __future__ import annotations

import ctypes
import mmap
from importlib import import_module
from typing import Any

_SEMAPHORE_BYTES = 128
_held: list[mmap.mmap] = []


def do_without_dev_shm() -> None:
    native: Any = import_module("_multiprocessing")
    named = native.SemLock

    class SemLock(named):  # type: ignore[misc, valid-type]
        def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
            if not unlink:  # A process that is not forked would look for it by name.
                raise PermissionError("only the start method 'fork' can do without /dev/shm")
            _held.append(memory := mmap.mmap(-1, _SEMAPHORE_BYTES))
            address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
            ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
            return named._rebuild(address, kind, maxvalue, None)

    native.SemLock = SemLock
    import_module("multiprocessing.heap").Arena._dir_candidates = []
    default = import_module("multiprocessing.context")._default_context
    default._default_context = default.get_context("fork")
