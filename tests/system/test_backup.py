"""`backup` and `restore`, on both databases, with a league in play."""

import io
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest
from sqlalchemy import MetaData, create_engine, select

import showring
from showring import Client
from showring.store.database import Database, migrate, read_url
from showring.store.schema import metadata
from tests.released.sample import FIRST_SAMPLE, SAMPLES, command, command_json, unpack
from tests.services.store.first_tables import make_first_tables
from tests.system import stack
from tests.system.leagues import OPERATOR, bot, until

TOKEN = {"SHOWRING_OPERATOR_TOKEN": OPERATOR}


def rows(url):
    with closing(Database(read_url(url))) as database, database.reading() as connection:
        return {name: set(connection.execute(select(each))) for name, each in metadata.tables.items()}


def destroy(url):
    if url.startswith("sqlite"):
        with open(read_url(url).database, "r+b") as file:
            file.write(b"spoilt" * 9000)
    else:
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


@pytest.mark.slow
def test_a_league_comes_back_whole_from_a_backup_taken_in_mid_round(programs, database_url, tmp_path):
    file, place = tmp_path / "term.backup", ["--database", database_url]
    terms = {"options": {"max_rounds": 3}, "move_time": 10, "startup_time": 60, "target": 10}
    with (
        stack.server(tmp_path / "first", *place, "--workers", 1, env=TOKEN) as server,
        Client(server.address, token=OPERATOR, patience=120) as teacher,
    ):
        teacher.create_league("Term", "fetch", **terms)
        links = teacher.invite("Term", ["ada", "bo"])
        for link in links:
            (code := tmp_path / f"{link.entrant}.py").write_bytes(bot(link.entrant))
            teacher.submit(code, league="Term", entrant=link.entrant)
        until(lambda: sum(row.matches > 0 for row in teacher.league("Term").standings) == 3)
        before = {match.id for match in teacher.matches(tournament="Term")}
        ruling = teacher.void(matches=[min(before)], reason="a dispute")
        assert not teacher.league("Term").idle
        counts = command_json("backup", file, *place)
        assert "is in use" in stack.showring("restore", file, *place, "--yes", status=2).stderr
    assert counts["matches"] >= len(before) and counts["leagues"] == 1 and file.stat().st_mode & 0o077 == 0
    assert counts["tournaments"] == 0
    assert "add --yes" in stack.showring("restore", file, *place, status=2).stderr
    destroy(database_url)
    assert command_json("restore", file, *place, "--yes") == counts
    shutil.copy(file, copy := tmp_path / "copy.db")
    assert rows(database_url) == rows(f"sqlite:///{copy}")
    with (
        stack.server(tmp_path / "second", *place, "--workers", 1, env=TOKEN) as server,
        Client(server.address, token=OPERATOR, patience=120) as teacher,
    ):
        assert teacher.rulings() == [ruling]
        until(lambda: sum(row.matches > 0 for row in teacher.league("Term").standings) == 3)
        for link in links:
            with Client(server.address, token=link.token) as entrant:
                assert ZipFile(io.BytesIO(entrant.download_submission(1))).read(f"{link.entrant}.py") == bot(
                    link.entrant
                )
        assert before <= {match.id for match in teacher.matches(tournament="Term")}
        until(lambda: len(list(teacher.matches())) > counts["matches"])
        started = teacher.start_tournament("fetch", ["random", "new=greedy"], deals=1)
        assert list(teacher.follow(started.id))[-1].played == 2


def test_an_old_folder_goes_through_either_database_unchanged(database_url, tmp_path):
    old = unpack(FIRST_SAMPLE, tmp_path / "old")
    command("backup", first := tmp_path / "first.backup", "--data", old)
    with closing(sqlite3.connect(old / "showring.db")) as untouched:
        assert untouched.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
    command("restore", first, "--database", database_url)
    rows(database_url)
    command("backup", second := tmp_path / "second.backup", "--database", database_url)
    command("restore", second, "--data", new := tmp_path / "new")
    assert command("export", "--logs", "--data", new) == command("export", "--logs", "--data", old) != ""


def contents(engine):
    """Each table's rows, whatever the revision and the order of the columns."""
    with engine.connect() as connection:
        (tables := MetaData()).reflect(connection)
        return {
            name: {frozenset(row.items()) for row in connection.execute(select(each)).mappings()}
            for name, each in tables.tables.items()
        }


def layout(file):
    """Each table's columns, whether it has row ids, and the columns of each index."""
    columns = """SELECT t.name, t.wr, c.name, c.type, c."notnull", c.dflt_value, c.pk
        FROM pragma_table_list t, pragma_table_info(t.name) c"""
    indexes = """SELECT t.name, i."unique", (SELECT group_concat(name) FROM pragma_index_info(i.name))
        FROM pragma_table_list t, pragma_index_list(t.name) i"""
    with closing(sqlite3.connect(file)) as database:
        return {*database.execute(columns), *database.execute(indexes)}


@pytest.mark.parametrize(("release", "revision"), [("0.1.0", "0001"), ("0.2.0", "0002")])
def test_an_old_postgresql_is_backed_up_unmigrated(new_postgres_database, tmp_path, release, revision):
    old = unpack(SAMPLES / f"released-{release}", tmp_path / "old")
    url, file = new_postgres_database(), tmp_path / "old.backup"
    postgres, sample = create_engine(read_url(url)), create_engine(f"sqlite:///{old}/showring.db")
    with postgres.begin() as target, sample.connect() as source:
        make_first_tables(target)
        migrate(target, revision)
        (tables := MetaData()).reflect(source, only=lambda name, _: name != "alembic_version")
        for each in tables.sorted_tables:
            if found := source.execute(select(each)).mappings().all():
                target.execute(each.insert(), found)
    before = contents(postgres)
    command("backup", file, "--database", url)
    copy = create_engine(f"sqlite:///{file}")
    assert contents(postgres) == contents(copy) == contents(sample) == before
    assert layout(file) == layout(old / "showring.db") and file.stat().st_mode & 0o077 == 0
    for engine in (postgres, sample, copy):
        engine.dispose()
    command("restore", file, "--database", url, "--yes")
    assert rows(url) == rows(f"sqlite:///{old}/showring.db")


def test_nothing_is_lost_to_a_bad_backup_or_a_slip(tmp_path, tmp_path_factory, capsys):
    data, file = tmp_path / "data", tmp_path / "a.backup"
    showring.run("fetch", ["random", "greedy"], deals=30, data=data)
    command("backup", file, "--data", data)
    good, stored = file.read_bytes(), command("export", "--data", data)
    for content in (b"", b"a letter", good[: len(good) // 2], good[:8192] + bytes(len(good) - 8192)):
        (bad := tmp_path / "bad.backup").write_bytes(content)
        command("restore", bad, "--data", data, "--yes", status=2)
        assert "not a backup" in capsys.readouterr().err
    Database(read_url(f"sqlite:///{(lost := tmp_path_factory.mktemp('lost'))}/showring.db")).close()
    for arguments, said in (
        ([file, "--data", lost, "--yes"], "is empty"),
        ([file, "--data", data], f'"Replace {file}?", add --yes'),
        ([data / "showring.db", "--data", data, "--yes"], "the database itself"),
        ([file, "--data", tmp_path / "none", "--yes"], "there is no database"),
        ([tmp_path / "none" / "a", "--data", data], "there is no folder"),
    ):
        command("backup", *arguments, status=2)
        assert said in capsys.readouterr().err
    assert (file.read_bytes(), command("export", "--data", data)) == (good, stored)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.backup", "bad.backup", "data"]


def test_a_backup_holds_nothing_of_what_was_deleted(tmp_path):
    data, file = tmp_path / "data", tmp_path / "a.backup"
    showring.run("fetch", ["random", "greedy"], deals=1, data=data)
    showring.run("fetch", ["random", "greedy"], deals=300, data=data, name="Regretted")
    command("delete", "Regretted", "--yes", "--data", data)
    command("backup", file, "--data", data)
    for database, has_free_pages in (data / "showring.db", True), (file, False):
        with closing(sqlite3.connect(database)) as opened:
            assert bool(opened.execute("PRAGMA freelist_count").fetchone()[0]) == has_free_pages
