"""What the name of a file or folder says about who handed it in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from showring.bots.endings import stem


class Naming(NamedTuple):
    """One way in which a learning platform names what it was given."""

    pattern: str = ""
    """It finds `who` and `account`, and perhaps `file`, and `upload` or `time`."""
    account_is: Literal["id", "participant", "login", "unlisted"] = "unlisted"
    """What the platform's class list calls the account. A participant's number may be a group's instead."""
    time: str = ""
    """The format of `time`."""
    added: str = ""
    """A pattern for what the platform adds to the stem of a file whose name it has met before."""
    fault: str = ""
    """Why such a file is no bot."""
    is_receipt: bool = False
    """Whether one comes with every hand-in, and so is of interest only when it is alone."""
    if_unknown: str = "matches nobody on the roster; add the person or team, or name it after their id"


_CANVAS_WHO = r"(?P<who>.*?)_(?:LATE_|late_)?(?P<account>\d+)"
_CANVAS_ANONYMOUS = r"(?:LATE_)?(?P<who>anon_(?P<account>[A-Za-z0-9]{5}))"
_CANVAS_UPLOAD = r"_(?P<upload>\d{2,18})_(?P<file>.+)"
_CANVAS_ENTRY = r"_(?:text|link)\.html"
_CANVAS_COPY = r"(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d{1,2}| ?\(\d{1,3}\)){1,5}$"
# Both the assignment's title and a user name may have underscores, so the two together are the account.
_BLACKBOARD = r"(?P<account>.*?_(?P<who>[^_]+))_attempt_(?P<time>\d{4}(?:-\d\d){5})"
_BRIGHTSPACE = r"(?P<account>\d+)-\d+ - (?P<who>.+?) - (?P<time>\w{3} \d\d?, \d{4} \d{3,4} [AP]M)"
_NOT_A_FILE = "is text or a link, with no file; save the code under this person's id, beside the others"
_ANONYMOUS = "is marked anonymously; run without the roster, or download again once the names are shown"

_NAMINGS = (
    Naming(r"(?P<who>.*?)_(?P<account>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?", "participant"),
    Naming(_BLACKBOARD + r"_(?P<file>.+)", "login", time="%Y-%m-%d-%H-%M-%S"),
    Naming(_BLACKBOARD + r"\.txt", "login", time="%Y-%m-%d-%H-%M-%S", fault=_NOT_A_FILE, is_receipt=True),
    Naming(_BRIGHTSPACE + r"(?: - (?P<file>.+))?", time="%b %d, %Y %I%M %p"),
    Naming(_CANVAS_ANONYMOUS + _CANVAS_UPLOAD, "id", added=_CANVAS_COPY, if_unknown=_ANONYMOUS),
    Naming(_CANVAS_ANONYMOUS + _CANVAS_ENTRY, "id", fault=_NOT_A_FILE, if_unknown=_ANONYMOUS),
    Naming(_CANVAS_WHO + _CANVAS_UPLOAD, "id", added=_CANVAS_COPY),
    Naming(_CANVAS_WHO + _CANVAS_ENTRY, "id", fault=_NOT_A_FILE),
)
_BROWSER_COPY = re.compile(r" ?\((\d{1,3})\)$")


class Submitter(NamedTuple):
    """Somebody whom a download lists as an author of a hand-in."""

    name: str
    id: str
    email: str


class Label(NamedTuple):
    """The parts of a name such as `lee_LATE_1234_5678_bot-1.py`."""

    who: str
    file: str
    """What its author called it."""
    account: str = ""
    """What the learning platform knows the person by. Empty if no platform named the file."""
    upload: int = 0
    """A number from the platform that rises with the time of uploading."""
    copy: int = 0
    """The 2 of `ada (2).py`."""
    naming: Naming = Naming()
    submitters: tuple[Submitter, ...] = ()


def read_label(path: Path) -> Label:
    """The label of a file or folder that is seen by itself."""
    return read_labels([path])[0]


def read_labels(paths: Sequence[Path]) -> list[Label]:
    """The labels of a download's entries.

    Part of a name is its author's to choose, and may look like another platform's name for somebody else.
    So the platform that fits most of the names decides, and then the order of the table.
    """
    readings = [list(_readings(path.name)) for path in paths]
    fitted = Counter(kind for labels in readings for kind in {label.naming.account_is for label in labels})
    return [
        max(labels, key=lambda label: fitted[label.naming.account_is]) if labels else _plain_label(path)
        for path, labels in zip(paths, readings, strict=True)
    ]


def _readings(name: str) -> Iterator[Label]:
    for naming in _NAMINGS:
        if found := re.fullmatch(naming.pattern, name):
            with suppress(ValueError):  # It only looked like a time.
                yield _platforms_label(naming, found.groupdict(""))


def _plain_label(path: Path) -> Label:
    who = path.name if path.is_dir() else stem(path)
    copy = _BROWSER_COPY.search(who)
    return Label(_BROWSER_COPY.sub("", who) or who, path.name, copy=int(copy[1]) if copy else 0)


def _platforms_label(naming: Naming, parts: dict[str, str]) -> Label:
    file, upload = parts.get("file", ""), parts.get("upload", "0")
    if naming.added:
        file = (re.sub(naming.added, "", Path(file).stem).lstrip(".") or "bot") + Path(file).suffix
    if naming.time:
        padded = re.sub(r" (\d{3}) ", r" 0\1 ", parts["time"])  # Or 115 would be five past eleven.
        upload = datetime.strptime(padded, naming.time).strftime("%Y%m%d%H%M%S")
    return Label(parts["who"], file.lstrip("."), parts["account"], int(upload), naming=naming)
