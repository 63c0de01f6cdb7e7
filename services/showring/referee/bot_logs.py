"""Keeping a bot's log within its limit."""

from showring.limits import BOT_LOG_CHARACTERS

_CUT = f"[referee] The start of this log is cut, to keep it to {BOT_LOG_CHARACTERS:,} characters.\n..."


def cut_to_limit(log: str) -> str:
    """The log, or if it is too long to keep, its end under a line that says so."""
    return log if len(log) <= BOT_LOG_CHARACTERS else _CUT + log[len(_CUT) - BOT_LOG_CHARACTERS :]
