"""Leagues in the database. It implements the protocols of `showring.leagues.store_protocol`."""

import time
from collections.abc import Sequence
from dataclasses import replace

from msgspec.json import decode, encode
from sqlalchemy import Connection, bindparam, func, insert, select, update

from showring.errors import Conflict, NotFound
from showring.leagues.editing import edited
from showring.leagues.model import Discarded, League, LeagueEdit, Point, Status, Summary, unknown_league
from showring.store import tournament_rows
from showring.store.entrant_rows import DELETED, EntrantRows
from showring.store.keys import Keys, pool_key
from showring.store.league_terms import Terms
from showring.store.schema import league_history, league_submissions, leagues, tournaments
from showring.store.tournament_rows import AnyRow
from showring.tournaments.model import Entrant, State, Tournament
from showring_engine.errors import quoted
from showring_engine.names import fold

_ROUNDS_AT_ONCE = 200
_NEXT_REVISION = leagues.c.revision + 1
_WITHOUT_SUMMARY = select(*(column for column in leagues.c if column.name != "summary"))
_HAS_ID, _HAS_NAME = (column == bindparam("folded") for column in (leagues.c.id, leagues.c.folded_name))
_BY_ID_OR_ELSE_NAME = _WITHOUT_SUMMARY.where(_HAS_ID | _HAS_NAME).order_by(_HAS_ID.desc())
_COLUMNS = ("id", "name", "closes_at", "created_at", "revision", "rounds", "final_round", "private")
"""The fields of a league that are stored as they are."""


class LeagueRows(EntrantRows):
    def all(self) -> list[League]:
        with self._database.reading() as connection:
            rows = connection.execute(_WITHOUT_SUMMARY.order_by(leagues.c.created_at.desc())).all()
            return [_league(connection, self._keys, row) for row in rows]

    def get(self, name_or_id: str) -> League:
        folded = fold(name_or_id).replace("\0", "")[:200]
        with self._database.reading() as connection:
            if row := connection.execute(_BY_ID_OR_ELSE_NAME, {"folded": folded}).first():
                return _league(connection, self._keys, row)
            raise unknown_league(name_or_id, connection.scalars(select(leagues.c.name)).all())

    def add(self, league: League) -> None:
        kept = {key: getattr(league, key) for key in _COLUMNS}
        with self._database.writing() as connection:
            if holder := connection.scalar(select(leagues.c.id).filter_by(folded_name=fold(league.name))):
                if holder == league.id:
                    return
                raise Conflict(f"there is already a league named {quoted(league.name)}")
            row = {"folded_name": fold(league.name), "pool": pool_key(connection, league.setup), **kept}
            row |= {"terms": _terms(league), "summary": _text(Summary())}
            connection.execute(insert(leagues).values(row))

    def edit(self, league: str, edit: LeagueEdit, now: float, own: Sequence[Entrant] = ()) -> None:
        with self._database.writing() as connection:
            after = edited(league_of(connection, self._keys, league), edit, now, own)
            _store(connection, replace(after, revision=after.revision + 1))

    def close(self, league: str, at: int) -> None:
        with self._database.writing() as connection:
            before = league_of(connection, self._keys, league)
            extensions = {name: min(own or at, at) for name, own in before.extensions.items()}
            _store(
                connection, replace(before, closes_at=min(before.closes_at or at, at), extensions=extensions)
            )

    def begin_final(self, league: str, round: int) -> None:
        before = update(leagues).filter_by(id=league, rounds=round - 1, final_round=0)
        before = before.where(leagues.c.closes_at.between(1, int(time.time())))
        with self._database.writing() as connection:
            if not connection.execute(before.values(final_round=round, revision=_NEXT_REVISION)).rowcount:
                raise Conflict("this league has moved on meanwhile")

    def set_anchors(self, league: str, anchors: tuple[Entrant, ...]) -> None:
        with self._database.writing() as connection:
            terms = decode(connection.execute(select(leagues.c.terms).filter_by(id=league)).scalar_one())
            changed = {"terms": _text(terms | {"anchors": anchors}), "revision": _NEXT_REVISION}
            connection.execute(update(leagues).filter_by(id=league).values(changed))

    def add_round(self, tournament: Tournament, discarded: tuple[Discarded, ...] = ()) -> Tournament:
        number = tournament.league_round
        with self._database.writing() as connection:
            league = league_of(connection, self._keys, tournament.league)
            if league.rounds != number - 1:
                raise Conflict(f"round {number} of this league has been started already")
            if replace(tournament.spec.limits, sandbox=league.limits.sandbox) != league.limits:
                raise Conflict("this league's limits have changed meanwhile")
            if league.discarded != discarded:
                raise Conflict("an edit has discarded matches of this league meanwhile")
            connection.execute(update(leagues).filter_by(id=league.id).values(rounds=number))
            tournament_rows.save(connection, replace(tournament, private=league.private))
            return tournament_rows.read(
                connection, self._keys, tournament_rows.find(connection, tournament.id)
            )

    def stop_round(self, tournament: Tournament) -> None:
        with self._database.writing() as connection:
            played = tournament_rows.find(connection, tournament.id).played
            tournament_rows.save(connection, replace(tournament, state=State.COMPLETE, planned=played))

    def rounds(self, league: str, after: int, unended: bool = False) -> list[Tournament]:
        number = tournaments.c.league_round
        chosen = select(tournaments).filter_by(league=league).where(number > after).order_by(number)
        if unended:
            chosen = chosen.where(tournaments.c.state != State.COMPLETE)
        with self._database.reading() as connection:
            return tournament_rows.read_all(connection, self._keys, chosen.limit(_ROUNDS_AT_ONCE))

    def judged(self, league: str) -> list[tuple[str, int]]:
        uploads = league_submissions.c
        chosen = select(uploads.name, uploads.number).filter_by(league=league)
        return list(map(tuple, self._database.rows(chosen.where(uploads.status != Status.CHECKING))))

    def summary(self, league: str) -> Summary:
        with self._database.reading() as connection:
            return _summary(connection, league)

    def publish(self, league: str, summary: Summary, points: dict[str, list[Point]]) -> None:
        with self._database.writing() as connection:
            if _summary(connection, league).revision <= summary.revision:
                connection.execute(update(leagues).filter_by(id=league).values(summary=_text(summary)))
            if points:
                number = (connection.scalar(select(func.max(league_history.c.key))) or 0) + 1
                named = ((name, point) for name, own in points.items() for point in own)
                rows = [
                    {"key": key, "league": league, "name": name, **point._asdict()}
                    for key, (name, point) in enumerate(named, number)
                ]
                connection.execute(insert(league_history), rows)

    def catch_up(self, league: str, summary: Summary) -> None:
        with self._database.writing() as connection:
            if _summary(connection, league).revision < summary.revision:
                connection.execute(update(leagues).filter_by(id=league).values(summary=_text(summary)))


def league_of(connection: Connection, keys: Keys, league: str) -> League:
    """By its id."""
    if row := connection.execute(_WITHOUT_SUMMARY.filter_by(id=league)).first():
        return _league(connection, keys, row)
    raise NotFound(DELETED)


def _league(connection: Connection, keys: Keys, row: AnyRow) -> League:
    columns = {key: row._mapping[key] for key in _COLUMNS}
    return League(setup=keys.setup(connection, row.pool), **columns, **decode(row.terms, type=Terms))


def _store(connection: Connection, league: League) -> None:
    """Replace a league that was read in the same transaction."""
    kept = {key: getattr(league, key) for key in _COLUMNS}
    connection.execute(update(leagues).filter_by(id=league.id).values(terms=_terms(league), **kept))


def _terms(league: League) -> str:
    return _text({key: getattr(league, key) for key in Terms.__annotations__})


def _summary(connection: Connection, league: str) -> Summary:
    if text := connection.scalar(select(leagues.c.summary).filter_by(id=league)):
        return decode(text, type=Summary)
    raise NotFound(DELETED)


def _text(stored: object) -> str:
    return encode(stored).decode()
