import subprocess
import sys

import pytest

from tests.system.stack import environment

PROGRAM = """
import sys, threading
from showring.processes.spawning import spawn

inherited = False

def tell(pipe):
    pipe.send(inherited)

if __name__ == "__main__":
    inherited = True
    answers = [spawn(tell)[1].recv(), spawn(tell, may_fork=True)[1].recv()]
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    print(*answers, spawn(tell, may_fork=True)[1].recv())
"""


@pytest.mark.slow
def test_a_child_is_forked_only_when_that_is_allowed_and_no_other_thread_could_hold_a_lock(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    printed = subprocess.check_output([sys.executable, tmp_path / "program.py"], env=environment(), text=True)
    assert printed.split() == ["False", str(sys.platform == "linux"), "False"]
