"""Leagues in the database. It implements the protocols of `showring.leagues.store_protocol`."""

from dataclasses import replace
from typing import TypedDict

from msgspec.json import decode, encode
from sqlalchemy import Connection, func, insert, select, update

from showring.errors import Conflict
from showring.leagues.model import League, Point, Summary, unknown_league
from showring.store import tournament_rows
from showring.store.entrant_rows import EntrantRows
from showring.store.schema import league_history, leagues, tournaments
from showring.store.tournament_rows import AnyRow
from showring.tournaments.model import BotLimits, Entrant, State, Tournament
from showring_engine.errors import quoted
from showring_engine.names import fold

_ROUNDS_AT_ONCE = 200
_NEXT_REVISION = leagues.c.revision + 1
_WITHOUT_SUMMARY = select(*(column for column in leagues.c if column.name != "summary"))
_COLUMNS = ("id", "name", "closes_at", "created_at", "revision", "rounds", "final_round", "private")
"""The fields of a league that are stored as they are."""


class _Terms(TypedDict):
    """The fields of a league that are stored together, as JSON."""

    limits: BotLimits
    anchors: tuple[Entrant, ...]
    allow_connect: bool
    target: float


class LeagueRows(EntrantRows):
    def all(self) -> list[League]:
        with self._database.reading() as connection:
            rows = connection.execute(_WITHOUT_SUMMARY.order_by(leagues.c.created_at.desc())).all()
            return [self._league(connection, row) for row in rows]

    def get(self, name_or_id: str) -> League:
        folded = fold(name_or_id).replace("\0", "")[:200]
        with self._database.reading() as connection:
            for column in (leagues.c.id, leagues.c.folded_name):
                if row := connection.execute(_WITHOUT_SUMMARY.where(column == folded)).first():
                    return self._league(connection, row)
            raise unknown_league(name_or_id, connection.scalars(select(leagues.c.name)).all())

    def add(self, league: League) -> None:
        terms = {key: getattr(league, key) for key in _Terms.__annotations__}
        kept = {key: getattr(league, key) for key in _COLUMNS}
        self._keys.enrol([league.setup])
        with self._database.writing() as connection:
            if holder := connection.scalar(select(leagues.c.id).filter_by(folded_name=fold(league.name))):
                if holder == league.id:
                    return
                raise Conflict(f"there is already a league named {quoted(league.name)}")
            row = {"folded_name": fold(league.name), "pool": self._keys.of_pool[league.setup.digest], **kept}
            row |= {"terms": _text(terms), "summary": _text(Summary())}
            connection.execute(insert(leagues).values(row))

    def close(self, league: str, at: int) -> None:
        with self._database.writing() as connection:
            connection.execute(update(leagues).filter_by(id=league).values(closes_at=at))

    def begin_final(self, league: str, round: int) -> None:
        before = update(leagues).filter_by(id=league, rounds=round - 1, final_round=0)
        with self._database.writing() as connection:
            if not connection.execute(before.values(final_round=round, revision=_NEXT_REVISION)).rowcount:
                raise Conflict("this league has moved on meanwhile")

    def set_anchors(self, league: str, anchors: tuple[Entrant, ...]) -> None:
        with self._database.writing() as connection:
            terms = decode(connection.execute(select(leagues.c.terms).filter_by(id=league)).scalar_one())
            changed = {"terms": _text(terms | {"anchors": anchors}), "revision": _NEXT_REVISION}
            connection.execute(update(leagues).filter_by(id=league).values(changed))

    def add_round(self, tournament: Tournament) -> Tournament:
        number = tournament.league_round
        self._keys.enrol([tournament.spec.setup])
        with self._database.writing() as connection:
            before = update(leagues).filter_by(id=tournament.league, rounds=number - 1)
            if not connection.execute(before.values(rounds=number)).rowcount:
                raise Conflict(f"round {number} of this league has been started already")
            private = connection.execute(select(leagues.c.private).filter_by(id=tournament.league))
            tournament_rows.save(connection, self._keys, replace(tournament, private=private.scalar_one()))
            return tournament_rows.read(
                connection, self._keys, tournament_rows.find(connection, tournament.id)
            )

    def rounds(self, league: str, after: int, unended: bool = False) -> list[Tournament]:
        number = tournaments.c.league_round
        chosen = select(tournaments).filter_by(league=league).where(number > after).order_by(number)
        if unended:
            chosen = chosen.where(tournaments.c.state != State.COMPLETE)
        with self._database.reading() as connection:
            return tournament_rows.read_all(connection, self._keys, chosen.limit(_ROUNDS_AT_ONCE))

    def summary(self, league: str) -> Summary:
        with self._database.reading() as connection:
            return _summary(connection, league)

    def publish(self, league: str, summary: Summary, points: dict[str, Point]) -> None:
        text = _text(summary)
        with self._database.writing() as connection:
            connection.execute(update(leagues).filter_by(id=league).values(summary=text))
            if points:
                number = (connection.scalar(select(func.max(league_history.c.key))) or 0) + 1
                rows = [
                    {"key": key, "league": league, "name": name, **point._asdict()}
                    for key, (name, point) in enumerate(points.items(), number)
                ]
                connection.execute(insert(league_history), rows)

    def catch_up(self, league: str, summary: Summary) -> None:
        with self._database.writing() as connection:
            if _summary(connection, league).revision < summary.revision:
                connection.execute(update(leagues).filter_by(id=league).values(summary=_text(summary)))

    def _league(self, connection: Connection, row: AnyRow) -> League:
        columns = {key: row._mapping[key] for key in _COLUMNS}
        return League(
            setup=self._keys.setup(connection, row.pool), **columns, **decode(row.terms, type=_Terms)
        )


def _summary(connection: Connection, league: str) -> Summary:
    text = connection.execute(select(leagues.c.summary).filter_by(id=league)).scalar_one()
    return decode(text, type=Summary)


def _text(stored: object) -> str:
    return encode(stored).decode()
