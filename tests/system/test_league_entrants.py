"""What an entrant can do and reach, through the API, the pages and a browser."""

import io
import os
import socket
import urllib.error
import urllib.request
from contextlib import closing
from zipfile import ZipFile

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from playwright.sync_api import expect

from showring import limits
from showring.backend.remote.assembly import connect
from showring.errors import Busy, Conflict, Forbidden, NotFound, Unauthenticated
from showring.leagues.model import EntrantKey
from showring.records.query import Query
from showring.server.connect.bridge import public_methods
from showring.store.store import Store
from showring.v1.league_pb2 import SubmitBotRequest
from showring.v1.league_pb2_grpc import LeagueServiceStub
from showring.web.site import create_app
from showring_engine.errors import InputError
from tests.services import made
from tests.system.leagues import (
    BROKEN,
    ME,
    OPERATOR,
    bot,
    entering,
    found,
    league_server,
    settled,
    verdict,
    zipped,
)
from tests.system.stack import SHOWRING, Part, eventually, redis_server, said_by, serve, showring

pytestmark = pytest.mark.slow
BOBS_WORD = "bobs-own-secret-word"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with league_server(tmp_path_factory.mktemp("data")) as server:
        server.invited = found(server, "Club", "ada", "bob")
        for name, word in (("ada", "adas-word"), ("bob", BOBS_WORD)):
            with entering(server, server.invited[name]) as own:
                own.submit(ME, "bot.py", bot(word))
        settled(server, "Club")
        yield server


@pytest.fixture(scope="module")
def channel(server):
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as opened:
        yield opened


def get(url, token):
    request = urllib.request.Request(url, headers={"Authorization": f"Bearer {token}"})
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60).read()
    except urllib.error.HTTPError as refusal:
        return refusal.read()


def test_one_entrants_token_reaches_nothing_of_anybody_elses(server, channel):
    with closing(Store.open(server.data)) as store:
        unfinished = made.start(store, name="Exam", seed="the-exams-seed")
        store.append(made.play_table(unfinished.id, unfinished.spec, made.Table(0, (0, 1), range(1))))
        sealed = next(store.records(Query(unfinished.id)))
    bobs = server.operator.matches.outcomes(Query(bot="bob"))[0]
    secrets = [BOBS_WORD, sealed.seed, "the-exams-seed", OPERATOR, server.invited["bob"].token]

    def answers(method, token, match, entrant, logs):
        path = f"/{method.containing_service.full_name}/{method.name}"
        wanted = {"league": "Club", "entrant": entrant, "number": 1, "match": match.id, "match_id": match.id}
        wanted |= {"include_logs": logs, "tournament": match.tournament}
        fields = method.input_type.fields_by_name
        request = GetMessageClass(method.input_type)(**{k: v for k, v in wanted.items() if k in fields})
        seconds = 0.5 if method.name.startswith("Watch") else 60
        said, metadata = b"", [("authorization", f"Bearer {token}")]
        try:
            for answer in channel.unary_stream(path)(request.SerializeToString(), seconds, metadata):
                said += answer
        except grpc.RpcError as refusal:
            return said + refusal.details().encode(), refusal.code()
        return said, grpc.StatusCode.OK

    token, heard, let_in = server.invited["ada"].token, b"", set()
    for method in public_methods():
        for asked in ((bobs, "bob", True), (bobs, "", False), (sealed.outcome, "ada", False)):
            if method.name == "AnalyseMatch" and asked[0] is bobs:
                continue  # It is public, and slow.
            said, code = answers(method, token, *asked)
            heard += said
            let_in |= {method.name} if b"token, not the entrant's" not in said else set()
            if asked[1] == "bob" and "entrant" in method.input_type.fields_by_name:
                assert code is grpc.StatusCode.PERMISSION_DENIED, method.name
    own_acts = {"SubmitBot", "ChooseSubmission", "DownloadSubmission", "Practise"}
    assert all(
        name.startswith(("Get", "List", "Watch", "Replay", "Export", "Analyse")) for name in let_in - own_acts
    )
    assert not let_in & {"ListEntrants", "ListRulings", "ListStoredBots", "ListBots"}
    for route in create_app(server.operator).routes:
        for key in ("Club", bobs.id, bobs.tournament, sealed.outcome.id, unfinished.id):
            heard += get(
                server.pages + route.path_format.format(**dict.fromkeys(route.param_convertors, key)), token
            )
    assert b"adas-word" in heard
    assert [secret for secret in secrets if secret.encode() in heard] == []

    for name in (
        "DownloadSubmission",
        "ListEntrantLogs",
    ):  # The same questions do find them for the operator.
        method = next(each for each in public_methods() if each.name == name)
        assert BOBS_WORD.encode() in answers(method, OPERATOR, bobs, "bob", True)[0]
    stored = b"".join(file.read_bytes() for file in server.data.iterdir() if file.is_file())
    assert token.encode() not in stored and token not in said_by(server)


def test_the_operator_is_told_that_two_bots_with_other_files_move_alike(server):
    ada, bob = server.operator.leagues.reports("Club")
    assert ada.version != bob.version and (ada.same_as, bob.same_as) == (("bob",), ("ada",))
    assert (ada.status, ada.uploads, ada.forfeits) == ("accepted", 1, 0)
    assert ada.like_built_in.share < 0.5


def test_an_upload_finds_no_database_token_other_bot_or_server(server):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = f"""
import glob, os, socket
found = glob.glob({str(server.data / "*")!r})
try:
    found += [open({str(server.data / "showring.db")!r}).name]
except PermissionError:
    pass
for path in glob.glob("/proc/[0-9]*/environ"):
    try:
        found += [path] * (b"TOKEN" in open(path, "rb").read())
    except OSError:
        pass
for folder, _, names in os.walk(os.path.dirname(__file__) + "/../../.."):
    found += [name for name in names if name == "bot.py"]
try:
    socket.create_connection(("127.0.0.1", {listener.getsockname()[1]}), 2)
    found.append("the server")
except OSError:
    pass
def act(turn):
    print("found", found)
    return turn.legal[0]
"""
        with entering(server, found(server, "Looking", "cy")["cy"]) as own:
            checked = verdict(own, own.submit(ME, "looker.py", code.encode()))
            settled(server, "Looking")
            assert "found []" in checked.log and "found []" in own.logs(ME)[0].log
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_an_upload_that_holds_no_usable_bot_is_told_why(server):
    good = zipped({"bot.py": bot("x")})
    cases = {
        "is damaged|zip": ("bot.zip", good[:-30]),
        "no function act": ("bot.py", b"print('hello')\n"),
        "cannot name an address": ("a.zip", zipped({"bot.toml": 'address = "127.0.0.1:9"'})),
        "outside the bot": ("a.zip", zipped({"bot.toml": 'script = "../bot.py"'})),
        "could not be built": ("a.zip", zipped({"bot.toml": 'build = "false"\ncommand = "./made"'})),
        "legal actions were": ("bot.py", b"def act(turn):\n    return 'fly'\n"),
        "Upload that module": ("bot.py", b"import no_such_package\ndef act(turn): pass\n"),
        "Ask your organiser": ("a.zip", zipped({"bot.toml": 'command = "no-such-interpreter"'})),
    }
    with entering(server, server.invited["ada"]) as own:
        sent = {words: own.submit(ME, *upload) for words, upload in cases.items()}
        for words, submission in sent.items():
            judged = verdict(own, submission)
            assert judged.status == "rejected" and any(each in judged.reason for each in words.split("|")), (
                judged
            )
        assert own.entrant(ME).current == 1
        with pytest.raises(Conflict, match="not been accepted"):
            own.choose(ME, 2)


def test_an_upload_comes_in_parts_and_one_that_is_cut_off_changes_nothing(server, channel):
    invitation = found(server, "Parts", "di")["di"]
    weights, metadata = os.urandom(3 << 20), [("authorization", f"Bearer {invitation.token}")]

    def send(**part):
        request = SubmitBotRequest(**{"request_id": "r", "file_name": "a.zip", "size": 1 << 20} | part)
        return LeagueServiceStub(channel).SubmitBot(request, metadata=metadata)

    assert not send(content=bytes(1 << 16)).HasField("submission")
    for words, part in {"is missing": {"offset": 1 << 17}, "the limit is 32 MB": {"size": 33 << 20}}.items():
        with pytest.raises(grpc.RpcError, match=words):
            send(content=bytes(1 << 16), **part)
    with entering(server, invitation) as own:
        assert own.entrant(ME).submissions == ()
        own.submit(ME, "a.zip", zipped({"bot.py": BROKEN, "weights.bin": weights}))
        assert ZipFile(io.BytesIO(own.download(ME, 1))).read("weights.bin") == weights
        for _ in range(2):
            assert send(request_id="once", size=0).submission.number == 2
        for _ in range(limits.UPLOADS_A_DAY - 2):
            own.submit(ME, "empty.txt", b"")
        with pytest.raises(Busy, match="50 uploads in 24 hours"):
            own.submit(ME, "bot.py", bot("di"))


def test_a_wrong_withdrawn_or_other_leagues_token_is_explained(server):
    old = found(server, "Other", "bob")["bob"]
    (new,) = server.operator.leagues.invite("other", ["BOB"])
    for token, kind, words in (
        (old.token, Unauthenticated, "withdrawn"),
        (new.token[:-1], Unauthenticated, "copied all of it"),
        (new.token[1:], Unauthenticated, "copied all of it"),
        (new.token, Forbidden, "for another league, 'Other'"),
    ):
        with closing(connect(server.address, token)) as backend, pytest.raises(kind, match=words):
            backend.leagues.entrant(EntrantKey("Club", ""))
    with entering(server, new) as namesake:
        assert namesake.logs(ME) == [] and namesake.entrant(ME).losses == ()
        with pytest.raises(NotFound, match="not one that bob played"):
            namesake.logs(ME, server.operator.matches.outcomes(Query(bot="bob"))[0].id)
    with pytest.raises(InputError, match="is an anchor"):
        server.operator.leagues.invite("Other", ["Greedy"])


def test_a_bot_may_dial_in_only_where_that_is_allowed(server, tmp_path):
    def told(invitation):
        return {
            "SHOWRING_SERVER": server.address,
            "SHOWRING_TOKEN": invitation.token,
            "XDG_CONFIG_HOME": tmp_path,
        }

    assert "only uploads" in showring("connect", "random", status=2, env=told(server.invited["ada"])).stderr
    invited = found(server, "Open", "eve", "flo", allow_connect=True)

    def row():
        return next(row for row in server.operator.leagues.show("Open").standings if row.bot == "eve")

    with Part([*SHOWRING, "connect", "random"], told(invited["eve"])) as bot_process:
        bot_process.saying("is connected")
        settled(server, "Open")
    played = eventually(lambda: row().away and row().matches)
    with entering(server, invited["flo"]) as own:
        own.submit(ME, "bot.py", bot("flo"))
    assert all(each.matches for each in settled(server, "Open").standings) and row().matches == played


def test_an_entrant_follows_their_link_in_a_browser(server, browser):
    link = server.pages + found(server, "<b>Wide", "<i>gus", closes_at=4_000_000_000)["<i>gus"].link
    with browser.new_context(viewport={"width": 360, "height": 740}, timezone_id="Asia/Tokyo") as context:
        page, faults, urls = context.new_page(), [], []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: urls.append(request.url.partition("#")[0]))

        def upload(content):
            file = {"name": "bot.py", "mimeType": "text/plain", "buffer": content}
            expect(page.get_by_role("button", name="Upload")).to_be_enabled()
            page.get_by_label("Your bot's file").set_input_files(file)
            page.get_by_role("button", name="Upload").click()

        def fits(name, width):
            page.set_viewport_size({"width": width, "height": 740})
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True)
            return page.evaluate("document.documentElement.scrollWidth") <= width

        page.goto(link)
        expect(page.get_by_role("heading", level=1)).to_have_text("<i>gus")
        expect(page.locator("#closing")).to_contain_text("GMT+9")
        upload(BROKEN)
        expect(page.locator("#verdict")).to_contain_text("ZeroDivisionError")
        expect(page.locator("#verdict")).to_contain_text("Rejected. The bot")
        upload(bot("<script>gus"))
        expect(page.locator("#verdict")).to_contain_text("Accepted.")
        expect(page.locator("#rank")).to_have_text("1st of 1")
        expect(page.get_by_text("adjusted for luck")).to_be_visible()
        expect(page.locator("#logs")).to_contain_text("<script>gus")
        expect(page.locator("#charts svg")).to_have_count(2)
        assert fits("entrant", 360) and fits("entrant", 1280)
        upload(b"import time\ntime.sleep(2)\n" + bot("second thoughts"))
        page.get_by_role("button", name="Keep this version").click()
        expect(page.locator("#verdict")).to_contain_text("does not play, since you chose another")
        server.operator.leagues.close("<b>Wide")
        expect(page.locator("#stage")).to_have_text("Your rank and rating are final.")
        expect(page.get_by_text("adjusted for luck")).to_be_hidden()
        expect(page.get_by_role("button", name="Upload")).to_be_hidden()
        page.get_by_role("link", name="League table").click()
        expect(page.get_by_role("row").filter(has_text="<i>gus")).to_have_count(1)
        assert fits("league", 1280) and fits("league", 360)
        page.goto(link[:-1])
        expect(page.locator("#refusal")).to_contain_text("copied all of it")
    assert faults == [] and not any("entrant_" in url for url in urls)


def test_an_extension_late_work_and_a_deletion_reach_the_entrants_page(server, browser, tmp_path):
    invited = found(server, "Extended", "hal", "ida")
    (tmp_path / "late.py").write_bytes(bot("late"))
    operator = {"cwd": tmp_path, "env": {"SHOWRING_TOKEN": OPERATOR, "SHOWRING_SERVER": server.address}}
    server.operator.leagues.close("Extended")
    with browser.new_context(viewport={"width": 360, "height": 740}, timezone_id="Asia/Tokyo") as context:
        page = context.new_page()
        page.goto(server.pages + invited["hal"].link)
        expect(page.locator("#uploads")).to_have_text("Uploads have closed")
        extension = ["--entrant", "hal", "--closes", "2099-05-14T17:00Z", "--yes"]
        assert "hal can upload until" in showring("league", "edit", "Extended", *extension, **operator).stderr
        expect(page.locator("#closing")).to_contain_text("an extension, until May 15, 2099", timeout=30_000)
        expect(page.get_by_role("button", name="Upload")).to_be_visible()
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/extension.png", full_page=True)
        with entering(server, invited["hal"]) as own:
            assert not verdict(own, own.submit(ME, "bot.py", bot("hal"))).late
        with entering(server, invited["ida"]) as own:
            with pytest.raises(Conflict, match="closed at"):
                own.submit(ME, "bot.py", bot("ida"))
            assert own.show("Extended").league.extensions == {} and not own.show("Extended").final

        late = showring("submit", "late.py", "--league", "Extended", "--entrant", "ida", **operator)
        assert "marked late" in late.stderr
        server.operator.leagues.close("Extended")
        assert {row.bot for row in settled(server, "Extended").standings if row.place} == {"hal", "ida"}
        page.goto(server.pages + invited["ida"].link)
        expect(page.locator("#versions .tag").first).to_have_text("late", timeout=30_000)

        showring("league", "edit", "Extended", "--move-time", 20, "--yes", **operator)
        showring("delete", "Extended", "--yes", **operator)
        expect(page.locator("#refusal")).to_contain_text("not a token of this server", timeout=30_000)
    assert not [each for each in server.operator.tournaments.all() if "Extended" in each.name]


def test_a_league_needs_an_operator_token_and_a_worker_with_a_sandbox(tmp_path):
    with redis_server() as redis:
        for env, words in (
            ({}, "SHOWRING_OPERATOR_TOKEN"),
            ({"SHOWRING_OPERATOR_TOKEN": OPERATOR}, "no worker has a sandbox"),
        ):
            with serve("matchlog", "tournament", "--data", tmp_path, "--redis", redis.url, env=env) as bare:
                asked = ("league", "create", "Club", "fetch", "--server", bare.address)
                assert words in showring(*asked, status=2, env={"SHOWRING_TOKEN": OPERATOR}).stderr
