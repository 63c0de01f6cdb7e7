"""The dispatcher on a real Redis, with the test in the place of the workers."""

import json

import pytest

from showring.server.queue import batch_queue
from showring.server.queue.celery_app import celery_app
from showring.server.queue.dispatcher import CeleryDispatcher
from showring.server.queue.leases import BATCH_QUEUE, BatchReport, Leases, Worker, connect, require_redis
from showring.tournaments.dispatch import BatchStatus
from showring.tournaments.model import State, Table, Tournament
from showring_engine.errors import InputError
from tests.services.tournaments.pretend import spec_of
from tests.system.stack import eventually, redis_server

FIRST, SECOND = Table(0, (0, 1), range(1)), Table(0, (0, 1), range(1, 2))


class Scene:
    def __init__(self, redis, url):
        self.redis, self.url, self.leases = redis, url, Leases(redis)
        self.announce("one")
        self.queue = batch_queue.BatchQueue(celery_app(url), self.leases)
        self.queue.tend(0)
        self.dispatcher = self.dispatcher_for("t")
        assert self.dispatcher.room() == 4

    def dispatcher_for(self, name):
        return CeleryDispatcher(self.queue, Tournament(name, "", spec_of(2), State.RUNNING, 0, 0, 0))

    def announce(self, *names):
        for name in names:
            self.leases.announce(Worker(name, 2, {}))

    def send_and_take(self, table):
        self.dispatcher.send(table)
        return json.loads(self.redis.lpop(BATCH_QUEUE))["headers"]["id"]

    def answer(self, batch, status, worker="one"):
        assert self.leases.claim(batch)
        assert not self.leases.claim(batch)
        self.leases.tell(self.queue._inbox, BatchReport(batch, worker, status, 0.001, ""))
        return self.next_report()

    def collect(self):
        self.queue.tend(0.05)
        return self.dispatcher.collect(0)

    def next_report(self):
        [report] = eventually(lambda: self.announce("one") or self.collect())
        return report.table, report.status

    def is_wanted(self, batch):
        return not self.leases.renew({batch: self.queue._inbox})


@pytest.fixture
def scene(programs, monkeypatch):
    monkeypatch.setattr(batch_queue, "LEASE_SECONDS", 0)
    monkeypatch.setattr(batch_queue, "_AUDIT_SECONDS", 0)
    with redis_server() as server, connect(server.url) as redis:
        yield Scene(redis, server.url)


def test_a_lapsed_lease_counts_against_a_batch_but_an_emptied_redis_does_not(scene):
    batch = scene.send_and_take(FIRST)
    scene.leases.claim(batch)
    scene.leases.withdraw([batch])
    assert scene.next_report() == (FIRST, BatchStatus.FAILED)
    scene.dispatcher.send(FIRST)
    scene.redis.flushall()
    assert scene.next_report() == (FIRST, BatchStatus.POSTPONED)


def test_a_batch_that_fell_out_of_a_queue_which_never_empties_is_noticed(scene):
    scene.redis.lpush(BATCH_QUEUE, "another tournament's")
    lost = scene.send_and_take(FIRST)
    assert scene.collect() + scene.collect() == []
    assert scene.answer(scene.send_and_take(SECOND), BatchStatus.PLAYED) == (SECOND, BatchStatus.PLAYED)
    assert scene.next_report() == (FIRST, BatchStatus.FAILED)
    assert not scene.leases.claim(lost)


def test_a_stuck_batch_is_ended(scene):
    scene.answer(scene.send_and_take(SECOND), BatchStatus.PLAYED)
    scene.leases.claim(batch := scene.send_and_take(FIRST))
    assert scene.collect() == []
    assert scene.is_wanted(batch)
    scene.dispatcher._sender.pace._patience = 0.01
    assert scene.next_report() == (FIRST, BatchStatus.FAILED)
    assert "stuck" in scene.dispatcher.note()
    assert not scene.is_wanted(batch)


def test_a_batch_is_unwanted_once_its_tournament_or_its_service_is_gone(scene):
    scene.leases.claim(batch := scene.send_and_take(FIRST))
    assert scene.is_wanted(batch)
    assert scene.leases.renew({batch: "the inbox of a service that was killed"}) == {batch}
    scene.dispatcher.close()
    assert not scene.is_wanted(batch)


def test_many_tournaments_need_no_more_connections_or_queue_than_one(scene):
    scene.dispatcher.send(FIRST)
    before = len(scene.redis.client_list())
    for number in range(300):
        scene.dispatcher_for(str(number)).send(FIRST)
    scene.collect()
    assert (len(scene.redis.client_list()), scene.leases.queue_depth()) == (before, 2)


@pytest.mark.parametrize(("seconds", "is_ended"), [(1.0, False), (100.0, True)])
def test_a_leagues_round_tries_one_batch_and_if_slow_must_give_way_to_the_others(
    scene, monkeypatch, seconds, is_ended
):
    def new_round(name):
        tournament = Tournament(name, "", spec_of(2), State.RUNNING, 0, 0, 0, league="term")
        return CeleryDispatcher(scene.queue, tournament)

    scene.dispatcher = new_round("first")
    assert scene.dispatcher.room() == 1
    scene.leases.claim(batch := scene.send_and_take(FIRST))
    scene.leases.tell(scene.queue._inbox, BatchReport(batch, "one", BatchStatus.PLAYED, seconds, ""))
    scene.next_report()
    assert scene.dispatcher.room() == 4
    monkeypatch.setattr("showring.server.queue.shares.LONG_SECONDS", 0)
    held = [scene.send_and_take(table) for table in (FIRST, SECOND)]
    assert all(map(scene.leases.claim, held))
    new_round("second").send(FIRST)
    for _ in range(3):
        scene.collect()
    assert sum(not scene.is_wanted(batch) for batch in held) == is_ended


def test_no_command_needs_more_than_redis_6_0(scene):
    with connect(scene.url) as watcher, watcher.monitor() as monitor:
        scene.is_wanted(batch := scene.send_and_take(FIRST))
        scene.answer(batch, BatchStatus.PLAYED)
        scene.redis.echo("end")
        commands = [each.split() for each in iter(lambda: monitor.next_command()["command"], "ECHO end")]
    known = "BLPOP DEL EXEC EXISTS EXPIRE GET HELLO LLEN LPOP LPUSH LRANGE MGET MULTI PING RPUSH"
    assert {words[0] for words in commands} <= {*known.split(), "SADD", "SET", "SMEMBERS"}
    assert not [words for words in commands if words[0] == "SET" and "GET" in words]
    assert {(words[0], len(words)) for words in commands if words[0] in ("LPOP", "EXPIRE")} == {
        ("LPOP", 2),
        ("EXPIRE", 3),
    }


def test_a_redis_that_is_too_old_is_refused_by_its_version(scene, monkeypatch):
    require_redis(scene.url)
    monkeypatch.setattr("showring.server.queue.leases.OLDEST_REDIS", (99, 0))
    with pytest.raises(InputError, match=f"version {scene.redis.info()['redis_version']}, .* 99.0 or newer"):
        require_redis(scene.url)


def test_a_table_is_impossible_only_when_every_worker_has_declined_it(scene):
    scene.announce("two")
    scene.collect()
    statuses = [
        scene.answer(scene.send_and_take(FIRST), BatchStatus.IMPOSSIBLE, worker)[1]
        for worker in ("one", "one", "two")
    ]
    assert statuses == [BatchStatus.POSTPONED, BatchStatus.POSTPONED, BatchStatus.IMPOSSIBLE]
    scene.redis.flushall()
    scene.announce("one")
    scene.collect()
    assert scene.answer(scene.send_and_take(FIRST), BatchStatus.IMPOSSIBLE) == (FIRST, BatchStatus.POSTPONED)
