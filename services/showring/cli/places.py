"""From `--data`, `--server` and their variables to an open backend."""

import os
import shlex
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from showring.backend.interface import Backend
from showring.cli.terminal import remark
from showring.ratings.ladder import K
from showring_engine.errors import InputError

Data = Annotated[
    Path | None,
    Option(metavar="DIR", help="The data folder.  [env var: SHOWRING_DATA; default: ./showring-data]"),
]
Server = Annotated[
    str | None,
    Option(metavar="HOST:PORT", help="Use a server, not a data folder.  [env var: SHOWRING_SERVER]"),
]


@dataclass(frozen=True)
class Place:
    """Where things are kept: in a data folder, or on a server. A flag wins over a variable."""

    data: Data = None
    server: Server = None

    @property
    def folder(self) -> Path:
        return self.data or Path(os.environ.get("SHOWRING_DATA") or "showring-data")

    @property
    def address(self) -> str:
        """The server's, or empty for embedded."""
        if self.data and self.server:
            raise InputError("give --data or --server, not both")
        return self.server or ("" if self.data else os.environ.get("SHOWRING_SERVER", ""))

    @property
    def flags(self) -> str:
        """What a suggested command needs, to look in the same place."""
        if self.server:
            return f" --server {shlex.quote(self.server)}"
        return f" --data {shlex.quote(str(self.data))}" if self.data else ""

    def open(
        self, *, create: bool = False, jobs: int | None = None, k: float = K, patience: float = 30
    ) -> closing[Backend]:
        """Its backend. Without `create`, a missing data folder reads as empty, and is not made."""
        if self.address:
            from showring.backend.remote.assembly import connect  # Each side's libraries are slow to import.

            return closing(connect(self.address, patience=patience))
        from showring.backend.local import has_data, open_folder

        if not (stored := create or has_data(self.folder)):
            remark(f"Nothing is stored in {self.folder} yet.")
        return closing(open_folder(self.folder if stored else None, jobs, k))
