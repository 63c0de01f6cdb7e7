"""Children end with a parent that is killed, whatever they are doing."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from showring.processes.die_with_parent import kill_child, start_child
from tests.system import stack

PARENT = """
import operator, os, sys, time
from showring.processes.child import Child

sys.platform = {platform!r}
busy, paused = children = [Child(operator.call, may_fork={may_fork}) for _ in range(2)]
pids = [child.call(os.getpid) for child in children]
busy.send(sum, range(10**12))
if not (fork := os.fork()):
    time.sleep(60)
    os._exit(0)
print(*pids, fork, flush=True)
time.sleep(60)
"""


@pytest.mark.parametrize(
    ("platform", "may_fork"), [(sys.platform, False), (sys.platform, True), ("darwin", True)]
)
def test_children_die_though_they_hold_the_gil_or_are_paused_and_a_fork_lives_on(platform, may_fork):
    command = [sys.executable, "-c", PARENT.format(platform=platform, may_fork=may_fork)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        busy, paused, fork = (psutil.Process(int(pid)) for pid in parent.stdout.readline().split())
        paused.suspend()
        parent.kill()
    try:
        stack.eventually(lambda: not stack.alive([busy, paused]), 20)
        assert stack.alive([fork])
    finally:
        for each in stack.alive([busy, paused, fork]):
            each.kill()


def test_a_process_that_leads_no_group_dies_alone():
    child = (
        "from showring.processes.die_with_parent import die_with_parent\n"
        "import time; die_with_parent(0); time.sleep(60)"
    )
    command = [sys.executable, "-c", child]
    leader = f"import subprocess; print(subprocess.run({command!r}, input=b'').returncode)"
    said = subprocess.check_output([sys.executable, "-c", leader], start_new_session=True)
    assert int(said) == -signal.SIGKILL


def test_a_reaped_child_is_not_signalled_again(monkeypatch):
    child = start_child(["sleep", "60"], dict(os.environ), subprocess.DEVNULL)
    kill_child(child)
    assert child.returncode == -signal.SIGKILL
    monkeypatch.setattr(os, "killpg", lambda *_: pytest.fail("signalled"))
    kill_child(child)
