"""The pages' port of `up` with no tokens, where every gRPC caller is an operator, and of a guarded server."""

import random
import re
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict
from google.protobuf.message_factory import GetMessageClass

from showring import Client, limits
from showring.server.connect.bridge import public_methods
from showring.server.grpc.access import ROLES, variable
from tests.services.server.connect.calls import post
from tests.services.server.grpc.test_access import entitled
from tests.services.server.grpc.test_malformed import scramble
from tests.system import stack

METHODS = {f"{method.containing_service.name}/{method.name}": method for method in public_methods()}
TOKENS = {role: f"{role}-token-of-some-length" for role in ROLES}
CREATE = "EngineService/CreateLiveMatch"
WANTED = {"setup": {"game": "fetch"}, "keepOrder": True, "players": [{"client": "ada"}, {"bot": "greedy"}]}
TURNED_AWAY = ("UNAUTHENTICATED", "FORBIDDEN")


def started(start, folder, *flags, env=None):
    with start(folder, *flags, env=env) as up:
        up.pages = f"127.0.0.1:{up.port + 1}"
        yield up


@pytest.fixture(scope="module")
def open_server(programs, tmp_path_factory):
    yield from started(stack.up, tmp_path_factory.mktemp("open"), "--rate-live", "--cors", "http://app.test")


@pytest.fixture(scope="module")
def guarded(programs, tmp_path_factory):
    tokens = {variable(role): token for role, token in TOKENS.items()}
    yield from started(stack.server, tmp_path_factory.mktemp("guarded"), "--play", False, env=tokens)


def gets_in(server, name, token="", **headers):
    """The request has a filter or an id that finds nothing, so that no stream waits."""
    method = METHODS[name]
    body = {"afterPosition": -1} if "after_position" in method.input_type.fields_by_name else {}
    return post(server.pages, name, body, token, method.server_streaming, **headers).reason not in TURNED_AWAY


@pytest.mark.parametrize("token", ["", "not-a-token-of-this-server"])
def test_with_no_tokens_set_the_pages_port_still_gives_only_a_guests_rights(open_server, token):
    reached = {name for name in METHODS if gets_in(open_server, name, token, showring_visitor="")}
    for_guests = {name for name in METHODS if "pages" in entitled(f"/{name}")}
    assert reached == (set() if token else for_guests) and len(for_guests) > 10
    assert not any(
        re.search("Tournament$|SubmitMatches|Append|Void|Delete", name) for name in reached - READS
    )


READS = {"TournamentService/GetTournament", "TournamentService/WatchTournament"}


def test_no_internal_rpc_is_on_the_pages_port(open_server):
    for path in (
        "showring.internal.v1.StoreService/Call",
        "showring.v1.../showring.internal.v1.StoreService/Call",
    ):
        command = ["curl", "-s", "-o", "/dev/null", "-w", "%{http_code}", "--noproxy", "*", "--path-as-is"]
        command += ["--json", "{}", f"http://{open_server.pages}/{path}"]
        assert subprocess.check_output(command, text=True) == "404"


def test_each_token_has_the_rights_that_it_has_over_grpc(guarded):
    for name in METHODS:
        assert {role for role, token in TOKENS.items() if gets_in(guarded, name, token)} == entitled(
            f"/{name}"
        )
    assert gets_in(guarded, "EngineService/ListGames")
    assert "--play" in post(guarded.pages, CREATE, WANTED).body["message"]


def test_a_foreign_host_or_origin_can_call_nothing_but_still_gets_the_pages(open_server):
    for name in METHODS:
        assert not gets_in(open_server, name, host="other.test")
        assert not gets_in(open_server, name, origin="http://other.test")
    listed = post(open_server.pages, "EngineService/ListGames", origin="http://app.test")
    assert (listed.status, listed.headers["access-control-allow-origin"]) == (200, "http://app.test")
    command = [
        "curl",
        "-sf",
        "--noproxy",
        "*",
        "-H",
        "Host: other.test",
        f"http://{open_server.pages}/healthz",
    ]
    assert subprocess.check_output(command) == b"ok\n"


def test_through_a_proxy_play_is_closed_unless_it_was_asked_for(open_server):
    assert post(open_server.pages, CREATE, WANTED, x_forwarded_for="127.0.0.9").reason == "UNAUTHENTICATED"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"players": [{"client": "ada"}, {"bot": "search:nodes=1000000"}]}, "random, greedy"),
        ({"players": [{"bot": "greedy"}, {"bot": "greedy"}]}, "a person"),
        ({"idleSeconds": limits.GUEST_IDLE_SECONDS + 1}, "idle_seconds"),
        ({"seed": "known"}, "operator"),
        ({"setup": {"game": "fetch", "componentsJson": "{}"}}, "components"),
    ],
)
def test_a_guest_is_held_to_a_guests_terms(open_server, change, said):
    refused = post(open_server.pages, CREATE, WANTED | change)
    assert refused.reason == "FORBIDDEN" and said in refused.body["message"]


def test_a_guest_plays_unrated_and_cannot_move_in_a_rated_match(open_server):
    made = post(open_server.pages, CREATE, WANTED).body
    move = {"seatToken": made["tickets"][0]["seatToken"], "action": "shift row left"}
    assert not made["match"].get("rated")
    assert post(open_server.pages, "EngineService/SubmitAction", move).body["view"]["step"] == 1
    assert post(open_server.pages, "EngineService/SubmitAction", move | {"step": 9}).reason == "STALE_STEP"
    with Client(open_server.address) as client:
        [rated] = client.create_match("fetch", clients=["bo"], bots=["greedy"], seats=[0, 1]).tokens
    for method, body in {"SubmitAction": move, "Resign": {}}.items():
        assert (
            post(open_server.pages, f"EngineService/{method}", body | {"seatToken": rated}).reason
            == "FORBIDDEN"
        )
    assert stack.metrics(open_server.port + 2)["showring_moves_refused_total"] >= 1


@pytest.mark.parametrize("body", [b"{", b'{"pageSiz": 1}', b'{"pageSize": "x"}', b"\xff", b"[" * 100_000])
def test_an_unreadable_request_has_the_same_reason_as_over_grpc(open_server, body):
    for name, streaming in {"ListMatches": False, "ExportMatches": True}.items():
        assert post(open_server.pages, f"MatchLogService/{name}", body, "", streaming).reason == "BAD_INPUT"


def test_a_request_past_the_limit_and_a_garbled_token_are_refused(open_server):
    large = post(open_server.pages, "EngineService/GetView", {"matchId": "f" * limits.MESSAGE_BYTES})
    assert large.reason == "BAD_INPUT"
    with pytest.raises(ValueError):  # The answer is a sentence, not JSON.
        post(open_server.pages, "EngineService/ListGames", content_type="application/grpc")
    assert "traceback" not in open_server.output()
    for token in ("caf\xe9", "x" * 2000):
        assert post(open_server.pages, "EngineService/ListGames", token=token).reason == "UNAUTHENTICATED"


def test_plain_json_for_a_stream_is_told_how_to_frame_it(open_server):
    for name in (name for name, method in METHODS.items() if method.server_streaming):
        with closing(HTTPConnection(open_server.pages)) as connection:
            connection.request("POST", f"/showring.v1.{name}", "{}", {"content-type": "application/json"})
            answer = connection.getresponse()
            assert answer.status == 415 and b"application/connect+json" in answer.read()


def test_no_senseless_request_is_a_fault_of_ours(guarded):
    rng = random.Random(2)
    for name, method in METHODS.items():
        for _ in range(0 if name.endswith("WatchMatches") else 4):
            request = GetMessageClass(method.input_type)()
            scramble(request, rng, 0.5)
            answer = post(
                guarded.pages, name, MessageToDict(request), TOKENS["operator"], method.server_streaming
            )
            assert answer.status < 500 and answer.reason not in ("FAILED", "UNAVAILABLE"), (name, request)
    assert "traceback" not in stack.said_by(guarded)


def test_the_guides_examples_run(open_server):
    guide = (Path(__file__).parents[4] / "docs" / "browsers.md").read_text()
    [shell], [script] = (re.findall(f"^```{kind}\n(.*?)^```", guide, re.M | re.S) for kind in ("sh", "js"))
    pages = f"http://{open_server.pages}"
    environment = stack.environment({"PAGES": pages, "no_proxy": "*"})
    assert '"resigned"' in subprocess.check_output(["sh", "-e", "-c", shell], env=environment, text=True)
    node = ["node", "--input-type=module", "-e", f"const PAGES = {pages!r};\n{script}"]
    assert "resigned" in subprocess.check_output(
        [*node[:-1], node[-1].replace("log(", "log('%j', ")], text=True
    )
