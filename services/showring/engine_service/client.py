"""Submitting finished matches to the engine service."""

from collections.abc import Sequence

from showring.records.model import Record
from showring.records.validation import Receipt
from showring.rpc import match_messages as wire
from showring.rpc.connection import Connection
from showring.v1.engine_pb2 import SubmitMatchesRequest
from showring.v1.engine_pb2_grpc import EngineServiceStub


def submit(connection: Connection, records: Sequence[Record]) -> list[Receipt]:
    engine, receipts = EngineServiceStub(connection.channel), list[Receipt]()
    for chunk in wire.chunks(records, wire.weigh_record):
        answer = connection.call(engine.SubmitMatches, SubmitMatchesRequest(**wire.batch_fields(chunk)))
        receipts += map(wire.read_receipt, answer.receipts)
    return receipts
