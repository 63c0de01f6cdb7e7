"""Telling archives, code and source that must be built by the endings of their names."""

import re
from pathlib import Path

CPP = (".cpp", ".cc", ".cxx")
BUILT = (".ipynb", ".java", *CPP)
OTHER_ARCHIVES = (".rar", ".7z", ".gz", ".bz2", ".xz")
OTHER_CODE = (".js", ".mjs", ".cjs", ".ts", ".rb", ".sh", ".jar", ".c", ".cs", ".go", ".rs", ".kt", ".exe")
CODE = (".py", *BUILT, ".h", ".hpp", *OTHER_CODE)
CODE_AS_TEXT = tuple(f"{ending}.txt" for ending in CODE)
# Canvas and browsers number a second copy before its last ending, as in bot.tar-1.gz.
# Weights that PyTorch saves are often called best.pth.tar, and are no tar.
_ARCHIVE = re.compile(r"(?<=.)(?<!\.pth)\.(?:zip|tgz|tar|tar(?P<copy>-\d+| ?\(\d+\))?\.gz)\Z", re.IGNORECASE)


def has_archive_name(path: Path) -> bool:
    """Whether it is called as a zip, a tar or a gzipped tar is."""
    return bool(_ARCHIVE.search(path.name))


def is_archive(path: Path) -> bool:
    return has_archive_name(path) and path.is_file()


def stem(path: Path) -> str:
    """A file's name without its ending, which for `ann.tar.gz` is `ann`."""
    return _ARCHIVE.sub(r"\g<copy>", path.name) if has_archive_name(path) else path.stem


def is_packed(path: Path) -> bool:
    """Whether it is called as a file is that must be unpacked or built."""
    return has_archive_name(path) or path.suffix.lower() in BUILT
