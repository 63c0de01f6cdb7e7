"""`showring.Client` against real services."""

import subprocess
import sys
from contextlib import closing

import pytest

import showring
from showring import Client
from showring.live import views
from showring.store.store import Store
from tests.services.server.engine.in_process import private_engine
from tests.system import stack


def test_importing_showring_loads_nothing_and_every_public_name_is_there():
    code = "import sys; before = {*sys.modules}; import showring; print(*({*sys.modules} - before))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["showring"]
    assert [getattr(showring, name).__name__ for name in showring.__all__] == showring.__all__
    assert not hasattr(showring, "Viewer")


def test_each_token_is_for_the_seat_that_was_asked_for(client):
    match = client.create_match("fetch", clients=["ada", "bo"], bots=["random"], seats=[2, 0, 1])
    turns = [client.join(token).look() for token in match.tokens]
    assert [turn.seat for turn in turns] == [2, 0] and turns[0].players == ("bo", "random", "ada")
    assert match.id in client.live_matches() and match.tokens[0] not in repr(match)


def test_a_match_takes_a_written_deal(client):
    for roll in (2, 7):
        match = client.create_match("fetch", clients=["ada", "bo"], written_deal={"rolls": [roll]})
        assert client.join(match.tokens[0]).look().view["roll"] == roll


def test_refusals_are_raised_by_kind_and_leave_the_seat_usable(client):
    ada, bo = map(client.join, client.create_match("fetch", clients=["ada", "bo"], seats=[0, 1]).tokens)
    first = ada.wait()
    for seat, action, error in [
        (bo, "shift row left", showring.NotYourTurn),
        (ada, "stop", showring.IllegalAction),
        (ada, "\ud800", showring.UnreadableAction),
        (ada, None, showring.UnreadableAction),
    ]:
        with pytest.raises(error):
            seat.act(first, action)
    second = ada.act(first, "shift row left")
    with pytest.raises(showring.StaleStep):
        ada.act(first, "shift row right")
    assert ada.wait() == second and bo.look().history == ((0, "shift row left"),)
    bo.resign()
    with pytest.raises(showring.MatchOver):
        ada.act(second, "skip")


def test_play_gives_the_result_when_the_opponent_resigns_while_the_bot_thinks(client):
    ada, bo = map(client.join, client.create_match("fetch", clients=["ada", "bo"], seats=[0, 1]).tokens)
    assert ada.play(lambda turn: bo.resign() and turn.legal[0]).ranks == (1, 2)


def test_a_replay_shows_a_seat_what_it_saw_live(client):
    match = client.create_match("forever-home", clients=["cy"], bots=["random"], options={"max_rounds": 2})
    seen = []
    result = client.join(match.tokens[0]).play(lambda turn: seen.append(turn) or turn.legal[-1])
    positions = list(client.replay(match.id[:8], seat=seen[0].seat))
    assert [(at.step, at.state, tuple(at.legal)) for at in positions if at.legal] == [
        (turn.step, turn.view, turn.legal) for turn in seen
    ]
    assert list(client.replay(match.id, seat=seen[0].seat, from_step=5)) == positions[5:]
    assert [(each.id, each.result) for each in client.matches(bot="cy")] == [(match.id, result)]


def test_a_history_too_long_for_one_message_arrives_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(views, "MOVES_AT_ONCE", 3)
    with (
        closing(Store.open(tmp_path)) as store,
        private_engine(store) as (address, token),
        Client(address, token=token) as client,
    ):
        match = client.create_match("fetch", clients=["ada"], bots=["random"], options={"max_rounds": 3})
        early = client.watch(match.id)
        client.join(match.tokens[0]).play(lambda turn: turn.legal[0])
        [streamed], asked = early, client.join(match.tokens[0]).look()
        assert streamed.history == asked.history and len(asked.history) == store.outcome(match.id).steps > 9


def test_a_tournament_is_started_cancelled_and_resumed(client):
    cup = client.start_tournament("fetch", ["greedy", "random"], name="cup", deals=3)
    assert (cup.state, cup.bots, cup.planned) == ("running", ("greedy", "random"), 6)
    assert client.cancel("cup").state == "cancelled"
    assert [status.state for status in client.follow("cup")] == ["cancelled"]
    assert client.resume(cup.id[:8]).state == "running"
    assert [each.id for each in client.tournaments()] == [cup.id] and client.standings("cup").matches == 0


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"clients": "ada"}, "is a list"),
        ({"clients": ["ada", "bo"], "seats": [0, 0]}, "each of 0 to 1 once"),
        ({"clients": ["ada"], "bots": ["gredy"]}, "did you mean 'greedy'"),
        ({"clients": ["ada", "bo"], "options": {"max_round": 1}}, "did you mean 'max_rounds'"),
    ],
)
def test_a_mistake_in_a_new_match_is_named(client, fields, words):
    with pytest.raises(showring.InputError, match=words):
        client.create_match("fetch", **fields)


def test_a_server_that_stays_away_is_given_up_on(tmp_path):
    with stack.serve("engine", "matchlog", "--data", tmp_path) as server:
        with Client(server.address) as patient:
            patient.live_matches()
        server.kill()
        with (
            Client(server.address, patience=0.3) as client,
            pytest.raises(showring.Unavailable, match=server.address),
        ):
            client.live_matches()
