"""Backing a database up, and restoring it. A backup is one SQLite file, whichever kind it came from."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Connection, MetaData, Table, exc, func, inspect, select, table, text

from showring.errors import Conflict, DatabaseFault, NotFound
from showring.store.database import Database, engine_for, migrate, name_of, revision_of
from showring.store.faults import explained
from showring.store.files import copy_database, make_private_file
from showring.store.schema import REVISION, metadata
from showring_engine.errors import InputError

_ROWS_AT_ONCE = 100
"""Few, since a row may hold a megabyte of a bot."""
_OTHER_SESSIONS = text("""
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'
""")


class Contents(NamedTuple):
    """How much a database holds. A league's rounds are not counted as tournaments."""

    matches: int
    tournaments: int
    leagues: int


def back_up(source: URL, file: Path) -> Contents:
    """Write the database as it is at one moment. `file` gets its name only once it has passed its check."""
    if _is_file(source) and not Path(name_of(source)).is_file():
        raise NotFound(f"there is no database at {name_of(source)}")
    with tempfile.TemporaryDirectory(prefix=".showring-", dir=file.parent) as folder:
        draft = Path(folder, file.name)
        with _connected(source) as connection:
            if not _is_file(source):
                connection.execution_options(isolation_level="REPEATABLE READ")
            if not _known_revision(connection, name_of(source)):
                raise NotFound(f"the database {name_of(source)} holds nothing of Showring's")
            if _is_file(source):
                copy_database(Path(name_of(source)), draft)
            else:
                _write_tables(connection, draft)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # So that reading it leaves no files beside it.
            copy.execute("VACUUM")  # Free pages may still hold what was deleted.
        contents = checked(draft, name_of(source))
        if file.exists() and not any(contents):
            raise Conflict(f"{name_of(source)} is empty, so {file} is kept. If data was lost, restore it")
        draft.replace(file)
    return contents


def checked(file: Path, name: str) -> Contents:
    """What a backup holds. Raises an error, which calls it `name`, unless it is whole and can be restored."""
    try:
        with _connected(_url(file)) as connection:
            if (finding := connection.scalar(text("PRAGMA integrity_check(1)"))) != "ok":
                raise DatabaseFault(finding)
            if not _known_revision(connection, name):
                raise InputError(f"{name} is not a backup of Showring's")
            return _contents(connection)
    except DatabaseFault as fault:
        raise InputError(f"{name} is damaged, or is not a backup: {fault.__cause__ or fault}") from None


def holds_data(target: URL) -> bool:
    """Whether a restore would replace anything. Raises `Conflict` if a program has the database open."""
    if _is_file(target):
        if in_place := Path(name_of(target)).exists():
            _require_file_closed(Path(name_of(target)))
        return in_place
    with _connected(target) as connection:
        if connection.scalar(_OTHER_SESSIONS):
            raise _in_use(name_of(target))
        present = set(inspect(connection).get_table_names()) & set(metadata.tables)
        return any(connection.scalar(select(1).select_from(table(name)).limit(1)) for name in present)


def restore(file: Path, target: URL) -> None:
    """Make the database hold what the backup does, and nothing else."""
    holds_data(target)  # A server may have started while the question was asked.
    if _is_file(target):
        database = Path(name_of(target))
        copy_database(file, draft := Path(f"{database}.restoring"))
        for ending in "-wal", "-shm":
            Path(f"{database}{ending}").unlink(missing_ok=True)
        draft.replace(database)
        return
    with tempfile.TemporaryDirectory(prefix="showring-") as folder:
        copy_database(file, current := Path(folder, "current.db"))
        with _connected(_url(current)) as source, closing(Database(target)) as postgres:
            migrate(source, REVISION)
            with postgres.writing() as connection:
                for each in metadata.sorted_tables:
                    connection.execute(each.delete())
                    _copy_rows(each, source, connection)
                    if (key := each.autoincrement_column) is not None:
                        sequence = func.pg_get_serial_sequence(each.name, key.name)
                        connection.execute(select(func.setval(sequence, func.max(key))))


def _write_tables(source: Connection, file: Path) -> None:
    """Copy PostgreSQL's tables as they are at its revision. schema.py says how SQLite keeps each column."""
    found = MetaData()
    found.reflect(source, only=lambda name, _: name in metadata.tables or name == "alembic_version")
    for name in found.tables.keys() & metadata.tables:
        found.tables[name].dialect_kwargs.update(metadata.tables[name].dialect_kwargs)
        for column in found.tables[name].columns:
            declared = metadata.tables[name].columns[column.name]
            column.type, column.server_default = declared.type, declared.server_default
    make_private_file(file)
    with _connected(_url(file)) as target, target.begin():
        found.create_all(target)
        for each in found.sorted_tables:
            _copy_rows(each, source, target)


def _copy_rows(copied: Table, source: Connection, target: Connection) -> None:
    """Copy a table, and read the copy back to see that it is the same."""
    everything, sent = select(copied).execution_options(yield_per=_ROWS_AT_ONCE), 0
    for rows in source.execute(everything).partitions():
        target.execute(copied.insert(), [row._asdict() for row in rows])
        sent += sum(hash(tuple(row)) for row in rows)
    if sent != sum(hash(tuple(row)) for row in target.execute(everything)):
        raise DatabaseFault(f"the copy of the table {copied.name} differs from it, so nothing was kept")


def _contents(connection: Connection) -> Contents:
    def rows(name: str, where: str = "true") -> int:
        return connection.execute(
            select(func.count()).select_from(table(name)).where(text(where))
        ).scalar_one()

    if not inspect(connection).has_table("leagues"):  # The first revision had none.
        return Contents(rows("matches"), rows("tournaments"), 0)
    return Contents(rows("matches"), rows("tournaments", "league IS NULL"), rows("leagues"))


def _known_revision(connection: Connection, name: str) -> str:
    if (revision := revision_of(connection)) > REVISION:
        raise InputError(f"{name} is from a newer Showring; upgrade this one")
    return revision


def _require_file_closed(database: Path) -> None:
    """Every open connection holds a shared lock on the file. One that is damaged may simply be replaced."""
    with closing(sqlite3.connect(database, timeout=0)) as connection, suppress(sqlite3.DatabaseError):
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise _in_use(str(database)) from None


def _in_use(name: str) -> Conflict:
    return Conflict(f"the database {name} is in use. Stop the server, and any command that has it open")


def _is_file(url: URL) -> bool:
    return url.drivername == "sqlite"


def _url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    """A connection that, unlike a `Database`, migrates nothing."""
    engine = engine_for(url)
    try:
        with engine.connect() as connection:
            yield connection
    except (exc.DBAPIError, sqlite3.Error) as error:
        raise explained(error, name_of(url)) from getattr(error, "orig", error)
    finally:
        engine.dispose()
