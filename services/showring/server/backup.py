"""Backing a server up and restoring it. `place` is its data folder, or the URL of its database."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import URL

from showring.store import backup as stored
from showring.store.backup import Contents
from showring.store.database import folder_url, name_of, read_url
from showring.store.files import make_data_folder
from showring_engine.errors import InputError

Confirm = Callable[[str], None]
"""Asks a question, and raises an error unless the answer is yes."""


def back_up(place: Path | str, file: Path, confirm: Confirm) -> Contents:
    source = _url(place)
    if not file.parent.is_dir():
        raise InputError(f"there is no folder {file.parent}")
    if file.resolve() == Path(name_of(source)).resolve():
        raise InputError(f"{file} is the database itself; name another file")
    if file.exists():
        confirm(f"Replace {file}?")
    return stored.back_up(source, file)


def restore(place: Path | str, file: Path, confirm: Confirm) -> Contents:
    target, contents = _url(place), stored.checked(file, str(file))
    if stored.holds_data(target):
        confirm(f"Replace everything in {name_of(target)} with what {file} holds?")
    if isinstance(place, Path):
        make_data_folder(place)
    stored.restore(file, target)
    return contents


def name(place: Path | str) -> str:
    """Its database, as a person may be shown it."""
    return name_of(_url(place))


def _url(place: Path | str) -> URL:
    return read_url(place) if isinstance(place, str) else folder_url(place)
