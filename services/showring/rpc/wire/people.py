"""People on the wire."""

from collections.abc import Iterable

from showring.tournaments.people import Person
from showring.v1 import people_pb2 as pb


def people_messages(people: Iterable[Person]) -> list[pb.Person]:
    return [
        pb.Person(
            roster_id=each.id,
            name=each.name,
            alias=each.alias,
            username=each.username,
            email=each.email,
            entrant=each.public_name,
            hand_ins=each.hand_ins,
        )
        for each in people
    ]


def read_people(messages: Iterable[pb.Person]) -> tuple[Person, ...]:
    return tuple(
        Person(
            id=each.roster_id,
            name=each.name,
            alias=each.alias,
            username=each.username,
            email=each.email,
            public_name=each.entrant,
            hand_ins=tuple(each.hand_ins),
        )
        for each in messages
    )
