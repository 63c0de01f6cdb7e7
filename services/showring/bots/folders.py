"""Telling the bots in a folder from the other things that lie there."""

import os
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from showring.bots.endings import BUILT, is_packed, stem
from showring.bots.manifest import is_manifest, mistyped_key
from showring.bots.programs import Program, load_program, main_file
from showring.bots.sources import is_python, source
from showring.limits import check_bot_name
from showring_engine.errors import InputError, os_errors_as

_CODE = (".py", ".js", ".mjs", ".cjs", ".rb", ".sh", ".jar")


class Listing(NamedTuple):
    bots: dict[Path, Program]
    """In the order of their names."""
    broken: list[str]
    """Why each entry that is meant as a bot cannot be used."""
    passed_over: list[str]
    """A sentence for each entry that holds code, but is neither a bot nor used by one."""
    reasons: dict[Path, str]
    """Those of `broken` and `passed_over` that are about one file, without its path."""
    used: set[Path]
    """The entries that are parts of a bot."""


def default_name(path: Path) -> str:
    return path.name if path.is_dir() else stem(path)


def is_download(path: Path) -> bool:
    """Whether it is a folder, or a file that must be unpacked or built, and so is read as hand-ins are."""
    if os.path.isfile(path) and is_packed(path):
        return not source(path).executable if os.access(path, os.X_OK) else True
    return os.path.isdir(path)


def list_bots(folder: Path) -> Listing:
    """What an absolute folder holds. Entries whose names start with `.` or `_` are never bots."""
    with os_errors_as(f"{folder}: cannot be read"):
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))
    bots, reasons, broken, lookalikes = {}, {}, [], {}
    for path in paths:
        try:
            if _may_be_a_bot(path):
                _check_name(path)
                bots[path] = load_program(str(path), in_class=True)
            elif why := _why_it_is_no_bot(path):
                lookalikes[path] = why
        except InputError as error:
            broken.append(str(error))
            reasons[path] = str(error).removeprefix(f"{path}: ")
        except OSError as error:
            reasons[path] = f"cannot be read: {error.strerror}"
            broken.append(f"{path}: {reasons[path]}")
    described = {entry for path, bot in bots.items() for entry in bot.entries if entry != path}
    used = {file for path, bot in bots.items() for file in bot.files if file != path}
    parts = {path for file in used | described for path in (file, *file.parents)}
    reasons |= {path: why for path, why in lookalikes.items() if path not in parts}
    passed_over = [f"{path}: {reasons[path]}, so it is not entered" for path in lookalikes if path in reasons]
    for path, bot in list(bots.items()):
        acts = source(path).acts if bot.script == path else True
        if path in described or (not acts and path in used):
            del bots[path]
        elif acts is False:
            del bots[path]
            passed_over.append(f"{path}: has no function act(turn), so it is not entered")
    return Listing(bots, broken, passed_over, reasons, parts)


def _check_name(path: Path) -> None:
    try:
        check_bot_name(default_name(path))
    except InputError as error:
        raise InputError(f"{path}: {error}; rename it") from None


def _why_it_is_no_bot(path: Path) -> str:
    """The reason, if it was probably handed in as one."""
    if path.is_dir():
        inside = islice((file for pattern in ("*", "*/*") for file in path.glob(pattern)), 200)
        return "has no bot.py or bot.toml" if any(map(_looks_like_code, inside)) else ""
    if path.suffix.lower() == ".toml" and path.is_file():
        return mistyped_key(path)
    if is_packed(path):
        return "needs unpacking or building, which only a local run does"
    if not _looks_like_code(path):
        return ""
    if not path.is_file():
        return "is not a file that can be read"
    return "ends in .txt" if path.suffix.lower() == ".txt" else "is not executable and has no manifest"


def _looks_like_code(path: Path) -> bool:
    return is_packed(path) or path.name.lower().removesuffix(".txt").endswith((*_CODE, *BUILT))


def _may_be_a_bot(path: Path) -> bool:
    if not path.is_file():
        return main_file(path) is not None
    if path.suffix.lower() == ".toml":
        return is_manifest(path)
    if is_python(path):
        return True
    library = path.suffix in (".so", ".dylib")
    return not library and bool(path.stat().st_mode & 0o111) and source(path).executable
