"""`backup` and `restore`, which work on the database itself, on the server's own machine."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument

from showring.cli import options as o
from showring.cli.operating.servers import DatabaseUrl
from showring.cli.places import Data, Place
from showring.cli.terminal import confirm, print_json, say
from showring.server import backup as backups
from showring_engine.errors import InputError


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="Where to write the backup.", dir_okay=False)],
    data: Data = None,
    database: DatabaseUrl = None,
    yes: o.Yes = False,
    as_json: o.AsJson = False,
) -> None:
    contents = backups.back_up(_place(data, database), file, partial(confirm, yes=yes))
    _tell(contents._asdict(), f"Backed up to {file}", as_json)


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A backup.", exists=True, dir_okay=False)],
    data: Data = None,
    database: DatabaseUrl = None,
    yes: o.Yes = False,
    as_json: o.AsJson = False,
) -> None:
    contents = backups.restore(_place(data, database), file, partial(confirm, yes=yes))
    _tell(contents._asdict(), f"Restored from {file}", as_json)


def _place(data: Path | None, database: str | None) -> Path | str:
    """As `up` chooses. Where both are given, either guess could replace the wrong one."""
    if data and database:
        raise InputError("give --data, or else --database or SHOWRING_DATABASE, but not both")
    return database or Place(data).folder


def _tell(counts: dict[str, int], done: str, as_json: bool) -> None:
    if as_json:
        print_json(counts)
    else:
        say(f"{done}. " + ", ".join(f"{name.title()}: {count:,}" for name, count in counts.items()) + ".")
