"""Faults that are told to the user in a sentence, never as a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class ShowringError(Exception):
    """The base of every error that Showring raises on purpose."""

    reason = "FAILED"
    """A stable word for programs. The message is for people, and may change."""


class InputError(ShowringError):
    """Something that the user typed, saved or sent is wrong."""

    reason = "BAD_INPUT"


class UnreadableAction(InputError):
    """The text is not an action of this game."""

    reason = "UNREADABLE_ACTION"


class IllegalAction(InputError):
    """The rules forbid this action now. The state is unchanged."""

    reason = "ILLEGAL_ACTION"


@contextmanager
def prefixed(words: str) -> Iterator[None]:
    """Put words before the message of an `InputError`, such as the name of the file that it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{words}{error}") from None


@contextmanager
def os_errors_as(sentence: str) -> Iterator[None]:
    """Turn an `OSError` into an `InputError`, with this sentence and then the system's reason."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{sentence}: {error.strerror}") from None


def quoted(text: object) -> str:
    """Users' text as a message shows it: short, and with control characters spelled out."""
    shown = repr(text)
    return shown if len(shown) <= 80 else shown[:77] + "..."


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The sentence for a name that is not among `known`, with the nearest one if any is near."""
    from difflib import get_close_matches

    names = list(known)
    near = get_close_matches(name[:100].lower(), names, n=1)
    if near:
        return f"unknown {kind} {quoted(name)}; did you mean {near[0]!r}?"
    listed = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    return f"unknown {kind} {quoted(name)}" + (f"; choose from {listed}" if names else "")
