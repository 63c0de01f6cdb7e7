import asyncio
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import pytest

from showring.backend.local import local_backend
from showring.records.query import Query
from showring.server.match_log.feed import MatchFeed
from showring.store.store import Store
from tests.services import made


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        yield store


def matches(numbers, name="ada"):
    return [made.forfeited(f"{number:032x}", (name, "bob")) for number in numbers]


def test_a_thousand_watchers_share_their_reads_and_each_gets_its_own_matches(store):
    store.append(matches(range(450)) + matches([450], "cy"))
    reads = []
    feed = MatchFeed(SimpleNamespace(outcomes=lambda query: reads.append(query) or store.outcomes(query)))

    async def watch(query, only_new, started):
        positions = []
        async for page in feed.pages(query, only_new):
            positions += [summary.position for summary in page.matches]
            if page.position == 451:
                started.release()
            if page.position == 453:
                break
        return positions

    async def everyone():
        started = asyncio.Semaphore(0)
        asked = [
            (Query(), False),
            (Query(after=440), False),
            (Query(bot="cy"), False),
            *[(Query(), True)] * 997,
        ]
        watchers = asyncio.gather(*(watch(*each, started) for each in asked))
        for _ in asked:
            await started.acquire()
        store.append(matches([451], "cy") + matches([452]))
        return await watchers

    whole, late, filtered, *new = asyncio.run(everyone())
    assert (whole, late, filtered) == (list(range(1, 454)), list(range(441, 454)), [451, 452])
    assert new == [[452, 453]] * 997
    assert len(reads) < 100


def test_a_local_backend_has_the_feed_too(store):
    store.append(matches(range(2)))
    watch = local_backend(store).matches.watch
    whole, new = watch(Query()), watch(Query(), only_new=True)
    assert [outcome.position for outcome in islice(whole, 2)] == [1, 2]
    store.append(matches([2]))
    assert next(whole).position == next(new).position == 3


@pytest.mark.timeout(60, method="thread")
def test_a_watcher_that_comes_back_in_any_turn_of_the_loop_does_not_hold_it(store, monkeypatch):
    """Reads take one turn here, so some watcher comes back in the very turn in which a shared one ends."""

    async def in_one_turn(read, *arguments):
        await asyncio.sleep(0)
        return read(*arguments)

    monkeypatch.setattr("showring.server.match_log.feed.POLL_SECONDS", 0)
    monkeypatch.setattr(asyncio, "to_thread", in_one_turn)
    store.append(matches([0]))

    async def everyone():
        feed = MatchFeed(store)
        watchers = [feed.pages(Query(), False) for _ in range(40)]
        await asyncio.gather(*map(anext, watchers))
        waiting = []
        for watcher in watchers:
            waiting.append(asyncio.ensure_future(anext(watcher)))
            await asyncio.sleep(0)
        store.append(matches([1]))
        return [page.position for page in await asyncio.gather(*waiting)]

    assert asyncio.run(everyone()) == [2] * 40
