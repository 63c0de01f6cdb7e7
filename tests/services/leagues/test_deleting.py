"""Deleting a league leaves nothing of it, and takes nothing of another's."""

from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import create_engine, func, select

from showring.errors import NotFound
from showring.leagues.admission import new_league, token_digest
from showring.leagues.model import EntrantKey, LeagueDraft
from showring.records.query import Query, every
from showring.records.rulings import Order
from showring.store.database import read_url
from showring.store.schema import metadata
from showring.store.store import Store
from showring.tournaments.model import BotLimits
from showring.tournaments.people import Person
from tests.released.sample import command, command_json
from tests.services import made
from tests.services.leagues.test_deadline import BOB, half, whole
from tests.services.leagues.test_rounds import ADA, SETUP, Club, club  # noqa: F401

# ruff: noqa: F811


def test_nothing_of_a_deleted_league_is_left_or_comes_back(club, database_url):
    store = club.store
    store.people.keep(club.id, [Person(id="7", name="Ada Byron", public_name="ada")])
    played = club.settle().matches
    club.upload("bob")
    club.leagues.receive(BOB, half(0))
    club.advance()
    club.play(club.started[-1])
    in_transit = [store.record(each.id) for each in every(store.outcomes, Query(club.started[-1].id))]
    upload = club.leagues.submission(BOB, 1)

    ruling = store.rulings.delete(club.id, order := Order())
    assert (ruling.subject, ruling.matches) == ("league Club", played + len(in_transit))
    assert store.rulings.delete(club.id, order) == ruling
    assert {receipt.status for receipt in store.append(in_transit)} == {"conflict"}
    with pytest.raises(NotFound, match="deleted"):
        store.leagues.add_submission(EntrantKey(club.id, "bob"), upload)
    with pytest.raises(NotFound, match="deleted"):
        store.leagues.add_part(EntrantKey(club.id, "bob"), half(0), 0)
    assert store.tokens.token(token_digest(club.invited[0].token)) is None
    engine = create_engine(read_url(database_url))
    with engine.connect() as connection:
        rows = {name: select(func.count()).select_from(table) for name, table in metadata.tables.items()}
        filled = {name for name, count in rows.items() if connection.scalar(count)}
    engine.dispose()
    assert filled - {"components", "pools", "players"} == {"rulings", "deletions"}


def test_another_league_keeps_the_same_upload(club):
    club.store.leagues.add(new_league(LeagueDraft(name="Other", setup=SETUP, limits=BotLimits()), 0))
    club.leagues.invite("Other", ["ada"])
    other = EntrantKey("Other", "ada")
    for who in ADA, other:
        sent = club.leagues.receive(who, whole("same"))
    before = club.leagues.download(other, 1)
    club.store.rulings.delete(club.id, Order())
    assert club.leagues.download(other, 1) == before and club.store.bots.package(sent.package)


def test_the_command_asks_and_refuses_a_name_that_a_tournament_shares(tmp_path, capsys):
    with closing(Store.open(tmp_path)) as store:
        club = Club(store)
        played = club.settle().matches
        namesake = store.save_tournament(replace(made.start(store, name="club"), state="complete"))
        command("delete", "Club", "--yes", "--data", tmp_path, status=2)
        assert club.id in capsys.readouterr().err
        command("delete", namesake.id, "--yes", "--data", tmp_path)
        command("delete", "club", "--data", tmp_path, status=2)
        assert "deletes the league Club" in capsys.readouterr().err and store.leagues.all()
        assert command_json("delete", "club", "--yes", "--data", tmp_path)["matches"] == played
        assert Club(store).id != club.id, "its name is free"
