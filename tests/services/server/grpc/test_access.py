import subprocess

import pytest
from grpc import StatusCode

from showring.callers import Right
from showring.errors import Forbidden, Unauthenticated
from showring.server.grpc.access import Tokens, check_exposure
from showring_engine.errors import InputError
from tests.services.server.grpc.calls import status
from tests.system.stack import serve, showring, showring_json

EVERYONE = {"reader", "player", "operator", "service", "engine", "pages"}
NOT_FOR_PAGES = ("ValidateAction", "ListBots", "ListStoredBots", "Play", "ServeBot")
ORGANISING = ("CreateTournament", "CancelTournament", "ResumeTournament", "StoreBot", "StoreBotPiece")
ORGANISING += ("VoidMatches", "ListRulings", "UndoRuling", "DeleteTournament", "Publish", "ListPeople")
ORGANISING += ("CreateLeague", "CloseLeague", "InviteEntrants", "ListEntrants", "RemoveEntrant")
ORGANISING += ("EditLeague", "GetGrades", "DownloadLeague")
ENTERING = (
    "GetEntrant",
    "SubmitBot",
    "GetSubmission",
    "ChooseSubmission",
    "DownloadSubmission",
    "ListEntrantLogs",
    "Practise",
)
READING = ("List", "Get", "Watch", "Replay", "Export", "Validate", "Analyse")


def entitled(path):
    """Who should get in, worked out from the RPC's name and not from the server's table."""
    service, name = path.split("/")[1:]
    return _by_name(service, name) - ({"pages"} if name in NOT_FOR_PAGES else set())


def _by_name(service, name):
    if name == "Relay":
        return {"service"}
    if "internal" in service:
        return {"service", "engine"}
    if name in ORGANISING + ENTERING:
        return {"operator"}
    if name.startswith(READING):
        return EVERYONE
    return {"AppendMatches": {"engine"}, "SubmitMatches": {"operator", "service"}}.get(
        name, {"player", "operator", "pages"}
    )


def test_every_rpc_found_by_reflection_is_refused_without_the_right_token(server, methods, tokens):
    assert len(methods) > 20
    for path, method in methods.items():
        for wrong in ("", "not-a-token-of-this-server"):
            assert status(server.channel, path, method, b"\xff", wrong) is StatusCode.UNAUTHENTICATED, path
        # The request is malformed, so a caller who gets in is told just that.
        for role, token in tokens.items():
            expected = StatusCode.INVALID_ARGUMENT if role in entitled(path) else StatusCode.PERMISSION_DENIED
            assert status(server.channel, path, method, b"\xff", token) is expected, (path, role)
    assert not any(token in server.output() for token in tokens.values())


def test_a_command_says_which_token_it_lacks(server, tokens):
    run = ("run", "fetch", "greedy", "random", "--server", server.address)
    assert "SHOWRING_TOKEN" in showring(*run, status=2).stderr
    assert (
        "needs the operator token"
        in showring(*run, status=2, env={"SHOWRING_TOKEN": tokens["reader"]}).stderr
    )


def test_with_no_user_tokens_anyone_may_organise_but_not_unseal_or_append():
    tokens = Tokens({"engine": "e" * 16})
    assert Right.UNSEAL not in tokens.admit("/showring.v1.TournamentService/CreateTournament", "").rights
    for path in (
        "/showring.v1.MatchLogService/AppendMatches",
        "/showring.internal.v1.StoreService/Call",
    ):
        with pytest.raises(Unauthenticated):
            tokens.admit(path, "")


@pytest.mark.parametrize(("role", "callers"), [("reader", 1), ("player", 1), ("pages", 2)])
def test_only_the_pages_can_speak_for_many_visitors(role, callers):
    tokens, path = Tokens({"operator": "o" * 16, role: "t" * 16}), "/showring.v1.EngineService/ListGames"
    admitted = [tokens.admit(path, "Bearer " + "t" * 16, f"read {whom}") for whom in ("one", "two")]
    assert len({each.name for each in admitted}) == callers


def test_an_rpc_with_no_rule_is_refused_to_everyone():
    with pytest.raises(Forbidden):
        Tokens({"operator": "o" * 16}).admit("/showring.v1.EngineService/New", "Bearer " + "o" * 16)


def test_a_role_may_have_several_tokens_but_none_weak_or_shared():
    rotating = Tokens({"reader": f"{'a' * 16}, {'b' * 16}"})
    assert rotating.admit("/showring.v1.EngineService/ListGames", "Bearer " + "b" * 16).role == "reader"
    for tokens in ({"reader": "short"}, {"reader": "a" * 16, "operator": "a" * 16}):
        with pytest.raises(InputError):
            Tokens(tokens)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "example.invalid"])
def test_binding_beyond_loopback_needs_tokens_or_explicit_leave(host):
    with pytest.raises(InputError, match="--allow-open"):
        check_exposure(host, Tokens({"service": "s" * 16}), allow_open=False)
    check_exposure(host, Tokens({}), allow_open=True)
    check_exposure(host, Tokens({"reader": "r" * 16}), allow_open=False)


@pytest.mark.programs
def test_tls_from_certificate_files(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
    request = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-keyout",
        key,
        "-out",
        certificate,
    ]
    subprocess.run([*request, *subject], check=True, capture_output=True)
    tls = {"SHOWRING_TLS_CERT": certificate, "SHOWRING_TLS_KEY": key}
    with serve("matchlog", "--data", tmp_path, env=tls) as server:
        assert (
            showring_json("matches", "--server", server.address, env={"SHOWRING_TLS_CA": certificate}) == []
        )
        assert "SHOWRING_TLS_CA" in showring("matches", "--server", server.address, status=2).stderr
    swapped = showring(
        "serve", "matchlog", status=2, env=tls | {"SHOWRING_TLS_KEY": certificate}, cwd=tmp_path
    )
    assert "not a certificate and its unencrypted key" in swapped.stderr
