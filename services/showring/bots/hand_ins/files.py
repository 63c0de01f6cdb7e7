"""Which of a hand-in's files count, and copying them within the limits."""

import os
import shutil
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from showring.limits import FOLDER_DEPTH, HAND_IN_BYTES, HAND_IN_FILES, TAR_EXCESS
from showring_engine.errors import InputError, quoted

REPOSITORY = ".git"
ENVIRONMENT = "pyvenv.cfg"
"""Marks a virtual environment, whatever its folder is called."""
TOO_DEEP = f"has folders nested deeper than the limit of {FOLDER_DEPTH}; flatten them"
_CLUTTER = {"__macosx", "__pycache__", "venv", "thumbs.db", "desktop.ini"}
_OF_AN_ENVIRONMENT = {
    ENVIRONMENT,
    "cachedir.tag",
    "bin",
    "etc",
    "include",
    "lib",
    "lib64",
    "scripts",
    "share",
}


@dataclass
class Allowance:
    """The bytes and files that may be written. All the archives within one hand-in share one."""

    most_bytes: int = HAND_IN_BYTES
    most_files: int = HAND_IN_FILES
    size: int = 0
    files: int = 0
    passed_over: int = 0

    def spend(self, size: int, files: int = 1) -> None:
        self.size, self.files = self.size + size, self.files + files
        if self.size > self.most_bytes:
            raise self._too_large()
        if self.files > self.most_files:
            raise InputError(f"has more files than the limit of {self.most_files:,}; remove some files")

    def pass_over(self, size: int) -> None:
        """Count bytes of a tar that are decompressed only to list it."""
        self.passed_over += size
        if self.passed_over > TAR_EXCESS * self.most_bytes:
            raise self._too_large()

    def _too_large(self) -> InputError:
        most = self.most_bytes >> 20
        return InputError(f"is larger unpacked than the limit of {most:,} MiB; remove some files")


def is_clutter(name: str) -> bool:
    """Whether it is something that a tool left, and no part of a bot."""
    return name.startswith(".") or name.lower() in _CLUTTER


def is_of_environment(name: str) -> bool:
    """Whether a virtual environment makes this. After `python -m venv .`, the bot lies beside these."""
    return name.lower() in _OF_AN_ENVIRONMENT


def own_files(folder: Path, depth: int = 0) -> Iterator[Path]:
    """All the files and links under a folder, without clutter and virtual environments."""
    if depth > FOLDER_DEPTH:
        raise InputError(TOO_DEEP)
    is_environment = os.path.exists(folder / ENVIRONMENT)
    for path in sorted(folder.iterdir()):
        if is_clutter(path.name) or (is_environment and is_of_environment(path.name)):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from own_files(path, depth + 1)
        else:
            yield path


def copy(files: dict[Path, Path], into: Path, allowance: Allowance) -> None:
    """Copy each file, given by its new path within `into`. Nothing is written unless all are allowed."""
    for name, file in files.items():
        found = file.lstat()
        if not stat.S_ISREG(found.st_mode):
            raise InputError(not_a_file(str(name)))
        allowance.spend(found.st_size)
    for name, file in files.items():
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, into / name)
        set_mode(into / name, file.stat().st_mode)


def not_a_file(name: str) -> str:
    return f"has a link or special file, {quoted(name)}; put an ordinary file in its place"


def set_mode(path: Path, original: int) -> None:
    path.chmod(0o755 if original & stat.S_IXUSR else 0o644)
