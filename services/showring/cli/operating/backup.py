"""`backup` and `restore`, which work on the database itself, on the server's own machine."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument

from showring.cli import options as o
from showring.cli.operating.servers import DatabaseUrl
from showring.cli.places import Data, Place
from showring.cli.terminal import confirm, print_json, say
from showring.server import backup as backups
from showring.server import systemd
from showring_engine.errors import InputError


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="Where to write the backup.", dir_okay=False)],
    data: Data = None,
    database: DatabaseUrl = None,
    yes: o.Yes = False,
    as_json: o.AsJson = False,
) -> None:
    place = _place(data, database)
    contents = backups.back_up(place, file, partial(confirm, yes=yes))
    _tell(contents._asdict(), f"Backed up {backups.name(place)} to {file}", as_json)


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A backup.", exists=True, dir_okay=False)],
    data: Data = None,
    database: DatabaseUrl = None,
    yes: o.Yes = False,
    as_json: o.AsJson = False,
) -> None:
    place = _place(data, database)
    contents = backups.restore(place, file, partial(confirm, yes=yes))
    _tell(contents._asdict(), f"Restored {backups.name(place)} from {file}", as_json)


def _place(data: Path | None, database: str | None) -> Path | str:
    """What is given, else the service's, else `up`'s. A guess between two could replace the wrong one."""
    if data and database:
        raise InputError("give --data, or else --database or SHOWRING_DATABASE, but not both")
    folder, (settings, _) = Place(data).folder, systemd.files()
    if data or database or os.environ.get("SHOWRING_DATA") or not settings.exists():
        return database or folder
    variables = systemd.variables_in(settings.read_text("utf-8"))
    served = variables.get("SHOWRING_DATABASE") or Path(variables.get("SHOWRING_DATA") or folder).resolve()
    if folder.exists() and served != folder.resolve():
        raise InputError(
            f"the service uses {backups.name(served)}, but there is also a data folder here. "
            f"For the service's, run this in another folder; for this one, add --data {folder}"
        )
    return served


def _tell(counts: dict[str, int], done: str, as_json: bool) -> None:
    if as_json:
        print_json(counts)
    else:
        say(f"{done}. " + ", ".join(f"{name.title()}: {count:,}" for name, count in counts.items()) + ".")
