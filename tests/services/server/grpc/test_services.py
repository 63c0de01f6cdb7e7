import json
from contextlib import closing

import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status

from showring import limits
from showring.backend.remote.assembly import remote_backend
from showring.backend.remote.log import RemoteMatchLog
from showring.errors import Forbidden, Sealed
from showring.records.query import Query
from showring.referee.batch import play_table
from showring.rpc.connection import Connection
from showring.rpc.wire import matches as wire
from showring.tournaments.model import Table
from showring.v1 import engine_pb2, match_log_pb2, tournament_pb2
from showring.v1.engine_pb2_grpc import EngineServiceStub
from showring.v1.match_log_pb2_grpc import MatchLogServiceStub
from showring.v1.match_pb2 import Match
from showring.v1.setup_pb2 import Setup
from showring.v1.tournament_pb2_grpc import TournamentServiceStub
from showring_engine.errors import InputError
from tests.services import made
from tests.system.stack import eventually

FETCH = Setup(game="fetch")


@pytest.fixture(scope="module")
def as_role(server, tokens):
    connections = {role: Connection(server.address, token) for role, token in tokens.items()}
    yield connections
    for connection in connections.values():
        connection.close()


@pytest.fixture(scope="module")
def operator(as_role):
    return as_role["operator"]


def test_games_are_listed_with_their_schemas(operator):
    listed = operator.call(EngineServiceStub(operator.channel).ListGames, engine_pb2.ListGamesRequest())
    assert [(game.id, game.max_players) for game in listed.games] == [("fetch", 4), ("forever-home", 5)]
    assert all("properties" in json.loads(game.view_schema_json) for game in listed.games)


def test_an_action_is_validated_after_a_history(operator):
    def validate(history, action):
        request = engine_pb2.ValidateActionRequest(setup=FETCH, seed="x", history=history, action=action)
        return operator.call(EngineServiceStub(operator.channel).ValidateAction, request)

    good = validate(["shift row left"], " SKIP ")
    assert (good.valid, json.loads(good.state_json)["phase"], good.legal_actions[-1]) == (
        True,
        "move",
        "stop",
    )
    assert [validate([], action).reason for action in ("skip", "fly")] == [
        "ILLEGAL_ACTION",
        "UNREADABLE_ACTION",
    ]
    with pytest.raises(InputError, match=r"^step 1: "):
        validate(["shift row left", "stop"], "skip")


def test_a_refusal_has_a_code_a_reason_and_a_sentence(operator):
    with pytest.raises(grpc.RpcError) as caught:
        MatchLogServiceStub(operator.channel).GetMatch(
            match_log_pb2.GetMatchRequest(match_id="zz"), metadata=operator.metadata
        )
    info = ErrorInfo()
    rpc_status.from_call(caught.value).details[0].Unpack(info)
    assert (caught.value.code(), info.reason) == (grpc.StatusCode.NOT_FOUND, "NOT_FOUND")
    assert "'zz'" in caught.value.details()


def test_a_bad_match_is_refused_by_step_and_the_rest_of_its_batch_is_kept(operator):
    records = made.records(tournament="a" * 32)
    request = engine_pb2.SubmitMatchesRequest(**wire.batch_fields(records))
    request.matches[1].packed_actions = b""
    request.matches[1].actions.extend(["shift row left", "stop"])
    request.matches[2].summary.seats[0].score = 3
    request.matches[3].checksum = ""
    receipts = [
        wire.read_receipt(each)
        for each in operator.call(EngineServiceStub(operator.channel).SubmitMatches, request).receipts
    ]
    assert [receipt.status for receipt in receipts] == ["stored", "refused", "refused", "stored"]
    assert receipts[1].message.startswith("step 1: ")
    assert receipts[2].message.startswith(f"step {records[2].outcome.steps}: the result")
    kept = remote_backend(operator).matches.records(Query("aaaa"))
    assert [record.checksum for record in kept] == [records[0].checksum, records[3].checksum]


def test_a_replay_streams_from_any_step(operator):
    record = made.records(tournament="b" * 32)[0]
    remote_backend(operator).matches.submit([record])

    def replay(step):
        request = match_log_pb2.ReplayMatchRequest(match_id=record.outcome.id, from_step=step)
        return list(operator.stream(MatchLogServiceStub(operator.channel).ReplayMatch, lambda: request))

    whole = replay(0)
    assert [position.step for position in whole] == list(range(record.outcome.steps + 1))
    assert replay(7) == whole[7:]
    assert (whole[-1].action, whole[-1].HasField("to_act")) == ("", False)


def test_more_than_a_message_holds_is_paged_and_chunked(operator):
    noisy = made.forfeited()
    noisy = noisy._replace(logs=(noisy.logs[0]._replace(log="é" * limits.BOT_LOG_CHARACTERS),))
    records = [made.resealed(noisy, id=f"{number:032x}", tournament="c" * 32) for number in range(1100)]
    backend = remote_backend(operator)
    assert {receipt.status for receipt in backend.matches.submit(records)} == {"stored"}
    assert [record.logs for record in backend.matches.records(Query("cccc"), logs=True)] == [
        noisy.logs
    ] * 1100
    assert [outcome.id for outcome in backend.matches.outcomes(Query("cccc"))] == [
        each.outcome.id for each in records[:1000]
    ]


def test_each_service_reaches_only_its_own_part_of_the_store(as_role):
    service, engine = RemoteMatchLog(as_role["service"]), RemoteMatchLog(as_role["engine"])
    assert isinstance(service.tournaments(), list) and engine.running.survey() == {}
    for refused in (engine.tournaments, service.running.survey):
        with pytest.raises(Forbidden):
            refused()
    with pytest.raises(InputError, match="no such method"):
        engine.running.close()


def test_input_past_a_limit_is_refused(operator):
    engine, log = EngineServiceStub(operator.channel), MatchLogServiceStub(operator.channel)
    for method, request, said in [
        (engine.SubmitMatches, engine_pb2.SubmitMatchesRequest(matches=[Match()] * 1001), "at most 1,000"),
        (engine.ValidateAction, engine_pb2.ValidateActionRequest(seed="x" * (5 << 20)), "size limit"),
        (log.ListMatches, match_log_pb2.ListMatchesRequest(page_size=1001), "1000"),
    ]:
        with pytest.raises(InputError, match=said):
            operator.call(method, request)


@pytest.mark.parametrize("bot", ["exec:touch pwned", "grpc:127.0.0.1:1", "/etc/hostname", "../bot.py", "."])
def test_the_api_runs_no_command_path_or_address(operator, bot):
    with pytest.raises(InputError):
        remote_backend(operator).tournaments.start(made.draft(["random", bot]))


def test_a_running_tournaments_matches_are_sealed_and_its_seed_is_never_given(server, as_role):
    operator, reader = remote_backend(as_role["operator"]), remote_backend(as_role["reader"])
    tournament, _ = operator.tournaments.start(made.draft(seed="the tournament's secret"))
    spec = RemoteMatchLog(as_role["service"]).tournament(tournament.id).spec
    records = play_table(tournament.id, spec, Table(0, (0, 1), range(2)))
    match = records[0].outcome.id
    operator.matches.submit(records[:3])
    assert reader.matches.outcome(match).result == records[0].outcome.result
    assert list(reader.matches.records(Query(tournament.id))) == []
    replay = MatchLogServiceStub(server.channel).ReplayMatch
    with pytest.raises(Sealed):
        reader.matches.record(match)
    with pytest.raises(Sealed):
        next(as_role["reader"].stream(replay, lambda: match_log_pb2.ReplayMatchRequest(match_id=match)))
    assert operator.matches.record(match).seed == records[0].seed
    assert operator.tournaments.cancel(tournament.id).sealed
    operator.matches.submit(records)
    operator.tournaments.resume(tournament.id)
    assert list(reader.tournaments.follow(tournament))[-1].state == "complete"
    assert reader.matches.record(match).seed == records[0].seed
    with pytest.raises(Forbidden):
        reader.matches.record(match, logs=True)
    got = as_role["operator"].call(
        TournamentServiceStub(server.channel).GetTournament, tournament_pb2.GetTournamentRequest()
    )
    assert not any(seed in str(got) + server.output() for seed in ("secret", records[0].seed))


def test_tournaments_are_listed_in_pages_and_say_what_they_wait_for(operator):
    backend, service = remote_backend(operator), TournamentServiceStub(operator.channel)
    ids = [backend.tournaments.start(made.draft())[0].id for _ in range(3)]
    first = operator.call(service.ListTournaments, tournament_pb2.ListTournamentsRequest(page_size=2))
    second = operator.call(
        service.ListTournaments,
        tournament_pb2.ListTournamentsRequest(page_size=1, page_token=first.next_page_token),
    )
    assert [each.id for each in (*first.tournaments, *second.tournaments)] == ids[::-1]
    eventually(lambda: backend.tournaments.get(ids[0]).note == "waiting for a worker")


def test_streams_past_the_limit_are_refused_and_idle_ones_hold_up_nobody(server, operator, tokens):
    tournament, _ = remote_backend(operator).tournaments.start(made.draft())
    with closing(Connection(server.address, tokens["reader"])) as crowd:
        watch, request = (
            TournamentServiceStub(crowd.channel).WatchTournament,
            tournament_pb2.WatchTournamentRequest(tournament=tournament.id),
        )
        idle = []
        with pytest.raises(grpc.RpcError) as caught:
            for _ in range(limits.OPEN_STREAMS + 1):
                idle.append(watch(request, metadata=crowd.metadata))
                next(idle[-1])
        assert caught.value.code() is grpc.StatusCode.RESOURCE_EXHAUSTED
        assert len(idle) > limits.OPEN_STREAMS - 10
        assert remote_backend(operator).tournaments.cancel(tournament.id).state == "cancelled"
    eventually(lambda: status_is_free(operator, request))


def status_is_free(connection, request):
    try:
        return list(
            TournamentServiceStub(connection.channel).WatchTournament(request, metadata=connection.metadata)
        )
    except grpc.RpcError:
        return False
