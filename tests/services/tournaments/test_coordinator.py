import random
from contextlib import closing
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showring.records.query import Query
from showring.referee.batch import play_table
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments import organising
from showring.tournaments.coordinator import ATTEMPTS, coordinate
from showring.tournaments.dispatch import BatchStatus, Report
from showring_engine.setups import make_setup
from tests.services import made


class Unreliable:
    """Plays batches in any order. With `trouble`, it loses some, in whole or in part."""

    def __init__(self, store, tournament, seed=0, trouble=0.0, status=BatchStatus.POSTPONED):
        self.store, self.tournament, self.trouble, self.status = store, tournament, trouble, status
        self.rng, self.held, self.sent = random.Random(seed), [], []

    def room(self):
        return 3 - len(self.held)

    def send(self, table):
        self.held.append(table)
        self.sent.append(table)

    def collect(self, timeout):
        table = self.held.pop(self.rng.randrange(len(self.held)))
        records = play_table(self.tournament.id, self.tournament.spec, table)
        if self.rng.random() < self.trouble:
            self.store.append(records[: self.rng.randrange(len(records))])
            return [Report(table, self.status, cause="it broke")]
        self.store.append(records)
        return [Report(table, BatchStatus.PLAYED, self.rng.random())]

    def note(self):
        return ""


@pytest.fixture
def store():
    with closing(Store(Database(None))) as store:
        yield store


def run(store, tournament, **trouble):
    *_, last = coordinate(store, tournament, Unreliable(store, tournament, **trouble))
    return last


def plays(store, tournament):
    return sorted(
        (r.outcome.round, r.seed, r.outcome.players, r.actions) for r in store.records(Query(tournament.id))
    )


@settings(max_examples=20)
@given(
    format=st.sampled_from(["round-robin", "gauntlet", "swiss", "knockout", "duel"]),
    bots=st.integers(3, 6),
    seats=st.integers(2, 3),
    seed=st.integers(0, 1000),
)
def test_lost_batches_and_restarts_change_nothing(format, bots, seats, seed):
    details = {
        "bots": ["random"] * (2 if format == "duel" else bots),
        "setup": make_setup("fetch", seats, {"max_rounds": 5}),
        "seed": str(seed),
        "format": format,
        "deals": 3,
    }
    with closing(Store(Database(None))) as store:
        calm, rough = run(store, made.start(store, **details)), made.start(store, **details)
        for _ in zip(
            range(seed % 7), coordinate(store, rough, Unreliable(store, rough, seed, 0.3)), strict=False
        ):
            pass
        rough = run(store, store.tournament(rough.id), seed=seed + 1, trouble=0.3)
        assert (calm.state, rough.state) == ("complete", "complete")
        assert calm.planned == calm.played == rough.played
        assert plays(store, calm) == plays(store, rough)


def test_a_batch_that_keeps_failing_fails_the_tournament_with_its_cause(store):
    tournament = made.start(store, deals=1)
    ended = run(store, tournament, trouble=1, status=BatchStatus.FAILED)
    assert (ended.state, ended.note) == ("failed", f"a v b failed {ATTEMPTS} times on deal 0: it broke")
    assert run(store, organising.resume(store, ended, on_server=False)).state == "complete"
    assert not any(outcome.forfeits for outcome in store.outcomes(Query()))


def test_a_table_that_no_host_can_play_fails_the_tournament_at_once(store):
    ended = run(store, made.start(store), trouble=1, status=BatchStatus.IMPOSSIBLE)
    assert (ended.state, ended.note) == ("failed", "it broke")


@pytest.mark.parametrize("trouble", [0, 0.05])
def test_one_read_of_the_log_checks_many_batches_and_finds_what_they_lack(store, monkeypatch, trouble):
    monkeypatch.setattr("showring.tournaments.coordinator.time", Mock(monotonic=lambda: 100.0))
    store.placings = Mock(wraps=store.placings)
    tournament = made.start(store, bots=["random"] * 12, deals=1)
    dispatcher = Unreliable(store, tournament, trouble=trouble, status=BatchStatus.PLAYED)
    *_, last = coordinate(store, tournament, dispatcher)
    assert (last.state, last.played) == ("complete", 132)
    assert (len(dispatcher.sent) > 66) == bool(trouble)
    assert store.placings.call_count <= 10


def test_tables_take_turns(store):
    tournament = made.start(store, bots=["random"] * 4, deals=30)
    dispatcher = Unreliable(store, tournament)
    list(coordinate(store, tournament, dispatcher))
    assert len({table.bots for table in dispatcher.sent[:6]}) == 6


def test_a_cancelled_tournament_stays_cancelled(store):
    tournament = made.start(store, deals=100_000)
    running = coordinate(store, tournament, Unreliable(store, tournament))
    next(running)
    organising.cancel(store, tournament.id)
    *_, last = running
    assert last.state == "cancelled"
    assert last.played < last.planned


@pytest.mark.parametrize(("rival", "growth"), [("bot.py", 3), ("random", 25)])
def test_one_quick_batch_does_not_make_the_next_huge(store, tmp_path, rival, growth):
    (tmp_path / "bot.py").write_text("def act(turn):\n    return turn.legal[0]\n")
    rival = str(tmp_path / rival) if rival.endswith(".py") else rival
    tournament = made.start(store, bots=("a=random", f"b={rival}"), deals=250)
    dispatcher = Unreliable(store, tournament)
    dispatcher.rng.random = lambda: 1e-9
    list(coordinate(store, tournament, dispatcher))
    sizes = [len(table.deals) for table in dispatcher.sent]
    assert all(size <= growth * max(sizes[:at]) for at, size in enumerate(sizes) if at)
    assert max(sizes) > 50


class SlowToStart(Unreliable):
    def collect(self, timeout):
        (report,) = super().collect(timeout)
        return [report._replace(seconds=3 + 0.1 * len(report.table.deals), starting=3.0)]


def test_batches_grow_until_they_play_for_as_long_as_their_bots_take_to_start(store):
    tournament = made.start(store, bots=("a=random", "b=random"), deals=200)
    list(coordinate(store, tournament, dispatcher := SlowToStart(store, tournament)))
    assert max(len(table.deals) for table in dispatcher.sent) in (29, 30)
