"""The match log across the network."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from showring.backend.remote.matches import RemoteMatches
from showring.internal.v1.store_pb2_grpc import StoreServiceStub
from showring.leagues.store_protocol import LeagueStore, TokenStore
from showring.live.model import Progress
from showring.live.store_protocol import RunningStore
from showring.records.model import Record
from showring.records.rulings import RulingStore
from showring.records.validation import Receipt
from showring.rpc.connection import Connection
from showring.rpc.wire import matches as wire
from showring.rpc.wire.store import RemotePart
from showring.tournaments.bot_store import BotStore
from showring.tournaments.connected_names import NameStore
from showring.tournaments.people import PeopleStore
from showring.tournaments.store_protocol import TournamentStore
from showring.v1 import match_log_pb2 as pb


class RemoteMatchLog(RemoteMatches):
    """The `MatchLog` of a service or worker that is not beside the database. It uses the internal RPC."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        send = partial(connection.call, StoreServiceStub(connection.channel).Call)
        kept = cast(TournamentStore, RemotePart("tournaments", send))
        self.tournaments, self.tournament = kept.tournaments, kept.tournament
        self.save_tournament, self.report = kept.save_tournament, kept.report
        self.hold_tournaments, self.take_tournament = kept.hold_tournaments, kept.take_tournament
        self.placings = kept.placings
        self.bots = cast(BotStore, RemotePart("bots", send))
        self.names = cast(NameStore, RemotePart("names", send))
        self.people = cast(PeopleStore, RemotePart("people", send))
        self.running = cast(RunningStore, RemotePart("running", send))
        self.rulings = cast(RulingStore, RemotePart("rulings", send))
        self.leagues = cast(LeagueStore, RemotePart("leagues", send))
        self.tokens = cast(TokenStore, RemotePart("tokens", send))
        self.close = connection.close

    def append(self, records: Sequence[Record]) -> list[Receipt]:
        chunks = wire.chunks(records, wire.weigh_record)
        requests = (pb.AppendMatchesRequest(**wire.batch_fields(chunk)) for chunk in chunks)
        answers = (self._connection.call(self._log.AppendMatches, request) for request in requests)
        return [wire.read_receipt(receipt) for answer in answers for receipt in answer.receipts]

    append_scheduled = append

    def advance_at_once(self, match: str, progress: Progress) -> bool:
        return False
