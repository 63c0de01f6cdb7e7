"""What the quick commands may import, since imports are most of their time.

If this fails, move the new import into the function that needs it.
"""

import subprocess
import sys

import pytest

from tests.system.stack import environment, showring

HEAVY = """alembic anyio celery chardet connectrpc google.protobuf grpc jinja2 multiprocessing
    numpy prometheus_client psutil psycopg pydantic redis rich scipy sqlalchemy starlette uvicorn
    showring.bots.hand_ins showring.referee showring.server showring.web showring_engine.fetch"""
LISTING = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from showring.cli.main import main
main()
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    showring("run", "fetch", "greedy", "random", "--deals", 1, "--data", folder)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        ("--help", ""),
        ("matches", "pydantic sqlalchemy"),
        ("tournaments", "pydantic sqlalchemy rich"),
        ("standings", "pydantic sqlalchemy rich numpy"),
        ("ratings fetch", "pydantic sqlalchemy rich showring_engine.fetch"),
        (
            "run fetch greedy random --deals 1",
            """pydantic sqlalchemy rich numpy multiprocessing showring.bots.hand_ins showring.referee
            showring_engine.fetch""",
        ),
    ],
    ids=lambda text: text.partition(" ")[0],
)
def test_a_quick_command_imports_no_heavy_module_that_it_does_not_need(command, allowed, data, tmp_path):
    folder = tmp_path if command.startswith("run") else data
    done = subprocess.run(
        [sys.executable, "-c", LISTING, *command.split()],
        env=environment({"SHOWRING_DATA": folder}),
        capture_output=True,
        text=True,
        check=True,
    )
    imported = set(done.stderr.splitlines()[-1].split())
    assert "typer" in imported
    assert imported & set(HEAVY.split()) <= set(allowed.split())
