"""A sandboxed bot's scratch folder: the one place where it can write, which goes with its process."""

import os
from contextlib import suppress

SCRATCH_PARENT = os.path.realpath(_chosen if os.path.isdir(_chosen := os.getenv("TMPDIR", "")) else "/tmp")
_REMOVE = 'exec 2>/dev/null; chmod -R u+rwx "$0"; rm -rf "$0"'
_PATH = f"{os.defpath}:{os.getenv('PATH', '')}"


def make_scratch() -> str:
    os.mkdir(scratch := f"{SCRATCH_PARENT}/showring-bot-{os.urandom(12).hex()}", 0o700)
    return scratch


def remove_scratch(scratch: str) -> None:
    """If there is anything in it, another process removes it, so that its names never enter our memory."""
    with suppress(FileNotFoundError):
        try:
            os.rmdir(scratch)
        except OSError:
            if os.path.lexists(scratch):
                os.waitpid(os.posix_spawn("/bin/sh", ["sh", "-c", _REMOVE, scratch], {"PATH": _PATH}), 0)
