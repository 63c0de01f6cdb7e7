"""Runs pytest as an ordinary user who cannot make a user namespace. Only this process tree changes."""

import ctypes
import errno
import os
import struct
import sys
import tempfile
from pathlib import Path

from showring.referee.process.system_calls import call, libc, numbers

NOBODY = 65534
NEW_MOUNTS, NEW_USERS = 0x20000, 0x10000000
BIND, RECURSIVE, PRIVATE = 0x1000, 0x4000, 0x40000


def open_ways_to(folders):
    """Where others may not pass through a parent, a private mount stands in for it, with just these in it."""
    shut = {f: next((p for p in reversed(f.parents) if not p.stat().st_mode & 1), None) for f in folders}
    if not any(shut.values()):
        return
    call(libc.unshare, NEW_MOUNTS)
    call(libc.mount, None, b"/", None, RECURSIVE | PRIVATE, None)
    held = {folder: os.open(folder, os.O_PATH) for folder in folders if shut[folder]}
    for parent in set(filter(None, shut.values())):
        call(libc.mount, b"tmpfs", bytes(parent), b"tmpfs", 0, b"mode=755")
    for folder, descriptor in held.items():
        folder.mkdir(parents=True, exist_ok=True)
        call(libc.mount, b"/proc/self/fd/%d" % descriptor, bytes(folder), None, BIND | RECURSIVE, None)


def refuse_user_namespaces():
    known, fail = numbers(os.uname().machine), 0x50000
    steps = [
        (0x20, 0, 0, 0),
        (0x15, 0, 1, 435),  # clone3, whose flags a filter cannot see
        (0x06, 0, 0, fail | errno.ENOSYS),
        (0x15, 1, 0, known["unshare"]),
        (0x15, 0, 3, known["clone"]),
        (0x20, 0, 0, 16),
        (0x45, 0, 1, NEW_USERS),
        (0x06, 0, 0, fail | errno.EPERM),
        (0x06, 0, 0, 0x7FFF0000),
    ]
    program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    call(libc.prctl, 38, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    call(libc.prctl, 22, 2, struct.pack("HP", len(steps), ctypes.addressof(program)))
    assert (libc.unshare(NEW_USERS), ctypes.get_errno()) == (-1, errno.EPERM)


def become_nobody(home):
    os.umask(0o022)
    open_ways_to({Path(path).resolve() for path in (sys.base_prefix, sys.prefix, os.getcwd())})
    os.chown(home, NOBODY, NOBODY)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/tmp") as home:
        if not (child := os.fork()):
            try:
                if os.getuid() == 0:
                    become_nobody(home)
                refuse_user_namespaces()
                path = [folder for folder in os.get_exec_path() if os.access(folder, os.X_OK)]
                variables = {"PATH": os.pathsep.join(path), "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"}
                pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *sys.argv[1:]]
                os.execve(sys.executable, pytest, variables)
            except BaseException as error:
                print(repr(error), flush=True)
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    sys.exit(status)
