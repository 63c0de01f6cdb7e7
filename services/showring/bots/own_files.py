"""Listing a folder's files: the one walk that says which of them belong to a bot."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from showring.limits import BOT_BYTES, BOT_FILES, FOLDER_DEPTH
from showring_engine.errors import InputError

SCRIPT = re.compile(
    r"\.(py|pyz|[mc]?js|ts|jar|java|dll|wasm|rb|pl|php|lua|sh|r|jl|go|exs|hs)$", re.IGNORECASE
)
"""The name of a file that an interpreter is given to run. Released versions depend on this very list."""
DATABASE = "showring.db"
HAND_IN = "showring_hand_in_"
"""Starts the name of the temporary folder in which one hand-in is unpacked."""
ENVIRONMENT = "pyvenv.cfg"
"""Marks a virtual environment, whatever its folder is called."""
OF_AN_ENVIRONMENT = {"bin", "etc", "include", "lib", "lib64", "share", "Include", "Lib", "Scripts"}
"""The folders that an environment makes. After `python -m venv .`, the bot lies beside these."""
TOO_DEEP = f"has folders nested deeper than the limit of {FOLDER_DEPTH}; flatten them"
_LEFT_BY_TOOLS = {"__pycache__", "__macosx", "thumbs.db", "desktop.ini", ENVIRONMENT}


def is_environment(folder: Path) -> bool:
    """Whether it is a virtual environment or conda's, whatever it is called."""
    return os.path.exists(folder / ENVIRONMENT) or os.path.isdir(folder / "conda-meta")


def is_clutter(name: str) -> bool:
    """Whether it is something that a tool left, and no part of a hand-in."""
    return name.startswith(".") or name.lower() in (*_LEFT_BY_TOOLS, "venv", "cachedir.tag")


def walk(top: Path, hidden: bool = False, hand_in: bool = False) -> Iterator[Path]:
    """A folder's files and links, less caches, environments and Showring's data. No link is followed.

    Names that start with a dot are left out unless `hidden`. Versions depend on the order.
    The bot of a `hand_in` may lie in any of its folders, so each is read as the top one is, or raises.
    """

    def counts(name: str) -> bool:
        is_left_out = is_clutter(name) if hand_in else name.startswith(".") and not hidden
        return not (is_left_out or name.lower() in _LEFT_BY_TOOLS or name.startswith(DATABASE))

    def refuse(error: OSError) -> None:
        raise error

    for folder, folders, names in os.walk(top, onerror=refuse if hand_in else None):
        if hand_in and len(Path(folder).parts) - len(top.parts) > FOLDER_DEPTH:
            raise InputError(TOO_DEEP)
        if folder != str(top) and not hand_in and (DATABASE in names or is_environment(Path(folder))):
            folders.clear()
            continue
        if is_environment(Path(folder)):
            folders[:] = set(folders) - OF_AN_ENVIRONMENT
        folders[:] = sorted(filter(counts, folders))
        links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
        yield from (Path(folder, name) for name in sorted(filter(counts, [*names, *links])))


def hand_in_files(path: Path) -> list[Path]:
    """The files and links of a hand-in's folder, in the order of their paths, or else the one file."""
    return sorted(walk(path, hand_in=True)) if path.is_dir() else [path]


def folder_files(folder: Path, hidden: bool = False) -> list[Path]:
    """The files of `walk`. It stops at one more than a bot may have."""
    return list(islice(filter(os.path.isfile, walk(folder, hidden)), BOT_FILES + 1))


def files_under(path: Path) -> list[Path]:
    """A file, or a folder's files with the hidden ones, for a path that was asked for by name."""
    if not os.path.isdir(path):
        return [path]
    # Versions depend on the order, and Windows would sort paths without regard to case.
    return sorted(folder_files(path, hidden=True), key=lambda file: file.parts)


def hand_in_top(path: Path) -> Path | None:
    """The folder of the unpacked hand-in in which a path lies, if it lies in one."""
    return next((top for top in (path, *path.parents) if top.parent.name.startswith(HAND_IN)), None)


def check_size(files: Iterable[Path], bot: Path) -> None:
    """Raise `InputError`, with the remedy, for files that cannot all be stored. None of them is read."""
    try:
        sizes = {file: file.stat().st_size for file in files}
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be read: {error.strerror}") from None
    if len(sizes) > BOT_FILES:
        excess = f"more than the limit of {BOT_FILES:,} files"
    elif sum(sizes.values()) > BOT_BYTES:
        largest = max(sizes, key=sizes.__getitem__)
        excess = f"more than the limit of {BOT_BYTES >> 20} MB, and its largest file is {largest.name}"
    else:
        return
    raise InputError(
        f"{bot}: is too large to store, as it has {excess}. Move out what it does not need to play. If it "
        "needs it all, keep that data in another folder, open it by an absolute path, and use --no-sandbox"
    )


def within(path: Path, folders: Iterable[Path]) -> bool:
    """Whether an absolute path is, or lies in, one of these. `Path.is_relative_to` is many times slower."""
    return _as_folder(path).startswith(tuple(map(_as_folder, folders)))


def _as_folder(path: Path) -> str:
    return os.path.normcase(str(path)).rstrip(os.sep) + os.sep
