"""A database's error names its cause, and is retried only if waiting can help."""

import os
import secrets
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import text

from showring.backend.local import local_backend
from showring.errors import DatabaseFault, NotFound, Unavailable
from showring.live.creation import MatchRequest, SeatRequest
from showring.records.query import Query
from showring.store.database import Database, read_url
from showring.store.store import Store
from showring.tournaments.dispatch import BatchStatus
from tests.services import made


def test_a_truncated_database_is_called_damaged_and_not_full(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        store.append(made.records(deals=300))
    os.truncate(tmp_path / "showring.db", (tmp_path / "showring.db").stat().st_size // 2)
    with pytest.raises(DatabaseFault, match="damaged") as caught, closing(Store.open(tmp_path)) as store:
        list(store.records(Query()))
    assert "space" not in str(caught.value) and BatchStatus.after(caught.value) is BatchStatus.FAILED


@pytest.mark.parametrize(
    ("statements", "kind", "said"),
    [
        (["PRAGMA query_only = 1", "DELETE FROM matches"], DatabaseFault, "able to write"),
        (["PRAGMA max_page_count = 1", "CREATE TABLE more (a)"], Unavailable, "Free some space"),
        (["SELECT 1 FROM gone"], DatabaseFault, "no such table"),
    ],
)
def test_sqlites_errors_are_told_apart(tmp_path, statements, kind, said):
    database = Database(read_url(f"sqlite:///{tmp_path}/showring.db"))
    with closing(database), pytest.raises(kind, match=said), database.reading() as connection:
        for statement in statements:
            connection.execute(text(statement))


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("SELECT pg_terminate_backend(pg_backend_pid())", Unavailable),
        ("SET statement_timeout = 1; SELECT pg_sleep(5)", Unavailable),
        ("SELECT 1 FROM gone", DatabaseFault),
        ("SELECT 1 / 0", DatabaseFault),
    ],
)
def test_postgresqls_errors_are_told_apart(new_postgres_database, statement, kind):
    database = Database(read_url(new_postgres_database()))
    with closing(database), pytest.raises(kind), database.reading() as connection:
        connection.exec_driver_sql(statement)


def test_a_user_who_may_not_create_tables_is_told_what_to_grant(new_postgres_database):
    url = new_postgres_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE ROLE guest LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    with pytest.raises(DatabaseFault, match=r"permission denied.*GRANT"):
        Store.open(url.replace("showring@", "guest@"))


def test_a_database_in_sql_ascii_holds_any_name(new_postgres_database):
    url = new_postgres_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    with closing(Store.open(url.rpartition("/")[0] + "/plain")) as store:
        store.append([made.forfeited(names=("Zoë", "犬"))])
        assert [player.name for player in store.outcomes(Query(bot="犬"))[0].players] == ["Zoë", "犬"]


def test_a_match_that_is_being_played_is_not_said_to_be_missing(database_url):
    with closing(local_backend(Store.open(database_url))) as backend:
        clients = (SeatRequest("ada", is_bot=False), SeatRequest("bob", is_bot=False))
        match, _ = backend.live.create(MatchRequest(made.SHORT, clients, True, 0, ""), secrets.token_hex(16))
        with pytest.raises(NotFound, match="still being played"):
            backend.matches.record(match.id)
