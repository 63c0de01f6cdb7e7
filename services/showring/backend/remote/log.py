"""The match log across the network."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from showring.backend.remote.matches import RemoteMatches
from showring.internal.v1.store_pb2_grpc import StoreServiceStub
from showring.live.model import MatchProgress
from showring.records.model import Record
from showring.records.validation import Receipt
from showring.rpc.connection import Connection
from showring.rpc.wire import matches as wire
from showring.rpc.wire.store import PARTS, RemotePart
from showring.tournaments.store_protocol import TournamentStore
from showring.v1 import match_log_pb2 as pb


class RemoteMatchLog(RemoteMatches):
    """The `MatchLog` of a service or worker that is not beside the database. It uses the internal RPC."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        send = partial(connection.call, StoreServiceStub(connection.channel).Call)
        self._parts = {part: RemotePart(part, send) for part in PARTS}
        self.close = connection.close

    def __getattr__(self, name: str) -> Any:
        """A part of the store, or a method of its tournaments, which a log has as its own."""
        if hasattr(TournamentStore, name):
            return getattr(self._parts["tournaments"], name)
        if name in PARTS:
            return self._parts[name]
        raise AttributeError(name)

    def append(self, records: Sequence[Record]) -> list[Receipt]:
        chunks = wire.chunks(records, wire.weigh_record)
        requests = (pb.AppendMatchesRequest(**wire.batch_fields(chunk)) for chunk in chunks)
        answers = (self._connection.call(self._log.AppendMatches, request) for request in requests)
        return [wire.read_receipt(receipt) for answer in answers for receipt in answer.receipts]

    append_scheduled = append

    def advance_at_once(self, match: str, progress: MatchProgress) -> bool:
        return False
