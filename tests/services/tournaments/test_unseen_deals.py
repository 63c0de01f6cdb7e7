"""A bot that could remember or look up a deal is never given it again."""

from contextlib import closing
from dataclasses import replace
from itertools import chain

import pytest

from showring.backend.local import local_backend
from showring.bots.entrants import enter
from showring.referee.batch import play_table
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments import organising
from showring.tournaments.fixtures import deal_seed, fixtures
from showring.tournaments.model import Table
from showring.tournaments.schedules import schedule_for
from showring.tournaments.seal import DealsInUse
from showring_engine.setups import make_setup
from tests.services import made

BOTS = ("a=random", "b=random", "c=random", "d=random", "e=random")


@pytest.fixture
def store():
    with closing(Store(Database(None))) as store:
        yield store


def start(store, bots, remote="", **details):
    """The bots whose names are in `remote` pass for remote ones."""
    draft = made.draft(bots, **{"name": "cup"} | details)
    entrants = tuple(replace(bot, remote=bot.name in remote) for bot in enter(bots))
    tournament, _ = organising.start(store, draft, entrants, on_server=False)
    return tournament


def planned(spec):
    """Each match of the first stage, with the names at its table."""
    return [
        ({spec.entrants[bot].name for bot in table.bots}, match)
        for table in schedule_for(spec).open_tables()
        for match in chain(*fixtures("t", spec.seed, spec.entrants, table))
    ]


def play(store, tournament):
    """Every match, by way of the log's check."""
    tables = schedule_for(tournament.spec).open_tables()
    records = [record for table in tables for record in play_table(tournament.id, tournament.spec, table)]
    assert "refused" not in {receipt.status for receipt in local_backend(store).matches.submit(records)}
    return records


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("format", ["round-robin", "gauntlet", "swiss", "knockout", "duel"])
def test_a_remote_bot_meets_no_seed_twice_and_other_tables_share_theirs(store, format, players):
    bots = BOTS[:2] if format == "duel" else BOTS[:4] if players == 4 else (*BOTS, "f=random")
    spec = start(store, bots, "a", format=format, deals=7, setup=make_setup("fetch", players, {})).spec
    its = [match for names, match in planned(spec) if "a" in names]
    others = [match for names, match in planned(spec) if "a" not in names]
    secrets = [seed for match in its for seed in (match.seed, *match.bot_seeds)]
    assert len(set(secrets)) == len(secrets)
    assert not set(secrets) & {seed for match in others for seed in (match.seed, *match.bot_seeds)}
    round = int(format in ("swiss", "knockout"))
    assert its or format == "knockout"  # The first bot may have a bye.
    assert all(match.seed == deal_seed(spec.seed, round, match.deal) for match in others)


def test_bots_added_later_share_deals_that_no_earlier_match_shows(store):
    seen = {record.seed for record in play(store, start(store, BOTS[:2]))}
    for count, added in ((4, {"c", "d"}), (5, {"e"})):
        records = play(store, tournament := start(store, BOTS[:count]))
        new = {each.seed for each in records if added & {bot.name for bot in each.outcome.players}}
        assert len(new) == tournament.spec.plan.deals
        assert not new & seen
        assert {record.seed for record in records} == new | seen
        assert start(store, BOTS[:count][::-1]).spec == tournament.spec
        seen |= new


def test_a_bot_added_before_any_match_plays_the_same_deals(store):
    start(store, BOTS[:2])
    assert len({match.seed for _, match in planned(start(store, BOTS[:3]).spec)}) == 2


def test_a_tournament_that_began_on_shared_deals_goes_on_with_them(store):
    first = start(store, BOTS[:2], "a")
    shared = tuple(replace(bot, own_deals=False) for bot in first.spec.entrants)
    store.save_tournament(replace(first, spec=replace(first.spec, entrants=shared)))
    assert len({record.seed for record in play(store, start(store, BOTS[:2], "a", deals=3))}) == 3


def test_the_log_refuses_a_shared_deal_at_such_a_table(store):
    play(store, start(store, BOTS[:2], "a"))
    tournament = start(store, BOTS[:3], "a", deals=3)
    shared = tuple(replace(bot, own_deals=False, joined_after=0) for bot in tournament.spec.entrants)
    for bots in ((0, 1), (1, 2)):
        table = Table(0, bots, range(2, 3))
        records = play_table(tournament.id, replace(tournament.spec, entrants=shared), table)
        assert "its seed is not" in local_backend(store).matches.submit(records)[0].message


def test_another_tournament_with_the_same_seed_seals_them_too(store):
    play(store, start(store, BOTS[:2], "a", seed="x"))
    records = play(store, tournament := start(store, BOTS[:3], "a", seed="x"))
    assert all(map(DealsInUse({"other": tournament.spec}, []).seals, records))
    assert not any(map(DealsInUse({"other": replace(tournament.spec, seed="y")}, []).seals, records))
