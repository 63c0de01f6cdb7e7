"""People on the wire."""

from collections.abc import Iterable

from showring.rpc.wire.fields import message_of, read_as
from showring.tournaments.people import Person
from showring.v1 import people_pb2 as pb


def people_messages(people: Iterable[Person]) -> list[pb.Person]:
    return [message_of(pb.Person, each, roster_id=each.id, entrant=each.public_name) for each in people]


def read_people(messages: Iterable[pb.Person]) -> tuple[Person, ...]:
    return tuple(read_as(Person, each, id=each.roster_id, public_name=each.entrant) for each in messages)
