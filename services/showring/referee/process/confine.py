"""Entering the sandbox, which a bot's process does to itself before any of the bot's code runs."""

import ctypes
import os
import resource
import struct
from contextlib import suppress

from showring.referee.process import landlock, seccomp
from showring.referee.process.launch import Access, Launch
from showring.referee.process.system_calls import call, libc

_NO_NEW_PRIVILEGES = 38
_CAPABILITIES_VERSION = 0x20080522
_READ_ANY_FILE = 1 << 2
_SPARE_THREADS = 16
"""Linux counts a whole account's threads, so the hard limit leaves room for this many bots at their most."""


def lower_limit(kind: int, most: int) -> None:
    with suppress(ValueError, OSError, OverflowError):  # Ours is lower, or the system has none.
        resource.setrlimit(kind, (most, most))


def confine(launch: Launch, access: Access, scratch: str) -> list[int]:
    """Gives the descriptors that the bot's warden needs, and that the bot must not keep."""
    loads = os.open("/proc/loadavg", os.O_RDONLY)
    threads_on_host = int(os.read(loads, 100).split()[3].partition(b"/")[2])
    os.close(loads)
    lower_limit(resource.RLIMIT_NPROC, threads_on_host + _SPARE_THREADS * launch.threads)
    lower_limit(resource.RLIMIT_FSIZE, 2 * launch.memory_mb << 20)
    # Linux may forget a folder of /proc that nobody has open, and Landlock's rule for it too.
    own_description = os.open("/proc/self", os.O_PATH)
    call(libc.prctl, _NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    landlock.restrict(
        access._replace(
            readable=[*access.readable, "/proc/self"], writable=[*access.writable, scratch, os.devnull]
        )
    )
    _drop_capabilities()
    return [own_description, *seccomp.install(access.landlock, launch.roams)]


def _drop_capabilities() -> None:
    """Root keeps only what lets it read a shown file of another user's, such as our own installation."""
    header, held = struct.pack("Ii", _CAPABILITIES_VERSION, 0), ctypes.create_string_buffer(24)
    call(libc.capget, header, held)
    kept = struct.unpack_from("I", held)[0] & _READ_ANY_FILE
    call(libc.capset, header, struct.pack("6I", kept, kept, 0, 0, 0, 0))


def prepare(access: Access, roams: bool) -> None:
    """Do once, before forking, what each bot's process would otherwise do for itself."""
    seccomp.program(access.landlock, True, roams)
    for name in ("syscall", "capget", "capset"):
        getattr(libc, name)
