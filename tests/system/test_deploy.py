"""The compose file's containers, as local processes behind real nginx, on PostgreSQL, under Prometheus."""

import json
import math
import queue
import subprocess
import sys
import time
import urllib.parse
import urllib.request
from contextlib import closing

import grpc
import psutil
import pytest
import redis
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest
from grpc_reflection.v1alpha.reflection_pb2_grpc import ServerReflectionStub

from showring import limits
from showring.rpc.connection import Connection
from showring.v1 import live_pb2 as live
from showring.v1.engine_pb2 import ListGamesRequest, ValidateActionRequest
from showring.v1.engine_pb2_grpc import EngineServiceStub
from tests.services.server.connect.calls import post
from tests.system.compose import ROOT, SECRETS, compose_up, until_healthy
from tests.system.stack import eventually, exported, plays, showring, showring_json

pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux has many loopback addresses"),
]

OPERATOR = SECRETS["SHOWRING_OPERATOR_TOKEN"]
PUBLIC = [f"showring.v1.{name}Service" for name in ("Engine", "League", "MatchLog", "Tournament")]
PARTS = ["gateway", "engine", "matchlog", "tournament", "worker", "web", "redis", "postgres", "prometheus"]


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    (folder / "ada.py").write_text("def act(turn):\n    return turn.rng.choice(turn.legal)\n")
    return folder


@pytest.fixture(scope="module")
def project(bots):
    with compose_up(PARTS, {"BOTS_FOLDER": bots, "WORKER_REPLICAS": 2, "SHOWRING_WORKERS": 1}) as started:
        yield started


@pytest.fixture
def operator(project):
    return {"SHOWRING_SERVER": project["gateway"].address(7460), "SHOWRING_TOKEN": OPERATOR}


@pytest.fixture
def connection(project):
    with closing(Connection(project["gateway"].address(7460), OPERATOR)) as opened:
        yield opened


def get(url):
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30).read().decode()


def query(project, expression):
    url = f"http://{project['prometheus'].address(9090)}/api/v1/query?query={urllib.parse.quote(expression)}"
    values = [float(each["value"][1]) for each in json.loads(get(url))["data"]["result"]]
    return [value for value in values if not math.isnan(value)]


def grpcurl(project, *words, token=OPERATOR, data="{}"):
    flags = ["-plaintext", "-max-time", "30", "-H", f"authorization: Bearer {token}", "-d", data]
    command = ["grpcurl", *flags, project["gateway"].address(7460), *words]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.stdout + (done.stderr if done.returncode else "")


def gateway_health(project, service=""):
    return grpcurl(project, "grpc.health.v1.Health/Check", data=json.dumps({"service": service}))


def refusal(call, *arguments, **options):
    with pytest.raises(grpc.RpcError) as raised:
        call(*arguments, timeout=30, **options)
    return raised.value


def test_a_hosted_bot_plays_through_the_gateway_as_it_does_embedded(project, operator, bots, tmp_path):
    flags = ["random", "--deals", 6, "--seed", "s", "--name", "cup", "--move-time", 60, "-o", "max_rounds=8"]
    standings = showring_json("run", "fetch", "ada", *flags, env=operator)
    showring("run", "fetch", bots / "ada.py", *flags, "--jobs", 1, "--data", tmp_path)
    assert standings["matches"] == 12
    assert not any(row["forfeits"] for row in standings["standings"])
    assert plays(exported("--tournament", "cup", env=operator)) == plays(exported("--data", tmp_path))
    assert "ada" in get(f"http://{project['web'].address(7461)}/tournaments/{standings['tournament']}")


def test_connect_on_the_pages_port_reaches_each_service_with_the_callers_own_rights(project):
    pages = project["web"].address(7461)
    for method in (
        "EngineService/ListGames",
        "MatchLogService/ListMatches",
        "TournamentService/ListTournaments",
    ):
        assert post(pages, method).status == 200
    wanted = {"setup": {"game": "fetch"}, "players": [{"client": "ada"}, {"bot": "random"}]}
    assert post(pages, "EngineService/CreateLiveMatch", wanted).reason == "UNAUTHENTICATED"
    assert (
        post(pages, "TournamentService/CancelTournament", {"tournament": "no"}, OPERATOR).reason
        == "NOT_FOUND"
    )


def test_a_live_match_is_played_on_one_stream_and_watched_on_another(connection):
    engine, sent = EngineServiceStub(connection.channel), {"metadata": connection.metadata, "timeout": 120}
    wanted = live.CreateLiveMatchRequest(
        setup={"game": "fetch", "players": 2, "options_json": '{"max_rounds": 2}'},
        players=[{"client": "ada"}, {"bot": "random"}],
    )
    created, requests = engine.CreateLiveMatch(wanted, **sent), queue.Queue()
    watched = engine.WatchLiveMatch(live.WatchLiveMatchRequest(match_id=created.match.id), **sent)
    next(watched)
    requests.put(live.PlayRequest(join={"seat_token": created.tickets[0].seat_token}))
    for response in engine.Play(iter(requests.get, None), **sent):
        if response.view.legal_actions:
            move = {"step": response.view.step, "action": response.view.legal_actions[-1]}
            requests.put(live.PlayRequest(move=move))
    requests.put(None)
    assert response.view.result.ranks and list(watched)[-1].view.result == response.view.result


def test_grpcurl_finds_every_public_service_and_its_health_through_the_gateway(project):
    assert [name for name in grpcurl(project, "list").split() if name.startswith("showring")] == PUBLIC
    for service in ["", *PUBLIC]:
        eventually(lambda: '"SERVING"' in gateway_health(project, service))  # noqa: B023
    assert "forever-home" in grpcurl(project, "showring.v1.EngineService/ListGames")
    assert "Unauthenticated" in grpcurl(project, "showring.v1.EngineService/ListGames", token="wrong")


@pytest.mark.parametrize(
    ("method", "token", "code"),
    [
        ("/showring.v1.MatchLogService/AppendMatches", "SHOWRING_ENGINE_TOKEN", "PERMISSION_DENIED"),
        (
            "/showring.internal.v1.StoreService/Call",
            "SHOWRING_SERVICE_TOKEN",
            "UNIMPLEMENTED",
        ),
    ],
)
def test_the_gateway_keeps_internal_calls_even_from_their_own_token(project, connection, method, token, code):
    metadata = [("authorization", f"Bearer {SECRETS[token]}")]
    assert refusal(connection.channel.unary_unary(method), b"", metadata=metadata).code().name == code
    with closing(Connection(project["matchlog"].address(7460))) as direct:
        try:
            direct.channel.unary_unary(method)(b"", metadata=metadata, timeout=30)
        except grpc.RpcError as failure:
            assert failure.code() is grpc.StatusCode.INVALID_ARGUMENT


def test_the_gateway_limits_messages_as_the_services_do_and_streams_not_at_all(connection):
    validate = EngineServiceStub(connection.channel).ValidateAction
    for spare, code in ((-100, "INVALID_ARGUMENT"), (100, "RESOURCE_EXHAUSTED")):
        request = ValidateActionRequest(seed="x" * (limits.MESSAGE_BYTES + spare))
        assert refusal(validate, request, metadata=connection.metadata).code().name == code
    requests = [ServerReflectionRequest(host="x" * (limits.MESSAGE_BYTES // 2), list_services="")] * 5
    answers = ServerReflectionStub(connection.channel).ServerReflectionInfo(iter(requests), timeout=60)
    assert len(list(answers)) == 5


def test_the_gateway_follows_engine_replicas_as_they_go_and_come(project, connection):
    def list_games():
        return EngineServiceStub(connection.channel).ListGames(
            ListGamesRequest(), metadata=connection.metadata, timeout=30
        )

    first, second = project.replicas("engine")
    assert second.stop() == 0
    assert all(list_games().games for _ in range(6))
    assert first.stop() == 0
    assert refusal(lambda **_: list_games()).code() is grpc.StatusCode.UNAVAILABLE
    eventually(lambda: "NOT_SERVING" in gateway_health(project))
    assert project["tournament"].healthy()
    second.start().wait_until_healthy()
    time.sleep(3)  # The gateway keeps DNS's answer for two seconds, and counts in whole ones.
    assert connection.call(EngineServiceStub(connection.channel).ListGames, ListGamesRequest()).games
    first.start().wait_until_healthy()


@pytest.mark.parametrize(
    ("lost", "affected"), [("redis", ["tournament", "worker"]), ("postgres", ["matchlog", "engine", "web"])]
)
def test_health_checks_fail_while_a_store_is_away_and_then_recover(project, lost, affected):
    containers = [project[name] for name in (lost, *affected)]
    assert project[lost].stop() == 0
    until_healthy(containers, False)
    project[lost].start()
    until_healthy(containers)


def test_redis_serves_nobody_who_lacks_its_password_and_does_not_show_it(project):
    container, password = project["redis"], SECRETS["REDIS_PASSWORD"]
    address = container.address(6379)
    with redis.Redis.from_url(f"redis://{address}") as stranger, pytest.raises(redis.AuthenticationError):
        stranger.ping()
    with redis.Redis.from_url(f"redis://:{password}@{address}") as client:
        assert client.smembers("showring:workers")
    assert password not in " ".join(psutil.Process(container.part.process.pid).cmdline())


def test_a_backup_restores_the_matches_and_the_ladder_as_they_were(project, operator):
    def state():
        return exported(env=operator), showring_json("ratings", "fetch", env=operator)

    def on_postgres(command, **options):
        assert f"docker compose exec -T postgres {command}" in (ROOT / "docs/compose.md").read_text()
        return project["postgres"].run(*command.split(), check=True, **options).stdout

    showring("run", "fetch", "random", "random", "--deals", 3, env=operator)
    before, dump = state(), on_postgres("pg_dump -U showring -Fc showring")
    showring("run", "fetch", "random", "random", "--deals", 3, env=operator)
    stopped = [project["tournament"], project["matchlog"]]
    assert [container.stop() for container in stopped] == [0, 0]
    on_postgres("dropdb -U showring showring")
    on_postgres("pg_restore -U showring -d postgres --create", input=dump)
    for container in reversed(stopped):
        container.start().wait_until_healthy()
    assert state() == before


def test_every_dashboard_query_has_data_and_every_replica_works(project, operator):
    dashboard = json.loads((ROOT / "deploy/grafana/dashboards/showring.json").read_text())
    empty = {target["expr"] for panel in dashboard["panels"] for target in panel["targets"]}
    empty |= {
        'count(showring_batches_total{fate="played"} > 0) == 2',
        'count(showring_matches_submitted_total{status="stored"} > 0) == 2',
        "count(up == 1) == 6",
    }
    for _ in range(12):  # A rate needs a counter to move between two scrapes.
        showring("run", "fetch", "random", "random", "random", "--deals", 8, env=operator)
        grpcurl(project, "showring.v1.EngineService/ListGames", token="wrong")
        scraped = max(query(project, "timestamp(up)"), default=0)
        eventually(lambda: min(query(project, "timestamp(up)"), default=0) > scraped)  # noqa: B023
        empty = {each for each in empty if not query(project, each.replace("$__rate_interval", "5m"))}
        if not empty:
            break
    assert not empty


def test_the_tls_override_encrypts_the_published_port_alone(tmp_path):
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=gateway -addext subjectAltName=DNS:gateway"
    subprocess.run([*make.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    with compose_up(["gateway"], {"GATEWAY_CERT": certificate, "GATEWAY_KEY": key}, "deploy/tls.yml") as tls:
        published, inner = tls["gateway"].address(7460), tls["gateway"].address(7470)
        options = [("grpc.ssl_target_name_override", "gateway"), ("grpc.enable_http_proxy", 0)]
        trusted = grpc.ssl_channel_credentials(certificate.read_bytes())
        for channel, is_answered in (
            (grpc.secure_channel(published, trusted, options), True),
            (grpc.insecure_channel(published, options[1:]), False),
            (grpc.insecure_channel(inner, options[1:]), True),
        ):
            with channel:
                failure = refusal(EngineServiceStub(channel).ListGames, ListGamesRequest())
            assert failure.code() is grpc.StatusCode.UNAVAILABLE
            assert ("the gateway cannot reach" in failure.details()) == is_answered
