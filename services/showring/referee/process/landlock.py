"""Landlock, with which a process on Linux 5.13 or later gives up all files but those that it lists."""

import ctypes
import os
import stat
import struct

from showring.referee.process.launch import Access
from showring.referee.process.system_calls import call, libc

MOVES_FILES, GUARDS_TRUNCATION, GUARDS_SIGNALS = 2, 3, 6
"""The versions from which Landlock can allow a move between folders, and can refuse the other two."""

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER = 1, 2, 4, 8
_MAKE_DEVICES, _MOVE, _TRUNCATE = 1 << 6 | 1 << 11, 1 << 13, 1 << 14
_FIRST_RIGHTS = _MOVE - 1
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_SCOPE_SIGNALS = 2


def version() -> int:
    """The version of this kernel's interface. Raises `OSError` if it has none."""
    return call(libc.syscall, _CREATE_RULESET, None, ctypes.c_size_t(0), _ASK_VERSION)


def restrict(access: Access) -> None:
    """Hold this process, and all that it starts, to `access`. Other processes' memory is closed to it too."""
    rights = _FIRST_RIGHTS
    if access.landlock >= MOVES_FILES:
        rights |= _MOVE
    if access.landlock >= GUARDS_TRUNCATION:
        rights |= _TRUNCATE
    scopes = _SCOPE_SIGNALS if access.landlock >= GUARDS_SIGNALS else 0
    # An older kernel takes fields that it lacks, if they are 0.
    handled = struct.pack("QQQ", rights, 0, scopes)
    ruleset = call(libc.syscall, _CREATE_RULESET, handled, ctypes.c_size_t(len(handled)), 0)
    for paths, allowed in (
        (access.readable, _EXECUTE | _READ_FILE | _READ_FOLDER),
        (access.listable, _READ_FOLDER),
        (access.writable, rights & ~_MAKE_DEVICES),
    ):
        for path in paths:
            _allow(ruleset, path, allowed)
    call(libc.syscall, _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        place = os.open(path, os.O_PATH)
    except FileNotFoundError:
        return
    if not stat.S_ISDIR(os.fstat(place).st_mode):
        rights &= _FILE_RIGHTS
    call(libc.syscall, _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, place), 0)
    os.close(place)
