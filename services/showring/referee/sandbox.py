"""Containing bots with bubblewrap."""

import shutil

from showring_engine.errors import InputError


def require_sandbox() -> None:
    if not shutil.which("bwrap"):
        raise InputError("--sandbox needs bubblewrap (bwrap), which is not on PATH")
