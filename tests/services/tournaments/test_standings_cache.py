import random
from dataclasses import replace

import pytest

from showring import limits
from showring.records.model import placing_of
from showring.records.query import Query
from showring.tournaments.model import State, Tournament
from showring.tournaments.schedules import swiss
from showring.tournaments.standings.cache import StandingsCache, Unwanted
from tests.services.tournaments.pretend import compute_standings, play, spec_of


class PretendLog:
    """One tournament, under any id, with the first `stored` of its matches. It counts those that are read."""

    def __init__(self, spec, shuffled=False):
        played = play(spec)[1]
        if shuffled:
            random.Random(1).shuffle(played)
        self.matches = [each._replace(id=f"{at:032}", position=at) for at, each in enumerate(played, 1)]
        self.now = Tournament("t", "Cup", spec, State.RUNNING, 0, 0, 0)
        self.stored, self.read = len(played), 0

    def tournament(self, name):
        return replace(self.now, id=name)

    def outcomes(self, query):
        page = self.matches[query.after : self.stored][: query.limit]
        self.read += len(page)
        return page

    def placings(self, after, tournament, pool, audience):
        return list(map(placing_of, self.outcomes(Query(tournament, pool, after=after))))

    def afresh(self, without=()):
        return compute_standings(self.now, reversed(self.matches[: self.stored]), without)


def cache_of(log):
    return StandingsCache(log, lambda standings: standings)


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("format", ["round-robin", "gauntlet", "swiss", "knockout", "duel"])
def test_extended_standings_equal_those_computed_afresh(format, shuffled):
    log = PretendLog(spec_of(2 if format == "duel" else 7, format=format, deals=20), shuffled)
    cache, count = cache_of(log), len(log.matches)
    for log.stored in (0, *sorted(random.Random(format).sample(range(count), 3)), count):
        for without in ((), ("bot1",)):
            assert cache.get("t", without) == log.afresh(without)
    log.now = replace(log.now, state=State.COMPLETE)
    assert cache.get("t") == log.afresh()


def test_each_match_is_read_once_even_if_a_caller_leaves():
    log = PretendLog(spec_of(4, deals=200))
    cache = cache_of(log)
    with pytest.raises(Unwanted):
        cache.get("t", wanted=lambda: log.read < 1500)
    assert log.read == 2000
    first = cache.get("t")
    assert (first, log.read) == (log.afresh(), 2400 + 1)
    assert cache.get("t") is first
    log.now, log.read = replace(log.now, spec=spec_of(4, deals=300)), 0
    assert (cache.get("t"), log.read) == (first, 1)


def test_a_log_that_was_restored_is_read_afresh():
    log = PretendLog(spec_of(4, deals=5))
    cache = cache_of(log)
    cache.get("t")
    log.stored = 10
    assert cache.get("t") == log.afresh()


def test_the_standings_asked_for_longest_ago_make_room(monkeypatch):
    monkeypatch.setattr(limits, "STANDINGS_CACHE_BYTES", 120_000)
    cache = cache_of(PretendLog(spec_of(3, deals=2)))
    first = {name: cache.get(name) for name in "abac"}
    assert [cache.get(name) is first[name] for name in "acb"] == [True, True, False]


def test_standings_do_not_pair_again_the_rounds_that_were_played(monkeypatch):
    log = PretendLog(spec_of(9, format="swiss", rounds=5, deals=1))
    monkeypatch.setattr(swiss, "seat_round", lambda *_: pytest.fail("a round was paired twice"))
    assert cache_of(log).get("t").matches == 40
