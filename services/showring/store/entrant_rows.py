"""A league's entrants in the database: their tokens, uploads, histories and logs."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from itertools import islice

from sqlalchemy import Connection, bindparam, delete, func, insert, literal, select, tuple_, union, update

from showring.errors import Conflict, NotFound, Sealed
from showring.leagues.model import (
    NO_STYLE,
    EntrantKey,
    LeagueEntrant,
    Link,
    OwnLog,
    Point,
    Status,
    Style,
    Submission,
    Token,
    UploadPart,
)
from showring.records.audience import Audience
from showring.records.model import Outcome
from showring.records.query import FINISHES
from showring.store import people_rows, queries
from showring.store.database import Database
from showring.store.keys import Keys, bot_key
from showring.store.schema import (
    bot_logs,
    finishes,
    league_history,
    league_members,
    league_submissions,
    league_tokens,
    league_upload_parts,
    leagues,
    matches,
    tournaments,
)
from showring.store.tournament_rows import AnyRow
from showring.tournaments.model import Entrant, State
from showring.tournaments.people import Person
from showring.tournaments.teams import ABANDONED
from showring_engine.errors import unknown
from showring_engine.names import fold

DELETED = "this league has been deleted"
_MATCHES_SEARCHED = 500
"""How far back the latest logs are looked for, since a bot may have printed nothing."""
_s, _parts = league_submissions.c, league_upload_parts.c
_e, _t = league_members.c, league_tokens.c
_TOKEN = (
    select(league_tokens, _e.removed)
    .outerjoin(league_members, (_e.league == _t.league) & (_e.name == _t.name))
    .where(_t.digest == bindparam("digest"))
)
_CHECKING = (
    select(func.count())
    .join_from(league_submissions, league_members, (_e.league == _s.league) & (_e.name == _s.name))
    .where(_s.league == bindparam("league"), _s.status == Status.CHECKING)
    .where(_e.chosen_at <= _s.arrived_at, _e.removed == "")
)


class EntrantRows:
    def __init__(self, database: Database, keys: Keys) -> None:
        self._database, self._keys = database, keys

    def token(self, digest: str) -> Token | None:
        with self._database.reading() as connection:
            if not (row := connection.execute(_TOKEN, {"digest": digest}).first()):
                return None
        has_moved = row.withdrawn and row.removed == ABANDONED  # Its holder is still in the league.
        return Token(EntrantKey(row.league, row.name), row.withdrawn, "" if has_moved else row.removed or "")

    def entrants(self, league: str) -> list[LeagueEntrant]:
        rows = self._database.rows(select(league_members).filter_by(league=league))
        return sorted(map(_entrant, rows), key=lambda entrant: entrant.name)

    def entrant(self, league: str, name: str) -> LeagueEntrant:
        folded = fold(name).replace("\0", "")[:200]
        if rows := self._database.rows(select(league_members).filter_by(league=league, folded_name=folded)):
            return _entrant(rows[0])
        raise NotFound(unknown("entrant", name, [entrant.name for entrant in self.entrants(league)]))

    def invite(
        self, league: str, links: Sequence[Link], people: Sequence[Person] = (), moving: Sequence[str] = ()
    ) -> None:
        with self._database.writing() as connection:
            joining = _keep_people(connection, league, people, moving) if people else set()
            for name, person, digest in links:
                key = {"league": league, "name": name}
                folded = {"league": league, "folded_name": fold(name)}
                row = connection.execute(select(league_members).filter_by(**folded)).first()
                if row is None:
                    blank = {"removed": "", "current": 0, "bot": ""}
                    connection.execute(insert(league_members).values(name=name, **folded, **blank))
                elif row.name != name:
                    raise Conflict(f"{row.name} was invited meanwhile; try again")
                elif row.removed and person not in joining:
                    _change(connection, EntrantKey(**key), removed="")
                own = update(league_tokens).filter_by(**key).where(league_tokens.c.person.in_([person, ""]))
                connection.execute(own.values(withdrawn=True))
                connection.execute(delete(league_tokens).filter_by(digest=digest))
                token = {"digest": digest, "person": person, "withdrawn": False}
                connection.execute(insert(league_tokens).values(**token, **key))

    def remove(self, who: EntrantKey, reason: str) -> None:
        with self._database.writing() as connection:
            _change(connection, who, removed=reason)

    def add_part(self, who: EntrantKey, part: UploadPart, began_at: float) -> None:
        key = who._asdict()
        with self._database.writing() as connection:
            _check_kept(connection, who.league)
            held = select(func.sum(func.length(_parts.content))).filter_by(**key, request_id=part.request_id)
            if (connection.scalar(held.where(_parts.start < part.offset)) or 0) != part.offset:
                raise Conflict(
                    "an earlier part of this upload is missing, so nothing changed; upload it again"
                )
            connection.execute(
                delete(league_upload_parts).filter_by(**key).where(_parts.start >= part.offset)
            )
            row = {"request_id": part.request_id, "start": part.offset, "content": part.content}
            connection.execute(insert(league_upload_parts).values(**key, **row, began_at=began_at))

    def upload_began(self, who: EntrantKey, request_id: str) -> float | None:
        first = select(_parts.began_at).filter_by(**who._asdict(), request_id=request_id, start=0)
        began_at: float | None = self._database.scalar(first)
        return began_at

    def has_parts(self, league: str, since: float) -> bool:
        recent = select(_parts.start).filter_by(league=league).where(_parts.began_at >= since)
        return bool(self._database.rows(recent.limit(1)))

    def upload(self, who: EntrantKey, request_id: str) -> bytes:
        chosen = select(_parts.content).filter_by(**who._asdict(), request_id=request_id)
        return b"".join(part.content for part in self._database.rows(chosen.order_by(_parts.start)))

    def add_submission(self, who: EntrantKey, submission: Submission) -> Submission:
        key, request = who._asdict(), {"request_id": submission.request_id}
        with self._database.writing() as connection:
            _check_kept(connection, who.league)
            if row := connection.execute(select(league_submissions).filter_by(**key, **request)).first():
                return _submission(row)
            last = connection.scalar(select(func.max(_s.number)).filter_by(**key)) or 0
            submission = replace(submission, number=last + 1)
            values = {name: value for name, value in asdict(submission).items() if name != "bot"}
            connection.execute(insert(league_submissions).values(**key, **values))
            connection.execute(delete(league_upload_parts).filter_by(**key, **request))
            if submission.status == Status.ACCEPTED:
                _play(connection, who, submission, submission.arrived_at)
        return submission

    def submissions(self, who: EntrantKey, since: int, most: int) -> list[Submission]:
        chosen = select(league_submissions).filter_by(**who._asdict()).where(_s.submitted_at > since)
        return list(map(_submission, self._database.rows(chosen.order_by(_s.number.desc()).limit(most))))

    def submission(self, who: EntrantKey, number: int) -> Submission:
        with self._database.reading() as connection:
            return _find(connection, who, number)

    def latest_and_current(self, league: str) -> list[Submission]:
        latest = select(_s.name, func.max(_s.number)).filter_by(league=league).group_by(_s.name)
        current = select(league_members.c.name, league_members.c.current).filter_by(league=league)
        columns = (literal("").label(each.name) if each.name in ("log", "original") else each for each in _s)
        is_wanted = tuple_(_s.name, _s.number).in_(union(latest, current))
        rows = self._database.rows(select(*columns).where(_s.league == league, is_wanted))
        return list(map(_submission, rows))

    def stored_bytes(self, who: EntrantKey) -> int:
        return int(self._database.scalar(select(func.sum(_s.stored_bytes)).filter_by(**who._asdict())) or 0)

    def unchecked(self) -> list[tuple[EntrantKey, int]]:
        chosen = select(_s.league, _s.name, _s.number).filter_by(status=Status.CHECKING)
        rows = self._database.rows(chosen.order_by(_s.submitted_at, _s.number))
        return [(EntrantKey(league, name), number) for league, name, number in rows]

    def checking(self, league: str) -> int:
        with self._database.reading() as connection:
            return int(connection.execute(_CHECKING, {"league": league}).scalar_one())

    def judge(self, who: EntrantKey, number: int, reason: str, log: str, style: Style = NO_STYLE) -> bool:
        waiting = update(league_submissions).filter_by(**who._asdict(), number=number, status=Status.CHECKING)
        verdict = {"reason": reason.replace("\0", ""), "log": log.replace("\0", ""), **style._asdict()}
        with self._database.writing() as connection:
            status = Status.REJECTED if reason else Status.ACCEPTED
            judged = bool(connection.execute(waiting.values(status=status, **verdict)).rowcount)
            if judged and not reason:
                submission = _find(connection, who, number)
                _play(connection, who, submission, submission.arrived_at)
        return judged

    def choose(self, who: EntrantKey, number: int, at: float) -> None:
        with self._database.writing() as connection:
            _play(connection, who, _find(connection, who, number), at)

    def history(self, who: EntrantKey) -> list[Point]:
        chosen = select(*(league_history.c[name] for name in Point._fields)).filter_by(**who._asdict())
        return [Point(*row) for row in self._database.rows(chosen.order_by(league_history.c.key))]

    def losses(self, who: EntrantKey, most: int) -> list[Outcome]:
        with self._database.reading() as connection:
            return self._outcomes(connection, _latest(connection, who, ("lost", "forfeited"), most))

    def logs(self, who: EntrantKey, match: str, most: int) -> list[OwnLog]:
        with self._database.reading() as connection:
            if match:
                positions = [self._own_match(connection, who, match)]
            else:
                positions = _latest(connection, who, FINISHES, _MATCHES_SEARCHED)
            chosen = select(bot_logs).where(bot_logs.c.position.in_(positions))
            rows = connection.execute(chosen.order_by(bot_logs.c.position.desc())).all()
            played = {each.position: each for each in self._outcomes(connection, [row[0] for row in rows])}
        own = (
            OwnLog(played[row.position].id, row.seat, row.answer, row.log, bot.version)
            for row in rows
            if (bot := played[row.position].players[row.seat]).name == who.name
        )
        return list(islice(own, most))

    def _own_match(self, connection: Connection, who: EntrantKey, match: str) -> int:
        chosen = queries.by_id(connection, queries.OUTCOMES, match, Audience(league=who.league))
        outcome = queries.read_outcomes(connection, self._keys, chosen)[0]
        its_round = select(tournaments.c.state).filter_by(id=outcome.tournament, league=who.league)
        state = connection.scalar(its_round)
        if not state or all(player.name != who.name for player in outcome.players):
            raise NotFound(f"the match {outcome.id[:8]} is not one that {who.name} played in this league")
        if state != State.COMPLETE:
            raise Sealed("this match's round is still being played, and its logs open when it ends")
        return outcome.position

    def _outcomes(self, connection: Connection, positions: list[int]) -> list[Outcome]:
        chosen = queries.OUTCOMES.where(matches.c.position.in_(set(positions)))
        return queries.read_outcomes(connection, self._keys, chosen.order_by(matches.c.position.desc()))


def _latest(connection: Connection, who: EntrantKey, kinds: tuple[str, ...], most: int) -> list[int]:
    """The positions of an entrant's matches in rounds that have ended. Others may have the same name."""
    in_ended_round = select(matches.c.position).where(
        matches.c.position == finishes.c.position,
        matches.c.ruling.is_(None),
        tournaments.c.key == matches.c.tournament,
        tournaments.c.league == who.league,
        tournaments.c.state == State.COMPLETE,
    )
    own = select(finishes.c.position).filter_by(bot=bot_key(connection, who.name) or 0)
    latest = own.where(in_ended_round.exists()).order_by(finishes.c.position.desc()).limit(most)
    runs = (connection.scalars(latest.where(finishes.c.finish == FINISHES.index(kind))) for kind in kinds)
    return sorted((position for run in runs for position in run), reverse=True)[:most]


def _check_kept(connection: Connection, league: str) -> None:
    """An upload may still be on its way when its league is deleted."""
    if not connection.scalar(select(leagues.c.id).filter_by(id=league)):
        raise NotFound(DELETED)


def _keep_people(
    connection: Connection, league: str, people: Sequence[Person], moving: Sequence[str]
) -> set[str]:
    """Store people, and see to the links that they had. Return the keys of those who join a team."""
    before = {each.key: each.public_name for each in people_rows.add(connection, league, people, moving)}
    after = before | {each.key: each.public_name for each in people}
    peopled = set(before.values())
    changed = [key for key in after if after[key] != before.get(key)]
    tokens = update(league_tokens).filter_by(league=league)
    for key in changed:
        if key in before:
            connection.execute(tokens.filter_by(person=key).values(withdrawn=True))
        elif after[key] not in peopled:  # A link that was given by name alone is theirs.
            connection.execute(tokens.filter_by(name=after[key], person="").values(person=key))
    for name in peopled - set(after.values()):
        _change(connection, EntrantKey(league, name), removed=ABANDONED)
    return {key for key in changed if after[key] in peopled}


def _change(connection: Connection, who: EntrantKey, **values: object) -> None:
    connection.execute(update(league_members).filter_by(**who._asdict()).values(values))
    connection.execute(update(leagues).filter_by(id=who.league).values(revision=leagues.c.revision + 1))


def _play(connection: Connection, who: EntrantKey, submission: Submission, chosen_at: float) -> None:
    """The choice that arrived last stands, in whatever order the choices get here."""
    number = submission.number
    if submission.status != Status.ACCEPTED:
        raise Conflict(f"upload {number} has not been accepted, so it cannot play")
    last = connection.execute(select(league_members.c.chosen_at).filter_by(**who._asdict())).scalar_one()
    if chosen_at >= last:
        bot = json.dumps(asdict(submission.entrant(who.league)))
        _change(connection, who, current=number, bot=bot, chosen_at=chosen_at)


def _find(connection: Connection, who: EntrantKey, number: int) -> Submission:
    row = connection.execute(select(league_submissions).filter_by(**who._asdict(), number=number)).first()
    if row is None:
        raise NotFound(f"{who.name} has no upload with the number {number}")
    return _submission(row)


def _entrant(row: AnyRow) -> LeagueEntrant:
    bot = Entrant(**json.loads(row.bot)) if row.bot else None
    return LeagueEntrant(name=row.name, removed=row.removed, current=row.current, bot=bot)


def _submission(row: AnyRow) -> Submission:
    kept = {field.name: getattr(row, field.name) for field in fields(Submission) if field.name != "bot"}
    kept["status"] = Status(row.status)
    return Submission(bot=row.name, **kept)
