"""Reading a square board's rows from the text that OpenSpiel draws."""

import re
from collections.abc import Callable

RowReader = Callable[[str], list[str]]
"""Gives the rows from top to bottom, each with one character for a cell, which is `.` if it is empty."""


def picture_rows(line: str, letters: str) -> RowReader:
    """`line` matches a row, with its cells as the group.

    `letters` are OpenSpiel's for an empty cell, for the pieces of seats 0 and 1, and for any kings of theirs.
    """
    pattern = re.compile(f"^{line}$", re.MULTILINE)
    ours = str.maketrans(letters, ".xoXO"[: len(letters)], " ")
    return lambda text: [cells.translate(ours) for cells in pattern.findall(text)]


def fen_rows(fen: str) -> list[str]:
    """The pieces keep the FEN's letters. Marks such as shogi's `+` are kept too."""
    placement = re.split(r"[ \[]", fen)[0]
    return re.sub(r"\d", lambda run: "." * int(run[0]), placement).split("/")
