"""`showring up` guards its Redis, restarts a part that hangs, and leaves no part behind."""

import sys

import psutil
import pytest
import redis

from showring.server.queue.leases import connect
from tests.system import stack
from tests.system.stack import Part, eventually

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("programs")]

# `up` as on an idle host, with less patience.
IMPATIENT = """
import os, runpy
import showring.server.children as children
children.SILENT_SECONDS, os.getloadavg = 10, lambda: (0, 0, 0)
runpy.run_module("showring", run_name="__main__")
"""


def test_redis_has_a_password_that_is_not_shown_and_parts_that_hang_are_restarted(tmp_path):
    port, password = stack.free_ports(4), 'a "secret"@ #1/\\é'
    command = [sys.executable, "-c", IMPATIENT, "up", "--port", port, "--data", tmp_path, "--workers", 1]
    with Part(command, {"SHOWRING_REDIS_PASSWORD": password, "SHOWRING_LOG_LEVEL": "debug"}, port) as up:
        up.saying("Showring is ready")
        with pytest.raises(redis.AuthenticationError), connect(f"redis://127.0.0.1:{port + 3}") as client:
            client.ping()
        with redis.Redis("127.0.0.1", port + 3, password=password) as client:
            assert client.ping()
        assert not [each for each in up.descendants() if "secret" in " ".join(stack.words_of(each))]
        parts = stack.parts_of(up)
        assert [name for name, part in parts.items() if "secret" in str(part.environ())] == [
            "serve",
            "worker",
        ]

        frozen = [parts[name] for name in ("serve", "worker", "web")]
        for part in frozen:
            part.suspend()
        eventually(lambda: not stack.alive(frozen))
        up.wait_until(lambda: up.output().count("serving on") == 4)
        stack.showring("run", "fetch", "random", "greedy", "--deals", 1, "--server", up.address)
        assert up.output().count("has stopped answering") == 3
        assert parts["redis"].status() != psutil.STATUS_ZOMBIE
        assert "secret" not in up.output()
        everyone = up.descendants()
        up.kill()
        eventually(lambda: not stack.alive(everyone))
