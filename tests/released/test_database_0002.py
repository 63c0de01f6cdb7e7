"""A database of revision 0002, with a league, a ruling, stored bots and a connected bot's name."""

import sqlite3
from contextlib import closing

import pytest

from showring.store.store import Store
from tests.released.sample import SAMPLES, command, command_json


@pytest.mark.programs  # Its bot was uploaded, so it plays in the sandbox.
def test_it_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "showring.db")) as database:
        database.executescript((SAMPLES / "database-0002.sql").read_text("utf-8"))
    place = ("--data", tmp_path)
    league = command_json("league", "show", "Term", *place)["standings"]
    assert [(row["bot"], row["elo"], row["matches"]) for row in league] == [
        ("greedy", 1500, 48),
        ("bo", 1332, 48),
    ]
    assert [ruling["reason"] for ruling in command_json("void", "--list", *place)] == ["a power cut"]
    assert command_json("standings", "cup", *place)["matches"] == 3
    (tmp_path / "all.jsonl").write_text(command("export", *place))
    assert command_json("verify", tmp_path / "all.jsonl")["valid"] == 52
    played = command_json(
        "run", "fetch", "ada@09ce", "random", "--deals", 1, "--move-time", 60, "--jobs", 1, *place
    )
    assert [row["forfeits"] for row in played["standings"]] == [0, 0]
    with (
        closing(Store.open(tmp_path)) as store,
        closing(sqlite3.connect(tmp_path / "showring.db")) as database,
    ):
        database.executescript("UPDATE connected_names SET seen_at = strftime('%s', 'now')")
        assert [bot.name for bot in store.names.claimed()] == ["laptop"]
