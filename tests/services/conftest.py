import pytest

from showring import Client
from tests.system import stack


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
