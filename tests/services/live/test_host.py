"""Hosts of live matches on one store, in this process, so that a test can hold up or watch their parts."""

import asyncio
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from showring.callers import Caller, Right
from showring.live.creation import MatchRequest, SeatRequest
from showring.live.match import Match
from showring.live.model import SECOND, now
from showring.live.service import LivePlay
from showring.live.views import Viewpoint
from showring.store.store import Store
from showring_engine.setups import make_setup

PLAYER = Caller(role="player", rights=Right.PLAY | Right.PLAY_FREELY)


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        yield store


async def create(play, *players, idle_seconds=0):
    seats = tuple(SeatRequest(each, each.startswith("search")) for each in players)
    request = MatchRequest(make_setup("fetch", len(seats)), seats, True, idle_seconds, "")
    match, tickets = await play.create(request, secrets.token_hex(16), PLAYER)
    return match.id, [token for _, token in tickets]


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


@pytest.mark.slow
def test_one_host_makes_a_long_search_until_it_goes_and_any_host_can_stop_it(store):
    searching, begun = [], []

    def host(name):
        async def endless(owner, work, seconds):
            begun.append(name)
            searching.append(name)
            try:
                await asyncio.Future()
            finally:
                searching.remove(name)

        play = LivePlay(store, rated=False)
        play.pool.call = endless
        return play

    async def run():
        first, second, third = host("first"), host("other"), host("other")
        async with second.working(), third.working():
            async with first.working():
                match, [token] = await create(first, "search:nodes=1000000", "ada")
                first_due = store.running.survey()[match].due
                await until(lambda: now() > first_due + 1.5 * SECOND)
                assert begun == ["first"]
            await until(lambda: searching == ["other"])
            await LivePlay(store, rated=False).resign(token, PLAYER.rights)
            await until(lambda: not searching)
            match, _ = await create(second, "search:nodes=1000000", "search")
            await until(lambda: searching)
            await second.abort(match, [], Right.ORGANISE)
            await until(lambda: not searching)
        assert begun == ["first", "other", "other"]

    asyncio.run(run())


def test_a_move_is_stored_while_every_reading_thread_is_stuck_on_its_match(store, monkeypatch):
    stuck, freed, find = threading.Event(), threading.Event(), store.running.find

    def slow_find(match):
        stuck.set()
        freed.wait(60)
        return find(match)

    async def run():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        play = LivePlay(store, rated=False)
        async with play.working():
            match, [ada, _] = await create(play, "ada", "bo")
            monkeypatch.setattr(store.running, "find", slow_find)
            reading = asyncio.create_task(play.view(Viewpoint(match_id=match)))
            await until(stuck.is_set)
            assert (await play.act(ada, 0, "shift row left", PLAYER.rights)).step == 1 and not reading.done()
            freed.set()
            assert (await reading)[1].step == 1

    asyncio.run(run())


@pytest.mark.parametrize("begun", ["here", "elsewhere"])
def test_a_survey_that_began_before_a_match_does_not_forget_it(store, monkeypatch, begun):
    surveys, freed, survey = [], threading.Semaphore(0), store.running.survey

    def late_survey():
        found = survey()
        surveys.append(found)
        freed.acquire(timeout=60)
        return found

    async def run():
        monkeypatch.setattr(store.running, "survey", late_survey)
        play = LivePlay(store, rated=False)
        async with play.working():
            await until(lambda: surveys)
            monkeypatch.setattr(store.running, "survey", survey)
            match, [ada, _] = await create(play if begun == "here" else LivePlay(store, False), "ada", "bo")
            feed = await play.feed(Viewpoint(match_id=match))
            await feed.next_view()
            monkeypatch.setattr(store.running, "survey", late_survey)
            freed.release()
            await until(lambda: len(surveys) == 2)
            await play.act(ada, 0, "shift row left", PLAYER.rights)
            told = feed.behind
            freed.release()
        assert told and match not in surveys[0]

    asyncio.run(run())


@pytest.mark.slow
def test_a_client_has_its_time_again_after_the_host_was_frozen(store):
    async def run():
        play = LivePlay(store, rated=False)
        async with play.working():
            await asyncio.sleep(1.1)  # The grace after starting.
            match, _ = await create(play, "ada", "bo", idle_seconds=1)
            time.sleep(2.5)
            thawed = now()
            await until(lambda: not store.running.survey())
        situation = store.running.find(match).progress.situation
        assert situation.forfeits[0].reason == "abandoned" and situation.asked >= thawed + SECOND

    asyncio.run(run())


def test_a_match_that_the_log_refuses_is_kept_until_it_is_aborted(store):
    async def run():
        play = LivePlay(store, rated=False)
        async with play.working():
            match, [ada, _] = await create(play, "ada", "bo")
            store.append([Match.replayed(store.running.find(match)).resigned(1, now()).record()])
            assert (await play.resign(ada, PLAYER.rights)).result.ranks == (2, 1)
            assert store.running.survey()[match].due > now() + 3000 * SECOND
            await play.abort(match, [], Right.ORGANISE)
            assert not store.running.survey()

    asyncio.run(run())
