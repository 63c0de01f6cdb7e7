"""Rulings on the database. It implements `showring.records.rulings.RulingStore`."""

from dataclasses import fields, replace

from sqlalchemy import Connection, func, select, update

from showring import limits
from showring.errors import Conflict, NotFound
from showring.records.model import Outcome
from showring.records.rulings import Order, Preview, Ruling, Selector, Void
from showring.store import (
    deleting,
    publishing,
    queries,
    ruling_marks,
    ruling_selectors,
    tournament_rows,
)
from showring.store.database import Database
from showring.store.keys import Keys
from showring.store.schema import leagues, matches, rulings, tournaments, voids
from showring.store.tournament_rows import AnyRow
from showring.tournaments.fixtures import again, first_id
from showring_engine.errors import InputError

_m = matches.c


class RulingRows:
    def __init__(self, database: Database, keys: Keys) -> None:
        self._database, self._keys = database, keys

    def preview(self, selector: Selector, replay: bool = False) -> Preview:
        with self._database.reading() as connection:
            return ruling_selectors.choose(connection, self._keys, selector, replay).preview

    def void(self, selector: Selector, order: Order, replay: bool = False, up_to: int = 0) -> Ruling:
        """The search comes before the write, so that it holds up no other writer."""
        limits.check_text("reason", order.reason, limits.REASON_LENGTH)
        with self._database.reading() as connection:
            if made := _made_by(connection, order, "void"):  # By now the search might refuse.
                return made
            chosen = ruling_selectors.choose(connection, self._keys, selector, replay, up_to)
        with self._database.writing() as connection:
            if made := _made_by(connection, order, "void"):
                return made
            number = ruling_marks.add_ruling(connection, "void", selector.words, order, replay)
            ruling = update(rulings).filter_by(number=number)
            connection.execute(ruling.values(bot=chosen.bot, onward=selector.is_onward(replay)))
            ruling_marks.mark(connection, number, chosen.positions)
            ruling_marks.mark_onward(connection, chosen.positions[-1])
            return _find(connection, number)

    def undo(self, number: int, order: Order) -> Ruling:
        with self._database.writing() as connection:
            if made := _made_by(connection, order, "undo"):
                return made
            old = _find(connection, number)
            old.check_undo()
            order = replace(order, reason=order.reason or f"ruling {number} was undone")
            new = ruling_marks.add_ruling(connection, "undo", f"ruling {number}", order, old.replay)
            covered = _m.position.in_(select(voids.c.position).filter_by(ruling=number))
            connection.execute(update(rulings).filter_by(number=number).values(undone_by=new))
            ruling_marks.apply(connection, number)
            if old.replay:
                ruling_marks.mark(connection, new, self._surplus(connection, queries.OUTCOMES.where(covered)))
            restored = select(func.count()).where(covered, _m.ruling.is_(None)).scalar_subquery()
            connection.execute(update(rulings).filter_by(number=new).values(matches=restored))
            return _find(connection, new)

    def delete(self, tournament: str, order: Order) -> Ruling:
        if not tournament.strip():
            raise InputError("say which tournament, by its name or id")
        with self._database.writing() as connection:
            if made := _made_by(connection, order, "delete"):
                return made
            if name := connection.scalar(select(leagues.c.name).filter_by(id=tournament.replace("\0", ""))):
                return _find(connection, deleting.delete_league(connection, tournament, name, order))
            found = tournament_rows.read(connection, self._keys, tournament_rows.find(connection, tournament))
            return _find(connection, deleting.delete_tournament(connection, found, order))

    def publish(self, name_or_id: str, order: Order, undo: bool = False) -> Ruling:
        with self._database.writing() as connection:
            if made := _made_by(connection, order, publishing.kind_of_ruling(undo)):
                return made
            return _find(connection, publishing.set_private(connection, name_or_id, undo, order))

    def all(self) -> list[Ruling]:
        return [_read(row) for row in self._database.rows(select(rulings).order_by(rulings.c.number))]

    def latest(self) -> int:
        with self._database.reading() as connection:
            return ruling_marks.latest(connection)

    def voids(self, tournament_id: str) -> list[Void]:
        home = select(tournaments.c.key).filter_by(id=tournament_id).scalar_subquery()
        marks = select(_m.ruling).where(_m.tournament == home)
        standing = select(rulings.c.reason, rulings.c.bot).where(rulings.c.number.in_(marks))
        return [Void(*row) for row in self._database.rows(standing.order_by(rulings.c.number))]

    def of_league(self, league_id: str) -> list[Ruling]:
        home = select(tournaments.c.league).where(tournaments.c.key == _m.tournament).scalar_subquery()
        its = select(_m.position).where(_m.position == voids.c.position, home == league_id).exists()
        counts = select(voids.c.ruling, func.count()).where(its).group_by(voids.c.ruling)
        with self._database.reading() as connection:
            rows = connection.execute(counts.order_by(voids.c.ruling)).all()
            return [replace(_find(connection, number), matches=count) for number, count in rows]

    def open_ids(self, matches: list[str]) -> list[str]:
        with self._database.reading() as connection:
            attempts = self._attempts(connection, matches)
        return [
            "" if not all(each.replaced for each in held) else again(held[-1].id) if held else match
            for match, held in ((match, attempts[match]) for match in matches)
        ]

    def _attempts(self, connection: Connection, firsts: list[str]) -> dict[str, list[Outcome]]:
        """For each scheduled id, its stored match and then each that was played in its place."""
        attempts: dict[str, list[Outcome]] = {match: [] for match in firsts}
        sought = {match: match for match in firsts}
        while sought:
            held = queries.OUTCOMES.where(_m.id.in_([bytes.fromhex(match) for match in sought]))
            outcomes = queries.read_outcomes(connection, self._keys, held)
            for outcome in outcomes:
                attempts[sought[outcome.id]].append(outcome)
            sought = {again(outcome.id): sought[outcome.id] for outcome in outcomes}
        return attempts

    def _surplus(self, connection: Connection, restored: queries.Selection) -> list[int]:
        """The matches that would count twice now that these are back. The earliest attempt stands."""
        firsts = list({first_id(each) for each in queries.read_outcomes(connection, self._keys, restored)})
        surplus = []
        for start in range(0, len(firsts), 900):
            for held in self._attempts(connection, firsts[start : start + 900]).values():
                surplus += [each.position for each in held if not each.replaced][1:]
        return surplus


def _made_by(connection: Connection, order: Order, kind: str) -> Ruling | None:
    row = connection.execute(select(rulings).where(rulings.c.request == order.request_id)).first()
    if row and row.kind != kind:
        raise Conflict("this request id was already used for a different ruling")
    return _read(row) if row else None


def _find(connection: Connection, number: int) -> Ruling:
    if not 0 < number <= ruling_marks.latest(connection):
        raise NotFound(f"there is no ruling {number}")
    return _read(connection.execute(select(rulings).filter_by(number=number)).one())


def _read(row: AnyRow) -> Ruling:
    kept = {field.name: getattr(row, field.name) for field in fields(Ruling) if field.name != "by"}
    return Ruling(by=row.made_by, **kept)
