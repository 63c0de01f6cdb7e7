"""The names of programs, which on Windows have an ending that commands and versions leave out."""

import os
import shutil
import sys
from pathlib import Path

ENDINGS = (".exe", ".bat", ".cmd") if sys.platform == "win32" else ()


def program_name(program: str | Path) -> str:
    """What it is called on every system: `node`, for `C:/Node/node.EXE`."""
    path = Path(program)
    return path.stem if path.suffix.lower() in ENDINGS else path.name


def program_file(path: Path) -> Path:
    """The file that a command means by this path: `bot.exe`, for `bot`."""
    return next(filter(os.path.isfile, (Path(f"{path}{ending}") for ending in ENDINGS)), path)


def on_path(name: str) -> Path | None:
    """The installed program of that name. Windows would first offer one in the current folder."""
    if sys.platform == "win32":
        files = (program_file(Path(folder, name)) for folder in os.get_exec_path() if os.path.isabs(folder))
        return next((file for file in files if file.suffix.lower() in ENDINGS and os.path.isfile(file)), None)
    found = shutil.which(name)
    return Path(os.path.abspath(found)) if found else None
