"""A child's calls, its pipes, and how it starts and ends."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from operator import call

import pytest

from showring.processes.child import Child, ChildEnded, answering
from tests.system.stack import environment

pytestmark = pytest.mark.usefixtures("fresh_children")

PROGRAM = """
import sys, threading
from showring.processes.child import Child

def inherits(**options):
    return Child(eval, **options).call("hasattr(__import__('sys'), 'mark')")

sys.mark = True
answers = [inherits(), inherits(may_fork=True)]
threading.Thread(target=threading.Event().wait, daemon=True).start()
print(*answers, inherits(may_fork=True))
"""


def test_a_child_is_forked_only_when_that_is_allowed_and_no_other_thread_could_hold_a_lock():
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], env=environment(), text=True)
    assert printed.split() == ["False", str(sys.platform == "linux"), "False"]


def test_calls_are_answered_in_order_and_an_error_ends_only_its_own():
    with closing(Child(int)) as child:
        for text in ("1", "one", "2"):
            child.send(text)
        assert child.receive() == 1
        with pytest.raises(ValueError, match="one") as raised:
            child.receive()
        assert "Traceback" in raised.value.__notes__[0]
        assert child.receive() == 2
    assert child.status == -signal.SIGKILL


def test_a_slow_call_holds_up_no_other_pipe_and_a_death_ends_them_all():
    with closing(Child(call)) as child, closing(child.open_pipe()) as slow:
        slow.send(time.sleep, 600)
        with closing(child.open_pipe()) as quick:
            assert quick.call(os.getpid) == child.pid
        assert answering([child], 0) == []
        child.send(os._exit, 3)
        assert answering([child]) == [child]
        for wait in (child.receive, slow.receive, child.open_pipe):
            with pytest.raises(ChildEnded):
                wait()
    assert child.status == 3


def test_a_child_imports_what_its_parent_can(tmp_path, monkeypatch):
    (tmp_path / "only_here.py").write_text("VALUE = 7\n")
    monkeypatch.syspath_prepend(tmp_path)
    with closing(Child(eval)) as child:
        assert child.call("__import__('only_here').VALUE") == 7
