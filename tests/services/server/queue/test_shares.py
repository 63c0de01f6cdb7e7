"""The sharing of slots, on simulated workers and a simulated clock."""

import random
from collections import Counter, deque
from dataclasses import dataclass

import pytest

from showring.server.queue.shares import MOST_INTERRUPTIONS, Claim, Shares
from showring.tournaments.dispatch import LONG_SECONDS, BatchStatus, Pace, Report
from showring.tournaments.model import BotLimits, Table

STEP = 0.25


@dataclass(eq=False)
class Job:
    """A tournament of equal batches."""

    group: str
    seconds: float
    batches: int = 10**9
    out: int = 0
    played: int = 0


class Workers:
    def __init__(self, slots):
        self.slots, self.shares, self.now = slots, Shares(), 100.0
        self.jobs, self.owners, self.queue, self.playing = [], {}, deque(), []
        self.used, self.wasted = Counter(), 0.0

    def start(self, *details):
        self.jobs.append(Job(*details))
        return self.jobs[-1]

    def run(self, seconds, until=None):
        """Gives the time that passed."""
        began = self.now
        while self.now - began < seconds and not (until and until.played == until.batches):
            self.now += STEP
            self._step()
        return self.now - began

    def _step(self):
        for claim in list(self.playing):
            self.used[claim.group] += STEP
            if claim.seconds(self.now) >= self.owners[claim].seconds:
                self._settle(claim, played=True)
        for job in self.jobs:
            while job.out < min(2 * self.slots, job.batches - job.played):
                claim = Claim(group=job.group, quick=job.played > 0 and job.seconds < LONG_SECONDS)
                self.owners[claim], job.out = job, job.out + 1
                self.shares.ask(claim, self.now)
        while True:
            self.queue.extend(iter(lambda: self.shares.grant(self.slots, self.now), None))
            if not (claim := self.shares.interrupt(self.slots, self.now)):
                break
            self.wasted += claim.seconds(self.now)
            self._settle(claim, played=False)
        while self.queue and len(self.playing) < self.slots:
            self.playing.append(self.queue.popleft())
            self.playing[-1].begun_at = self.now

    def _settle(self, claim, played):
        (self.playing if claim in self.playing else self.queue).remove(claim)
        self.shares.settle(claim, claim.seconds(self.now), self.now, played)
        job = self.owners.pop(claim)
        job.out, job.played = job.out - 1, job.played + played


def test_a_long_batch_that_is_moved_leaves_its_groups_share_to_the_quick_ones():
    def seconds_for_a_quick_one(is_moved):
        workers = Workers(2)
        workers.start("rounds", 0.5)
        workers.run(60)
        slow = workers.start("practice", 100, 1)
        workers.run(5)
        if is_moved:
            [claim] = [each for each in workers.playing if workers.owners[each] is slow]
            workers.shares.move(claim, "slow practice", workers.now)
        return workers.run(200, until=workers.start("practice", 0.5, 1))

    assert seconds_for_a_quick_one(is_moved=True) <= 2
    assert seconds_for_a_quick_one(is_moved=False) > 60


@pytest.mark.parametrize("slots", [1, 2, 3, 16])
@pytest.mark.parametrize("slow_ones", [1, 2, 20])
def test_a_new_quick_tournament_does_not_wait_for_long_matches(slots, slow_ones):
    workers = Workers(slots)
    for number in range(slow_ones):
        workers.start(f"slow {number}", 3600)
    for name in "abc":
        workers.run(100)
        assert workers.run(60, until=workers.start(name, 0.5, 4)) <= 6


@pytest.mark.parametrize("slots", [1, 2, 3, 8])
def test_groups_get_equal_time_whatever_their_batches_take(slots):
    workers = Workers(slots)
    for seconds in (0.5, 1.5, 40):
        workers.start(str(seconds), seconds)
        workers.run(200)
    workers.used.clear()
    workers.wasted = 0
    workers.run(1200)
    assert list(workers.used.values()) == pytest.approx([400 * slots] * 3, rel=0.15)
    assert workers.wasted <= 12 * slots


def test_the_tournaments_of_a_group_have_one_share_between_them():
    workers = Workers(4)
    for group in ("league", "league", "league", "cup"):
        workers.start(group, 0.5)
    workers.run(300)
    assert workers.used["league"] == pytest.approx(workers.used["cup"], rel=0.05)


def test_half_the_slots_pass_at_once_to_a_second_tournament():
    workers = Workers(16)
    workers.start("slow", 3600)
    workers.run(100)
    workers.start("quick", 0.5)
    workers.run(5)
    assert Counter(claim.group for claim in workers.playing) == {"slow": 8, "quick": 8}


@pytest.mark.parametrize("slots", [1, 2])
def test_a_slow_tournament_ends_however_many_quick_ones_come(slots):
    workers, rng = Workers(slots), random.Random(slots)
    slow = workers.start("slow", 50, 2)
    for number in range(40):
        workers.run(rng.uniform(8, 12))
        workers.start(str(number), 0.5, 2)
    assert slow.played == 2
    assert workers.wasted <= 2 * MOST_INTERRUPTIONS * 15


def test_a_batch_is_stuck_only_long_after_what_its_bots_may_take_or_have_taken():
    pace, table, other = Pace(BotLimits()), Table(0, (0, 1), range(1)), Table(0, (0, 2), range(1))
    assert not pace.stuck(table, 400)
    pace.learn(Report(table, BatchStatus.PLAYED, 20))
    assert not pace.stuck(table, 190)
    assert not pace.stuck(other, 400)
    assert pace.stuck(table, 210).status is BatchStatus.FAILED
    assert not pace.stuck(table, 790)
