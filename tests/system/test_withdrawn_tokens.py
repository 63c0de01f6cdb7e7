"""A token that is withdrawn loses whatever it had open, on either port."""

import json
import struct
from contextlib import closing
from http.client import HTTPConnection

import grpc
import pytest

from showring.leagues.model import EntrantKey
from showring.rpc.connection import Connection
from showring.v1.match_log_pb2 import WatchMatchesRequest
from showring.v1.match_log_pb2_grpc import MatchLogServiceStub
from tests.system.leagues import found, league_server
from tests.system.stack import SHOWRING, Part

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("programs")]


@pytest.fixture(scope="module")
def server(programs, tmp_path_factory):
    with league_server(tmp_path_factory.mktemp("data")) as server:
        yield server


def browsers_feed(connection, token):
    headers = {"content-type": "application/connect+json", "authorization": f"Bearer {token}"}
    connection.request("POST", "/showring.v1.MatchLogService/WatchMatches", b"\0\0\0\0\2{}", headers)
    response = connection.getresponse()
    while head := response.read(5):
        yield json.loads(response.read(struct.unpack(">BI", head)[1]))


@pytest.mark.parametrize("how", ["withdrawn", "removed"])
def test_its_streams_end_its_bot_is_cut_off_and_a_classmates_stream_goes_on(server, how):
    invited = found(server, how, "ada", "bo", allow_connect=True)
    token = invited["ada"].token
    with (
        closing(Connection(server.address)) as connection,
        closing(HTTPConnection("127.0.0.1", server.port + 1, timeout=60)) as browser,
        Part([*SHOWRING, "connect", "random", "--server", server.address], {"SHOWRING_TOKEN": token}) as bot,
    ):
        watch = MatchLogServiceStub(connection.channel).WatchMatches
        own, classmates = (
            watch(WatchMatchesRequest(), metadata=[("authorization", f"Bearer {each.token}")], timeout=120)
            for each in invited.values()
        )
        in_browser = browsers_feed(browser, token)
        assert "error" not in next(in_browser)
        next(own), next(classmates)
        bot.saying("is connected")

        if how == "removed":
            server.operator.leagues.remove(EntrantKey(how, "ada"), "copied")
        else:
            server.operator.leagues.invite(how, ["ada"])

        with pytest.raises(grpc.RpcError) as ended:
            list(own)
        assert ended.value.code() is grpc.StatusCode.UNAUTHENTICATED
        assert how in ended.value.details()
        assert list(in_browser)[-1]["error"]["code"] == "unauthenticated"
        assert bot.process.wait(60) != 0
        assert how in bot.output()
        assert classmates.is_active()
