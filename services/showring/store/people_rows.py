"""The people of leagues and graded tournaments in the database. It implements `PeopleStore`."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from showring.errors import Conflict
from showring.store.database import Database
from showring.store.schema import people
from showring.tournaments.people import Person

_TEXTS = ("id", "name", "alias", "username", "email", "team", "public_name")


class PeopleRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, owner: str) -> list[Person]:
        with self._database.reading() as connection:
            return read(connection, owner)

    def keep(self, owner: str, people: Sequence[Person]) -> None:
        with self._database.writing() as connection:
            write(connection, owner, people)


def read(connection: Connection, owner: str) -> list[Person]:
    rows = connection.execute(select(people).filter_by(owner=owner).order_by(people.c.place))
    return [
        Person(**{name: getattr(row, name) for name in _TEXTS}, hand_ins=tuple(json.loads(row.hand_ins)))
        for row in rows
    ]


def add(connection: Connection, owner: str, changed: Sequence[Person], moving: Sequence[str]) -> list[Person]:
    """Store newcomers, and new details of the others. Return the people as they were before.

    It gives nobody another's entrant, unless a member of their team, who is among `changed`, has that one.
    Only those whose keys are in `moving` can leave an entrant.
    """
    before = {person.key: person for person in read(connection, owner)}
    after = {person.key: person for person in changed}
    staying = {key: person.public_name for key, person in before.items() if key not in moving}
    teams = {(person.side, staying[key]) for key, person in after.items() if key in staying}
    taken = {person.public_name for person in before.values()}
    for key, person in after.items():
        if key in staying:
            may_have = person.public_name == staying[key]
        else:
            may_have = person.public_name not in taken or (person.side, person.public_name) in teams
        if not may_have:
            raise Conflict(f"{person.label}, or a namesake, was invited meanwhile; try again")
    write(connection, owner, list((before | after).values()))
    return list(before.values())


def write(connection: Connection, owner: str, everyone: Sequence[Person]) -> None:
    connection.execute(delete(people).filter_by(owner=owner))
    rows = [
        vars(person) | {"owner": owner, "place": place, "hand_ins": json.dumps(person.hand_ins)}
        for place, person in enumerate(everyone)
    ]
    if rows:
        connection.execute(insert(people), rows)
