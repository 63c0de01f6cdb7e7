"""Finished matches on a server."""

import json
from collections.abc import Generator, Iterator, Sequence

from showring.records.audience import OPERATOR, Audience
from showring.records.model import Outcome, Record
from showring.records.positions import Position
from showring.records.query import Query, last_position
from showring.records.validation import Receipt, admit
from showring.rpc.connection import Connection
from showring.rpc.wire import matches as wire
from showring.v1 import match_log_pb2 as pb
from showring.v1.engine_pb2 import SubmitMatchesRequest
from showring.v1.engine_pb2_grpc import EngineServiceStub
from showring.v1.match_log_pb2_grpc import MatchLogServiceStub
from showring_engine.setups import Setup


class RemoteMatches:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._log = MatchLogServiceStub(connection.channel)

    def outcomes(self, query: Query) -> list[Outcome]:
        found: list[Outcome] = []
        request = pb.ListMatchesRequest(
            filter=wire.filter_message(query), after_position=query.after, newest_first=query.newest_first
        )
        while True:
            request.page_size = query.limit - len(found)
            page = self._connection.on_behalf_of(query.audience).call(self._log.ListMatches, request)
            pools = wire.trusted_pools(page.pools)
            found += [wire.read_summary(summary, pools) for summary in page.matches]
            if not page.next_position or len(found) == query.limit:
                return found
            request.after_position = page.next_position

    def outcome(self, match: str, audience: Audience = OPERATOR) -> Outcome:
        request = pb.GetMatchRequest(match_id=match, summary_only=True)
        got = self._connection.on_behalf_of(audience).call(self._log.GetMatch, request)
        return wire.read_summary(got.match.summary, lambda _: wire.trusted_setup(got.setup))

    def record(self, match: str, logs: bool = False, audience: Audience = OPERATOR) -> Record:
        request = pb.GetMatchRequest(match_id=match, include_logs=logs)
        got = self._connection.on_behalf_of(audience).call(self._log.GetMatch, request)
        return wire.read_match(got.match, lambda _: wire.trusted_setup(got.setup))

    def records(self, query: Query, logs: bool = False) -> Iterator[Record]:
        return (record for record in self.records_or_summaries(query, logs) if record.seed)

    def records_or_summaries(self, query: Query, logs: bool = False) -> Iterator[Record]:
        request = pb.ExportMatchesRequest(
            filter=wire.filter_message(query),
            after_position=query.after,
            include_logs=logs,
            sealed_as_summaries=True,
        )
        connection = self._connection.on_behalf_of(query.audience)
        for chunk in connection.stream(self._log.ExportMatches, lambda: request):
            pools = wire.trusted_pools(chunk.pools)
            yield from (wire.read_match(match, pools) for match in chunk.matches)
            request.after_position = chunk.matches[-1].summary.position

    def watch(self, query: Query, only_new: bool = False) -> Generator[Outcome, None, None]:
        after = last_position(self) if only_new else query.after
        request = pb.WatchMatchesRequest(filter=wire.filter_message(query), after_position=after)
        return self._watch(self._connection.on_behalf_of(query.audience), request)

    def _watch(
        self, connection: Connection, request: pb.WatchMatchesRequest
    ) -> Generator[Outcome, None, None]:
        for page in connection.stream(self._log.WatchMatches, lambda: request):
            pools = wire.trusted_pools(page.pools)
            yield from (wire.read_summary(summary, pools) for summary in page.matches)
            request.after_position = page.position

    def pools(self, audience: Audience = OPERATOR) -> list[Setup]:
        listed = self._connection.on_behalf_of(audience).stream(self._log.ListPools, pb.ListPoolsRequest)
        return list(dict.fromkeys(wire.trusted_setup(pool.setup) for pool in listed))

    def replay(self, match: str, seat: int | None, from_step: int) -> Iterator[Position]:
        request = pb.ReplayMatchRequest(match_id=match, seat=seat, from_step=from_step)
        for at in self._connection.stream(self._log.ReplayMatch, lambda: request):
            request.from_step = at.step + 1
            to_act = at.to_act if at.HasField("to_act") else None
            yield Position(at.step, to_act, json.loads(at.state_json), at.legal_actions[:], at.action or None)
            if to_act is None:
                return

    def submit(self, records: Sequence[Record]) -> list[Receipt]:
        """A record from a file may not even fit a message, so it is checked here too."""
        return admit(records, self.send)

    def send(self, records: Sequence[Record]) -> list[Receipt]:
        """Submit records that this process made, and leave the checking to the engine service."""
        engine, receipts = EngineServiceStub(self._connection.channel), list[Receipt]()
        for chunk in wire.chunks(records, wire.weigh_record):
            answer = self._connection.call(
                engine.SubmitMatches, SubmitMatchesRequest(**wire.batch_fields(chunk))
            )
            receipts += map(wire.read_receipt, answer.receipts)
        return receipts
