"""Nothing private gets out of a real server, by any RPC, route, feed, metric or export.

The RPCs come from the descriptors and the routes from the app, so a new one is tried without being listed.
Each text field and each part of an address is given private names and ids, and near misses of them.
"""

import http.client
import re
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from types import SimpleNamespace
from urllib.parse import quote, urlencode

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from playwright.sync_api import expect

from showring.backend.remote.assembly import connect
from showring.leagues.model import LeagueDraft, Status
from showring.records.query import Query
from showring.records.rulings import Order, Selector
from showring.rpc.wire.matches import setup_message
from showring.server.connect.bridge import public_methods
from showring.server.grpc.access import ROLES, needed_for
from showring.tournaments.model import BotLimits
from showring.v1 import league_pb2
from showring.web.site import create_app
from showring_engine.setups import make_setup
from tests.services.web.exhibits import serving
from tests.system.leagues import BROKEN, ME, OPERATOR, SHORT, bot, settled, verdict
from tests.system.stack import SHOWRING, Part, free_ports, showring, showring_json, up

pytestmark = pytest.mark.slow

TOKENS = {"operator": OPERATOR, "reader": "the-readers-own-token", "player": "the-players-own-token"}
SECRET_SETUP = make_setup("fetch", 2, {"max_rounds": 2})
ROSTER = "id,name,email\nS7700123,Quilla Voskuijlen,qv77@uni.test\nS7700456,Ximeno Zabaleta,xz77@uni.test\n"
REAL = ("Voskuijlen", "Zabaleta", "S7700123", "S7700456", "qv77@", "xz77@")
HOST = "lab-seventeen"
PARAMETERS = ("tournament", "pool", "bot", "name")


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """A public league from a roster, a private league, and a graded tournament under real names."""
    folder = tmp_path_factory.mktemp("secrets")
    (folder / "roster.csv").write_text(ROSTER)
    for name in "Quilla Voskuijlen", "Ximeno Zabaleta":
        (folder / "class" / name).mkdir(parents=True)
        (folder / "class" / name / "bot.py").write_bytes(bot(name[:3]))
    variables = {f"SHOWRING_{role.upper()}_TOKEN": token for role, token in TOKENS.items()}
    (folder / "sitecustomize.py").write_text(f"import socket\nsocket.gethostname = lambda: {HOST!r}\n")
    variables["PYTHONPATH"] = folder
    with (
        up(folder / "data", env=variables) as server,
        closing(connect(server.address, OPERATOR, patience=120)) as server.operator,
    ):
        operator = server.operator
        as_operator = {"cwd": folder, "env": {"SHOWRING_TOKEN": OPERATOR, "SHOWRING_SERVER": server.address}}
        limits = BotLimits(move_time=10, startup_time=60)
        for name, setup in ("Club", SHORT), ("Nightclass", SECRET_SETUP):
            operator.leagues.create(LeagueDraft(name=name, setup=setup, limits=limits, target=500))
        operator.rulings.publish("Nightclass", Order(), undo=True)
        invited = showring_json("league", "invite", "Club", "--roster", "roster.csv", **as_operator)
        insider = showring_json("league", "invite", "Nightclass", "wanderwort", **as_operator)[0]["token"]
        entrant = invited[0]["token"]
        for token, content in (entrant, BROKEN), (entrant, bot("hello")), (insider, bot("hush")):
            with closing(connect(server.address, token, patience=120)) as own:
                judged = verdict(own.leagues, own.leagues.submit(ME, "bot.py", content))
                assert (judged.status == Status.REJECTED) == (content is BROKEN), judged
        with closing(connect(server.address, entrant, patience=120)) as own:
            assert own.leagues.submit(ME, "empty.txt", b"").status == Status.REJECTED
        grading = (
            "run fetch ./class --roster roster.csv --against teacherspet=greedy --name Finalmarks --deals 1"
        )
        showring(*grading.split(), "-o", "max_rounds=3", "--move-time", 10, **as_operator)
        operator.rulings.void(
            Selector(tournament="Finalmarks", bot="Quilla Voskuijlen"), Order(reason="misconduct")
        )
        night = settled(server, "Nightclass").league
        club = settled(server, "Club").league

        marks = operator.tournaments.get("Finalmarks")
        outcomes = operator.matches.outcomes(Query())
        graded = [each for each in outcomes if each.tournament == marks.id]
        at_night = [each for each in outcomes if each.setup == SECRET_SETUP]
        shown = next(each for each in outcomes if each not in graded + at_night)
        real_name = next(each.name for each in marks.spec.entrants if "Zabaleta" in each.name)
        of_league = {"Nightclass", "wanderwort", night.id, at_night[0].tournament, SECRET_SETUP.digest}
        of_league |= {each.id for each in at_night}
        secrets = {*REAL, "Finalmarks", "teacherspet", "misconduct", marks.id, *(each.id for each in graded)}
        secrets.add(HOST)
        names = ["Finalmarks", "Nightclass", "wanderwort", "teacherspet", real_name]
        ids = [marks.id, graded[0].id, night.id, at_night[0].id, at_night[0].tournament]
        probes = [*names, *(name[:-1] for name in names), *ids, marks.id[:8], graded[0].id[:8]]
        probes += [
            SECRET_SETUP.digest,
            "S770012",
            "greedy",
            club.id,
            shown.id,
            shown.tournament,
            SHORT.digest,
        ]
        yield SimpleNamespace(
            server=server,
            folder=folder,
            tokens=TOKENS | {"nobody": "", "entrant": entrant, "insider": insider},
            secrets=secrets | of_league,
            of_league=of_league,
            probes=probes,
            marks=marks,
            night=night,
            graded=graded[0],
        )


def found_in(answer, world, probe=""):
    """The secrets in an answer, less what only repeats the question."""
    text = answer.decode(errors="replace").lower()
    return {each for each in world.secrets if each.lower() in text and each.lower() not in probe.lower()}


def text_fields(descriptor, depth=2):
    for field in descriptor.fields:
        if field.type == field.TYPE_STRING:
            yield (field,)
        elif field.message_type and depth and not field.is_repeated and field.message_type.name != "Setup":
            yield from ((field, *rest) for rest in text_fields(field.message_type, depth - 1))


def requests(method, probes):
    """Each with the probe that it holds. The first is empty."""
    kind, fields = GetMessageClass(method.input_type), method.input_type.fields_by_name
    yield "", kind()
    if "setup" in fields:
        yield from (("", kind(setup=setup_message(setup))) for setup in (SHORT, SECRET_SETUP))
    if "number" in fields:
        yield "", kind(number=1)
    for *outer, last in text_fields(method.input_type):
        for probe in probes:
            request = inner = kind(request_id=f"asking-{probe}") if "request_id" in fields else kind()
            for field in outer:
                inner = getattr(inner, field.name)
            if last.is_repeated:
                getattr(inner, last.name).append(probe)
            else:
                setattr(inner, last.name, probe)
            yield probe, request


def path_of(method):
    return f"/{method.containing_service.full_name}/{method.name}"


def by_grpc(channel, token, method, request):
    """All that is answered, or of a stream that has no end, its first message."""
    metadata = [("authorization", f"Bearer {token}")] if token else []
    call = channel.unary_stream(path_of(method))(request.SerializeToString(), 120, metadata)
    answer = b""
    try:
        for message in call:
            answer += message
            if method.name.startswith("Watch") or method.client_streaming:
                call.cancel()
                break
    except grpc.RpcError as refusal:
        assert refusal.code() not in (grpc.StatusCode.RESOURCE_EXHAUSTED, grpc.StatusCode.DEADLINE_EXCEEDED)
        answer += refusal.details().encode()
    return answer


def by_http(port, path, body=None, headers=(), first_frame=False):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("GET" if body is None else "POST", path, body, dict(headers))
        response = connection.getresponse()
        assert response.status not in (429, 500, 503), path
        content = response.read(struct.unpack(">BI", response.read(5))[1] if first_frame else None)
        return content + response.getheader("location", "").encode()


def by_bridge(port, method, request, headers=()):
    body, kind = request.SerializeToString(), "application/proto"
    if method.server_streaming:
        body, kind = struct.pack(">BI", 0, len(body)) + body, "application/connect+proto"
    headers = {"content-type": kind, **dict(headers)}
    return by_http(port, path_of(method), body, headers, method.name.startswith("Watch"))


def every_method():
    """The bridge's, and the rest of the services that they belong to."""
    services = dict.fromkeys(method.containing_service for method in public_methods())
    return [method for service in services for method in service.methods]


def through_rpcs(world, methods, ask):
    """For each RPC, the secrets that it gives. A feed waits before it answers, so many are asked at once."""
    leaks = {}
    with ThreadPoolExecutor(16) as threads:
        for method in methods:
            probes, asked = zip(*requests(method, world.probes), strict=True)
            answers = [ask(method, asked[0])]
            if not re.search(rb"this needs the [a-z ]+ token", answers[0]):
                ask_each = threads.map if method.name == "WatchMatches" else map
                answers += ask_each(partial(ask, method), asked[1:])
            for probe, answer in zip(probes, answers, strict=False):
                for secret in found_in(answer, world, probe):
                    leaks.setdefault(method.name, set()).add(secret)
    return leaks


def through_routes(world, port, headers=(), probes=None):
    """For each route, the secrets that it gives."""
    get, leaks, probes = partial(by_http, port, headers=headers), {}, probes or world.probes

    def with_parameters(path):
        """A probe goes in all of them at once, and then in each alone if that changed the answer."""
        yield "", (plain := get(path))
        heeds_them = False
        for probe in probes:
            if not heeds_them:
                yield probe, (answer := get(f"{path}?{urlencode(dict.fromkeys(PARAMETERS, probe))}"))
                heeds_them = answer != plain
            if heeds_them:
                yield from ((probe, get(f"{path}?{urlencode({key: probe})}")) for key in PARAMETERS)

    for route in create_app(world.server.operator).routes:
        in_path = ((probe, get(re.sub("{.*?}", quote(probe), route.path))) for probe in probes)
        for probe, answer in in_path if route.param_convertors else with_parameters(route.path):
            for secret in found_in(answer, world, probe):
                leaks.setdefault(route.path, set()).add(secret)
    return leaks


@pytest.fixture(scope="module")
def channel(world):
    with grpc.insecure_channel(world.server.address, [("grpc.enable_http_proxy", 0)]) as opened:
        yield opened


def test_the_search_finds_every_secret_with_the_operators_token(world, channel):
    reading = [each for each in every_method() if each.name.startswith(("Get", "List", "Export"))]
    leaks = through_rpcs(world, reading, lambda *asked: by_grpc(channel, OPERATOR, *asked))
    assert set().union(*leaks.values()) == world.secrets
    assert "teacherspet" in leaks["GetLadder"]


@pytest.mark.parametrize("who", ["nobody", "reader", "entrant"])
def test_no_rpc_gives_a_secret(world, channel, who):
    token = world.tokens[who]
    assert through_rpcs(world, every_method(), lambda *asked: by_grpc(channel, token, *asked)) == {}


def test_no_rpc_that_plays_gives_a_secret(world, channel):
    playing = [each for each in every_method() if needed_for(path_of(each)) not in ROLES["reader"]]
    assert through_rpcs(world, playing, lambda *asked: by_grpc(channel, TOKENS["player"], *asked)) == {}


def test_no_rpc_gives_a_guest_a_secret(world):
    port = world.server.port + 1
    assert through_rpcs(world, public_methods(), lambda *asked: by_bridge(port, *asked)) == {}


def test_a_private_leagues_entrant_sees_that_league_and_no_other_secret(world, channel):
    token = world.tokens["insider"]
    names = {"GetLeague", "GetStandings", "ListMatches", "WatchMatches", "ExportMatches", "AnalyseMatch"}
    methods = [each for each in every_method() if each.name in names]
    leaks = through_rpcs(world, methods, lambda *asked: by_grpc(channel, token, *asked))
    assert set().union(*leaks.values()) == world.of_league
    assert leaks.keys() == names


def test_a_private_leagues_entrant_has_its_table_on_their_page(world, browser):
    link = f"/leagues/{world.night.id}/entrant#{world.tokens['insider']}"
    with closing(browser.new_page()) as page:
        page.goto(f"http://127.0.0.1:{world.server.port + 1}{link}")
        expect(page.locator("#league")).to_contain_text("Nightclass", timeout=60_000)
        expect(page.locator("#table")).to_contain_text("wanderwort")
        expect(page.locator("#limits")).to_contain_text("10 s a move")
        expect(page.locator('main a[href^="/matches/"], main a[href^="/leagues/"]')).to_have_count(0)


def test_no_page_or_metric_gives_a_secret(world):
    pages = world.server.port + 1
    assert through_routes(world, pages) == {}
    for who in "reader", "entrant":
        headers = {"authorization": f"Bearer {world.tokens[who]}"}
        assert through_routes(world, pages, headers, [world.marks.id]) == {}
    metrics = by_http(pages + 1, "/metrics")
    assert b"showring_" in metrics and found_in(metrics, world) == set()
    uploads = dict(re.findall(rb'showring_league_uploads_total{\w+="(\w+)"} (\S+)', metrics))
    assert float(uploads[b"stored"]) == 3 and float(uploads[b"unreadable"]) >= 1


def test_pages_that_hold_the_operators_token_give_no_secret(world):
    with serving(world.server.operator) as site:
        assert through_routes(world, site.port, probes=[world.marks.id, world.graded.id, SHORT.digest]) == {}


@pytest.mark.parametrize("who", ["reader", "entrant"])
def test_no_export_gives_a_secret(world, who):
    settings = {"SHOWRING_TOKEN": world.tokens[who], "SHOWRING_SERVER": world.server.address}
    exported = showring("export", env=settings)
    assert exported.stdout and found_in((exported.stdout + exported.stderr).encode(), world) == set()


def test_publishing_puts_a_tournament_on_the_public_ladder_and_undoing_takes_it_off(world):
    settings = {"SHOWRING_TOKEN": OPERATOR, "SHOWRING_SERVER": world.server.address}

    def is_shown():
        return b"teacherspet" in by_http(world.server.port + 1, f"/ladders/{SHORT.digest}")

    try:
        assert "teacherspet" in showring("publish", "finalmarks", "--yes", env=settings).stderr
        assert is_shown()
    finally:
        showring("publish", "finalmarks", "--undo", env=settings)
    assert not is_shown()
    assert showring_json("league", "show", "Nightclass", env=settings)["private"] is True
    assert "wanderwort" in showring("publish", "Nightclass", env=settings, status=2).stderr


def test_a_rejected_upload_has_its_traceback_without_the_workers_folders(world, channel):
    [method] = [each for each in every_method() if each.name == "GetSubmission"]
    answer = by_grpc(channel, world.tokens["entrant"], method, league_pb2.GetSubmissionRequest(number=1))
    submission = league_pb2.GetSubmissionResponse.FromString(answer).submission
    assert 'File "bot.py", line 2' in submission.log
    assert not re.search(r"/\w+/", submission.log + submission.reason)


def test_a_data_folders_pages_show_what_is_private_only_to_its_own_machine(world):
    port = free_ports()
    [method] = [each for each in every_method() if each.name == "ListTournaments"]
    request = GetMessageClass(method.input_type)()

    def seen(headers):
        answers = by_http(port, "/", headers=headers), by_bridge(port, method, request, headers)
        return [b"Finalmarks" in answer for answer in answers]

    command = [*SHOWRING, "web", "--data", world.folder / "data", "--port", port, "--cors", "http://app.test"]
    with Part(command, port=port) as pages:
        pages.listening()
        assert seen({}) == seen({"host": f"localhost:{port}"}) == [True, True]
        assert b"teacherspet" in by_http(port, f"/matches/{world.graded.id}")
        for headers in {"x-forwarded-for": "192.0.2.1"}, {"host": "club.test"}, {"origin": "http://app.test"}:
            assert seen(headers) == [False, False]
        with socket.create_connection(("127.0.0.1", port)) as as_nginx_asks:
            as_nginx_asks.sendall(f"GET / HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
            page = as_nginx_asks.makefile("rb").read()
        assert b"Club" in page and found_in(page, world) == set()
