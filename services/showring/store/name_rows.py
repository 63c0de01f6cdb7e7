"""The names of bots that dial in, on the database. It implements `NameStore`."""

import time

from sqlalchemy import delete, func, insert, select

from showring import limits
from showring.errors import Busy, Conflict
from showring.store.database import Database
from showring.store.schema import connected_names as table
from showring.tournaments.model import Entrant
from showring_engine.errors import quoted


class NameRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def claim(self, entrant: Entrant, key_digest: str, overrule: bool) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(table).where(table.c.seen_at < _lapsed_before()))
            holder = connection.scalar(select(table.c.key_digest).filter_by(spec=entrant.spec))
            if holder not in (None, key_digest) and not overrule:
                raise Conflict(
                    f"someone else has connected a bot called {quoted(entrant.name)}; choose another name"
                )
            connection.execute(delete(table).filter_by(spec=entrant.spec))
            held = connection.execute(select(func.count()).select_from(table)).scalar_one()
            if held >= limits.CONNECTED_NAMES:
                raise Busy(f"the server keeps its limit of {limits.CONNECTED_NAMES:,} connected bots' names")
            row = {"spec": entrant.spec, "name": entrant.name, "version": entrant.version}
            connection.execute(insert(table).values(**row, key_digest=key_digest, seen_at=int(time.time())))

    def claimed(self) -> list[Entrant]:
        rows = self._database.rows(select(table).where(table.c.seen_at >= _lapsed_before()))
        return [Entrant(row.name, row.spec, row.version, remote=True) for row in rows]


def _lapsed_before() -> int:
    return int(time.time()) - limits.CONNECTED_NAME_DAYS * 86_400
