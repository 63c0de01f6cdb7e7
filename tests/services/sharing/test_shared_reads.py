import asyncio
import random
from collections import Counter

import pytest

from showring.sharing.shared_reads import SharedReads


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


@pytest.mark.parametrize("seed", range(20))
def test_however_callers_come_and_go_each_waits_for_a_read_that_had_not_ended(seed):
    luck, reads = random.Random(seed), SharedReads()
    started, ended = [], set()

    async def read(key):
        started.append(key)
        number = len(started)
        try:
            await turns(luck.randrange(6))
            return key, number
        finally:
            ended.add(number)

    async def caller(key):
        await turns(luck.randrange(30))
        for _ in range(5):
            ended_before = set(ended)
            answered, number = await reads.get(key, lambda: read(key))
            assert answered == key
            assert number not in ended_before

    async def everyone():
        callers = [asyncio.create_task(caller(luck.choice("ab"))) for _ in range(60)]
        for leaving in callers[:30]:
            await turns(1)
            leaving.cancel()
        await asyncio.gather(*callers[30:])
        await turns(3)
        assert len(asyncio.all_tasks()) == 1

    asyncio.run(everyone())
    assert max(Counter(started).values()) < 25
    assert not reads._reads


def test_a_read_goes_on_for_those_who_stay_and_stops_with_the_last():
    async def everyone():
        reads, never = SharedReads(), asyncio.Future()
        first, second = (asyncio.create_task(reads.get("key", lambda: never)) for _ in range(2))
        await turns(1)
        first.cancel()
        await turns(3)
        assert not never.done()
        second.cancel()
        await turns(3)
        assert never.cancelled()

    asyncio.run(everyone())
