import random
import threading
import time
from collections import Counter
from contextvars import Context

import pytest

from showring.sharing.threads import FairThreads, working_for


def submit(threads, caller, work, *arguments):
    context = Context()
    context.run(working_for.set, caller)
    return context.run(threads.submit, work, *arguments)


def test_one_caller_cannot_fill_the_threads_and_all_together_leave_the_operators():
    release = threading.Event()
    with FairThreads(4, each=2) as threads:
        try:
            stuck = [submit(threads, "ada", release.wait) for _ in range(50)]
            assert submit(threads, "bo", str, 1).result(30) == "1"
            stuck += [submit(threads, "cy", release.wait) for _ in range(50)]
            assert submit(threads, "", str, 2).result(30) == "2"
        finally:
            release.set()
        assert all(each.result(30) for each in stuck)


@pytest.mark.parametrize("seed", range(5))
def test_every_job_that_is_wanted_is_answered_within_its_callers_share(seed):
    luck, running, most, lock = random.Random(seed), Counter(), Counter(), threading.Lock()

    def work(caller, number):
        with lock:
            running[caller] += 1
            most[caller] = max(most[caller], running[caller])
        time.sleep(0.001)
        with lock:
            running[caller] -= 1
        return 1 / number

    with FairThreads(8, each=2) as threads:
        jobs = [(luck.choice("abc"), luck.randrange(3)) for _ in range(100)]
        answers = [submit(threads, job[0], work, *job) for job in jobs]
        for (_, number), answer in zip(jobs, answers, strict=True):
            if luck.random() < 0.3 and answer.cancel():
                continue
            assert answer.result(30) == 1 / number if number else answer.exception(30)
    assert max(most.values()) <= 2
    assert not threads._shares
