"""Work that is no longer wanted ends, and work that is slow holds up nobody."""

import os
import signal
import threading
from contextlib import closing
from unittest.mock import Mock

import pytest

import showring
from showring.referee.embedded import LocalDispatcher
from showring.server.queue.leases import Leases, Worker, connect
from showring.server.worker.heartbeat import Heartbeat
from showring.store.store import Store
from showring.tournaments.dispatch import BatchStatus
from showring.tournaments.model import Table
from tests.services import made
from tests.system import stack
from tests.system.stack import SHOWRING, Part, eventually

ENDLESS = "search:nodes=1000000"
"""A match of it takes many minutes, in code that never lets go of the GIL if it is compiled."""
SLEEPY = """
import os, time

def act(turn):
    open(f"{folder}/{{os.getpid()}}.pid", "w").close()
    time.sleep(3000)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stopping")
    (folder / "bots").mkdir()
    (folder / "bots" / "sleepy.py").write_text(SLEEPY.format(folder=folder))
    with stack.up(folder / "data", "--bots", folder / "bots", "--no-sandbox") as part:  # It writes its pid.
        part.folder = folder
        with showring.Client(part.address) as part.client:
            yield part


def state_of(client, name):
    return next(each.state for each in client.tournaments() if each.name == name)


def claimed(server):
    with connect(server.redis_url) as redis:
        return redis.mget(redis.keys("showring:batch:*")).count("claimed")


@pytest.mark.slow
def test_a_quick_tournament_passes_a_slow_one_and_cancelling_ends_the_slow_bots(programs, server):
    def bots():
        ids = {int(file.stem) for file in server.folder.glob("*.pid")}
        return [each for each in stack.alive(server.descendants()) if each.pid in ids]

    server.client.start_tournament("fetch", ["sleepy", "random"], name="slow", move_time=3600)
    eventually(lambda: len(bots()) == 2)
    first = bots()
    server.client.start_tournament("fetch", ["greedy", "random"], name="quick", deals=2)
    eventually(lambda: state_of(server.client, "quick") == "complete")
    assert len(stack.alive(first)) == 1
    server.client.cancel("slow")
    eventually(lambda: not bots())


@pytest.mark.slow
def test_cancelling_ends_a_batch_that_holds_the_gil(programs, server):
    def workers():
        return {each for each in stack.alive(server.descendants()) if "worker" in stack.words_of(each)}

    eventually(lambda: not claimed(server))
    server.client.start_tournament("forever-home", [ENDLESS, ENDLESS], name="endless", deals=1)
    eventually(lambda: claimed(server))
    before = workers()
    server.client.cancel("endless")
    eventually(lambda: before - workers())


@pytest.mark.slow
def test_standings_are_computed_in_a_process_that_is_replaced_if_it_dies(programs, server):
    server.client.start_tournament("fetch", ["random"] * 6, name="swiss", format="swiss", deals=1)
    eventually(lambda: state_of(server.client, "swiss") == "complete")
    first = server.client.standings("swiss")
    children = [each for each in server.descendants() if "processes.child" in str(stack.words_of(each))]
    [child] = [each for each in children if "serve" in stack.words_of(each.parent())]
    child.suspend()
    assert server.client.tournaments()
    child.kill()
    assert server.client.standings("swiss") == first
    refusal = stack.showring(
        "standings", "swiss", "--without", "nobody", "--server", server.address, status=2
    )
    assert "nobody" in refusal.stderr


def test_a_second_up_on_a_data_folder_is_refused(programs, server):
    second = stack.showring("up", "--port", stack.free_ports(4), "--data", server.folder / "data", status=2)
    assert "another `showring up` is using the data folder" in second.stderr


def test_a_worker_beats_while_its_bots_folder_is_being_read(programs):
    reading = threading.Event()

    def read_bots():
        if heartbeat._bots is not None:
            reading.set()
            threading.Event().wait()
        return {}

    with stack.redis_server() as server, connect(server.url) as redis:
        heartbeat = Heartbeat(Leases(redis), Worker("one", 2, {}), read_bots)
        threading.Thread(target=heartbeat._keep_reading_bots, daemon=True).start()
        assert reading.wait(60)
        redis.flushall()
        heartbeat.beat(pool=None)
        assert [worker.name for worker in Leases(redis).workers()] == ["one"]


def test_a_worker_looks_for_dead_children_as_often_as_it_beats():
    consumer, heartbeat = Mock(), Heartbeat(Mock(), Worker("one", 2, {}), threading.Event().wait)
    heartbeat.start(consumer)
    seconds = {call.args[1]: call.args[0] for call in consumer.timer.call_repeatedly.mock_calls}
    assert seconds[consumer.pool.maintain_pool] <= seconds[heartbeat.beat]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["cancel", "kill"])
def test_an_embedded_batch_that_holds_the_gil_ends_with_its_run(tmp_path, how):
    def playing():
        return [each for each in run.descendants() if each.cpu_times().user > 1]

    command = ["run", "forever-home", ENDLESS, ENDLESS, "--deals", 1, "--name", "cup", "--data", tmp_path]
    with Part([*SHOWRING, *command]) as run:
        [player] = eventually(playing)
        run.kill() if how == "kill" else stack.showring("cancel", "cup", "--data", tmp_path)
        try:
            eventually(lambda: not stack.alive([player]), 20)
        finally:
            for each in stack.alive([player]):
                each.kill()


def test_an_embedded_batch_that_is_stuck_is_ended(tmp_path):
    table = Table(0, (0, 1), range(1))
    with (
        closing(Store.open(tmp_path)) as store,
        closing(LocalDispatcher(made.start(store), 1, store.append, [])) as pool,
    ):
        pool.send(table)
        assert [report.status for report in eventually(lambda: pool.collect(0.1))] == [BatchStatus.PLAYED]
        [process] = pool._players
        os.kill(process.pid, signal.SIGSTOP)
        pool._pace._patience = 0.2
        pool.send(table)
        [report] = eventually(lambda: pool.collect(0.1))
        assert (report.status, "stuck" in report.cause, process.status) == (
            BatchStatus.FAILED,
            True,
            -signal.SIGKILL,
        )
