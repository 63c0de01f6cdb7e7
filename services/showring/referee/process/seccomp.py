"""The sandbox's filter of system calls, which closes what Landlock leaves open.

A call is allowed, refused, ignored (it does nothing, and reports success), or put to the bot's warden.
Calls added to Linux since 5.0 are refused unless they are listed, so a new kernel opens nothing.
"""

import ctypes
import errno
import os
import signal
import socket
import struct
import termios
from functools import cache
from typing import NamedTuple

from showring.referee.process import cores
from showring.referee.process.landlock import GUARDS_SIGNALS, GUARDS_TRUNCATION, MOVES_FILES
from showring.referee.process.system_calls import MACHINES, call, libc, numbers

_ALLOW, _ASK_WARDEN, _FAIL = 0x7FFF0000, 0x7FC00000, 0x00050000
_IGNORE, _REFUSE, _ABSENT = _FAIL, _FAIL | errno.EPERM, _FAIL | errno.ENOSYS
_FIRST_NEW_CALL = 424
_ALL_BITS = 0xFFFFFFFF
_OWN_ID = 0x7F1DFACE
"""Stands for the bot's process id, until that is known."""
_NEW_NAMESPACES = 0x7E020000
_SET_PARENT_DEATH_SIGNAL, _SET_DUMPABLE = 1, 4
# By number, since a Python that was built on an old system lacks some of their names.
_ON_DESCRIPTORS = (0, 1, 2, 3, 4, 1030, 1032, 1033, 1034)
"""For `fcntl`: to duplicate, get and set flags, get a pipe's size, and seal a memory file."""
_LOCKS = (5, 6, 7, 36, 37, 38)
_AF_TIPC = 30
_SET_FILTER, _KEEP_SPECULATION, _NEW_LISTENER = 1, 4, 8
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_CALL_OFFSET, _MACHINE_OFFSET, _ARGUMENTS_OFFSET = 0, 4, 16

_NEW_AND_HARMLESS = ("close_range", "faccessat2", "epoll_pwait2", "futex_waitv")
_OTHER_PROCESSES = (
    "ptrace", "process_vm_readv", "process_vm_writev", "kcmp", "migrate_pages", "move_pages",
    "perf_event_open",
)  # fmt: skip
_LASTING_OBJECTS = (
    "shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl", "msgget", "msgsnd", "msgrcv",
    "msgctl", "mq_open", "mq_unlink", "add_key", "request_key", "keyctl",
)  # fmt: skip
_THE_HOST = (
    "unshare", "setns", "mount", "bpf", "userfaultfd", "syslog", "seccomp", "io_setup", "inotify_init",
    "inotify_init1", "fanotify_init", "name_to_handle_at", "open_by_handle_at", "quotactl",
)  # fmt: skip
_ATTRIBUTES = (
    "setxattr", "lsetxattr", "fsetxattr", "getxattr", "lgetxattr", "fgetxattr", "listxattr", "llistxattr",
    "flistxattr", "removexattr", "lremovexattr", "fremovexattr",
)  # fmt: skip
_IGNORED = (
    "utime", "utimes", "futimesat", "utimensat", "chown", "lchown", "fchown", "fchownat", "sync", "syncfs",
    "setsid", "setpgid", "setpriority", "ioprio_set", "sched_setaffinity", "sched_setattr", "sched_setparam",
    "sched_setscheduler",
)  # fmt: skip
"""Ordinary programs make these in passing, and would stop at a refusal."""
SIGNALLING = {"kill": 1, "tkill": 1, "tgkill": 2, "rt_sigqueueinfo": 1, "rt_tgsigqueueinfo": 2}
"""Each with the argument that is the signal. The first is always the target."""


class _When(NamedTuple):
    """A verdict for the calls in which some bits of an argument have a value."""

    argument: int
    value: int
    verdict: int
    bits: int = _ALL_BITS


_Rule = tuple[list[_When], int]
"""The first case that fits decides. If none does, the last verdict stands."""


def _only(argument: int, values: list[int], otherwise: int) -> _Rule:
    return [_When(argument, value, _ALLOW) for value in values], otherwise


def _opening(flags: int) -> _Rule:
    """Landlock checks only reading and writing, so it misses an `open` that truncates or does neither."""
    truncating = _When(flags, os.O_RDONLY | os.O_TRUNC, _REFUSE, os.O_ACCMODE | os.O_TRUNC)
    return [truncating, _When(flags, os.O_ACCMODE, _REFUSE, os.O_ACCMODE)], _ALLOW


def _rules(landlock: int, has_warden: bool, roams: bool) -> dict[str, _Rule]:
    ask = _ASK_WARDEN if has_warden else _REFUSE
    forking = _ASK_WARDEN if roams else _ALLOW
    verdicts = {
        **dict.fromkeys(("fork", "vfork"), forking),
        **dict.fromkeys(_NEW_AND_HARMLESS, _ALLOW),
        **dict.fromkeys((*_OTHER_PROCESSES, *_LASTING_OBJECTS, *_THE_HOST), _ABSENT),
        **dict.fromkeys((*_ATTRIBUTES, "fallocate"), _FAIL | errno.EOPNOTSUPP),
        **dict.fromkeys(_IGNORED, _IGNORE),
        **dict.fromkeys(("bind", "connect"), _REFUSE),
        **dict.fromkeys(("chmod", "fchmod", "fchmodat"), _ASK_WARDEN if has_warden else _IGNORE),
        "timer_create": _ABSENT,  # Its signal could end a pause.
    }
    if landlock < GUARDS_TRUNCATION:
        verdicts["truncate"] = _REFUSE
    if landlock < MOVES_FILES and has_warden:
        verdicts |= dict.fromkeys(("rename", "renameat", "renameat2"), ask)
    rules: dict[str, _Rule] = {name: ([], verdict) for name, verdict in verdicts.items()}
    for name, number in SIGNALLING.items():
        cases = [_When(number, signal.SIGCONT, _IGNORE), _When(0, _OWN_ID, _ALLOW), _When(0, 0, _ALLOW)]
        rules[name] = cases, _ALLOW if landlock >= GUARDS_SIGNALS else ask
    on_streams = [termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX]
    # One of a pair of datagram sockets could still send to any address.
    connected = [_When(1, kind, _ALLOW, 0xF) for kind in (socket.SOCK_STREAM, socket.SOCK_SEQPACKET)]
    return rules | {
        "open": _opening(1),
        "openat": _opening(2),
        "fcntl": _only(1, [*_ON_DESCRIPTORS, *_LOCKS], _FAIL | errno.EINVAL),
        "ioctl": _only(1, on_streams, _FAIL | errno.ENOTTY),
        "prlimit64": _only(0, [0, _OWN_ID], _REFUSE),
        "prctl": ([_When(0, _SET_PARENT_DEATH_SIGNAL, _IGNORE), _When(0, _SET_DUMPABLE, _IGNORE)], _ALLOW),
        "clone": ([_When(0, signal.SIGCONT, _REFUSE, 0xFF), _When(0, 0, forking, _NEW_NAMESPACES)], _REFUSE),
        "socket": ([_When(0, socket.AF_INET, ask), _When(0, socket.AF_INET6, ask)], _REFUSE),
        "socketpair": ([_When(0, _AF_TIPC, _REFUSE), *connected], _REFUSE),
    }


def _step(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_true, skip_if_false, value)


@cache
def program(landlock: int, has_warden: bool, roams: bool) -> bytes:
    """The filter in classic BPF. It also refuses every call of a 32-bit mode, which has other numbers."""
    machine = os.uname().machine
    known = numbers(machine)
    steps = [_step(_LOAD, _MACHINE_OFFSET), _step(_IF_EQUAL, MACHINES[machine], 1), _step(_RETURN, _ABSENT)]
    steps.append(_step(_LOAD, _CALL_OFFSET))
    for name, (cases, otherwise) in reversed(_rules(landlock, has_warden, roams).items()):
        block = []
        for case in cases:
            block.append(_step(_LOAD, _ARGUMENTS_OFFSET + 8 * case.argument))
            if case.bits != _ALL_BITS:
                block.append(_step(_AND, case.bits))
            block += [_step(_IF_EQUAL, case.value, skip_if_false=1), _step(_RETURN, case.verdict)]
        if name in known:
            steps += [_step(_IF_EQUAL, known[name], 0, len(block) + 1), *block, _step(_RETURN, otherwise)]
    steps += [_step(_IF_AT_LEAST, _FIRST_NEW_CALL, 0, 1), _step(_RETURN, _ABSENT), _step(_RETURN, _ALLOW)]
    return b"".join(steps)


_SECCOMP = numbers(os.uname().machine)["seccomp"] if os.uname().machine in MACHINES else -1


def install(landlock: int, roams: bool) -> list[int]:
    """Filter this process's calls for good. Gives the descriptor on which its warden hears them.

    There is none where something above us listens already, as Linux allows only one listener.
    """
    try:
        return [_install(program(landlock, True, roams), _NEW_LISTENER)]
    except OSError as error:
        if error.errno != errno.EBUSY:
            raise
    if roams:
        cores.take(1)
    _install(program(landlock, False, False), 0)
    return []


def _install(steps: bytes, flags: int) -> int:
    steps = steps.replace(struct.pack("I", _OWN_ID), struct.pack("I", os.getpid()))
    address = ctypes.cast(ctypes.c_char_p(steps), ctypes.c_void_p).value
    described = struct.pack("HP", len(steps) // 8, address)
    return call(libc.syscall, _SECCOMP, _SET_FILTER, flags | _KEEP_SPECULATION, described)
