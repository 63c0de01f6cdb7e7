"""Writing a hand-in's files within the limits."""

import shutil
import stat
from dataclasses import dataclass
from pathlib import Path

from showring.limits import HAND_IN_BYTES, HAND_IN_FILES, TAR_EXCESS, ZIP_DEPTH
from showring_engine.errors import InputError, quoted

REPOSITORY = ".git"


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


def check_nesting(depth: int) -> None:
    """Raise `InputError` for an archive that lies within too many others."""
    if depth > ZIP_DEPTH:
        raise InputError(f"has archives nested deeper than the limit of {ZIP_DEPTH}; hand in a single zip")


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
