"""Whatever a rival or a spectator is sent before a reveal is the same, whichever bid was made."""

import json
import re
import sys
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import pytest

import showring
from showring.backend.local import open_folder
from showring_engine import registry
from tests.services.referee.arena import program, write
from tests.services.referee.test_remote_bots import Listener, serving
from tests.system import stack

BIDS = (2, 6)
LEAKY = """
from showring_bids import Bids, BidsRules, BidsState

class Told(BidsState):
    def action_seen_by(self, action, seat):
        return self.rules.action_text(action)

class Telling(BidsRules):
    def start(self, seed):
        return Told(self, self.players, super().start(seed).prizes)

class Leaky(Bids):
    id = "leaky"

    def rules(self, players, *others):
        return Telling(players)

GAME = Leaky()
"""
ECHO = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print("ready", flush=True)
    elif message["type"] == "act":
        print(message["since"], message["view"], file=sys.stderr, flush=True)
        print(message["legal"][0], flush=True)
"""
PEEK = """
def act(turn):
    if len(turn.history) == 1:
        print(turn.history, turn.view)
    return turn.legal[0]
"""


@pytest.fixture(scope="module")
def plug_ins(tmp_path_factory):
    """The variables with which a command finds the example, and a game that tells its bids."""
    folder = tmp_path_factory.mktemp("plug-ins")
    write(
        folder, "showring_bids.py", (Path(__file__).parents[2] / "examples/bids/showring_bids.py").read_text()
    )
    write(folder, "leaky.py", LEAKY)
    write(folder, "bids-1.dist-info/METADATA", "Name: bids\nVersion: 1\n")
    points = "[showring.games]\nbids = showring_bids:GAME\nleaky = leaky:GAME\n"
    write(folder, "bids-1.dist-info/entry_points.txt", points)
    sys.path.insert(0, str(folder))
    registry._entry_points.cache_clear()
    yield {"PYTHONPATH": str(folder)}
    sys.path.remove(str(folder))
    registry._entry_points.cache_clear()


@pytest.fixture(scope="module")
def server(plug_ins, programs, tmp_path_factory):
    token = "the-operators-own-token"
    with (
        stack.server(
            tmp_path_factory.mktemp("bids"), env=plug_ins | {"SHOWRING_OPERATOR_TOKEN": token}
        ) as up,
        showring.Client(up.address, token=token, patience=120) as up.client,
    ):
        up.env = plug_ins | {"SHOWRING_SERVER": up.address, "SHOWRING_TOKEN": token}
        yield up


def opening_with(bid):
    return lambda turn: f"bid {bid}" if not turn.history else turn.legal[0]


def assert_alike_and_face_down(heard):
    assert heard[0] == heard[1] and "bid face down" in str(heard[0])


def test_no_kind_of_bot_is_told_a_bid(plug_ins, tmp_path):
    def first_inputs(bid):
        turns = []
        with serving(far := Listener()) as address:
            rivals = [
                lambda turn: turns.append(turn) or turn.legal[0],
                program(tmp_path, "echo", ECHO),
                address,
            ]
            match = showring.play("bids", [opening_with(bid), *rivals], seed="s", sandbox=False, move_time=30)
        assert not match.forfeits and match.actions[0] == f"bid {bid}"
        assert match.turn(4).history[:2] == [(0, f"bid {bid}"), (1, "bid face down")]
        remote = far.heard[1]
        return [
            (turns[0].history, turns[0].view, match.turn(1).history),
            match.logs[2].splitlines()[0],
            (list(remote.history), remote.view_json),
        ]

    for heard in zip(*map(first_inputs, BIDS), strict=True):
        assert_alike_and_face_down(heard)


def test_a_sandboxed_bot_and_a_seats_replay_hold_no_bid(plug_ins, tmp_path):
    low, high = (
        write(
            tmp_path,
            f"bids{bid}.py",
            f"def act(turn):\n    return turn.legal[0 if turn.history else {bid - 1}]\n",
        )
        for bid in BIDS
    )
    data, peek = tmp_path / "data", write(tmp_path, "peek.py", PEEK)
    flags = [
        "--against",
        peek,
        "--deals",
        1,
        "--seed",
        "s",
        "--move-time",
        30,
        "--startup-time",
        60,
        "--data",
        data,
    ]
    stack.showring("run", "bids", low, high, *flags, env=plug_ins)
    played = [match for match in showring.matches(data=data) if match.players[1] == "peek"]
    assert sorted(match.actions[0] for match in played) == [f"bid {bid}" for bid in BIDS]
    for match in played:
        told = match.logs[1].splitlines()[0]
        assert told.startswith("[(0, 'bid face down')]") and "'laid': [None]" in told
        with closing(open_folder(data)) as backend:
            first = [next(backend.matches.replay(match.id, seat, 0)).action for seat in (None, 0, 1)]
        assert first == [match.actions[0], match.actions[0], "bid face down"]


def test_no_live_view_page_feed_hint_or_refusal_holds_a_bid(server):
    def heard_before_the_reveal(bid):
        client = server.client
        match = client.create_match("bids", clients=["a", "b"], seats=[0, 1], seed="s", unrated=True)
        first, second = map(client.join, match.tokens)
        feed = client.watch(match.id)
        next(feed)
        assert first.act(first.look(), f"bid {bid}").history == ((0, f"bid {bid}"),)
        turn, watched = second.wait(), next(feed)
        refusals = []
        for seat, wrong in ((second, "bid 9"), (first, "bid 1")):
            with pytest.raises(showring.InputError if seat is second else showring.NotYourTurn) as refused:
                seat.act(turn, wrong)
            refusals.append(str(refused.value))
        with urlopen(f"http://127.0.0.1:{server.port + 1}/matches/{match.id}") as answer:
            page = re.sub(r"\b[0-9a-f]{8,32}\b|<time.*?</time>|nonce=\S+", "", answer.read().decode())
        terminal = stack.showring("play", "--join", match.tokens[1], input="history\nquit\n", env=server.env)
        return [
            (turn.history, turn.view, refusals, client.hint(match.tokens[1])),
            (watched.history, watched.view),
            page,
            terminal.stdout.replace(match.tokens[1], "").replace(match.id, ""),
        ]

    for heard in zip(*map(heard_before_the_reveal, BIDS), strict=True):
        assert_alike_and_face_down(heard)


def test_a_game_that_tells_its_bids_is_played_nowhere(server):
    for start in (
        lambda: showring.play("leaky", ["random", opening_with(1)]),
        lambda: showring.play("leaky", ["random", "greedy"]),
        lambda: showring.run("leaky", ["random", "greedy"]),
        lambda: server.client.create_match("leaky", clients=["a", "b"]),
        lambda: server.client.start_tournament("leaky", ["random", "greedy"]),
        lambda: server.client.create_league("leaks", "leaky"),
    ):
        with pytest.raises(showring.InputError, match=r"leaky cannot be played: .*action_seen_by"):
            start()
    assert json.loads(stack.showring("tournaments", "--json", env=server.env).stdout) == []
