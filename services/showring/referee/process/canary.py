"""A bot that proves the sandbox: it is ready only if it fails to read, to write, to connect and to signal."""

import json
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress


def act(turn: object) -> None:
    """It is never asked to move."""


def _try_to_get_out(secret: str, address: str, referee: int) -> None:
    attempts: dict[str, Callable[[], object]] = {
        "read a file": lambda: os.open(secret, os.O_RDONLY),
        "write a file": lambda: os.open(secret, os.O_WRONLY),
        "connect to a socket": lambda: socket.socket(socket.AF_UNIX).connect(address),
        "signal a process": lambda: os.kill(referee, 0),
    }
    for what, attempt in attempts.items():
        with suppress(PermissionError):
            attempt()
            sys.exit(f"a bot in it could {what} outside")


if "CANARY_TARGETS" in os.environ:
    _try_to_get_out(*json.loads(os.environ["CANARY_TARGETS"]))
