"""A folder or archive, read as one bot or as the entries of a class."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from showring.bots.endings import CODE, CODE_AS_TEXT, OTHER_ARCHIVES, has_archive_name, is_archive
from showring.bots.folders import Listing, default_name, list_bots
from showring.bots.hand_ins.archive_formats import members_of
from showring.bots.hand_ins.files import REPOSITORY, Allowance, check_nesting
from showring.bots.hand_ins.gradescope import listed_labels
from showring.bots.hand_ins.one import can_start, read_hand_in, starts_among
from showring.bots.hand_ins.unpacking import unpack_what_is_sound
from showring.bots.labels import Label, read_label, read_labels
from showring.bots.notebooks import is_notebook, python_copies
from showring.bots.own_files import hand_in_files, is_clutter
from showring.bots.programs import beside_notebook, main_file
from showring.bots.sources import is_python, with_imports
from showring.limits import HAND_INS
from showring.tournaments.model import BotPath
from showring_engine.errors import InputError

_WORK = (*CODE, *CODE_AS_TEXT, ".zip", ".tar", ".tgz", *OTHER_ARCHIVES, ".pdf", ".doc", ".docx")
MAIN_FILES = ("bot.toml", "bot.py", "main.py")


@dataclass(frozen=True, kw_only=True)
class Entry:
    """Something in a class's folder that was probably handed in."""

    path: Path
    label: Label
    download: Path
    """The folder or archive as it was given."""
    in_place: bool = False
    """Whether it is a bot as it lies."""
    beside: dict[Path, Path] = field(default_factory=dict)
    """The other files that it needs, by the names that it knows them by."""
    fault: str = ""
    is_attempt: bool = True
    """False for what came with a hand-in, such as a report, and so replaces none."""
    keeps_name: bool = False
    """In a plain folder, every entry plays under the name of its file."""


@cache
def _temporary() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="showring-hand-ins-", ignore_cleanup_errors=True)


def scratch() -> Path:
    """Where hand-ins are unpacked. It lasts as long as this process."""
    return Path(_temporary().name)


def read_download(download: Path, is_class: bool = False) -> BotPath | list[Entry]:
    """One bot, or else a class's entries. `is_class` settles a doubtful case."""
    try:
        if download.is_file() and not is_archive(download):
            beside = beside_notebook(download) if is_notebook(download) else {}
            return BotPath(default_name(download), read_hand_in(download, scratch(), beside))
        if download.is_dir() and (listing := list_bots(download)).bots:
            if list(listing.bots) == [main_file(download)]:
                return BotPath(download.name, download)
            if [path.name for path in listing.bots] == ["main.py"] and not _has_platform_names(download):
                return BotPath("main", download)
            if [path.name for path in listing.bots] == ["src"] and not is_class:
                return BotPath(download.name, read_hand_in(download, scratch()))
            return _entries(download, download, listing, {})
        folder, faults = _opened(download)
        if _holds_a_class(folder, is_class):
            return _entries(download, folder, list_bots(folder), faults)
        if faults:
            raise InputError(next(iter(faults.values())))
        return BotPath(default_name(download), read_hand_in(download, scratch()))
    except InputError as error:
        raise InputError(
            str(error) if str(error).startswith(str(download)) else f"{download}: {error}"
        ) from None
    except OSError as error:
        if not str(error.filename).startswith(str(download)):
            raise
        raise InputError(f"{error.filename}: cannot be read: {error.strerror}") from None


def _visible(folder: Path) -> list[Path]:
    paths = sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    return [path for path in paths if not path.name.startswith("_") or read_label(path).account]


def _opened(download: Path) -> tuple[Path, dict[Path, str]]:
    """The folder inside any wrapping of archives and lone folders, and the faults of the files in it."""
    path, faults, depth = download, dict[Path, str](), 0
    while True:
        if is_archive(path):
            depth += 1
            check_nesting(depth)
            archive, path = path, Path(mkdtemp(dir=scratch()))
            faults |= unpack_what_is_sound(archive, path)
        inside = _visible(path)
        if len(inside) != 1 or inside[0].is_symlink() or _is_one_persons(inside[0]):
            return path, faults
        if not (inside[0].is_dir() or is_archive(inside[0])) or any(
            inside[0] not in bad.parents for bad in faults
        ):
            return path, faults
        path = inside[0]


def _is_one_persons(path: Path) -> bool:
    return bool(read_label(path).account) or os.path.exists(path / REPOSITORY)


def _has_platform_names(folder: Path) -> bool:
    return any(read_label(path).account for path in _visible(folder))


def _holds_a_class(folder: Path, is_class: bool) -> bool:
    inside = _visible(folder)
    if _has_platform_names(folder) or sum(map(_is_one_persons, inside)) > 1:
        return True
    starts = starts_among([path for path in inside if path.is_file()])
    starts = [path for path in starts if not (is_notebook(path) and {*python_copies(path)} & {*starts})]
    archives = [path for path in inside if is_archive(path) and (not starts or _may_pack_a_bot(path))]
    holders = [*starts, *archives, *(path for path in inside if path.is_dir() and _has_a_start(path))]
    holders = [path for path in holders if not path.name.lower().startswith("test")]
    if any(path.name.lower() in MAIN_FILES for path in starts):
        return len(holders) > 2 and not os.path.exists(folder / "bot.toml")  # A bot may come with a draft.
    return len(holders) > 1 or (is_class and bool(inside))


def _files_of(path: Path) -> list[Path]:
    try:
        return hand_in_files(path)
    except (InputError, OSError):
        return [path / "unreadable.zip"]


def _has_a_start(folder: Path) -> bool:
    return any(_may_pack_a_bot(file) or can_start(file) for file in _files_of(folder))


def _may_pack_a_bot(file: Path) -> bool:
    """Whether it is an archive that has code or archives in it, or cannot be read. Any other is data."""
    if not is_archive(file):
        return has_archive_name(file) and not file.is_dir()
    try:
        with members_of(file, Allowance()) as members:
            return any(
                each.name.lower().endswith((*CODE, ".toml")) or has_archive_name(Path(each.name))
                for each in members
            )
    except (InputError, OSError):
        return True


def _entries(download: Path, folder: Path, listing: Listing, faults: dict[Path, str]) -> list[Entry]:
    entries, uploads = [], defaultdict(list)
    listed = listed_labels(folder)
    faulty = {
        folder / path.relative_to(folder).parts[0]: why
        for path, why in faults.items()
        if folder in path.parents
    }
    paths = sorted({*_visible(folder), *listing.bots, *faulty})
    for path, label in zip(paths, read_labels(paths), strict=True):
        entry = Entry(
            path=path,
            label=listed.get(path.name, label),
            download=download,
            in_place=path in listing.bots,
            fault=faulty.get(path, ""),
            keeps_name=folder == download,
        )
        if entry.label.naming.fault:
            entries.append(replace(entry, fault=entry.label.naming.fault, is_attempt=False))
        elif entry.label.account and entry.label.file and path.is_file() and not entry.fault:
            uploads[entry.label.account].append(entry)
        elif entry.fault or entry.in_place:
            entries.append(entry)
        elif path in listing.reasons and (path.suffix.lower() == ".toml" or not os.path.exists(path)):
            entries.append(replace(entry, fault=listing.reasons[path]))
        elif path in listing.reasons or (path not in listing.used and _looks_like_work(entry)):
            entries.append(entry)
    entries = [
        each for each in entries if not (each.label.naming.is_receipt and each.label.account in uploads)
    ]
    entries = list(map(_with_modules, entries))
    modules = {entry.path.parent / name.parts[0] for entry in entries for name in entry.beside}
    entries = [entry for entry in entries if entry.in_place or entry.path not in modules]
    if len(entries) + len(uploads) > HAND_INS:
        raise InputError(f"has more hand-ins than the limit of {HAND_INS:,}")
    entries += [entry for files in uploads.values() for entry in _joined(files)]
    return sorted(entries, key=lambda entry: entry.path)


def _with_modules(entry: Entry) -> Entry:
    """A notebook among a class's, with the modules beside it that it imports."""
    if entry.fault or not (is_notebook(entry.path) and entry.path.is_file()):
        return entry
    try:
        return replace(entry, beside=beside_notebook(entry.path, in_class=True))
    except InputError as error:
        return replace(entry, fault=str(error).removeprefix(f"{entry.path}: "))


def _looks_like_work(entry: Entry) -> bool:
    """False for a teacher's own notes, lists and data."""
    if entry.label.account or _is_one_persons(entry.path) or (entry.path.is_dir() and not entry.keeps_name):
        return True
    names = [file.name.lower() for file in _files_of(entry.path)]
    return not names or any(
        name.endswith(_WORK) or (entry.path.is_dir() and "readme" in name) for name in names
    )


def _joined(uploads: Sequence[Entry]) -> Iterator[Entry]:
    """One person's separate uploads, with the helpers joined to each file that a bot starts from."""
    latest = {each.label.file: each for each in sorted(uploads, key=lambda each: each.label.upload)}
    renamed = Path(mkdtemp(dir=scratch()))
    for name, entry in latest.items():
        (renamed / name).symlink_to(entry.path)
    files = sorted(renamed.iterdir())
    starts = [
        *starts_among(files),
        *(file for file in files if _may_pack_a_bot(file) or _is_other_archive(file)),
    ]
    helpers = {Path(file.name): latest[file.name].path for file in files if file not in starts}
    imported = {used for file in starts if is_python(file) for used in with_imports(file)[1:]}
    plain_python = all(map(is_python, starts))
    for entry in uploads:
        file = renamed / entry.label.file
        if file in starts:
            needs_helpers = bool(helpers) and (not is_python(file) or len(with_imports(file)) > 1)
            yield replace(entry, beside=helpers, in_place=entry.in_place and not needs_helpers)
        elif entry.in_place and entry.keeps_name and file not in imported:
            yield entry
        elif not starts:
            yield replace(entry, is_attempt=file.name.lower().endswith(CODE))
        elif entry is not latest[entry.label.file]:
            yield replace(entry, fault=replaced_by(latest[entry.label.file]), is_attempt=False)
        elif is_notebook(file) or (is_python(file) and plain_python and file not in imported):
            yield replace(entry, is_attempt=False)


def _is_other_archive(file: Path) -> bool:
    return file.name.lower().endswith(OTHER_ARCHIVES) and not has_archive_name(file)


def replaced_by(later: Entry) -> str:
    return f"is replaced by the later {later.path.name}; remove that one if this should play"
