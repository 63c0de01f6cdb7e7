"""Practice on a real server: it counts for nothing, tells no secret, is bounded, and can be stopped."""

import json
import re
import socket
import struct
import time
from contextlib import ExitStack, closing

import grpc
import psutil
import pytest

from showring import limits
from showring.errors import Conflict, Forbidden, NotFound
from showring.leagues.model import EntrantKey
from showring.leagues.practice import PracticeRequest, SourceFile
from showring.records.query import Query
from showring.records.validation import check_record
from showring.store.store import Store
from showring.v1 import league_pb2 as pb
from showring.v1.league_pb2_grpc import LeagueServiceStub
from showring_engine.errors import InputError
from tests.released.sample import command, command_json
from tests.services import made
from tests.system import stack
from tests.system.leagues import (
    BROKEN,
    ME,
    bot,
    entering,
    found,
    league_server,
    settled,
    until,
    verdict,
    zipped,
)

pytestmark = pytest.mark.slow

BOBS_WORD = "bobs-own-secret-word"
DRAFT = SourceFile("bot.py", bot("<b>draft</b>").decode())
SLOW = "import time\ndef act(turn):\n    time.sleep(9)\n    return turn.legal[0]\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Ada has two rated versions and a zip that was rejected, Bob has one version, and Cy none."""
    with league_server(tmp_path_factory.mktemp("data")) as server, ExitStack() as clients:
        server.invited = found(server, "Club", "ada", "bob", "cy")
        server.ada, server.bob, server.cy = (
            clients.enter_context(entering(server, server.invited[name])) for name in ("ada", "bob", "cy")
        )
        server.bob.submit(ME, "bot.py", bot(BOBS_WORD))
        server.rows = []
        for content in b"\xef\xbb\xbf" + bot("première"), bot("second"):
            verdict(server.ada, server.ada.submit(ME, "mine.py", content))
            server.rows += [row for row in settled(server, "Club").standings if row.bot == "ada"]
        server.ada.submit(ME, "notes.zip", zipped({"notes.txt": "none"}))
        channel = clients.enter_context(
            grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)])
        )
        server.stub = LeagueServiceStub(channel)
        yield server


def as_(server, name):
    return {"metadata": [("authorization", f"Bearer {server.invited[name].token}")], "timeout": 200}


def test_practice_changes_nothing_and_tells_nothing_of_a_sealed_deal_or_a_rivals_log(server):
    with closing(Store.open(server.data)) as store:
        exam = made.start(store, name="Exam", seed="the-exams-seed")
        store.append(made.play_table(exam.id, exam.spec, made.Table(0, (0, 1), range(1))))
        seeds = {record.seed for record in store.records(Query())}

    def all_that_counts():
        operator = server.operator
        lists = operator.matches.outcomes(Query()), operator.tournaments.all(), operator.bots.all()
        return lists, operator.leagues.reports("Club"), [own.entrant(ME) for own in (server.ada, server.bob)]

    before = all_that_counts()
    asked = pb.PractiseRequest(rival="BOB", draft=DRAFT._asdict(), with_viewer=True)
    answers = [each for each in server.stub.Practise(asked, **as_(server, "ada")) if each.HasField("match")]
    assert [each.seat for each in answers] == [0, 1, 0, 1]
    assert len({each.match.seed for each in answers} - seeds) == 4
    assert all(each.viewer_html.split()[:2] == ["<section", 'class="viewer"'] for each in answers)
    said = b"".join(each.SerializeToString() for each in answers)
    assert b"<b>draft</b>" in said and "<b>draft" not in answers[0].viewer_html
    assert not [each for each in (BOBS_WORD, "the-exams-seed", *seeds) if each.encode() in said]
    assert BOBS_WORD in server.bob.logs(ME)[0].log
    assert all_that_counts() == before
    with pytest.raises(NotFound):
        server.operator.matches.outcome(answers[0].match.summary.id)


def test_any_version_plays_and_its_record_replays(server):
    for number, word in (1, "première"), (0, "second"):
        [match] = server.ada.practise(ME, PracticeRequest(rival="greedy", number=number, matches=1))
        check_record(match.record)
        assert {each.text for each in match.prints} == {f"{word}\n"}


def test_each_version_has_its_rating_its_logs_and_its_text(server):
    page = server.ada.entrant(ME)
    assert page.rivals == ("greedy", "ada", "bob")
    rated = {(each.version, each.elo, each.elo_low, each.elo_high, each.matches) for each in page.ratings}
    assert rated == {(row.version, row.elo, row.elo_low, row.elo_high, row.matches) for row in server.rows}
    words = dict(zip((row.version for row in server.rows), ("première", "second"), strict=True))
    logs = server.ada.logs(ME)
    assert logs and all(log.log.split()[0] == words[log.version] for log in logs)
    file = server.stub.GetSubmission(
        pb.GetSubmissionRequest(number=1, with_file=True), **as_(server, "ada")
    ).file
    assert (file.name, file.text) == ("mine.py", bot("première").decode())
    with pytest.raises(grpc.RpcError, match="one file of Python"):
        server.stub.GetSubmission(pb.GetSubmissionRequest(number=3, with_file=True), **as_(server, "ada"))


@pytest.mark.parametrize(
    ("asked", "refusal"),
    [
        ({"rival": "bobb", "draft": DRAFT._asdict()}, "did you mean 'bob'"),
        ({"rival": "search", "draft": DRAFT._asdict()}, "unknown rival"),
        ({"rival": "bob"}, "no bot plays for cy"),
        ({"rival": "bob", "number": 1}, "no upload with the number 1"),
        ({"rival": "bob", "entrant": "bob"}, "opens nothing of anybody else"),
        ({"rival": "bob", "matches": 11}, "from 1 to 10"),
        ({"rival": "bob", "matches": -1}, "from 1 to 10"),
        ({"rival": "bob", "draft": {"name": "bot.zip"}}, "one file of Python"),
        ({"rival": "bob", "draft": {"name": "bot.py", "text": "é" * limits.DRAFT_BYTES}}, "limit of 256 KB"),
    ],
)
def test_a_bad_request_is_refused_with_its_reason(server, asked, refusal):
    with pytest.raises(grpc.RpcError) as refused:
        list(server.stub.Practise(pb.PractiseRequest(**asked), **as_(server, "cy")))
    assert refusal in refused.value.details()


def test_a_closed_league_has_no_practice_and_a_token_opens_no_other_league(server):
    invitation = found(server, "Over", "di")["di"]
    server.operator.leagues.close("Over")
    with entering(server, invitation) as di:
        with pytest.raises(Conflict, match="has closed"):
            next(di.practise(ME, PracticeRequest(rival="greedy", draft=DRAFT)))
        with pytest.raises(Forbidden):
            next(di.practise(EntrantKey("Club", "ada"), PracticeRequest(rival="greedy", draft=DRAFT)))
    with pytest.raises(InputError, match="not both"):
        next(server.ada.practise(ME, PracticeRequest(rival="greedy", draft=DRAFT, number=1)))


def test_a_browsers_practice_is_limited_and_stops_when_it_leaves(server):
    def slow_bots():
        """Each is told from the rest by the copy that it runs in."""
        found = []
        for process in (each for part in server.parts for each in part.descendants()):
            try:
                with open(f"{process.cwd()}/bot.py") as file:
                    found += [process] if file.read() == SLOW else []
            except (OSError, psutil.Error):
                pass
        return found

    def ask():
        body = json.dumps({"rival": "greedy", "draft": {"name": "bot.py", "text": SLOW}}).encode()
        token = server.invited["cy"].token
        headers = {"content-type": "application/connect+json", "authorization": f"Bearer {token}"}
        connection = socket.create_connection(("127.0.0.1", server.port + 1))
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        head = f"POST /showring.v1.LeagueService/Practise HTTP/1.1\r\nhost: 127.0.0.1\r\n{lines}"
        frame = struct.pack(">BI", 0, len(body)) + body
        connection.sendall(f"{head}content-length: {len(frame)}\r\n\r\n".encode() + frame)
        return connection

    def third():
        try:
            return list(server.stub.Practise(quick, **as_(server, "cy")))
        except grpc.RpcError as refusal:
            return refusal.details()

    quick = pb.PractiseRequest(rival="greedy", draft=DRAFT._asdict(), matches=1)
    with ask(), ask():
        until(slow_bots)
        assert "limit of 2 practices at once" in third()
    began = time.monotonic()
    until(lambda: not slow_bots())
    assert time.monotonic() - began < 15
    assert third()[-1].HasField("match")


def test_the_terminal_has_each_versions_rating_and_each_loss_and_log_its_version(server, monkeypatch):
    settings = {"SHOWRING_TOKEN": server.invited["ada"].token, "SHOWRING_SERVER": server.address}
    monkeypatch.setattr(stack, "environment", lambda: settings)
    listed, (first, second) = command_json("versions"), server.rows
    keys = "upload", "status", "plays", "elo_low", "matches"
    assert [[each[key] for key in keys] for each in listed["uploads"]] == [
        [3, "rejected", False, None, None],
        [2, "accepted", True, second.elo_low, second.matches],
        [1, "accepted", False, first.elo_low, first.matches],
    ]
    assert listed["losses"]
    shown = command("versions")
    for loss in listed["losses"]:
        assert server.operator.matches.outcome(loss["match"]).players[loss["seat"]].version == loss["version"]
        assert re.search(rf"{loss['match'][:12]} .* {loss['version']} ", shown)
    assert re.search(rf"{first.version} +{first.elo:.0f} +{first.elo_low:.0f} to {first.elo_high:.0f}", shown)
    assert f"version {second.version}, seat" in command("logs")


def test_the_command_lists_matches_writes_a_replay_and_says_why_a_draft_failed(
    server, tmp_path, monkeypatch, capsys
):
    settings = {"SHOWRING_TOKEN": server.invited["ada"].token, "SHOWRING_SERVER": server.address}
    monkeypatch.setattr(stack, "environment", lambda: settings)
    listed = command_json("practice", "bob", "--matches=2", "--upload=1", "--html", tmp_path / "worst.html")
    assert [each["bots"] for each in listed] == [["ada", "bob"], ["bob", "ada"]]
    assert listed[0].keys() == command_json("matches", "--last=1")[0].keys()
    assert re.search(r"\[step \d+\] première", (tmp_path / "worst.html").read_text())
    (tmp_path / "new.py").write_bytes(BROKEN)
    assert command("practice", "bob", "--draft", tmp_path / "new.py", status=1).count("crash") == 1
    assert 'File "new.py", line 2' in capsys.readouterr().err
