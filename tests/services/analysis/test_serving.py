"""Analysis through a real engine service, and the limits that it keeps."""

import asyncio
import json
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from showring import Client, limits
from showring.analysis.analyst import Analyst
from showring.analysis.matches import analyse_record
from showring.analysis.positions import SeatView, StoredStep
from showring.callers import OWNER, Caller, Right
from showring.errors import Busy, Forbidden, MatchOver, NotYourTurn, Sealed
from showring.live.service import LivePlay
from showring.records.service import LocalMatches
from showring.referee.batch import play_table
from showring.store.store import Store
from showring.tournaments.model import Table
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.services import made
from tests.system import stack

GUEST = Caller(role="guest", rights=Right.READ, name="192.0.2.1")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A data folder with open matches, sealed ones and a long one."""
    path = tmp_path_factory.mktemp("data")
    with closing(Store.open(path)) as log:
        unfinished = made.start(log, seed="secret")
        sealed = play_table(unfinished.id, unfinished.spec, Table(0, (0, 1), range(1)))
        public = [made.resealed(record, tournament="") for record in made.records()]
        long = made.records(setup=make_setup("forever-home", 2), deals=1, tournament="2" * 32)[0]
        log.append([*sealed, *public, long := made.resealed(long, tournament="")])
    return path, public, sealed[0].outcome.id, long.outcome.id


@pytest.fixture(scope="module")
def client(folder):
    with (
        stack.serve("engine", "matchlog", "--data", folder[0], "--rate-live") as server,
        Client(server.address) as client,
    ):
        yield client
        assert "Traceback" not in server.output(), server.output()


def with_analyst(folder, scene):
    async def run():
        with closing(Store.open(folder[0])) as log:
            play = LivePlay(log, rated=False)
            async with play.working():
                await scene(Analyst(LocalMatches(log), play))

    asyncio.run(run())


def test_a_server_gives_what_this_process_works_out(client, folder):
    record = folder[1][0]
    analysis = client.analyse(record.outcome.id[:10])
    assert analysis == analyse_record(record)
    step = max(analysis.steps, key=lambda step: step.loss)
    position = client.analyse_step(analysis.match, step.step)
    assert (position.seat, position.actions[0].action) == (step.seat, step.best)
    assert step.action in [value.action for value in position.actions]
    with pytest.raises(InputError, match="steps 0 to"):
        client.analyse_step(analysis.match, -1)


def test_a_sealed_match_is_refused_even_when_it_is_cached(client, folder):
    _, _, sealed, _ = folder
    for ask in (lambda: client.analyse(sealed), lambda: client.analyse_step(sealed, 0)):
        with pytest.raises(Sealed):
            ask()

    async def scene(analyst):
        assert (await analyst.match(sealed, OWNER)).steps
        with pytest.raises(Sealed):
            await analyst.match(sealed, GUEST)
        with pytest.raises(Sealed):
            await analyst.position(StoredStep(sealed, 0), GUEST)

    with_analyst(folder, scene)


def test_a_hint_is_that_of_the_bare_view_and_only_for_your_turn_in_an_unrated_match(client):
    first, second = client.create_match("forever-home", clients=["a", "b"], seats=[0, 1], unrated=True).tokens
    turn = client.join(first).look()
    hint = client.hint(first)
    assert hint == client.analyse_view("forever-home", turn.view, 0)
    assert {value.action for value in hint.actions} <= set(turn.legal)
    with pytest.raises(NotYourTurn):
        client.hint(second)
    client.join(second).resign()
    with pytest.raises(MatchOver):
        client.hint(first)
    rated = client.create_match("fetch", clients=["a", "b"], seats=[0, 1])
    with pytest.raises(Forbidden, match="rated"):
        client.hint(rated.tokens[0])


def test_a_view_that_is_not_one_is_refused(client):
    view = made.SHORT.rules.start("x").view(0)
    for broken in ({}, *({**view, key: "?"} for key in view)):
        try:
            client.analyse_view("fetch", broken, 0)
        except InputError:
            continue
        assert broken, "only a part that the view does not need may be ignored"
    for seat in (1, 2, -1, 1 << 40):
        with pytest.raises(InputError):
            client.analyse_view("fetch", view, seat)


def test_the_quota_is_each_guests_own_and_shared_or_cached_work_is_free(folder, monkeypatch):
    monkeypatch.setattr(limits, "ANALYSES_AN_HOUR", 1)
    monkeypatch.setattr(limits, "CACHED_ANALYSIS_STEPS", 1)
    first, second, third, _ = (record.outcome.id for record in folder[1])
    other = replace(GUEST, name="192.0.2.2")

    async def scene(analyst):
        one, again = await asyncio.gather(analyst.match(first, GUEST), analyst.match(first, GUEST))
        assert one is again is await analyst.match(first, other)
        with pytest.raises(Busy, match="limit of 1 matches analysed"):
            await analyst.match(second, GUEST)
        await analyst.match(second, other)
        await analyst.match(third, OWNER)
        assert await analyst.match(first, OWNER) is not one

    with_analyst(folder, scene)


def test_work_is_bounded_and_stops_when_its_caller_leaves(folder, monkeypatch, fresh_children):
    monkeypatch.setattr(limits, "ANALYSES_WAITING", 1)
    long, before = folder[3], set(psutil.Process().children())

    def pool_processes():
        return {child for child in psutil.Process().children() if child.status() != "zombie"} - before

    async def scene(analyst):
        asking = asyncio.create_task(analyst.match(long, GUEST))
        while not pool_processes():
            await asyncio.sleep(0.005)
        with pytest.raises(Busy, match="waiting"):
            await analyst.match(long, GUEST)
        asking.cancel()
        await asyncio.wait([asking])
        async with asyncio.timeout(30):
            while pool_processes():
                await asyncio.sleep(0.01)
        monkeypatch.setattr(limits, "ANALYSIS_SECONDS", 0.01)
        view = SeatView(made.SHORT, 0, json.dumps(made.SHORT.rules.start("x").view(0)))
        for ask in (lambda: analyst.match(long, GUEST), lambda: analyst.position(view, GUEST)):
            with pytest.raises(Busy, match="stopped at the limit"):
                await ask()
        monkeypatch.setattr(limits, "ANALYSIS_STEPS", 10)
        with pytest.raises(InputError, match="at most 10"):
            await analyst.match(long, GUEST)

    with_analyst(folder, scene)
