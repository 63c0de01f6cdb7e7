from functools import partial

import pytest

from showring import Client
from showring.store import database
from tests.system import stack


class CompiledStatements(dict):
    """SQLAlchemy's keys start with an engine's own dialect. By its name, engines of a kind share them."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.fixture(scope="session", autouse=True)
def statements_compiled_once():
    """Each test has a database of its own, and would compile the same SQL again."""
    sharing = partial(database._create_engine, execution_options={"compiled_cache": CompiledStatements()})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "_create_engine", sharing)
        yield


@pytest.fixture(scope="session")
def open_server(programs, tmp_path_factory):
    """With no worker, so that tournaments stay as they were started."""
    data = tmp_path_factory.mktemp("client")
    with (
        stack.redis_server() as redis,
        stack.serve("engine", "matchlog", "tournament", "--data", data, "--redis", redis.url) as server,
    ):
        yield server


@pytest.fixture
def client(open_server):
    with Client(open_server.address, token="", tls_ca="") as client:
        yield client


@pytest.fixture
def uploads_read_here(monkeypatch):
    """Spares a process for each upload. leagues/test_uploads.py covers that process."""
    monkeypatch.setattr("showring.bots.uploads.read_apart", lambda reading: reading())
