"""What is on disk is its owner's alone, and a migration leaves a way back."""

import os
import sqlite3
from contextlib import closing

import pytest

from showring.store.store import Store
from tests.released.sample import SAMPLES, command, unpack


@pytest.fixture(autouse=True)
def generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def open_to_others(folder):
    return [path.name for path in (folder, *folder.iterdir()) if path.stat().st_mode & 0o077]


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def test_a_new_data_folder_is_private(tmp_path):
    with closing(Store.open(tmp_path / "data")):
        assert len(list((tmp_path / "data").iterdir())) == 3
        assert open_to_others(tmp_path / "data") == []


def test_a_database_named_by_its_url_is_private(tmp_path):
    with closing(Store.open(f"sqlite:///{tmp_path}/class.db")):
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_a_folder_with_other_files_keeps_its_mode(tmp_path):
    (folder := tmp_path / "project").mkdir(0o755)
    (folder / "notes.txt").touch()
    Store.open(folder).close()
    assert open_to_others(folder) == ["project", "notes.txt"]


@pytest.mark.parametrize(("release", "revision"), [("0.1.0", "0001"), ("0.2.0", "0002")])
def test_an_old_data_folder_is_copied_before_it_is_migrated_and_becomes_private(tmp_path, release, revision):
    data = unpack(SAMPLES / f"released-{release}", tmp_path / "data")
    (data / "ada.py").unlink()
    before = dump(data / "showring.db")
    for _ in range(2):
        command("tournaments", "--data", data)
    assert [path.name for path in data.glob("*revision*")] == [f"showring.db.revision-{revision}"]
    assert dump(data / f"showring.db.revision-{revision}") == before != dump(data / "showring.db")
    assert open_to_others(data) == []
