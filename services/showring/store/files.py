"""A data folder and its SQLite file on disk: keeping them their owner's alone, and copying the file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from showring_engine.errors import os_errors_as

DATABASE_NAME = "showring.db"


def make_data_folder(folder: Path) -> None:
    """Make the folder if need be, and close it to other users unless it has files that are not ours."""
    with os_errors_as(f"{folder} cannot be the data folder"):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if all(entry.name.startswith(DATABASE_NAME) for entry in folder.iterdir()):
            _close_to_others(folder)


def make_private_file(database: Path) -> None:
    """Make the file if need be, and close it to other users. SQLite gives new journals the same mode."""
    # An existing file is never opened here: closing it would drop this process's SQLite locks.
    with suppress(OSError):  # If it cannot be made, SQLite says why.
        database.touch(0o600, exist_ok=False)
    for ending in "", "-wal", "-shm":
        _close_to_others(Path(f"{database}{ending}"))


def copy_database(database: Path, copy: Path) -> None:
    """Write all that is committed to a private file, which has its name only once it is whole."""
    partial = Path(f"{copy}.partial")
    partial.unlink(missing_ok=True)
    make_private_file(partial)
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(partial)) as target:
        source.backup(target)
    partial.replace(copy)


def _close_to_others(path: Path) -> None:
    with suppress(OSError):  # It is absent, or is another user's to decide about.
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)
