"""Data comes back from its message as it was, with every optional and nested part filled in."""

import dataclasses
import types
import typing
from functools import partial

import pytest

from showring.analysis.matches import Analysis
from showring.records.rulings import Preview
from showring.rpc.wire import analysis, tournaments
from showring.rpc.wire.fields import message_of, read_as
from showring.tournaments.people import Person
from showring.tournaments.standings.model import Standings
from showring.v1.ruling_pb2 import VoidPreview


def filled(kind):
    """A value of this type in which nothing is empty or None."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is types.UnionType:
        return filled(inner[0])
    if origin in (tuple, list):
        return origin([filled(inner[0])])
    if origin is dict:
        return {filled(inner[0]): filled(inner[1])}
    if dataclasses.is_dataclass(kind) or issubclass(kind, tuple):
        return kind(**{name: filled(each) for name, each in typing.get_type_hints(kind).items()})
    return kind(3)


@pytest.mark.parametrize(
    ("kind", "write", "read"),
    [
        (Standings, tournaments.standings_message, tournaments.read_standings),
        (Analysis, analysis.analysis_message, analysis.read_analysis),
        (Preview, partial(message_of, VoidPreview), partial(read_as, Preview)),
        (tuple[Person, ...], tournaments.people_messages, tournaments.read_people),
    ],
)
def test_a_message_keeps_every_part(kind, write, read):
    assert read(write(filled(kind))) == filled(kind)


def test_changing_standings_that_were_read_does_not_change_the_next_reading():
    message = tournaments.standings_message(filled(Standings))
    tournaments.read_standings(message).standings[0].forfeit_reasons.clear()
    assert tournaments.read_standings(message) == filled(Standings)
