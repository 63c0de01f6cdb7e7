"""Practice: an entrant's matches that count for nothing. What is asked for, played and told."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from showring import limits
from showring.bots.endings import CPP
from showring.records.model import Record
from showring.text_files import read_text
from showring.tournaments.model import BotLimits, Entrant
from showring_engine.errors import InputError, quoted
from showring_engine.setups import Setup

USUAL_MATCHES = 4


class SourceFile(NamedTuple):
    """A bot in one file."""

    name: str
    text: str

    @classmethod
    def read(cls, path: Path) -> "SourceFile":
        check_source_file(path.name, 0)
        return cls(path.name, read_text(path))


@dataclass(frozen=True, kw_only=True)
class PracticeRequest:
    """What plays is the draft, or else the submission with this number, or else the one that plays now."""

    rival: str
    draft: SourceFile | None = None
    number: int = 0
    matches: int = USUAL_MATCHES


@dataclass(frozen=True, kw_only=True)
class Practice:
    """All that a worker is told. It names no tournament and no seed, so nothing sealed can be played."""

    setup: Setup
    limits: BotLimits
    name: str
    """The entrant's."""
    bot: Entrant | SourceFile
    rival: Entrant


class Print(NamedTuple):
    """What a bot printed as it chose an action, when `step` actions had been made."""

    step: int
    text: str


class Problem(NamedTuple):
    """Why a bot could not be read or built, or why it forfeited."""

    reason: str
    line: int = 0
    """In the draft, from 1. 0 if it is not known."""
    log: str = ""


class Practised(NamedTuple):
    """One match, with no logs in its record. There is none if the entrant's bot could not start."""

    record: Record | None = None
    seat: int = 0
    prints: tuple[Print, ...] = ()
    problem: Problem | None = None


def check_request(request: PracticeRequest) -> None:
    if not 1 <= request.matches <= limits.PRACTICE_MATCHES:
        raise InputError(f"a practice has from 1 to {limits.PRACTICE_MATCHES} matches, not {request.matches}")
    if request.draft:
        if request.number:
            raise InputError("a practice plays a draft or an upload, not both")
        check_source_file(request.draft.name, len(request.draft.text.encode()))


def check_source_file(name: str, size: int) -> None:
    """Raise `InputError` unless a file with this name and so many bytes can be a draft."""
    if Path(limits.check_text("file name", name, 255)).suffix.lower() not in (".py", ".java", *CPP):
        raise InputError(f"a draft is one file of Python, Java or C++, and {quoted(name)} is not")
    if size > limits.DRAFT_BYTES:
        raise InputError(f"{quoted(name)} is larger than a draft's limit of {limits.DRAFT_BYTES >> 10} KB")


def line_of_error(log: str, files: Iterable[str]) -> int:
    """The innermost line of these files that a traceback names, or the first that a compiler refuses."""
    name = "|".join(map(re.escape, files))
    if frames := re.findall(rf'^ +File "(?:{name})", line (\d{{1,7}})(,|$| in )', log, re.MULTILINE):
        is_innermost_first = frames[-1][1] == " in "  # As it is for a bot that ran out of time.
        return int(frames[0 if is_innermost_first else -1][0])
    found = re.search(rf"(?<!\w)(?:{name}):(\d{{1,7}})(?:(?::\d+)?: (?:fatal )?error|\))", log)
    return int(found[1]) if found else 0
