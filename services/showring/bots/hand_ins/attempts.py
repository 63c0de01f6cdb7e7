"""What became of each hand-in of a class: the bot that it gave, or the reason that it is left out."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from os.path import commonprefix, getsize
from pathlib import Path

from showring.bots.folders import default_name
from showring.bots.hand_ins.downloads import MAIN_FILES, Entry, replaced_by, scratch
from showring.bots.hand_ins.files import REPOSITORY
from showring.bots.hand_ins.one import NoCode, read_hand_in
from showring.bots.own_files import hand_in_files
from showring.bots.ownership import Fence
from showring.bots.programs import load_program
from showring.bots.sources import is_python, source, with_imports
from showring.limits import HAND_IN_BYTES, NAME_LENGTH, check_bot_name
from showring.tournaments.model import BotPath
from showring.tournaments.people import Person, bot_name
from showring_engine.errors import InputError


@dataclass(frozen=True, kw_only=True)
class HandIn:
    """A hand-in, with either `bot` or `reason`."""

    download: Path
    source: str
    """Its name in the download."""
    name: str = ""
    """What its bot is to be called."""
    people: tuple[Person, ...] = ()
    """Its author on the roster, or all the members of its team."""
    bot: Path | None = None
    """What `load_program` takes."""
    reason: str = ""
    """Why it is left out, and what to do. It completes a sentence that starts with `source`."""
    in_place: bool = False
    """Whether it lay in a plain folder as a bot, and so needed no unpacking or building."""
    replaced: bool = False
    """Whether another hand-in of the same person or team counts instead."""
    from_platform: bool = False
    """Whether a learning platform named it."""

    @property
    def found(self) -> BotPath | None:
        return BotPath(self.name, self.bot, fixed=bool(self.people), in_class=True) if self.bot else None

    @property
    def roster_ids(self) -> list[str]:
        """One for each row that it has in a spreadsheet, and so an empty one if it is nobody's."""
        return [person.id for person in self.people] or [""]

    def left_out(self, reason: str) -> "HandIn":
        return replace(self, bot=None, reason=reason)


def hand_ins_of(
    entries: Sequence[Entry], people: Mapping[int, tuple[Person, ...]] = {}, reasons: Mapping[int, str] = {}
) -> list[HandIn]:
    """A `HandIn` for each entry, in the same order. Of one author's attempts, the latest counts.

    By place in `entries`, `people` says whose each is, and `reasons` why it is left out unread.
    """
    settled = {at: _unread(entries[at], ()).left_out(why) for at, why in reasons.items()}
    by_owner: dict[object, list[int]] = defaultdict(list)
    for at, entry in enumerate(entries):
        if at not in settled:
            alone = at if entry.keeps_name else entry.label.account or entry.label.who.casefold()
            by_owner[people.get(at, alone)].append(at)
    for places in by_owner.values():
        own = _one_persons([entries[at] for at in places], people.get(places[0], ()))
        settled |= dict(zip(places, own, strict=True))
    repositories = [entry for entry in entries if os.path.exists(entry.path / REPOSITORY)]
    from_github = bool(assignment_of(repositories))
    hand_ins = [
        replace(settled[at], from_platform=from_github or bool(entry.label.account))
        for at, entry in enumerate(entries)
    ]
    return list(_named_apart(hand_ins))


def assignment_of(entries: Sequence[Entry]) -> str:
    """The start that the folders' names share. GitHub Classroom names each repository ASSIGNMENT-USER."""
    folders = [entry.label.who for entry in entries if entry.path.is_dir() and not entry.label.account]
    return commonprefix(folders).rpartition("-")[0] if len(folders) > 1 else ""  # noqa: RUF071


def _named_apart(hand_ins: list[HandIn]) -> Iterator[HandIn]:
    """A bot that plays as it lies keeps its name, so it is the other that gets a number."""
    kept, taken = {each.name for each in hand_ins if each.in_place}, {each.name for each in hand_ins}
    for each in hand_ins:
        if each.bot and not each.in_place and each.name in kept:
            numbered = (f"{each.name[: NAME_LENGTH - 5]}-{number}" for number in count(2))
            each = replace(each, name=next(name for name in numbered if name not in taken))
            taken.add(each.name)
        yield each


def _unread(entry: Entry, people: tuple[Person, ...]) -> HandIn:
    name = default_name(entry.path) if entry.keeps_name else entry.label.who
    return HandIn(
        download=entry.download,
        source=entry.path.name,
        name=people[0].public_name if people else name if entry.keeps_name else bot_name(name),
        people=people,
    )


def _one_persons(entries: Sequence[Entry], people: tuple[Person, ...]) -> Iterator[HandIn]:
    """The latest that holds code counts, even if it is broken. An earlier one never plays in its place."""
    by_upload = all(entry.label.upload for entry in entries if entry.is_attempt)
    times = [entry.label.upload if by_upload else _saved(entry) for entry in entries] if entries[1:] else [0]
    order = [
        (time, entry.label.copy, by_upload and entry.label.file.lower() in MAIN_FILES)
        for time, entry in zip(times, entries, strict=True)
    ]
    read: dict[int, HandIn] = {}
    latest: int | None = None
    for at in sorted(range(len(entries)), key=order.__getitem__, reverse=True):
        entry = entries[at]
        if latest is not None and entry.is_attempt and order[at] < order[latest]:
            read[at] = _unread(entry, people).left_out(replaced_by(entries[latest]))
            continue
        read[at], holds_code = _read(entry, people)
        if not (holds_code and entry.is_attempt):
            continue
        if latest is None:
            latest = at
        elif people[1:] and _contents(entry) == _contents(entries[latest]):
            read[at] = read[at].left_out(f"is a team-mate's copy of {entries[latest].path.name}")
        else:
            for one, other in ((at, latest), (latest, at)):
                why = f"was saved at the same time as {entries[other].path.name}; remove one of them"
                read[one] = read[one].left_out(why)
    counted = max(read, key=order.__getitem__) if latest is None else latest
    return (replace(read[at], replaced=at != counted) for at in range(len(entries)))


def _saved(entry: Entry) -> float:
    try:
        return max((file.lstat().st_mtime for file in hand_in_files(entry.path)), default=0)
    except (InputError, OSError):
        return 0


def _contents(entry: Entry) -> list[bytes] | Path:
    """What its files hold, or else its path, which equals no other's."""
    try:
        files = [*hand_in_files(entry.path), *entry.beside.values()]
        if all(file.is_file() for file in files) and sum(map(getsize, files)) <= HAND_IN_BYTES:
            return [file.read_bytes() for file in files]
    except (InputError, OSError):
        pass
    return entry.path


def _read(entry: Entry, people: tuple[Person, ...]) -> tuple[HandIn, bool]:
    """The hand-in, and whether it holds any code."""
    hand_in = _unread(entry, people)
    if entry.fault:
        return hand_in.left_out(entry.fault), True
    try:
        if entry.in_place and entry.keeps_name and not people:
            return replace(hand_in, bot=entry.path, in_place=True), True
        try:
            check_bot_name(hand_in.name)
        except InputError as error:
            raise InputError(f"{error}; rename it") from None
        bot = _copied(entry)
        load_program(str(bot), in_class=True)
    except InputError as error:
        reason = re.sub(rf"{re.escape(str(scratch()))}/\w+/(bot/)?", "", str(error))
        return hand_in.left_out(reason), not isinstance(error, NoCode)
    except OSError as error:
        if not str(error.filename).startswith(str(entry.path)):
            raise
        return hand_in.left_out(f"cannot be read: {error.strerror}"), True
    return replace(hand_in, bot=bot), True


def _copied(entry: Entry) -> Path:
    """The bot, under a path that says nothing of its author, since tracebacks show paths."""
    path, beside, name = entry.path, entry.beside, entry.label.file
    if path.is_symlink():
        Fence(path, in_class=True).start(path)
    if entry.in_place and not path.is_dir() and not is_python(path):
        return path
    if entry.in_place and path.is_dir() and load_program(str(path)).interpreter and entry.keeps_name:
        return path  # It may have an environment of its own, which a copy would lack.
    if is_python(path) and path.is_file():
        modules = with_imports(path, may_have=Fence(path, in_class=True).imports)[1:]
        beside = beside | {file.relative_to(path.parent): file for file in modules}
        imported = {module.partition(".")[0] for file in beside.values() for module in source(file).modules}
        if Path("bot.py") not in beside and Path(name).stem not in imported:
            name = "bot.py"
    return read_hand_in(path, scratch(), beside, name)
