"""What Showring draws in secret, such as a tournament's seed, follows from the name of the test.

So a test meets the same deals in every run. This reaches only pytest's own process: a test that starts a
command or a server, and depends on how the matches go, gives it a seed. SHOWRING_TEST_SEED draws others.
"""

import os
import random
import secrets

import pytest

_PID, _token_hex = os.getpid(), secrets.token_hex


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    rng = random.Random(item.nodeid.partition("@")[0] + os.environ.get("SHOWRING_TEST_SEED", ""))
    # Forked children would all draw the same.
    secrets.token_hex = lambda size=32: rng.randbytes(size).hex() if os.getpid() == _PID else _token_hex(size)
