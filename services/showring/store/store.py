"""The match log on a database. It implements `showring.tournaments.store_protocol.Log`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Self

from sqlalchemy import select

from showring.live.model import MatchProgress
from showring.records.audience import OPERATOR, Audience
from showring.records.model import Outcome, Placing, Record
from showring.records.query import Query
from showring.records.validation import Receipt, append_faultless
from showring.store import appending, placings, queries, schema, tournament_owners, tournament_rows
from showring.store.bot_rows import BotRows
from showring.store.database import Database, folder_url, read_url
from showring.store.files import make_data_folder
from showring.store.keys import Keys
from showring.store.league_rows import LeagueRows
from showring.store.name_rows import NameRows
from showring.store.people_rows import PeopleRows
from showring.store.ruling_rows import RulingRows
from showring.store.running_rows import RunningRows
from showring.store.sealing import mark_sealed, matches_seen_by
from showring.tournaments.model import Progress, Tournament
from showring_engine.setups import Setup

_RECORDS_AT_ONCE = 200


class Store:
    """Safe to share between threads, and to open from several processes."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._keys = Keys()
        self.bots = BotRows(database)
        self.names = NameRows(database)
        self.people = PeopleRows(database)
        self.running = RunningRows(database, self._keys)
        self.rulings = RulingRows(database, self._keys)
        self.leagues = self.tokens = LeagueRows(database, self._keys)

    @classmethod
    def open(cls, place: Path | str) -> Self:
        """A data folder, which is made if need be, or a database URL."""
        if isinstance(place, str):
            return cls(Database(read_url(place)))
        make_data_folder(place)
        return cls(Database(folder_url(place)))

    def append(self, records: Sequence[Record], scheduled: bool = False) -> list[Receipt]:
        if not records:
            return []
        with self._database.writing() as connection:
            return appending.append(connection, self._keys, records, scheduled)

    def append_scheduled(self, records: Sequence[Record]) -> list[Receipt]:
        with self._database.reading() as connection:
            faults = appending.unscheduled(connection, self._keys, records)
        return append_faultless(records, faults, partial(self.append, scheduled=True))

    def outcomes(self, query: Query) -> list[Outcome]:
        with self._database.reading() as connection:
            chosen = queries.by_query(connection, queries.OUTCOMES, query)
            return queries.read_outcomes(connection, self._keys, chosen)

    def outcome(self, match: str, audience: Audience = OPERATOR) -> Outcome:
        with self._database.reading() as connection:
            chosen = queries.by_id(connection, queries.OUTCOMES, match, audience)
            return queries.read_outcomes(connection, self._keys, chosen)[0]

    def record(self, match: str, logs: bool = False, audience: Audience = OPERATOR) -> Record:
        with self._database.reading() as connection:
            chosen = queries.by_id(connection, queries.WHOLE, match, audience)
            found = queries.read_records(connection, self._keys, chosen, logs)
            return mark_sealed(connection, self._keys, found)[0]

    def records(self, query: Query, logs: bool = False) -> Iterator[Record]:
        """No connection is held between pages, so a slow reader holds up nobody."""
        query = query._replace(limit=_RECORDS_AT_ONCE)
        while True:
            with self._database.reading() as connection:
                chosen = queries.by_query(connection, queries.WHOLE, query)
                page = queries.read_records(connection, self._keys, chosen, logs)
                page = mark_sealed(connection, self._keys, page)
            yield from page
            if len(page) < query.limit:
                return
            query = query._replace(after=page[-1].outcome.position)

    def placings(
        self, after: int, tournament: str = "", pool: str = "", audience: Audience = OPERATOR
    ) -> list[Placing]:
        with self._database.reading() as connection:
            return placings.read(connection, self._keys, after, tournament, pool, audience)

    def pools(self, audience: Audience = OPERATOR) -> list[Setup]:
        key = schema.pools.c.key
        matches = schema.matches.c
        used = select(matches.position).where(matches.pool == key, matches_seen_by(audience)).exists()
        with self._database.reading() as connection:
            keys = connection.scalars(select(key).where(used).order_by(key)).all()
            return [self._keys.setup(connection, key) for key in keys]

    def tournaments(self) -> list[Tournament]:
        with self._database.reading() as connection:
            return tournament_rows.read_all(connection, self._keys, tournament_rows.LISTED)

    def tournament(self, name_or_id: str) -> Tournament:
        with self._database.reading() as connection:
            return tournament_rows.read(connection, self._keys, tournament_rows.find(connection, name_or_id))

    def save_tournament(self, tournament: Tournament) -> Tournament:
        with self._database.writing() as connection:
            tournament_rows.save(connection, tournament)
        return self.tournament(tournament.id)

    def report(self, progress: Progress) -> Tournament:
        with self._database.writing() as connection:
            tournament_rows.report(connection, progress)
        return self.tournament(progress.tournament)

    def hold_tournaments(self, owner: str) -> list[Tournament]:
        tournament_owners.renew(self._database, owner)
        with self._database.reading() as connection:
            return tournament_rows.read_all(connection, self._keys, tournament_owners.held(owner))

    def take_tournament(self, tournament_id: str, owner: str) -> None:
        tournament_owners.assign(self._database, schema.tournaments.c.id == tournament_id, owner)

    def advance_at_once(self, match: str, progress: MatchProgress) -> bool:
        return self.running.advance_at_once(match, progress)

    def close(self) -> None:
        self._database.close()
