"""A sheet's lines, labels, items and words, and the faults that name a line."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from showring_engine.dealing import Dealer
from showring_engine.errors import InputError, quoted, unknown
from showring_engine.names import fold

VERSION = 1
MOST_BYTES = 2 << 20
KEYS = ("sheet", "game", "players", "options", "components", "rules", "date")
"""The labels of a heading, beside the names of the game's piles."""
AS_LAID = "as laid"
UNNAMED = "?"
SEED = "score sheet"
"""That of every sheet's match. It gives only the pieces that never came out."""

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_LABEL = re.compile(rf'\s*+({_QUOTED}\s*+|[^:,;#"]++):')
_TOKEN = re.compile(rf'{_QUOTED}|#.*|[,;"]|[^\s,;#"]+')
_SEAT = re.compile(r"seat-?([0-9]{1,3})")
_PLAIN = re.compile(r'[^\s,;:#"]+')


class SheetFault(InputError):
    """Something is wrong on this line of a sheet, counted from 1."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Blame this line for any bad input within."""
    try:
        yield
    except SheetFault:
        raise
    except InputError as error:
        raise SheetFault(line, str(error)) from None


class Item(NamedTuple):
    """What stands between two commas."""

    line: int
    start: int
    end: int
    words: list[str]
    """As typed, with any quotation marks."""

    @property
    def text(self) -> str:
        return " ".join(map(unquoted, self.words))


class Part(NamedTuple):
    """A line with a label, and any lines without one that follow it."""

    line: int
    label: str
    start: int
    """The column after its colon."""
    items: list[Item]

    @property
    def text(self) -> str:
        return " ".join(item.text for item in self.items)


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.rstrip())


def parts_of(lines: Sequence[str]) -> list[Part]:
    parts: list[Part] = []
    for number, line in enumerate(lines, 1):
        with on_line(number):
            if label := _LABEL.match(line):
                parts.append(Part(number, unquoted(" ".join(label[1].split())), label.end(), []))
            rest = label.end() if label else 0
            if label and fold(parts[-1].label) == "components" and line[rest:].lstrip().startswith("{"):
                parts[-1].items.append(Item(number, rest, len(line), [line[rest:].strip()]))
            elif items := _items(number, line, rest):
                if not parts:
                    raise InputError(f"a sheet begins with `sheet: {VERSION}`, and a comment with #")
                parts[-1].items.extend(items)
    return parts


def _items(number: int, line: str, start: int) -> list[Item]:
    runs: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(line, start):
        if token[0] == '"':
            raise InputError("a quotation mark is not closed")
        if token[0] in ",;":
            runs.append([])
        elif not token[0].startswith("#"):
            unquoted(token[0])
            runs[-1].append(token)
    return [Item(number, run[0].start(), run[-1].end(), [each[0] for each in run]) for run in runs if run]


def unquoted(word: str) -> str:
    if not word.startswith('"'):
        return word
    try:
        return str(json.loads(word))
    except ValueError:
        raise InputError(f"within quotation marks, write \\\\ for a backslash: {quoted(word)}") from None


def spelled(word: object) -> str:
    """A word as a sheet has it: in quotation marks if it could be misread."""
    if word is None:
        return UNNAMED
    text = str(word)
    is_plain = _PLAIN.fullmatch(text) and text.isprintable() and text != UNNAMED
    return text if is_plain else json.dumps(text, ensure_ascii=not text.isprintable())


def keys_for(dealer: Dealer) -> list[str]:
    return [*KEYS, *(pile.name for pile in dealer.piles if pile.set_up)]


def seat_of(label: str, names: Sequence[str]) -> int:
    """The seat that a turn's label means: a player's name, or such as `seat 0`."""
    if (numbered := _SEAT.fullmatch(fold(label))) and int(numbered[1]) < len(names):
        return int(numbered[1])
    seats = [seat for seat, name in enumerate(names) if fold(name) == fold(label)]
    if not seats:
        raise InputError(unknown("player", label, names))
    if len(seats) > 1:
        raise InputError(
            f"several players are called {quoted(label)}; write seat {' or seat '.join(map(str, seats))}"
        )
    return seats[0]


def labels_for(names: Sequence[str], dealer: Dealer) -> list[str]:
    """What to call each seat: by its name, unless that could mean something else."""
    folded, keys = [fold(name) for name in names], list(map(fold, keys_for(dealer)))

    def is_clear(name: str) -> bool:
        is_tidy = name == " ".join(name.split())
        is_taken = fold(name) in keys or _SEAT.fullmatch(fold(name)) or folded.count(fold(name)) > 1
        return is_tidy and not is_taken

    return [spelled(name) if is_clear(name) else f"seat {seat}" for seat, name in enumerate(names)]
