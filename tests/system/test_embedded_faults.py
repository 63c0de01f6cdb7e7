"""What can go wrong for a run with no server."""

import shlex
import signal
import subprocess
from contextlib import closing

import pytest

from showring.store.store import Store
from showring_engine import COMPILED
from tests.system import stack
from tests.system.stack import SHOWRING, Part, eventually, exported, plays, showring, showring_json, untimed

RUN = ("run", "fetch", "greedy", "random", "b=greedy", "--deals", 20, "--seed", "x")


def test_ctrl_c_or_a_kill_loses_nothing_and_the_run_resumes_to_the_same_result(tmp_path):
    run = (
        "run",
        "fetch",
        "greedy",
        "b=greedy",
        "--deals",
        4000 if COMPILED else 100,
        "--seed",
        "x",
        "--name",
        "my cup",
    )
    data = ("--data", tmp_path / "rough")
    with closing(Store.open(data[1])) as store:

        def recorded():
            return sum(tournament.played for tournament in store.tournaments())

        for number in (signal.SIGINT, signal.SIGKILL):
            before = recorded()
            with Part([*SHOWRING, *run, *data]) as part:
                part.wait_until(lambda before=before: recorded() > before)
                before, everyone = recorded(), part.descendants()
                (part.interrupt if number == signal.SIGINT else part.kill)()
                assert part.process.wait(60) == (130 if number == signal.SIGINT else -number)
                eventually(lambda everyone=everyone: not stack.alive(everyone))
                assert before <= recorded() < store.tournament("").planned
                assert "Traceback" not in part.output()
                if number == signal.SIGINT:
                    assert f"showring resume 'my cup' --data {data[1]}" in part.output()
                    assert store.tournament("").state == "interrupted"
    calm = showring_json(*run, "--data", tmp_path / "calm")
    assert untimed(showring_json("resume", "my cup", *data)) == untimed(calm)
    assert plays(exported(*data)) == plays(exported("--data", tmp_path / "calm"))


def test_an_embedded_run_survives_the_death_of_a_process_that_plays(tmp_path):
    with Part(
        [
            *SHOWRING,
            "run",
            "fetch",
            "search:nodes=30",
            "random",
            "--deals",
            30 if COMPILED else 2,
            "--data",
            tmp_path,
        ]
    ) as run:
        players = eventually(run.descendants)
        players[0].kill()
        assert run.process.wait(200) == 0, run.output()
    assert [record["forfeits"] for record in exported("--data", tmp_path)] == [[]] * (60 if COMPILED else 4)


@pytest.mark.parametrize("names", [("one", "two"), ("same", "same")])
def test_two_runs_on_one_new_data_folder_both_succeed(tmp_path, names):
    first, second = ([*SHOWRING, *RUN, "--name", name, "--data", tmp_path / "new"] for name in names)
    with Part(first) as one, Part(second) as other:
        assert (one.process.wait(200), other.process.wait(200)) == (0, 0), one.output() + other.output()
    assert len(exported("--data", tmp_path / "new")) == 120 * len(set(names))


def test_a_full_disk_gives_a_clear_error_and_a_database_that_still_opens(tmp_path):
    (small := tmp_path / "small").mkdir()
    script = f"""
        mount -t tmpfs -o size=1m tmpfs {small} || exit
        {shlex.join(SHOWRING)} run fetch random random --deals 2000 --name cup --data {small}
        echo status $?; cp {small}/* {tmp_path}
    """
    with_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
    done = subprocess.run(
        with_small_disk, capture_output=True, text=True, env=stack.environment(), timeout=200
    )
    assert done.stdout == "status 1\n"
    assert "disk is full" in done.stderr
    assert "showring resume cup" in done.stderr
    assert "Traceback" not in done.stderr
    kept = showring("export", "--data", tmp_path).stdout
    assert 0 < showring_json("verify", "-", input=kept)["valid"] < 4000
    assert showring_json("resume", "cup", "--data", tmp_path)["matches"] == 4000
