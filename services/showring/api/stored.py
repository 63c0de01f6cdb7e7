"""`load` and `matches`: finished matches from a data folder or an exported file."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from os import PathLike, environ, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from showring.api.match import Match
from showring.errors import NotFound
from showring.records.files import read_records
from showring.records.model import Record
from showring.records.query import Query
from showring.records.validation import fault_in, require_same_rules
from showring.tournaments.model import BotLimits, Spec
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold

if TYPE_CHECKING:
    from showring.backend.local import LocalBackend

FilePath = str | PathLike[str]


def load(source: FilePath, *, match: str = "", data: FilePath | None = None) -> Match:
    """A match from a data folder, by the start of its id, or from an exported file.

    `data` defaults to SHOWRING_DATA, or ./showring-data. `match` is an id, to choose among a file's matches.
    """
    typed = fspath(source)
    if isinstance(source, str) and "." not in typed and "/" not in typed and not Path(typed).is_file():
        with _folder(data, f"there is no file {quoted(typed)}, and ") as backend:
            return _stored(backend.matches.record(typed, logs=True), partial(_spec, backend))
    found = _exported(Path(typed), match.lower())
    if not (first := next(found, None)):
        which = f" whose id starts with {quoted(match.lower())}" if match else "es"
        raise NotFound(f"{typed} holds no match{which}")
    if another := next(found, None):
        raise InputError(f"{typed} holds several matches; choose one, as in match={another.id[:8]!r}")
    return first


def matches(
    file: FilePath | None = None, *, data: FilePath | None = None, tournament: str = "", bot: str = ""
) -> Iterator[Match]:
    """Each match of an exported file, or else of a data folder, oldest first and one at a time.

    `bot` keeps those in which it played. `tournament` is a tournament or a league of the folder.
    """
    if file is not None and data is None and Path(file).is_dir():
        file, data = None, file
    if file is None:
        with _folder(data, "") as backend:
            spec_of = cache(partial(_spec, backend))
            for record in backend.matches.records(Query(tournament, bot=bot), logs=True):
                yield _stored(record, spec_of)
    elif data is not None or tournament:
        raise InputError("`data` and `tournament` choose from a data folder, so give them or a file")
    else:
        yield from (each for each in _exported(Path(file)) if not bot or fold(bot) in map(fold, each.players))


@contextmanager
def _folder(data: FilePath | None, besides: str) -> Iterator["LocalBackend"]:
    from showring.backend.local import has_data, open_folder

    folder = Path(data or environ.get("SHOWRING_DATA") or "showring-data")
    if not has_data(folder):
        raise NotFound(f"{besides}nothing is stored in {folder}")
    with closing(open_folder(folder)) as backend:
        yield backend


def _spec(backend: "LocalBackend", tournament: str) -> Spec | None:
    with suppress(NotFound):
        return backend.tournaments.get(tournament).spec if tournament else None
    return None


def _stored(record: Record, spec_of: Callable[[str], Spec | None]) -> Match:
    require_same_rules(record)
    if spec := spec_of(record.outcome.tournament):
        return Match(record, spec.seed or record.seed, spec.entrants, spec.limits, {})
    return Match(record, record.seed, (), BotLimits(), {})


def _exported(path: Path, prefix: str = "") -> Iterator[Match]:
    for entry in read_records(path):
        if entry.match.startswith(prefix):
            fault = fault_in(entry.record) if entry.record else entry.fault
            if fault or not entry.record:
                raise InputError(f"{path}: {entry.place}: {fault}")
            yield Match(entry.record, entry.record.seed, (), BotLimits(), {})
