"""What counts is an entrant's last choice, by the time at which it arrived."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import pytest

from showring import limits
from showring.errors import Conflict
from showring.leagues.arrivals import noting_arrival
from showring.leagues.checks import Checks
from showring.leagues.model import EntrantKey, Status, Submission, UploadPart
from showring.leagues.service import LocalLeagues
from showring.server.grpc.access import Tokens
from showring.server.grpc.server import guarded_server
from showring.server.tournament.league_servicer import LeagueServicer
from showring.tournaments.coordinator import ATTEMPTS
from showring.tournaments.dispatch import BatchStatus, Report
from showring.v1.league_pb2 import SubmitBotRequest
from showring.v1.league_pb2_grpc import LeagueServiceStub, add_LeagueServiceServicer_to_server
from tests.services.leagues.test_rounds import ADA, club  # noqa: F401

pytestmark = pytest.mark.usefixtures("uploads_read_here")

# ruff: noqa: F811

CODE = b"def act(turn):\n    return turn.legal[0]\n".ljust(1 << 17)
HALF = len(CODE) // 2
BOB = EntrantKey("Club", "bob")


def arriving(club, at):
    return LocalLeagues(club.store, arrival=lambda: at)


def whole(request):
    return UploadPart(request, "bot.py", len(CODE), 0, CODE)


def half(offset):
    return UploadPart("halves", "bot.py", len(CODE), offset, CODE[offset : offset + HALF])


def test_the_last_choice_to_arrive_plays_in_whatever_order_they_are_dealt_with(club):
    rng, store, ada = random.Random(1), club.store.leagues, EntrantKey(club.id, "ada")
    now, accepted, expected = time.time(), [1], 1
    for _ in range(15):
        steps, fresh = [], []
        for _ in range(rng.randint(2, 4)):
            now += 0.001
            kind = rng.choice(["choice", "sound", "broken"])
            if kind == "choice":
                expected = rng.choice(accepted)
                steps.append((arriving(club, now).choose, ADA, expected))
                continue
            about = dict.fromkeys(("file_name", "version", "package", "request_id"), str(now))
            upload = Submission(bot="ada", submitted_at=0, arrived_at=now, status=Status.CHECKING, **about)
            number = store.add_submission(ada, upload).number
            steps.append((store.judge, ada, number, "it crashed" if kind == "broken" else "", ""))
            if kind == "sound":
                expected = number
                fresh.append(number)
        for step, *arguments in rng.sample(steps, len(steps)):
            step(*arguments)
        accepted += fresh
        assert store.entrant(*ada).current == expected


@pytest.mark.parametrize("club", [{"allow_connect": True}], indirect=True)
def test_dialling_again_after_an_outage_overrides_no_later_choice(club):
    def current():
        return club.leagues.entrant(ADA).current

    bot = club.leagues.dial_in(ADA, "v1", choose=False)
    sent = club.leagues.receive(ADA, whole("later"))
    assert club.leagues.dial_in(ADA, "v1", choose=False) == bot and current() == 2
    club.store.leagues.judge(EntrantKey(club.id, "ada"), sent.number, "", "")
    for chosen in (sent.number, 1):
        with pytest.raises(Conflict, match="chosen another version"):
            club.leagues.dial_in(ADA, "v1", choose=False)
        assert current() == chosen
        club.leagues.choose(ADA, 1)

    assert club.leagues.dial_in(ADA, "v1", choose=True) == bot and current() == 4
    sent = club.leagues.receive(ADA, whole("slow to check"))
    club.leagues.dial_in(ADA, "v1", choose=True)
    club.store.leagues.judge(EntrantKey(club.id, "ada"), sent.number, "", "")
    club.close()
    assert club.leagues.dial_in(ADA, "v1", choose=True) == bot and current() == 4


def test_what_arrived_before_closing_is_in_time_however_late_it_is_dealt_with(club):
    closed_at = club.close()
    sent = arriving(club, closed_at - 0.01).receive(BOB, whole("early"))
    assert (sent.status, sent.submitted_at) == ("checking", closed_at - 1)
    assert arriving(club, closed_at - 0.01).choose(ADA, 1).number == 1
    with pytest.raises(Conflict, match="closed at"):
        arriving(club, closed_at).receive(BOB, whole("late"))
    with pytest.raises(Conflict, match="closed at"):
        arriving(club, closed_at).choose(ADA, 1)


def test_a_server_takes_the_time_before_the_call_waits_for_anything(club):
    def find_entrant_after_the_deadline(digest):
        club.leagues.close("Club")
        assert not club.advance().league.final_round
        return club.store.tokens.token(digest)

    async def upload():
        tokens = Tokens({"operator": "the-operators-own-token"})
        tokens.find_entrant = find_entrant_after_the_deadline
        server = guarded_server(tokens)
        add_LeagueServiceServicer_to_server(LeagueServicer(LocalLeagues(club.store, "", lambda: 1)), server)
        port = server.add_insecure_port("127.0.0.1:0")
        await server.start()
        try:
            async with grpc.aio.insecure_channel(f"127.0.0.1:{port}") as channel:
                token = [("authorization", f"Bearer {club.invited[1].token}")]
                request = SubmitBotRequest(**whole("early")._asdict())
                return await LeagueServiceStub(channel).SubmitBot(request, metadata=token)
        finally:
            await server.stop(0)

    with ThreadPoolExecutor(1) as thread:  # A browser's test may have left a loop running on this one.
        assert thread.submit(asyncio.run, upload()).result().submission.status == "checking"


def test_closing_by_hand_leaves_in_time_what_arrived_a_moment_before(club):
    just_before = arriving(club, time.time())
    assert club.leagues.close("Club").state == "closed"
    assert just_before.receive(BOB, whole("early")).status == "checking"


def test_an_upload_in_parts_may_straddle_the_deadline_for_a_bounded_time(club):
    began = club.close() - 1
    arriving(club, began).receive(BOB, half(0))
    arriving(club, began + 5).receive(BOB, half(0))
    with pytest.raises(Conflict, match="closed at"):
        arriving(club, began + limits.UPLOAD_SECONDS + 1).receive(BOB, half(HALF))
    with pytest.raises(Conflict, match="closed at"):
        arriving(club, began + 5).receive(BOB, whole("another"))
    assert arriving(club, began + limits.UPLOAD_SECONDS).receive(BOB, half(HALF)).submitted_at == began


def test_the_final_waits_for_an_upload_at_each_stage_and_then_plays_it(club):
    def has_begun():
        view = club.advance()
        assert not view.idle
        return bool(view.league.final_round or view.playing)

    with noting_arrival("LeagueService/SubmitBot"):
        began = club.close() - 1
        assert not has_begun()
    arriving(club, began).receive(BOB, half(0))
    assert not has_begun()
    sent = club.leagues.receive(BOB, half(HALF))
    assert not has_begun()
    club.store.leagues.judge(EntrantKey(club.id, "bob"), sent.number, "", "")
    assert has_begun()
    assert {row.bot for row in club.settle().standings if row.place} == {"ada", "bob"}


def test_a_check_that_the_server_keeps_failing_rejects_nothing_and_is_tried_again(club, monkeypatch):
    def fail_checks(times):
        for _ in range(times):
            checks.advance(slots=1)

    def send(league, who, number, deliver):
        sent.append(number)
        deliver(Report(None, BatchStatus.FAILED, cause="the worker playing it was lost"))

    sent, now = [], [0.0]
    monkeypatch.setattr("showring.leagues.checks.time", SimpleNamespace(monotonic=lambda: now[0]))
    checks = Checks(club.store.leagues, send)
    for request in "ab":
        club.leagues.receive(BOB, whole(request))
    club.close()
    fail_checks(4 * ATTEMPTS)
    assert sent == [1] * ATTEMPTS + [2] * ATTEMPTS
    assert [club.leagues.submission(BOB, number).status for number in (1, 2)] == ["checking"] * 2
    view = club.advance(note=checks.note(club.id))
    assert "could not check an upload by bob" in view.note and not view.league.final_round
    now[0] += 61
    fail_checks(5)
    assert sent[2 * ATTEMPTS :] == [1, 2]
    club.store.leagues.judge(EntrantKey(club.id, "bob"), 2, "", "")
    assert club.settle().final, "the first upload could no longer play, so it is not waited for"


def test_the_final_waits_for_no_check_of_a_disqualified_entrant(club):
    club.leagues.receive(BOB, whole("early"))
    club.close()
    club.leagues.remove(BOB, "copied")
    assert club.settle().final


def test_the_final_gives_up_on_an_upload_that_was_abandoned(club):
    arriving(club, time.time() - limits.UPLOAD_SECONDS - 1).receive(BOB, half(0))
    club.close()
    assert club.advance().league.final_round


def test_uploads_that_one_entrant_sends_at_once_take_turns_and_keep_their_time(club, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_A_DAY", 2)
    leagues = arriving(club, club.close() - 1)
    with ThreadPoolExecutor(3) as threads:
        sent = [threads.submit(leagues.receive, BOB, whole(request)) for request in "abc"]
    (refused,) = (each for each in sent if each.exception())
    assert "limit of 2 uploads" in str(refused.exception())
    assert {each.result().number for each in sent if each is not refused} == {1, 2}
