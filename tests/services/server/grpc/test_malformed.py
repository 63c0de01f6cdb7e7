"""Seeded requests that are well-formed on the wire but senseless, and some that are not even that."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode

from showring.rpc.wire import matches as wire
from showring.v1.engine_pb2 import SubmitMatchesRequest
from tests.services import made
from tests.services.server.grpc.calls import status
from tests.services.server.grpc.test_access import entitled

TEXTS = [
    "",
    " ",
    "\0",
    "é𝄞",
    "%",
    "'--",
    "x" * 5000,
    "{",
    "[]",
    "null",
    "0",
    "f",
    "f" * 32,
    "1" * 32,
    "a/b",
    "\n",
    "[" * 3000,
]
TEXTS += [
    '{"max_rounds": 1e999}',
    '{"max_rounds": [1]}',
    '{"components": "x"}',
    '{"tiles": 5}',
    '{"\\ud800": "\\ud800"}',
]
SENSIBLE = {
    "game": ["fetch", "forever-home"],
    "players": [2, 3],
    "rules_version": [1],
    "options_json": ["", '{"max_rounds": 2}'],
    "components_json": [""],
    "bots": ["random", "x=greedy", "search:nodes=0", "exec:true"],
    "bot": ["a", "random"],
    "finish": ["lost"],
    "format": ["swiss", "knockout", "duel", "gauntlet"],
    "history": ["shift row left", "skip"],
    "match_id": ["f"],
    "tournament": ["1", ""],
}
RANGES = {
    FieldDescriptor.CPPTYPE_INT32: 31,
    FieldDescriptor.CPPTYPE_INT64: 63,
    FieldDescriptor.CPPTYPE_ENUM: 31,
}
SOUND = SubmitMatchesRequest(**wire.batch_fields([made.forfeited(), made.records()[0]])).SerializeToString()


def value_for(field, rng):
    if field.name in SENSIBLE and rng.random() < 0.8:
        value = rng.choice(SENSIBLE[field.name])
        if isinstance(value, str) == (field.type == FieldDescriptor.TYPE_STRING):
            return value
    if field.cpp_type in RANGES:
        return rng.choice(
            [0, 1, 2, 3, -1, 1001, 2 ** RANGES[field.cpp_type] - 1, -(2 ** RANGES[field.cpp_type])]
        )
    return {
        FieldDescriptor.TYPE_STRING: rng.choice(TEXTS),
        FieldDescriptor.TYPE_BYTES: rng.randbytes(rng.randrange(12)),
        FieldDescriptor.TYPE_BOOL: rng.random() < 0.5,
        FieldDescriptor.TYPE_DOUBLE: rng.choice([0.0, 1.0, -1.0, 1e308, float("inf"), float("nan")]),
    }.get(field.type, 1)


def scramble(message, rng, chance):
    for field in message.DESCRIPTOR.fields:
        held = getattr(message, field.name)
        if field.message_type and field.message_type.GetOptions().map_entry:
            if field.message_type.fields_by_name["value"].message_type:
                scramble(held[next(iter(held), "")], rng, chance)
        elif field.message_type and field.is_repeated:
            for each in held or [held.add() for _ in range(rng.randrange(3)) if rng.random() < chance]:
                scramble(each, rng, chance)
        elif field.message_type:
            scramble(held, rng, chance)
        elif field.is_repeated:
            held.extend(value_for(field, rng) for _ in range(rng.randrange(4)))
        elif rng.random() < chance or (field.name == "game" and not held):
            setattr(message, field.name, value_for(field, rng))


def payloads_for(path, method, rng):
    for attempt in range(60):
        request = GetMessageClass(method.input_type)()
        if batch := path.endswith(("SubmitMatches", "AppendMatches")):
            request.ParseFromString(SOUND)
        scramble(request, rng, 0.05 if batch else rng.choice([0.2, 0.7]))
        yield request.SerializeToString() if attempt > 5 else rng.randbytes(attempt * 3)


@pytest.mark.parametrize("server", ["sqlite", "postgres"], indirect=True)
def test_no_request_is_answered_with_internal_or_unknown(server, methods, tokens, uploads_read_here):
    """Four calls are made at a time, since some wait a while for workers, of which there are none."""
    rng, seen = random.Random(1), set()
    submit = "/showring.v1.EngineService/SubmitMatches"
    assert status(server.channel, submit, methods[submit], SOUND, tokens["operator"]) is StatusCode.OK
    for path, method in methods.items():
        payloads = list(payloads_for(path, method, rng))
        role = "operator" if "operator" in entitled(path) else min(entitled(path))
        with ThreadPoolExecutor(4) as threads:
            codes = threads.map(partial(status, server.channel, path, method, token=tokens[role]), payloads)
        for payload, code in zip(payloads, codes, strict=True):
            assert code not in (
                StatusCode.INTERNAL,
                StatusCode.UNKNOWN,
                StatusCode.UNAVAILABLE,
                StatusCode.DEADLINE_EXCEEDED,
            ), f"{path} {payload[:1500]} {server.output()[-2500:]}"
            seen.add(code)
    assert {StatusCode.OK, StatusCode.INVALID_ARGUMENT, StatusCode.NOT_FOUND} <= seen
    assert "traceback" not in server.output()
