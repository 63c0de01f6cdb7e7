"""The main job, with real processes: embedded, and through `showring up`."""

import json
import signal
import urllib.request

import pytest

from showring.server.queue.leases import connect
from showring_engine.setups import make_setup
from tests.released.sample import command as in_process
from tests.released.sample import command_json
from tests.system import stack
from tests.system.stack import SHOWRING, Part, eventually, plays, showring, showring_json, untimed

RUN = ("run", "fetch", "greedy", "random", "b=greedy", "--deals", 20, "--seed", "x")
FIRST_LEGAL = "def act(turn):\n    return turn.legal[0]\n"


def exported(*arguments):
    return [json.loads(line) for line in in_process("export", *arguments).splitlines()]


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    (folder / "ada.py").write_text(FIRST_LEGAL)
    (folder / "raiser.py").write_text("def act(turn):\n    raise ValueError('my own mistake')\n")
    return folder


@pytest.fixture(scope="module")
def server(tmp_path_factory, bots):
    with stack.server(tmp_path_factory.mktemp("data"), "--bots", bots) as server:
        server.flags = ("--server", server.address)
        yield server


def test_one_seed_gives_the_same_matches_however_they_are_run(tmp_path):
    results = []
    for jobs, hash_seed in [(1, 1), (2, 1), (2, 2)]:
        data = ("--data", tmp_path / f"{jobs}-{hash_seed}")
        standings = showring_json(*RUN, "--jobs", jobs, *data, env={"PYTHONHASHSEED": hash_seed})
        results.append((plays(exported(*data)), untimed(standings)))
    with stack.up(tmp_path / "up") as up, connect(up.redis_url) as redis:
        standings = showring_json(*RUN, "--server", up.address)
        results.append((plays(exported("--server", up.address)), untimed(standings)))
        assert len(results[0][0]) == 120
        assert all(result == results[0] for result in results)
        eventually(lambda: stack.metrics(up.port + 2).get("showring_matches_rated_total") == 120)
        seen = stack.metrics(up.port + 2)
        assert seen["showring_matches_recorded_total"] == 120
        assert seen["showring_batches_total"] > 0 == seen["showring_batch_retries_total"]
        in_redis = json.loads(redis.hget("showring:ladders", make_setup("fetch", 2).digest))
        for where in (
            ("--data", tmp_path / "up"),
            ("--server", up.address),
            ("--server", up.address, "--rebuild"),
        ):
            assert [
                list(each.values()) for each in command_json("ratings", "fetch", *where)["ratings"]
            ] == in_redis
        assert up.output().count("ready") == 1
        everyone = up.descendants()
        assert up.stop(signal.SIGINT) == 0
        eventually(lambda: not stack.alive(everyone))


@pytest.mark.parametrize(
    "command",
    [
        *(
            ("run", "forever-home", "greedy", *["random"] * (seats - 1), "--players", seats, "--deals", 2)
            for seats in range(2, 6)
        ),
        ("run", "fetch", *["random"] * 5, "--format", "swiss", "--deals", 2),
        ("run", "fetch", *["random"] * 7, "--format", "knockout", "--deals", 1, "--players", 3),
        ("run", "fetch", "greedy", "random", "random", "--format", "gauntlet", "--deals", 2),
        ("run", "fetch", *["random"] * 6, "--tables", 4, "--deals", 1, "--players", 3),
        ("duel", "fetch", "greedy", "random", "--players", 3, "--elo1", 100),
    ],
    ids=lambda command: " ".join(map(str, command)),
)
def test_every_game_and_format_is_the_same_through_the_services(server, tmp_path, command):
    command = (*command, "--seed", "y", "-o", "max_rounds=12")
    local, hosted = showring_json(*command, "--data", tmp_path), command_json(*command, *server.flags)
    assert untimed(local) == untimed(hosted)
    assert (
        plays(exported("--data", tmp_path))
        == plays(exported("--tournament", hosted["tournament"], *server.flags))
        != []
    )


def test_a_server_plays_its_own_folders_bots_and_keeps_their_logs_from_the_pages(server, bots, tmp_path):
    (bots / "late.py").write_text(FIRST_LEGAL)
    flags = ("--deals", 2, "--seed", "z", "-o", "max_rounds=3")
    hosted = showring_json("run", "fetch", "ada", "raiser", "late", *flags, *server.flags)
    showring(
        "run",
        "fetch",
        *(bots / f"{name}.py" for name in ("ada", "raiser", "late")),
        *flags,
        "--data",
        tmp_path,
    )
    records = exported("--tournament", hosted["tournament"], "--logs", *server.flags)
    assert plays(records) == plays(exported("--data", tmp_path))
    crashed = next(record for record in records if record["forfeits"])
    assert "my own mistake" in crashed["logs"][0]["log"]
    assert "my own mistake" in showring("replay", crashed["id"], *server.flags).stdout
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    page = opener.open(f"http://127.0.0.1:{server.port + 1}/matches/{crashed['id']}").read().decode()
    assert "raiser" in page
    assert "my own mistake" not in page
    assert "did you mean 'ada'" in showring("run", "fetch", "adda", "random", *server.flags, status=2).stderr


def test_a_hosted_tournament_outlives_its_watcher_and_can_be_cancelled_and_resumed(server):
    def played():
        return command_json("standings", "long", *server.flags)["matches"]

    with Part([*SHOWRING, *RUN[:4], "--deals", 1_000_000, "--name", "long", *server.flags]).saying(
        "planned"
    ) as run:
        assert run.stop(signal.SIGINT) == 130
        assert f"showring resume long --server {server.address}" in run.output()
    eventually(played)
    assert showring_json("cancel", "long", *server.flags)["state"] == "cancelled"
    sealed = showring("export", "--tournament", "long", *server.flags)
    assert (sealed.stdout, "Left out long" in sealed.stderr) == ("", True)
    with Part([*SHOWRING, "resume", "long", *server.flags]).saying("already played") as run:
        before = played()
        eventually(lambda: played() > before)
        showring("cancel", "long", *server.flags)
        assert run.process.wait(60) == 1
