"""What the name of a file or folder says about who handed it in."""

import re
from pathlib import Path
from typing import NamedTuple

from showring.bots.endings import stem

_MOODLE = re.compile(r"(?P<who>.*?)_(?P<account>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_CANVAS = re.compile(r"(?P<who>.*?)_(?:LATE_|late_)?(?P<account>\d+)_(?P<upload>\d{2,18})_(?P<file>.+)")
_COPY_NUMBER = re.compile(r"(?:-\d{1,2}| ?\(\d{1,3}\))+$")
_BROWSER_COPY = re.compile(r" ?\((\d{1,3})\)$")


class Label(NamedTuple):
    """The parts of a name such as `lee_LATE_1234_5678_bot-1.py`."""

    who: str
    file: str
    """What its author called it."""
    account: str = ""
    """The learning platform's number for the person. Empty if no platform named the file."""
    upload: int = 0
    """Canvas's number for the upload, which rises with time."""
    copy: int = 0
    """The 2 of `ada (2).py`."""


def read_label(path: Path) -> Label:
    if found := _MOODLE.fullmatch(path.name):
        return Label(found["who"], (found["file"] or "").lstrip("."), found["account"])
    if found := _CANVAS.fullmatch(path.name):
        file = Path(found["file"])
        name = (_COPY_NUMBER.sub("", file.stem).lstrip(".") or "bot") + file.suffix
        return Label(found["who"], name, found["account"], int(found["upload"]))
    who = path.name if path.is_dir() else stem(path)
    copy = _BROWSER_COPY.search(who)
    return Label(_BROWSER_COPY.sub("", who) or who, path.name, copy=int(copy[1]) if copy else 0)
