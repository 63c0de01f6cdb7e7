"""Tournaments in the database."""

import json
import re
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, false, insert, select, true, update

from showring.errors import Conflict, NotFound
from showring.records.audience import OPERATOR, Audience
from showring.records.model import Record
from showring.store.keys import Keys, pool_key
from showring.store.schema import leagues, matches, pools, tournaments
from showring.tournaments.model import BotLimits, Entrant, Plan, Progress, Spec, State, Tournament
from showring_engine.errors import InputError, quoted, unknown
from showring_engine.names import fold
from showring_engine.setups import Setup

_SILENCE_SECONDS = 20
"""An embedded run that has not reported for this long was killed."""

_BY_ID = select(tournaments).where(tournaments.c.id == bindparam("id"))
_HOME = _BY_ID.with_only_columns(*tournaments.c["key", "state", "pool", "ruling", "hosted", "league"])
_HOME = _HOME.add_columns(pools.c.digest).join_from(tournaments, pools, tournaments.c.pool == pools.c.key)

AnyRow = Row[*tuple[Any, ...]]
LISTED = select(tournaments).filter_by(league=None).order_by(tournaments.c.key.desc())
"""Newest first, without leagues' rounds."""


def hidden_from(audience: Audience) -> ColumnElement[bool]:
    """The test for a tournament that an audience does not see."""
    if audience.everything:
        return false()
    return (tournaments.c.private == true()) & tournaments.c.league.is_distinct_from(audience.league)


def matches_in(
    connection: Connection, name_or_id: str, audience: Audience = OPERATOR, round: int = 0
) -> ColumnElement[bool]:
    """The test for the matches of a tournament or a league, or of one of its rounds.

    A league's name or whole id yields only to a tournament's whole name.
    """
    folded = fold(name_or_id)
    rows = connection.execute(select(*leagues.c["id", "name", "folded_name", "private"]))
    seen = [row for row in rows if audience.sees(row.private, row.id)]
    league = next((row.id for row in seen if folded in (row.id, row.folded_name)), None)
    namesake = select(tournaments.c.key).filter_by(folded_name=folded).where(~hidden_from(audience))
    if league and connection.scalar(namesake) is None:
        rounds = select(tournaments.c.key).filter_by(league=league).correlate(None)
        return matches.c.tournament.in_(rounds.filter_by(league_round=round) if round else rounds)
    found = find(connection, name_or_id, audience, [row.name for row in seen])
    test: ColumnElement[bool] = matches.c.tournament == found.key
    return test & (matches.c.round == round) if round else test


def find(
    connection: Connection, name_or_id: str, audience: Audience = OPERATOR, others: Sequence[str] = ()
) -> AnyRow:
    """A whole id wins over a name, and a name over a prefix of an id. With an empty text, the newest.

    `others` are further names to suggest, if none is found.
    """
    seen = ~hidden_from(audience)
    if not name_or_id:
        newest = connection.execute(LISTED.where(seen).limit(1)).first()
        if newest is None:
            raise NotFound("there are no tournaments yet; start one with `showring run`")
        return newest
    folded = fold(name_or_id).replace("\0", "")[:200]
    row = connection.execute(_BY_ID, {"id": folded}).first()
    if row and audience.sees(row.private, row.league or ""):
        return row
    tests = [tournaments.c.folded_name == folded]
    if re.fullmatch("[0-9a-f]+", folded):
        tests.append(tournaments.c.id.startswith(folded))
    for test in tests:
        rows = connection.execute(select(tournaments).where(test, seen).limit(2)).all()
        if len(rows) > 1:
            raise InputError(f"more than one tournament's id starts with {folded}; give more of it")
        if rows:
            return rows[0]
    named = LISTED.with_only_columns(tournaments.c.name).where(tournaments.c.folded_name.is_not(None), seen)
    raise NotFound(unknown("tournament", name_or_id, [*connection.scalars(named), *others]))


def read_all(connection: Connection, keys: Keys, chosen: Select[*tuple[Any, ...]]) -> list[Tournament]:
    return [read(connection, keys, row) for row in connection.execute(chosen).all()]


def read(connection: Connection, keys: Keys, row: AnyRow) -> Tournament:
    spec = _spec(keys.setup(connection, row.pool), row.spec)
    silent = row.state == State.RUNNING and not row.hosted and time.time() - row.touched_at > _SILENCE_SECONDS
    state = State.INTERRUPTED if silent else State(row.state)
    planned = row.played if state == State.IMPORTED else row.planned
    return Tournament(
        *(row.id, row.name, spec, state, planned, row.played, row.created_at, row.note, row.hosted),
        revision=row.revision,
        ruling=row.ruling,
        replays=row.replays,
        league=row.league or "",
        league_round=row.league_round or 0,
        private=row.private,
    )


@lru_cache(maxsize=16)  # Every batch reads its tournament several times.
def _spec(setup: Setup, text: str) -> Spec:
    stored = json.loads(text)
    entrants = tuple(Entrant(**entrant) for entrant in stored["entrants"])
    plan, limits = Plan(**stored["plan"]), BotLimits(**stored["limits"])
    tables = tuple(map(tuple, stored["tables"]))
    return Spec(setup, entrants, plan, limits, stored["seed"], tables=tables)


def save(connection: Connection, tournament: Tournament) -> None:
    """Insert revision 0, or replace the revision that was read. `played` and `private` are not replaced."""
    spec = tournament.spec
    stored = asdict(spec)
    del stored["setup"]
    name = "" if tournament.league else tournament.name  # A round is found by its id, and takes no name.
    values = {
        "spec": json.dumps(stored),
        "state": tournament.state,
        "planned": tournament.planned,
        "note": tournament.note,
        "hosted": tournament.on_server,
        "revision": tournament.revision + 1,
        "touched_at": int(time.time()),
    }
    if tournament.revision:
        same = update(tournaments).filter_by(id=tournament.id, revision=tournament.revision)
        if tournament.state == State.CANCELLED:  # A report can complete it without a new revision.
            same = same.where(tournaments.c.state != State.COMPLETE)
        saved = bool(connection.execute(same.values(values)).rowcount)
    elif saved := not (_has(connection, id=tournament.id) or _named(connection, name)):
        new = insert(tournaments).values(
            id=tournament.id,
            name=tournament.name,
            folded_name=fold(name) or None,
            league=tournament.league or None,
            league_round=tournament.league_round,
            pool=pool_key(connection, spec.setup),
            played=0,
            created_at=tournament.created_at,
            private=tournament.private,
        )
        connection.execute(new.values(values))
    if not saved:
        raise Conflict(f"the tournament {quoted(tournament.label)} was changed meanwhile; try again")


def report(connection: Connection, progress: Progress) -> None:
    """A report on an older revision is dropped, so it cannot undo a cancel or complete a longer plan."""
    current = update(tournaments).filter_by(id=progress.tournament, revision=progress.revision)
    note = progress.note.replace("\0", "")[:1000]
    connection.execute(
        current.where(tournaments.c.state.in_([State.RUNNING, State.INTERRUPTED])).values(
            state=progress.state, planned=progress.planned, note=note, touched_at=int(time.time())
        )
    )


def home(connection: Connection, tournament_id: str) -> AnyRow | None:
    """What appending needs of a tournament's row."""
    return connection.execute(_HOME, {"id": tournament_id}).first()


def new_home(connection: Connection, record: Record) -> AnyRow:
    """Store a record's unknown tournament, as imported, and give it as `home` would."""
    outcome, name = record.outcome, record.tournament_name
    if _named(connection, name):
        name = f"{name[:53]} ({outcome.tournament[:8]})"
    spec = Spec(outcome.setup, (), Plan(), BotLimits(), "")
    name = "" if _named(connection, name) else name
    imported = Tournament(outcome.tournament, name, spec, State.IMPORTED, 0, 0, outcome.played_at)
    save(connection, replace(imported, private=record.private))
    return connection.execute(_HOME, {"id": outcome.tournament}).one()


def _named(connection: Connection, name: str) -> bool:
    return bool(name) and _has(connection, folded_name=fold(name))


def _has(connection: Connection, **values: str) -> bool:
    return connection.scalar(select(tournaments.c.key).filter_by(**values)) is not None
