"""Unpacking a zip or a tar, within the limits and never outside its folder."""

import errno
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from showring.bots.hand_ins.archive_formats import DAMAGE, Member, members_of
from showring.bots.hand_ins.files import REPOSITORY, Allowance, set_mode
from showring.bots.own_files import ENVIRONMENT, OF_AN_ENVIRONMENT, TOO_DEEP, is_clutter
from showring.limits import CLASS_BYTES, CLASS_FILES, FOLDER_DEPTH
from showring_engine.errors import InputError, quoted

_FAULTS_OF_THE_ARCHIVE = (errno.EINVAL, errno.ENAMETOOLONG, errno.EILSEQ, errno.EOVERFLOW)


def unpack(archive: Path, into: Path, allowance: Allowance) -> None:
    """Unpack a whole archive, or raise `InputError`. Every member is checked before anything is written."""
    with members_of(archive, allowance) as members:
        wanted = _wanted(members)
        _check([member for member, _ in wanted], allowance)
        for member, path in wanted:
            _write(member, into / path)


def unpack_what_is_sound(archive: Path, into: Path) -> dict[Path, str]:
    """Unpack an archive of many people's work. One that is refused is given with its fault, and left out."""
    faults, allowance = {}, Allowance(CLASS_BYTES, CLASS_FILES)
    with members_of(archive, allowance) as members:
        wanted = _wanted(members)
        folders = [path.parent for member, path in wanted if not member.is_folder]
        wrapping = min(len(Path(os.path.commonpath(folders or [Path()])).parts), FOLDER_DEPTH)
        placed = [(member, path, into.joinpath(*path.parts[: wrapping + 1])) for member, path in wanted]
        by_entry = defaultdict(list)
        for member, _, entry in placed:
            by_entry[entry].append(member)
        for entry, own in by_entry.items():
            try:
                _check(own, Allowance())
            except InputError as error:
                faults[entry] = str(error)
        sound = [member for member, _, entry in placed if entry not in faults]
        allowance.spend(sum(member.size for member in sound), len(sound))
        for member, path, entry in placed:
            try:
                if entry not in faults:
                    _write(member, into / path)
            except InputError as error:
                faults[entry] = str(error)
    for entry in faults:
        with suppress(OSError):  # Leaves a mark by which it is listed.
            entry.parent.mkdir(parents=True, exist_ok=True)
            entry.touch()
    return faults


def _wanted(members: Sequence[Member]) -> list[tuple[Member, Path]]:
    """The members worth unpacking, each with a path that cannot leave its folder."""
    split = [tuple(part for part in each.name.split("/") if part not in ("", ".", "..")) for each in members]
    environments = {parts[:-1] for parts in split if parts[-1:] == (ENVIRONMENT,)}

    def is_left_out(parts: tuple[str, ...]) -> bool:
        return parts in environments or any(
            is_clutter(part)
            or (at <= FOLDER_DEPTH and part in OF_AN_ENVIRONMENT and parts[:at] in environments)
            for at, part in enumerate(parts)
        )

    wanted, repositories = [], set()
    for member, parts in zip(members, split, strict=True):
        if _leaves(member) or (parts and not is_left_out(parts)):
            wanted.append((member, Path(*parts or ["unnamed"])))
        elif REPOSITORY in parts and not is_left_out(above := parts[: parts.index(REPOSITORY)]):
            repositories.add(Path(*above, REPOSITORY))  # An empty folder is enough to tell one by.
    return wanted + [(Member(str(path), is_folder=True), path) for path in repositories]


def _leaves(member: Member) -> bool:
    return ".." in member.name.split("/") or bool(re.match(r"/.|[A-Za-z]:/", member.name))


def _check(members: Sequence[Member], allowance: Allowance) -> None:
    for member in members:
        if _leaves(member):
            raise InputError(f"has a path that leaves its folder, {quoted(member.name)}; zip the files again")
        if member.fault:
            raise InputError(member.fault)
        if member.name.count("/") > FOLDER_DEPTH:
            raise InputError(TOO_DEEP)
    allowance.spend(sum(member.size for member in members), len(members))


def _write(member: Member, path: Path) -> None:
    try:
        (path if member.is_folder else path.parent).mkdir(parents=True, exist_ok=True)
        if not member.is_folder and (packed := member.open()):
            with packed, path.open("xb") as file:
                shutil.copyfileobj(packed, file)
            set_mode(path, member.mode)
            os.utime(path, (member.saved, member.saved))
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"has two files called {quoted(member.name)}; remove one") from None
    except (*DAMAGE, OSError) as error:
        if not isinstance(error, DAMAGE) and error.errno not in _FAULTS_OF_THE_ARCHIVE:
            raise
        raise InputError(f"is damaged at {quoted(member.name)}; zip the files again") from None
