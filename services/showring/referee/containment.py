"""Whether bots play in the sandbox, when nobody has said.

They do wherever the host has one. A host without one plays what its owner could as well run by hand, which
is two bots that are named by their files. It refuses a class until it is told `--no-sandbox`.
"""

import os
from collections.abc import Sequence
from dataclasses import replace

from showring.referee.process.sandbox import require_sandbox
from showring.tournaments.model import BotKind, BotLimits, Entrant
from showring_engine.errors import InputError, quoted

_ELSEWHERE = (BotKind.BUILT_IN, BotKind.FUNCTION, BotKind.CONNECTED)
_MOST_UNCONTAINED = 2


def settle_sandbox(limits: BotLimits, entrants: Sequence[Entrant]) -> BotLimits:
    """The limits with the sandbox on or off, if any of these bots would run in a process of this host."""
    programs = [each for each in entrants if each.kind not in _ELSEWHERE and not each.remote]
    if limits.sandbox is not None or not programs:
        return limits
    is_few = len(programs) <= _MOST_UNCONTAINED and all(each.is_named_by_file for each in programs)
    return replace(limits, sandbox=_uses_sandbox(is_few))


def settle_for_class(limits: BotLimits) -> BotLimits:
    """`settle_sandbox` for hand-ins, however few, before any of them is built."""
    return limits if limits.sandbox is not None else replace(limits, sandbox=_uses_sandbox(is_few=False))


def _uses_sandbox(is_few: bool) -> bool:
    if (said := _variable()) is not None:
        return said
    try:
        require_sandbox()
    except InputError as error:
        if is_few:
            return False
        raise InputError(
            f"{error}. Without it, at most two bots play, each named by its file or its own folder. Use "
            "a Linux host, WSL 2 or a container. Or, for bots that you trust with all that your account "
            "can do, give --no-sandbox (sandbox=False in Python)"
        ) from None
    return True


def _variable() -> bool | None:
    """SHOWRING_SANDBOX, which the commands' flag has taken already, but a Python program has not."""
    if not (text := os.environ.get("SHOWRING_SANDBOX", "").strip()):
        return None
    from pydantic import TypeAdapter, ValidationError  # Slow to import.

    try:
        return TypeAdapter(bool).validate_python(text)
    except ValidationError:
        raise InputError(f"SHOWRING_SANDBOX is 1 or 0, not {quoted(text)}") from None
