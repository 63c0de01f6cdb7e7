"""The relay and a connected seat, with a short grace, and a bot that is written out call by call."""

import asyncio
import selectors

import pytest

from showring.internal.v1.relay_pb2 import RelayRequest, RelayResponse
from showring.referee.match import play_match
from showring.referee.seats import connected
from showring.referee.seats.base import BuiltInSeat
from showring.server.tournament.relay import Relay
from showring.tournaments.connected_names import connected_bot
from showring.tournaments.model import BotLimits
from showring.v1.serve_bot_pb2 import ServeBotRequest
from showring_engine.bots import built_in
from showring_engine.setups import make_setup

ADA = connected_bot("ada", "1")
SETUP = make_setup("fetch", 2, {"max_rounds": 3})
GRACE = 1.0


async def connection(relay, answer, version="1"):
    """One connection, which hangs up when `answer` gives None."""
    outbox = asyncio.Queue()

    async def requests():
        while True:
            yield await outbox.get()

    calls = relay.serve(ADA.spec, version, requests())
    async for call in calls:
        fields = await answer(call.act) if call.HasField("act") else {}
        if fields is None:
            await calls.aclose()
            break
        outbox.put_nowait(ServeBotRequest(answer={"call": call.id, **fields}))


def match_against(bot, monkeypatch, move_time=30.0):
    monkeypatch.setattr(connected, "CONNECT_GRACE_SECONDS", GRACE)

    async def run():
        relay, loop, limits = Relay(GRACE), asyncio.get_running_loop(), BotLimits(move_time)

        def call(request):
            return asyncio.run_coroutine_threadsafe(relay.Relay(request), loop).result()

        seats = [connected.ConnectedSeat(call, ADA, SETUP, limits), BuiltInSeat(built_in("random").make)]
        playing = asyncio.create_task(bot(relay))
        played = await asyncio.to_thread(play_match, SETUP.rules.start("s"), seats, "ab", limits)
        playing.cancel()
        return played

    return asyncio.run(run())


def reasons(played):
    return [forfeit.reason for forfeit in played.forfeits]


def test_after_a_hang_up_the_same_step_is_asked_with_the_time_that_was_left(monkeypatch):
    asked = []

    async def answer(act):
        asked.append((len(act.history), act.time_left))
        if len(asked) == 3:
            return await asyncio.sleep(0.2)
        return {"action": act.legal[0]}

    async def bot(relay):
        while True:
            await connection(relay, answer)

    assert not match_against(bot, monkeypatch).forfeits
    assert asked[2][0] == asked[3][0] and asked[3][1] < asked[2][1] == asked[4][1] == 30


@pytest.mark.parametrize("away", [0, 0.4, 30])
def test_hanging_up_again_and_again_has_one_grace_in_all(monkeypatch, away):
    async def hang_up(act):
        return None

    async def bot(relay):
        while True:
            await connection(relay, hang_up)
            await asyncio.sleep(away)

    assert reasons(match_against(bot, monkeypatch)) == ["abandoned"]


class Skipping(selectors.DefaultSelector):
    """For a loop whose clock moves only by what it would have waited, however busy the machine is."""

    now = 0.0

    def select(self, timeout):
        self.now += timeout
        return super().select(0)


@pytest.mark.parametrize("was_connected", [True, False])
def test_after_an_outage_of_the_gateway_a_bot_has_time_to_dial_again_but_only_once(
    was_connected, monkeypatch
):
    loop = asyncio.SelectorEventLoop(clock := Skipping())
    loop.time = lambda: clock.now
    monkeypatch.setattr("showring.server.tournament.relay.monotonic", loop.time)

    async def run():
        relay = Relay(GRACE)
        seating = RelayRequest(bot=ADA.spec, version="1", call={"take_seat": {}}, seconds=30)
        if was_connected:
            cut = asyncio.create_task(connection(relay, None))
            await asyncio.sleep(0)
            cut.cancel()
        await asyncio.sleep(1.1 * GRACE)
        first = asyncio.create_task(relay.Relay(seating))
        await asyncio.sleep(0)
        back = asyncio.create_task(connection(relay, None))
        assert (await first).ending == RelayResponse.ENDING_ANSWERED
        back.cancel()

        seating.bot = connected_bot("bob", "1").spec
        assert (await relay.Relay(seating)).ending == RelayResponse.ENDING_AWAY
        async with asyncio.timeout(GRACE / 10):
            assert (await relay.Relay(seating)).ending == RelayResponse.ENDING_AWAY

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(run())


@pytest.mark.parametrize(
    ("fields", "version", "reason"),
    [
        ({"action": "dance"}, "1", "illegal"),
        ({"forfeit": "crash", "log": "why\0"}, "1", "crash"),
        ({"forfeit": "resigned"}, "1", "crash"),
        ({"forfeit": "timeout"}, "1", "timeout"),
        ({"call": 0}, "1", "timeout"),
        ({}, "2", "startup"),
    ],
)
def test_a_connected_bot_forfeits_as_any_other(monkeypatch, fields, version, reason):
    async def answer(act):
        return fields

    played = match_against(lambda relay: connection(relay, answer, version), monkeypatch, move_time=0.3)
    assert reasons(played) == [reason] and "\0" not in played.logs[0].log
