"""Running matches on each database."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from showring import limits
from showring.backend.local import local_backend
from showring.errors import Busy, NotFound
from showring.live import model
from showring.live.creation import MatchRequest, SeatRequest, draw_config, seat_of
from showring.live.match import Match
from showring.store import keys, running_rows
from showring.store.database import Database, folder_url
from showring.store.migrations.versions.r0003_grading import upgraded_terms
from showring.store.schema import pools
from showring.store.store import Store
from showring_engine.errors import InputError
from showring_engine.setups import Setup, make_setup

SAMPLE = Path(__file__).parents[2] / "samples" / "running-match-1.json"


@pytest.fixture
def store(database_url):
    with closing(Store.open(database_url)) as store:
        yield store


def add(store, number=0, setup=None):
    request = MatchRequest(
        setup or make_setup("fetch", 2), (SeatRequest("ada", False), SeatRequest("greedy", True)), True, 0, ""
    )
    match = Match.begun(draw_config(request.setup, request, f"request-number-{number}", False, number))
    return Match.replayed(store.running.add(model.Running(match.config, match.progress)))


def test_of_changes_to_one_revision_from_several_connections_one_is_kept(store, database_url):
    match = add(store)
    rivals = [match.after(action, 1).progress for action in match.state.legal_actions()]
    with closing(Store.open(database_url)) as other, ThreadPoolExecutor(8) as pool:
        stores = [store.running, other.running] * 4
        won = list(pool.map(lambda at, progress: at.advance(match.config.id, progress), stores, rivals))
    assert sum(won) == 1
    assert store.running.find(match.config.id[:6]) == (match.config, rivals[won.index(True)])


def test_past_the_limit_a_new_match_is_refused_but_a_retry_is_not(store, monkeypatch):
    monkeypatch.setattr(limits, "LIVE_MATCHES", 2)
    first, second = add(store, 1), add(store, 2)
    with pytest.raises(Busy, match="limit of 2 live matches"):
        add(store, 3)
    assert add(store, 1).config == first.config
    store.running.mark_logged(first.config.id)
    third = add(store, 3)
    assert [each.config for each in store.running.unlogged()] == [third.config, second.config]
    assert set(store.running.survey()) == {second.config.id, third.config.id}


def test_a_logged_match_is_forgotten_after_a_day_and_an_open_one_never(store, monkeypatch):
    old, recent, running = (add(store, number).config.id for number in range(3))
    store.running.mark_logged(old)
    assert store.running.find(old).progress.logged
    monkeypatch.setattr(running_rows, "now", lambda: model.now() + 86_401 * model.SECOND)
    store.running.mark_logged(recent)
    with pytest.raises(NotFound):
        store.running.find(old)
    assert store.running.find(recent) and store.running.find(running)


def test_an_archive_shows_a_match_until_it_is_logged(store):
    match, backend = add(store).moved(0, 0, "shift row left", 1), local_backend(store)
    store.running.advance(match.config.id, match.progress)
    [listed] = backend.live.all()
    assert ([player.name for player in listed.players], listed.step, listed.to_act) == (
        ["ada", "greedy"],
        1,
        0,
    )
    assert backend.live.spectate(listed.id[:8]) == (
        listed,
        match.state.view(None),
        ((0, "shift row left"),),
        (),
    )
    store.running.mark_logged(listed.id)
    assert backend.live.all() == []
    with pytest.raises(NotFound, match="has finished"):
        backend.live.spectate(listed.id)


def test_a_match_stored_in_the_first_format_goes_on_and_a_newer_format_is_refused():
    row = json.loads(SAMPLE.read_text())
    config = model.read_config(Setup(*row["setup"]), upgraded_terms(row["terms"]))
    tally, actions = model.read_situation(row["tally"]), bytes.fromhex(row["actions"])
    match = Match.replayed(
        model.Running(config, model.MatchProgress(row["revision"], row["due"], tally, actions))
    )
    assert seat_of(row["seat_token"], config) == 0
    assert list(match.moved(0, 1, "skip", row["due"]).moves(None)) == [(0, "shift row left"), (0, "skip")]
    assert match.forfeits == ((1, 1, "resigned"),)
    with pytest.raises(InputError, match="newer Showring"):
        model.read_config(config.setup, json.dumps({"format": model.FORMAT + 1}))


def test_a_branch_stored_in_the_second_format_goes_on():
    row = json.loads(SAMPLE.with_name("running-match-2.json").read_text())
    config = model.read_config(Setup(*row["setup"]), upgraded_terms(row["terms"]))
    tally, actions = model.read_situation(row["tally"]), bytes.fromhex(row["actions"])
    match = Match.replayed(
        model.Running(config, model.MatchProgress(row["revision"], row["due"], tally, actions))
    )
    assert (seat_of(row["seat_token"], config), config.from_step, config.seals_after) == (0, 1, 7)
    assert list(match.moved(0, 1, "skip", row["due"]).moves(None)) == [(0, "shift row left"), (0, "skip")]


def test_the_third_format_is_read_and_written_as_its_sample_has_it():
    row = json.loads(SAMPLE.with_name("running-match-3.json").read_text())
    config = model.read_config(Setup(*row["setup"]), row["terms"])
    assert (seat_of(row["seat_token"], config), config.holders[1].bot, config.seats) == (0, "greedy", (0, 1))
    assert model.config_json(config) == row["terms"]


def test_of_two_claims_on_what_both_hosts_saw_one_is_granted(store):
    match, seen = add(store).config.id, store.running.survey()
    assert (store.running.claim(seen, 10**9), store.running.claim(seen, 2 * 10**9)) == ([match], [])
    assert store.running.survey() == {match: (0, 10**9)}


def test_components_past_either_limit_are_refused_and_not_stored(store, monkeypatch):
    def own(name):
        return make_setup("forever-home", 2, {}, make_setup("forever-home", 2).components | {"name": name})

    monkeypatch.setattr(limits, "LIVE_COMPONENT_SETS", 2)
    monkeypatch.setattr(limits, "LIVE_COMPONENT_BYTES", 3 * len(own("a").components_json))
    first = add(store, 1, own("a"))
    add(store, 2, own("b"))
    with pytest.raises(Busy, match="2 different setups"):
        add(store, 3, own("c"))
    add(store, 4, own("b"))
    with pytest.raises(Busy, match="MiB of components"):
        add(store, 5, own("b"))
    with store._database.reading() as connection:
        assert own("c").digest not in connection.scalars(select(pools.c.digest)).all()
    assert add(store, 6)
    store.running.mark_logged(first.config.id)
    assert add(store, 3, own("c"))


def test_the_store_works_when_its_caches_keep_only_one_key(database_url, monkeypatch, request):
    monkeypatch.setattr(keys, "_CACHE_BYTES", keys._ENTRY_BYTES)
    store = Store.open(database_url)
    request.addfinalizer(store.close)
    made = [
        add(store, n, make_setup("fetch", 2, {"max_rounds": n})).resigned(0, 9).record() for n in (1, 2, 3)
    ]
    assert [receipt.status for receipt in store.append(made)] == ["stored"] * 3
    found = [store.outcome(record.outcome.id)._replace(position=0) for record in made]
    assert found == [record.outcome for record in made] and len(store._keys.setup.cache) == 1


class Clock:
    """Each look at it takes `tick` seconds, and so does each commit."""

    now, tick = 0, 2**-12

    def monotonic(self):
        self.now += self.tick
        return self.now


@pytest.fixture
def on_quick_disk(tmp_path, monkeypatch):
    """A SQLite store whose commits are timed by a `Clock`, a match in it, and its next 1,500 changes."""
    monkeypatch.setattr(running_rows, "time", Clock())
    with closing(Store.open(tmp_path)) as store:
        match = add(store)
        changes = (match.progress._replace(revision=number) for number in range(1, 1501))
        yield store.running, match.config.id, changes


def test_a_change_is_stored_at_once_only_after_a_quick_and_recent_commit(on_quick_disk):
    (running, match, changes), clock = on_quick_disk, running_rows.time

    def is_stored_at_once():
        progress = next(changes)
        at_once = running.advance_at_once(match, progress)
        assert at_once or running.advance(match, progress)
        assert running.find(match).progress == progress
        return at_once

    assert [is_stored_at_once() for _ in range(2)] == [False, True]
    clock.tick = 2**-8
    assert [is_stored_at_once() for _ in range(3)] == [True, False, False], "the disk has become slow"
    clock.tick = Clock.tick
    assert [is_stored_at_once() for _ in range(2)] == [False, True]
    clock.now += 2
    assert [is_stored_at_once() for _ in range(2)] == [False, True], "after a pause"
    clock.tick /= 2
    assert [is_stored_at_once() for _ in range(2)] == [False, True], "in a rush"
    assert not running.advance_at_once(match, running.find(match).progress), "that revision is taken"


@pytest.mark.parametrize("writer", ["this process", "another"])
def test_a_change_at_once_waits_for_no_other_writer(on_quick_disk, tmp_path, writer):
    running, match, changes = on_quick_disk
    running.advance(match, next(changes))
    progress = next(changes)
    with closing(Database(folder_url(tmp_path))) as other, ThreadPoolExecutor(1) as pool:
        with (other if writer == "another" else running._database).writing():
            assert not pool.submit(running.advance_at_once, match, progress).result(20)
            patient = pool.submit(running.advance, match, progress)
        assert patient.result()


@pytest.mark.slow
def test_changes_at_once_leave_checkpoints_to_the_others_and_sqlites_log_stays_short(on_quick_disk, tmp_path):
    running, match, changes = on_quick_disk
    for progress in changes:
        before = (tmp_path / "showring.db").stat().st_mtime_ns
        if running.advance_at_once(match, progress):
            assert (tmp_path / "showring.db").stat().st_mtime_ns == before
        else:
            assert running.advance(match, progress)
    assert (tmp_path / "showring.db-wal").stat().st_size < 1300 * 4096
