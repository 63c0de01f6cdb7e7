import gc
import os
import signal
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

from showring.processes import child
from tests.system import stack, warm

pytest_plugins = ["tests.browser", "tests.seeding", "tests.selection"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would every command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Images often set this, and then each command in a fresh install compiles all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # More threads would only spin beside the other tests.
warm.enable(stack.environment())
child.subprocess = warm.FORKING
gc.set_threshold(50_000)  # As a server has it.


def pytest_collection_finish():
    gc.freeze()  # Modules and tests last to the end, so no sweep need visit them.


@pytest.fixture(scope="session", autouse=True)
def bot_cache(tmp_path_factory):
    """Copies of bots stay out of the account's own cache. Whatever else lies there is still found."""
    theirs, ours = (
        Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"),
        tmp_path_factory.mktemp("cache"),
    )
    for entry in theirs.glob("*"):
        if entry.name != "showring":
            (ours / entry.name).symlink_to(entry)
    os.environ["XDG_CACHE_HOME"] = str(ours)


@pytest.fixture
def fresh_children(monkeypatch):
    """Each `Child`, here or in a server, is a new interpreter below the process that made it."""
    monkeypatch.setenv("FRESH_CHILDREN", "1")
    monkeypatch.setattr(child, "subprocess", subprocess)


@pytest.fixture(scope="session")
def new_postgres_database(programs):
    with stack.postgres_server() as new_database:
        yield new_database


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/showring.db"
    return request.getfixturevalue("new_postgres_database")()
