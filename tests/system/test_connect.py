"""`showring connect` against a real server."""

import pytest

from showring import Client, play
from showring.tournaments.fixtures import names_seed
from tests.system import stack
from tests.system.stack import SHOWRING, Part, eventually, exported, showring

OPERATOR, PLAYER = "an-operators-token", "a-token-for-players"
TOKENS = {"SHOWRING_OPERATOR_TOKEN": OPERATOR, "SHOWRING_PLAYER_TOKEN": PLAYER}
FLAGS = ["greedy", "--seed", "s", "--move-time", 60, "--startup-time", 60, "-o", "max_rounds=4"]
BOT = """
import pathlib, time

def act(turn):
    while len(turn.history) > 5 and (gate := pathlib.Path({gate!r})).exists():
        gate.write_text("waiting")
        time.sleep(0.02)
    print("step", len(turn.history))
    return turn.rng.choice(turn.legal[: 1 + len(turn.sample().legal_actions()) // 2])
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with stack.server(tmp_path_factory.mktemp("connect"), env=TOKENS) as server:
        server.operator = {"SHOWRING_SERVER": server.address, "SHOWRING_TOKEN": OPERATOR}
        yield server


def as_player(server, home):
    return {"SHOWRING_SERVER": server.address, "SHOWRING_TOKEN": PLAYER, "XDG_CONFIG_HOME": home}


def test_a_connected_bot_plays_as_it_does_embedded_through_a_restart_and_a_hang_up(server, tmp_path):
    (ada := tmp_path / "ada.py").write_text(BOT.format(gate=str(gate := tmp_path / "gate")))

    connect = Part([*SHOWRING, "connect", ada], as_player(server, tmp_path))
    with connect as bot, Client(server.address, token=OPERATOR, patience=120) as client:
        bot.saying("is connected")
        gate.write_text("")
        with Part([*SHOWRING, "run", "fetch", "ada", *FLAGS, "--deals", 2, "--name", "cup"], server.operator):
            eventually(gate.read_text)
        server.kill()
        server.start()
        eventually(lambda: bot.output().count("is connected") == 2)
        gate.unlink()
        assert list(client.follow("cup"))[-1].state == "complete"
        [row] = [row for row in client.standings("cup").standings if row.bot == "ada"]
        records = exported("--tournament", "cup", env=server.operator)
        assert row.remote and not any(record["forfeits"] for record in records)
        for record in records:
            bots, seed = (
                [ada if name == "ada" else name for name in record["bots"]],
                names_seed("s", record["bots"]),
            )
            here = play(
                "fetch", bots, seed=seed, deal=record["deal"], options={"max_rounds": 4}, move_time=60
            )
            assert record["actions"] == here.actions
        assert len({record["seed"] for record in records}) == len(records) == 4

        bot.stop()
        client.start_tournament("fetch", ["ada", "random"], name="later", deals=1, move_time=60)
        next(status for status in client.follow("later") if "waiting for ada to connect" in status.note)
        bot.start()
        assert list(client.follow("later"))[-1].state == "complete"
        assert not any(match.forfeits for match in client.matches(tournament="later"))


def test_nobody_takes_a_name_that_another_has_or_the_server_holds(server, tmp_path):
    theirs, ours = as_player(server, tmp_path / "theirs"), as_player(server, tmp_path / "ours")
    with Part([*SHOWRING, "connect", "greedy", "--name", "bo"], theirs) as bot:
        bot.saying("is connected")
        taken = showring(
            "connect", "random", "--name", "BO", env=ours | {"SHOWRING_TOKEN": OPERATOR}, status=2
        )
    assert "someone else has connected" in taken.stderr
    assert "someone else" in showring("connect", "random", "--name", "bo", env=ours, status=2).stderr
    assert "a bot of its own" in showring("connect", "greedy", env=ours, status=2).stderr
