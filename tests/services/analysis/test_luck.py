"""Luck-adjusted standings and duels."""

import csv
import random
from contextlib import closing
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from benchmarks.coverage import Field, slack
from benchmarks.luck_coverage import coverage, duel_errors
from showring import Client
from showring.backend.local import local_backend
from showring.errors import Conflict, InvalidRecord, Sealed
from showring.ratings.results import Results
from showring.ratings.scores import adjusted_scores
from showring.ratings.sequential import AdjustedTest, SequentialTest
from showring.records.query import Query
from showring.records.rulings import Order, Selector
from showring.records.validation import check_record
from showring.server.tournament.standings_process import LuckMeasure
from showring.store.store import Store
from showring.tournaments import luck
from showring.tournaments.model import State
from showring.tournaments.schedules import schedule_for
from showring.tournaments.standings.cache import StandingsCache
from showring_engine.game import shares
from showring_engine.setups import make_setup
from tests.services import made
from tests.system import stack

BOTS = ("new=greedy", "old=greedy:noise=0.3")
DUEL = {"bots": BOTS, "format": "duel", "deals": 200, "elo1": 150.0, "seed": "x", "name": "d"}
ROUNDS = {"max_rounds": 8}


def finish(backend, **details):
    *_, last = backend.tournaments.follow(backend.tournaments.start(made.draft(**details))[0])
    return last


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """An adjusted duel, played embedded."""
    with closing(Store.open(tmp_path_factory.mktemp("data"))) as log:
        backend = local_backend(log, jobs=1)
        yield log, backend, finish(backend, setup=make_setup("fetch", 2, ROUNDS), luck_adjusted=True, **DUEL)


@pytest.mark.parametrize("format", ["round-robin", "duel"])
def test_an_adjusted_score_is_the_mean_of_score_less_luck_and_the_rest_stands(played, format):
    log, backend, _ = played
    bots = BOTS if format == "duel" else (*BOTS, "random")
    cup = finish(backend, bots=bots, setup=make_setup("fetch", 3, ROUNDS), format=format, deals=3)
    plain, adjusted = (backend.tournaments.standings(cup.id, (), flag) for flag in (False, True))
    own = []
    for record in log.records(Query(cup.id)):
        seat = [player.name for player in record.outcome.players].index("new")
        own.append(shares(list(record.outcome.result.ranks))[seat] - luck.luck_of(record)[seat])
    [row] = [row for row in adjusted.standings if row.bot == "new"]
    assert row.adjusted_score == pytest.approx(fmean(own), abs=1e-5) and row.adjusted_score != row.score
    assert row.adjusted_low < row.adjusted_score <= row.adjusted_high
    bare = [
        replace(row, adjusted_score=None, adjusted_low=None, adjusted_high=None) for row in adjusted.standings
    ]
    assert replace(adjusted, standings=tuple(bare), variance_left=None) == plain


def test_a_winner_against_the_luck_has_an_adjusted_score_of_1_and_the_loser_0():
    results = Results(2, np.array([[0, 1]] * 6), np.array([[1, 2]] * 6), np.arange(6))
    (winner, loser) = adjusted_scores(results, np.array([[-0.2, 0.2]] * 6))[0].values()
    assert winner.low < winner.score == winner.high == 1 and loser.high > loser.score == loser.low == 0


def test_a_duel_gives_one_verdict_in_any_order_and_however_luck_is_measured_later(played, monkeypatch):
    log, backend, duel = played
    found = backend.tournaments.standings(duel.id)
    assert found.duel.verdict == "better" and "luck-adjusted" in found.duel.sentence
    monkeypatch.setattr(luck, "match_luck", None)
    matches = log.placings(0, duel.id)
    random.Random(1).shuffle(matches)
    schedule, unadjusted = schedule_for(duel.spec), schedule_for(duel.spec)
    schedule.add_page(matches * 10)
    unadjusted.add_page([each._replace(luck=()) for each in matches * 10])
    assert (round(schedule.test.llr, 4), schedule.test.deals) == (found.duel.llr, found.duel.deals)
    assert unadjusted.test.llr != schedule.test.llr
    assert local_backend(log).tournaments.standings(duel.id, (), True) == found
    with pytest.raises(Conflict, match="adjustment for luck"):
        backend.tournaments.start(made.draft(setup=duel.spec.setup, **DUEL))


def test_voiding_a_deal_after_the_verdict_changes_no_verdict(played):
    log, backend, duel = played
    before, last = (
        backend.tournaments.standings(duel.id).duel,
        max(log.outcomes(Query(duel.id)), key=lambda o: o.deal),
    )
    assert last.deal >= before.deals
    ruling = backend.rulings.void(Selector.of(matches=(last.id,)), Order(reason="a test"))
    after = backend.tournaments.standings(duel.id).duel
    backend.rulings.undo(ruling.number, Order())
    assert (after.llr, after.deals) == (before.llr, before.deals)


def test_luck_is_never_read_back_and_a_server_measures_none_on_a_sealed_deal(played):
    log, backend, duel = played
    record = next(log.records(Query(duel.id)))
    assert record.luck == ()
    for bad in ((0.1,), (0.1, float("nan"))):
        with pytest.raises(InvalidRecord, match="luck"):
            check_record(record._replace(luck=bad))
    cup = finish(backend, seed="shared")
    assert made.start(log, seed="shared").state == State.RUNNING
    with pytest.raises(Sealed):
        StandingsCache(log, lambda standings: standings).get(cup.id, measure=LuckMeasure())


@pytest.mark.slow
@pytest.mark.programs
def test_a_server_gives_the_same_duel_and_adjusts_finished_standings(played, programs, tmp_path):
    expected = played[1].tournaments.standings(played[2].id)
    with stack.server(tmp_path / "data") as server, Client(server.address) as client:
        flags = ("--elo1", 150, "--max-deals", 200, "--seed", "x", "-o", "max_rounds=8", "--luck-adjusted")
        found = stack.showring_json("duel", "fetch", *BOTS, *flags, "--server", server.address)
        assert (found["llr"], found["variance_left"]) == (expected.duel.llr, expected.variance_left)
        *_, cup = client.follow(client.start_tournament("fetch", BOTS, deals=3, options=ROUNDS).id)
        assert client.standings(cup.id).standings[0].adjusted_score is None
        sheet = tmp_path / "cup.csv"
        told = stack.showring(
            "standings", cup.id, "--luck-adjusted", "--csv", sheet, "--server", server.address
        )
        assert "With the luck taken out" in told.stdout
        row = next(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
        assert (
            float(row["adjusted_low"])
            == client.standings(cup.id, luck_adjusted=True).standings[0].adjusted_low
        )
        unfinished = client.cancel(client.start_tournament("fetch", BOTS, deals=100_000).id)
        with pytest.raises(Sealed):
            client.standings(unfinished.id, luck_adjusted=True)


@pytest.mark.parametrize(("field", "runs"), [(Field(2, 2, 30, 200), 600), (Field(5, 4, 30, 400), 200)])
def test_adjusted_intervals_cover_the_truth_93_to_97_times_in_100(field, runs):
    held, variance_left = coverage(field, runs)
    assert 0.93 <= held <= 0.97 and variance_left < 1


def test_an_adjusted_duel_stops_sooner_at_the_same_error_rates():
    *errors, deals = duel_errors(2, 40, 300, AdjustedTest)
    assert max(errors) <= 0.05 + slack(300)
    assert deals < 0.8 * duel_errors(2, 40, 60, SequentialTest)[2]
