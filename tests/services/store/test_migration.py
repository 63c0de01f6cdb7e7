"""A process that is killed part of the way through a migration loses nothing."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import MetaData, create_engine, inspect, select

from showring.records.query import Query
from showring.store.database import read_url
from showring.store.store import Store
from tests.released.sample import SAMPLES
from tests.services.store.first_tables import make_first_tables

UPGRADES = """
import gc, os, signal, sys
import alembic.command, alembic.config, psycopg  # Here, or each child would import them.
import sqlalchemy.dialects.postgresql, sqlalchemy.dialects.sqlite
from sqlalchemy import Engine, event
from showring.store.store import Store

gc.freeze()
for last in range(1, 1000):
    if not (child := os.fork()):
        changes = []

        @event.listens_for(Engine, "after_cursor_execute")
        def count(connection, cursor, statement, *_):
            if statement.split()[0] in ("CREATE", "ALTER", "DROP", "INSERT", "UPDATE", "DELETE"):
                changes.append(statement)
            if len(changes) == last:
                os.kill(os.getpid(), signal.SIGKILL)

        Store.open(sys.argv[1])
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    if not sys.stdin.readline():
        break
"""
"""Opens the database again for each line that it reads, and is killed one statement later each time."""


def contents(engine):
    found = {}
    with engine.connect() as connection:
        for name in inspect(connection).get_table_names():
            rows = connection.exec_driver_sql(f'SELECT * FROM "{name}"')
            found[name] = list(rows.keys()), sorted(map(repr, rows))
    return found


def fill_as_released(engine, tmp_path):
    """The rows that release 0.1.0 wrote, in its schema."""
    with closing(sqlite3.connect(tmp_path / "sample.db")) as sample:
        sample.executescript((SAMPLES / "released-0.1.0/data.sql").read_text("utf-8"))
    with engine.begin() as target:
        make_first_tables(target)
        with (source := create_engine(f"sqlite:///{tmp_path}/sample.db")).connect() as released:
            (tables := MetaData()).reflect(released, only=lambda name, _: name != "alembic_version")
            for table in tables.sorted_tables:
                if rows := released.execute(select(table)).mappings().all():
                    target.execute(table.insert(), rows)
        source.dispose()


@pytest.mark.slow
def test_a_kill_after_any_statement_of_a_migration_loses_nothing(database_url, tmp_path):
    engine = create_engine(read_url(database_url))
    fill_as_released(engine, tmp_path)
    before, kills = contents(engine), 0
    words = [sys.executable, "-c", UPGRADES, database_url]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as upgrades:
        while (status := int(upgrades.stdout.readline())) == -signal.SIGKILL:
            assert contents(engine) == before
            kills += 1
            print(file=upgrades.stdin, flush=True)
    engine.dispose()
    assert (status, kills > 3) == (0, True)
    with closing(Store.open(database_url)) as store:
        assert len(list(store.records(Query()))) == len(before["matches"][1]) > 0
        assert len(store.tournaments()) == len(before["tournaments"][1])
        assert store.bots.versions() == []
