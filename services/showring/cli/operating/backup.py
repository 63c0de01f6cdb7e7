"""`backup` and `restore`, which work on the database itself, on the server's own machine."""

from pathlib import Path
from typing import Annotated

from sqlalchemy import URL
from typer import Argument

from showring.cli import options as o
from showring.cli.operating.servers import DatabaseUrl
from showring.cli.places import Data, Place
from showring.cli.terminal import confirm, print_json, say
from showring.store import backup as backups
from showring.store.database import folder_url, name_of, read_url
from showring.store.files import make_data_folder
from showring_engine.errors import InputError


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="Where to write the backup.", dir_okay=False)],
    data: Data = None,
    database: DatabaseUrl = None,
    yes: o.Yes = False,
    as_json: o.AsJson = False,
) -> None:
    source = _database(data, database)
    if not file.parent.is_dir():
        raise InputError(f"there is no folder {file.parent}")
    if file.resolve() == Path(name_of(source)).resolve():
        raise InputError(f"{file} is the database itself; name another file")
    if file.exists():
        confirm(f"Replace {file}?", yes)
    _tell(backups.back_up(source, file), f"Backed up {name_of(source)} to {file}", as_json)


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A backup.", exists=True, dir_okay=False)],
    data: Data = None,
    database: DatabaseUrl = None,
    yes: o.Yes = False,
    as_json: o.AsJson = False,
) -> None:
    target = _database(data, database)
    contents = backups.checked(file, str(file))
    if backups.holds_data(target):
        confirm(f"Replace everything in {name_of(target)} with what {file} holds?", yes)
    if not database:
        make_data_folder(Place(data).folder)
    backups.restore(file, target)
    _tell(contents, f"Restored {name_of(target)} from {file}", as_json)


def _database(data: Path | None, database: str | None) -> URL:
    """As `up` chooses. Where both are given, either guess could replace the wrong one."""
    if data and database:
        raise InputError("give --data, or else --database or SHOWRING_DATABASE, but not both")
    return read_url(database) if database else folder_url(Place(data).folder)


def _tell(contents: backups.Contents, done: str, as_json: bool) -> None:
    if as_json:
        print_json(contents._asdict())
    else:
        say(f"{done}. " + ", ".join(f"{name.title()}: {n:,}" for name, n in contents._asdict().items()) + ".")
