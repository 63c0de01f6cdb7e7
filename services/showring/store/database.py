"""Opening SQLite or PostgreSQL, bringing its schema up to date, and taking turns to write."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    StaticPool,
    create_engine,
    event,
    exc,
    inspect,
    make_url,
    text,
)

from showring.store.faults import explained
from showring.store.files import DATABASE_NAME, copy_database, make_private_file
from showring.store.schema import REVISION, metadata
from showring.store.writer_lock import take_writer_lock
from showring_engine.errors import InputError

_WAIT_SECONDS = 60
_POSTGRES_SETTINGS = {
    "client_encoding": "utf8",
    "connect_timeout": 5,
    # A host that is lost closes no connection. Left alone, TCP would wait two hours for its answer.
    "keepalives_idle": 4,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
_create_engine = partial(create_engine, hide_parameters=True)  # They hold seeds, and errors are logged.


def folder_url(folder: Path) -> URL:
    return URL.create("sqlite", database=str(folder / DATABASE_NAME))


def read_url(typed: str) -> URL:
    try:
        url = make_url(typed)
    except (exc.ArgumentError, ValueError):
        url = URL.create("")
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or not url.database:
        raise InputError("a database URL looks like postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH")
    return url


def name_of(url: URL) -> str:
    """A SQLite file's path, or else the URL without its secrets."""
    if url.drivername == "sqlite":
        return str(url.database)
    return url.set(query={}).render_as_string(hide_password=True)


def engine_for(url: URL | None) -> Engine:
    if url is None:
        return _create_engine("sqlite://", poolclass=StaticPool, connect_args={"check_same_thread": False})
    if url.drivername == "sqlite":
        return _create_engine(url, connect_args={"timeout": _WAIT_SECONDS}, max_overflow=-1)
    try:
        # Threads bound the overflow. With a limit here, readers could take the writer's connection.
        return _create_engine(url, pool_size=10, max_overflow=-1, connect_args=_POSTGRES_SETTINGS)
    except ImportError:
        raise InputError(
            "PostgreSQL needs psycopg, which is Showring's `postgres` extra; "
            "install it with: pip install 'psycopg[binary]'"
        ) from None


class Database:
    """With no URL it is empty and in memory."""

    def __init__(self, url: URL | None) -> None:
        self._writer = threading.Lock()
        self._sqlite = url is None or url.drivername == "sqlite"
        self._name = name_of(url) if url else "in memory"
        if url and self._sqlite:
            make_private_file(Path(self._name))
        self._engine = engine_for(url)
        if self._sqlite:
            event.listen(self._engine, "connect", _prepare_sqlite)
        self._upgrade()
        self._direct: Any = self._engine.raw_connection() if self._sqlite else None
        if self._direct:
            self._direct.executescript("PRAGMA busy_timeout=0; PRAGMA wal_autocheckpoint=0")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except exc.IntegrityError:
            raise
        except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
            raise explained(error, self._name) from error

    def rows(self, query: Executable) -> Sequence[Any]:
        """The answer to a query that needs no other beside it."""
        with self.reading() as connection:
            return connection.execute(query).all()

    def scalar(self, query: Executable) -> Any:
        """The first value of such an answer, or None."""
        with self.reading() as connection:
            return connection.scalar(query)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One writer at a time across all processes, which makes log order the order of commits."""
        with self._writer, self.reading() as connection, connection.begin():
            if self._sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                take_writer_lock(connection)
            yield connection

    def write_directly(self, statement: str, values: dict[str, object]) -> bool:
        """Try one statement without the cost of the pool and of a transaction, which only SQLite allows.

        It waits for no lock, and leaves SQLite's checkpoints to `writing`, so it takes one sync of the disk.
        Gives whether it changed a row. If not, `writing` will meet any fault too, and explain it.
        """
        if not self._direct or not self._writer.acquire(blocking=False):
            return False
        try:
            return bool(self._direct.driver_connection.execute(statement, values).rowcount)
        except sqlite3.Error:
            return False
        finally:
            self._writer.release()

    def close(self) -> None:
        if self._direct:
            self._direct.close()
            self._direct = None
        self._engine.dispose()

    def _upgrade(self) -> None:
        with self.reading() as connection:
            found = revision_of(connection)
        if found == REVISION:
            return
        if found > REVISION:
            raise InputError(f"the database {self._name} is from a newer Showring; upgrade this one")
        if not found:
            self._create()
            return
        with self.writing() as connection:
            if self._sqlite and revision_of(connection) == found:  # Else another process was quicker.
                copy = Path(f"{self._name}.revision-{found}")
                copy_database(Path(self._name), copy)
                logging.getLogger(__name__).warning("Upgrading the database. The old one is kept as %s", copy)
            migrate(connection, REVISION)

    def _create(self) -> None:
        """Give an empty database today's tables, which spares a first run the import of Alembic."""
        with self.writing() as connection:
            if inspect(connection).has_table("alembic_version"):
                return  # Another process was quicker.
            metadata.create_all(connection, checkfirst=False)
            connection.execute(
                text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
            )
            connection.execute(text("INSERT INTO alembic_version VALUES (:revision)"), {"revision": REVISION})


def migrate(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "showring.store:migrations")
    command.upgrade(config, revision)


def revision_of(connection: Connection) -> str:
    """The database's revision, which is empty for a new one."""
    if not inspect(connection).has_table("alembic_version"):
        return ""
    return str(connection.scalar(text("SELECT version_num FROM alembic_version")))


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            # Two processes creating one file: this pragma fails at once, where others would wait.
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous=FULL")
