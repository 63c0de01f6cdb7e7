import threading
from contextlib import closing

import pytest

from showring.backend.local import local_backend
from showring.server.queue.ladders import Ladders
from showring.server.queue.leases import connect
from showring.store.store import Store
from showring_engine.setups import make_setup
from tests.services import made
from tests.system.stack import free_ports, redis_server

POOL = make_setup("fetch", 2, {"max_rounds": 8})


@pytest.fixture
def redis(programs):
    with redis_server() as server, connect(server.url) as client:
        yield client


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        store.append(made.records(setup=POOL, deals=20) + made.records(tournament="2" * 32))
        yield store


def test_the_ladder_is_the_fold_of_the_log_however_far_redis_has_got(redis, store):
    ladders, folded = Ladders(redis, store, 16), local_backend(store).tournaments.ladder
    assert (ladders.lag(), ladders.read(POOL)) == (44, folded(POOL))
    assert (ladders.advance(), ladders.advance(), ladders.lag()) == (44, 0, 0)
    store.append(made.records(["a=greedy", "b=random"], POOL, tournament="3" * 32))
    assert (ladders.lag(), ladders.read(POOL)) == (4, folded(POOL))
    assert ladders.advance() == 4
    assert [ladders.read(pool) for pool in (POOL, made.SHORT)] == [folded(POOL), folded(made.SHORT)]
    assert Ladders(connect(f"redis://127.0.0.1:{free_ports()}"), store, 16).read(POOL) == folded(POOL)


def test_racing_rating_tasks_count_each_match_once(redis, store):
    together, counted = threading.Barrier(4), []

    class InStep:
        rulings, outcomes = store.rulings, store.outcomes

        def placings(self, after, audience):
            together.wait(30)
            return store.placings(after, audience=audience)

    racers = [
        threading.Thread(target=lambda: counted.append(Ladders(redis, InStep(), 16).advance()))
        for _ in range(4)
    ]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    assert sorted(counted) == [0, 0, 0, 44]
    assert Ladders(redis, store, 16).read(POOL) == local_backend(store).tournaments.ladder(POOL)


def test_ladders_from_another_log_or_another_k_are_rebuilt(redis, store, tmp_path):
    Ladders(redis, store, 16).advance()
    assert (
        Ladders(redis, store, 32).read(POOL)
        == local_backend(store, k=32).tournaments.ladder(POOL)
        != local_backend(store).tournaments.ladder(POOL)
    )
    with closing(Store.open(tmp_path / "restored")) as restored:
        restored.append(made.records(["x=random", "y=random"], POOL, deals=30))
        ladders = Ladders(redis, restored, 16)
        assert ladders.advance() == 60
        assert ladders.read(POOL) == local_backend(restored).tournaments.ladder(POOL)
        assert ladders.read(made.SHORT) == []
