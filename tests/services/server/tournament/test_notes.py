from dataclasses import replace
from types import SimpleNamespace

import pytest

from showring.callers import Caller
from showring.server.grpc.access import ROLES, caller
from showring.server.tournament.reading_servicer import ReadingServicer
from showring.store.database import Database
from showring.store.store import Store
from showring.v1.tournament_pb2 import GetTournamentRequest, ListTournamentsRequest
from tests.services import made


@pytest.mark.parametrize(
    ("role", "told"),
    [("pages", "…ada.py is gone"), ("reader", "…ada.py is gone"), ("operator", "/srv/bots/ada.py is gone")],
)
def test_only_the_operator_is_told_a_notes_paths(role, told):
    failed = replace(made.start(Store(Database(None))), note="/srv/bots/ada.py is gone")
    service = ReadingServicer(SimpleNamespace(get=lambda _: failed, all=lambda: [failed]), None)
    before = caller.set(Caller(role=role, rights=ROLES[role]))
    assert service.GetTournament(GetTournamentRequest()).tournament.note == told
    assert service.ListTournaments(ListTournamentsRequest()).tournaments[0].note == told
    caller.reset(before)
