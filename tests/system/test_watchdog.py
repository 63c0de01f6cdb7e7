"""What the tests start ends with them, even when they are killed."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.system import stack

TESTS = """
import os, time
from playwright.sync_api import sync_playwright
from tests.browser import CHROMIUM, QUIET
from tests.system import stack

os.chmod(os.environ["TMPDIR"], 0o755)  # PostgreSQL gives up root.
stubborn = stack.Part(["sh", "-c", "trap '' TERM; sleep 120 & echo deaf; wait"]).saying("deaf")
with stack.redis_server(), stack.postgres_server(), sync_playwright() as playwright:
    playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
    print("all started", flush=True)
    time.sleep(120)
"""


def test_servers_their_children_and_browsers_die_with_a_killed_test_process():
    with (
        TemporaryDirectory() as leftovers,
        stack.Part(
            [sys.executable, "-c", TESTS], {"TMPDIR": leftovers}, cwd=Path(__file__).parents[2]
        ) as tests,
    ):
        everyone = tests.saying("all started").descendants()
        names = {name for process in everyone for name in stack.words_of(process)[:1]}
        assert {"sleep", "redis-server", "postgres"} <= names
        assert any("chrom" in name for name in names)
        tests.kill()
        stack.eventually(lambda: not stack.alive(everyone), 60)
