"""Only what a tournament plans can be submitted under its id."""

from contextlib import closing
from dataclasses import replace

import pytest

from showring.backend.local import local_backend
from showring.records.query import Query
from showring.referee.batch import play_table
from showring.store.store import Store
from showring.tournaments.model import Table
from showring.tournaments.scheduled import possible_deals, possible_rounds
from showring.tournaments.schedules.knockout import _eliminations
from tests.services import made
from tests.services.tournaments import pretend

BOTS = ("a=random", "b=random", "c=random")


def test_a_match_that_was_not_planned_is_refused_with_the_reason(database_url):
    with closing(Store.open(database_url)) as store:
        tournament, submit = (
            made.start(store, bots=BOTS, format="gauntlet"),
            local_backend(store).matches.submit,
        )
        spec, table = tournament.spec, Table(0, (0, 1), range(2))

        def played(spec=spec, **changes):
            return play_table(tournament.id, spec, table._replace(**changes))

        edited = (replace(spec.entrants[0], name="z"), *spec.entrants[1:])
        real = played()
        older = tuple(player._replace(version="old") for player in real[0].outcome.players)
        for said, records in {
            "its seed is not": played(replace(spec, seed="another")),
            "no deal 2 in round 0": played(deals=range(2, 3)),
            "in round 1": played(round=1),
            "no bot 'z'": played(replace(spec, entrants=edited)),
            "of version 'old'": [made.resealed(real[0], players=older)],
            "no table": played(bots=(1, 2)) + played(bots=(0, 0)),
            "its id": [made.resealed(real[0], id="e" * 32)],
        }.items():
            assert {(each.status, said in each.message) for each in submit(records)} == {("refused", True)}
        assert store.tournament(tournament.id).played == 0
        assert {receipt.status for receipt in submit(real)} == {"stored"}
        store.append([made.resealed(real[0], id="e" * 32)])  # As an earlier release let in.
        assert {receipt.status for receipt in submit(list(store.records(Query())))} == {"duplicate"}


def test_a_bot_may_meet_copies_of_a_baseline_at_any_number_of_seats(tmp_path):
    setup = made.make_setup("fetch", 3, {"max_rounds": 2})
    with closing(Store.open(tmp_path)) as store:
        graded = made.start(store, bots=BOTS, setup=setup, format="gauntlet", baselines=2)
        for bots, status in {(2, 0, 0): "stored", (2, 1, 1): "stored", (2, 0, 1): "refused"}.items():
            records = play_table(graded.id, graded.spec, Table(0, bots, range(1)))
            assert {receipt.status for receipt in store.append_scheduled(records)} == {status}


def test_a_complete_tournament_takes_no_table_that_its_pairings_left_out(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        swiss = made.start(store, bots=BOTS, format="swiss", rounds=1)
        paired, unpaired = (
            play_table(swiss.id, swiss.spec, Table(1, (0, other), range(2))) for other in (1, 2)
        )
        store.append_scheduled(paired)
        store.save_tournament(replace(swiss, state="complete"))
        receipts = store.append_scheduled(paired + unpaired)
        assert [receipt.status for receipt in receipts] == ["duplicate"] * 4 + ["refused"] * 4


@pytest.mark.parametrize("format", ["round-robin", "gauntlet", "swiss", "knockout", "duel"])
@pytest.mark.parametrize("seats", [2, 3])
def test_every_round_and_deal_that_a_format_plays_is_possible(format, seats):
    spec = pretend.spec_of(2 if format == "duel" else 8, seats, format=format, deals=2)
    _, log = pretend.play(spec, pretend.all_drawn)
    assert {outcome.round for outcome in log} <= set(possible_rounds(spec))
    assert {outcome.deal for outcome in log} == set(possible_deals(spec))


def test_no_knockout_has_more_rounds_than_are_possible():
    for bots in range(2, 501):
        rounds = len(possible_rounds(pretend.spec_of(bots, format="knockout")))
        assert all(len(_eliminations(bots, seats)) <= rounds for seats in range(2, min(bots, 12) + 1)), bots
