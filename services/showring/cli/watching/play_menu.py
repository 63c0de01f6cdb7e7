"""Offering a person the legal actions, and reading their choice."""

import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from textwrap import fill

from showring_engine.errors import UnreadableAction

_ALL_NUMBERED = 48


def menu(legal: Sequence[str], in_full: bool = False) -> str:
    """Numbered from 1. A long list is gathered by all but the last word, to leave the board on the screen."""
    width = max(shutil.get_terminal_size().columns - 1, 40)
    if _are_numbers(legal):
        return fill(" ".join(legal), width, initial_indent="   ", subsequent_indent="   ")
    numbered = list(enumerate(legal, 1))
    if in_full or len(legal) <= _ALL_NUMBERED:
        cells = [f"{number:>4} {action}" for number, action in numbered]
        cell = max(map(len, cells)) + 1
        rows = -(-len(cells) // max(width // cell, 1))
        return "\n".join(
            "".join(each.ljust(cell) for each in cells[row::rows]).rstrip() for row in range(rows)
        )
    lines = []
    for stem, group in groupby(numbered, key=lambda each: each[1].rpartition(" ")[0] or each[1]):
        numbers, actions = zip(*group, strict=True)
        if len(numbers) == 1:
            lines.append(f"{numbers[0]:>8} {actions[0]}")
        else:
            ends = " ".join(action.rpartition(" ")[2] for action in actions)
            lead = f"{f'{numbers[0]}-{numbers[-1]}':>8} {stem}: "
            lines.append(fill(ends, width, initial_indent=lead, subsequent_indent=" " * len(lead)))
    return "\n".join(lines)


def _are_numbers(legal: Sequence[str]) -> bool:
    """Such actions get no second number from the menu, which could be taken for another action."""
    return all(action.isdecimal() for action in legal)


def chosen(typed: str, legal: Sequence[str]) -> str:
    """The action for a number from the menu. Anything else is left to the rules."""
    if typed in legal or not typed.isdecimal() or _are_numbers(legal):
        return typed
    if len(typed) > 9 or not 1 <= int(typed) <= len(legal):
        raise UnreadableAction(f"the actions are numbered from 1 to {len(legal)}")
    return legal[int(typed) - 1]


def ask(prompt: str, words: Sequence[str] = ()) -> str:
    """A line, with Tab completing it to one of `words`. Raises `EOFError` at the end of input."""
    if sys.stdin.isatty():
        _complete_to(words)
    line = input(prompt)
    if not sys.stdin.isatty():
        print()
    return " ".join(line.split())


def _complete_to(words: Sequence[str]) -> None:
    def complete(start: str, index: int) -> str | None:
        fitting = [word for word in words if word.lower().startswith(start.lower())]
        return fitting[index] if index < len(fitting) else None

    with suppress(ImportError):
        import readline

        readline.set_completer(complete)
        readline.set_completer_delims("")
        readline.parse_and_bind(
            "bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete"
        )
