"""Whether bots play in the sandbox, when nobody has said."""

from collections.abc import Sequence
from dataclasses import replace

from showring.tournaments.model import BotKind, BotLimits, Entrant

_ELSEWHERE = (BotKind.BUILT_IN, BotKind.FUNCTION, BotKind.CONNECTED)


def settle_sandbox(limits: BotLimits, entrants: Sequence[Entrant]) -> BotLimits:
    """The limits with the sandbox on or off, if any of these bots would run in a process of this host."""
    programs = [each for each in entrants if each.kind not in _ELSEWHERE and not each.remote]
    if limits.sandbox is not None or not programs:
        return limits
    return replace(limits, sandbox=False)
