"""The process pool, on real processes."""

import asyncio
import os
import time
from functools import partial

import psutil
import pytest
import uvloop

from showring.errors import Unavailable
from showring.processes.pool import ProcessPool
from showring_engine.bots import built_in
from showring_engine.errors import InputError
from tests.system import stack

pytestmark = pytest.mark.usefixtures("fresh_children")

FOR_EVER = partial(sum, range(10**15))


def workers(others):
    """Not grandchildren, which a shared PostgreSQL starts when it likes."""
    return set(psutil.Process().children()) - others


@pytest.mark.slow
def test_endless_calls_share_the_core_delay_no_quick_one_and_end_when_cancelled():
    async def run():
        others, pool = set(psutil.Process().children()), ProcessPool(cores=1)
        calls = [asyncio.create_task(pool.call(owner, FOR_EVER, 100)) for owner in range(10)]
        paused = set()
        while len(paused) < 8:  # Each is paused in its turn.
            await asyncio.sleep(0.02)
            paused |= {each for each in workers(others) if each.status() == psutil.STATUS_STOPPED}
        assert len(workers(others)) == 8
        assert [await pool.call("quick", partial(abs, -n), 0) for n in range(5)] == list(range(5))
        for call in calls:
            call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
        pool.close()
        return paused

    paused = asyncio.run(asyncio.wait_for(run(), 120))
    stack.eventually(lambda: not stack.alive(paused))


@pytest.mark.parametrize("library", [asyncio, uvloop])
def test_a_call_gives_its_answer_or_its_error_and_one_owners_calls_take_turns(library):
    async def run():
        pool = ProcessPool(cores=2)
        with pytest.raises(InputError, match="unknown bot"):
            await pool.call("a", partial(built_in, "nobody"), 0)
        assert await pool.call("a", partial(bytes, 3_000_000), 0) == bytes(3_000_000)
        slow = asyncio.create_task(pool.call("a", partial(time.sleep, 0.2), 0))
        await asyncio.sleep(0)
        assert await pool.call("a", os.getpid, 0) != os.getpid() and slow.done()
        with pytest.raises(Unavailable):
            await pool.call("a", partial(os._exit, 1), 0)
        pool.close()

    library.run(run())
