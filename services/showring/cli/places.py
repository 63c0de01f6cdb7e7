"""From `--data`, `--server` and their variables to an open backend."""

import os
import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from showring.cli.terminal import remark
from showring_engine.errors import InputError

if TYPE_CHECKING:
    from showring.backend.interface import Backend


def data_folder(data: Path | None) -> Path:
    return data or Path(os.environ.get("SHOWRING_DATA") or "showring-data")


def server_address(data: Path | None, server: str | None) -> str:
    """Empty for embedded. A flag wins over a variable."""
    if data and server:
        raise InputError("give --data or --server, not both")
    return server or ("" if data else os.environ.get("SHOWRING_SERVER", ""))


def place_flags(data: Path | None, server: str | None) -> str:
    """The flags that a suggested command needs, to look in the same place."""
    return (
        f" --server {shlex.quote(server)}" if server else f" --data {shlex.quote(str(data))}" if data else ""
    )


@contextmanager
def open_backend(
    data: Path | None,
    server: str | None,
    *,
    create: bool = False,
    jobs: int | None = None,
    k: float = 16.0,
    patience: float = 30,
) -> "Iterator[Backend]":
    """Without `create`, a data folder that does not exist reads as empty, and is not made."""
    if address := server_address(data, server):
        from showring.backend.remote.assembly import connect  # Each side's libraries are slow to import.

        backend = connect(address, patience=patience)
    else:
        from showring.backend.local import has_data, open_folder

        folder = data_folder(data)
        if not (stored := create or has_data(folder)):
            remark(f"Nothing is stored in {folder} yet.")
        backend = open_folder(folder if stored else None, jobs, k)
    with closing(backend):
        yield backend
