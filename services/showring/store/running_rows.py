"""Live matches on the database. It implements `showring.live.store_protocol.RunningStore`."""

import re
import threading
import time
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, text, update

from showring import limits
from showring.errors import Busy, NotFound
from showring.live.model import (
    SECOND,
    MatchProgress,
    Running,
    SeatHolder,
    config_json,
    now,
    read_config,
    read_situation,
)
from showring.live.store_protocol import Revision
from showring.records.model import CLIENT_VERSION, compact_json
from showring.store.database import Database
from showring.store.keys import Keys, player_keys, pool_key
from showring.store.schema import components, players, pools
from showring.store.schema import running_matches as table
from showring.store.tournament_rows import AnyRow
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold
from showring_engine.setups import Setup

_KEPT = 86_400 * SECOND
"""How long a logged match stays, so that its clients' retries are still recognised."""
_QUICK_SECONDS = 0.002
_TRUSTED_SECONDS = 1
"""How long one quick commit is taken to show that the next will be quick."""
_DIRECT_IN_A_ROW = 200
"""Then a change takes a transaction, whose commit may make a checkpoint, which keeps SQLite's log short."""

_OPEN = table.c.logged_at.is_(None)
_ADVANCE = text(
    "UPDATE running_matches SET revision = :revision, due = :due, tally = :tally, actions = :actions "
    "WHERE id = :match AND revision = :before"
)
_FIND = select(table).where(table.c.id.between(bindparam("first"), bindparam("last"))).limit(2)
_SURVEY = select(table.c.id, table.c.revision, table.c.due).where(_OPEN)


@dataclass(eq=False)
class _Change:
    values: dict[str, object]
    taken: bool | None = None


class _Commit(NamedTuple):
    ended: float
    seconds: float


class RunningRows:
    def __init__(self, database: Database, keys: Keys) -> None:
        self._database = database
        self._keys = keys
        self._waiting = deque[_Change]()
        self._committing = threading.Lock()
        self._quick: _Commit | None = None
        """The last commit, if it was direct and quick."""
        self._direct_left = _DIRECT_IN_A_ROW

    def add(self, running: Running) -> Running:
        config, progress = running
        with self._database.writing() as connection:
            if made := connection.execute(select(table).filter_by(request=config.request)).first():
                return self._read(connection, made)
            _require_room(connection, config.setup)
            config = config._replace(holders=_respelled(connection, config.holders))
            player_keys(connection, [holder.player for holder in config.holders])  # It keeps the spellings.
            row = {"id": config.id, "request": config.request, "terms": config_json(config)}
            pool = pool_key(connection, config.setup)
            connection.execute(insert(table), row | _columns(progress) | {"pool": pool})
        return Running(config, progress)

    def find(self, match: str) -> Running:
        prefix = match.strip().lower()
        span = {"first": prefix.ljust(32, "0"), "last": prefix.ljust(32, "f")}
        with self._database.reading() as connection:
            is_id = re.fullmatch("[0-9a-f]{1,32}", prefix)
            rows = connection.execute(_FIND, span).all() if is_id else []
            if not rows:
                raise NotFound(
                    f"no live match has an id that starts with {quoted(match)}; a finished one is in the log"
                )
            if len(rows) > 1:
                raise InputError(f"more than one live match's id starts with {prefix}; give more of it")
            return self._read(connection, rows[0])

    def give_seat(self, match: str, seat: int, before: str, after: str) -> bool:
        with self._database.writing() as connection:
            row = connection.execute(select(table).filter_by(id=match)).first()
            if not row:
                return False
            config = self._read(connection, row).config
            holders = list(config.holders)
            if seat >= len(holders) or holders[seat].token_digest not in (before, after):
                return False
            holders[seat] = holders[seat]._replace(token_digest=after)
            terms = config_json(config._replace(holders=tuple(holders)))
            connection.execute(update(table).filter_by(id=match).values(terms=terms))
        return True

    def advance(self, match: str, progress: MatchProgress) -> bool:
        """Changes that arrive during one commit share the next, so a slow disk does not cap their number."""
        change = _Change(_advancing(match, progress))
        self._waiting.append(change)
        with self._committing:
            if change.taken is None:
                batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
                if change not in batch:  # The commit that took it failed.
                    batch.append(change)
                for each, taken in zip(batch, self._commit(batch), strict=True):
                    each.taken = taken
        return bool(change.taken)

    def advance_at_once(self, match: str, progress: MatchProgress) -> bool:
        """`advance` for an event loop: it tries only while the disk is quick and nobody else is writing.

        It declines if the disk has had more than half of the time, so that a rush of changes shares commits.
        After False, `advance` decides.
        """
        last = self._quick
        if not last or self._waiting or not last.seconds <= time.monotonic() - last.ended < _TRUSTED_SECONDS:
            return False
        return self._write_directly(_advancing(match, progress))

    def claim(self, seen: dict[str, Revision], until: int) -> list[str]:
        postpone = update(table).values(due=until)
        with self._database.writing() as connection:
            return [
                match
                for match, (number, due) in seen.items()
                if connection.execute(postpone.filter_by(id=match, revision=number, due=due)).rowcount
            ]

    def mark_logged(self, match: str) -> None:
        with self._database.writing() as connection:
            connection.execute(update(table).where(table.c.id == match, _OPEN).values(logged_at=now()))
            connection.execute(delete(table).where(table.c.logged_at < now() - _KEPT))

    def unlogged(self) -> list[Running]:
        with self._database.reading() as connection:
            rows = connection.execute(select(table).where(_OPEN)).all()
            found = [self._read(connection, row) for row in rows]
        return sorted(found, key=lambda running: -running.config.started)

    def survey(self) -> dict[str, Revision]:
        return {match: Revision(revision, due) for match, revision, due in self._database.rows(_SURVEY)}

    def _commit(self, batch: list[_Change]) -> list[bool]:
        if len(batch) == 1 and self._write_directly(batch[0].values):
            return [True]
        self._quick, self._direct_left = None, _DIRECT_IN_A_ROW
        with self._database.writing() as connection:
            return [connection.execute(_ADVANCE, change.values).rowcount == 1 for change in batch]

    def _write_directly(self, values: dict[str, object]) -> bool:
        began = time.monotonic()
        written = self._direct_left > 0 and self._database.write_directly(_ADVANCE.text, values)
        ended = time.monotonic()
        self._quick = _Commit(ended, ended - began) if written and ended - began < _QUICK_SECONDS else None
        self._direct_left -= written
        return written

    def _read(self, connection: Connection, row: AnyRow) -> Running:
        config = read_config(self._keys.setup(connection, row.pool), row.terms)
        logged = row.logged_at is not None
        return Running(
            config, MatchProgress(row.revision, row.due, read_situation(row.tally), row.actions, logged)
        )


def _require_room(connection: Connection, setup: Setup) -> None:
    if connection.execute(select(func.count()).where(_OPEN)).scalar_one() >= limits.LIVE_MATCHES:
        raise Busy(f"the server has its limit of {limits.LIVE_MATCHES:,} live matches open; try again later")
    if setup.components_json:
        _require_room_for_components(connection, setup)


def _require_room_for_components(connection: Connection, setup: Setup) -> None:
    """Every engine service may hold the rules of every open match, so these limits bound its memory."""
    open_in = (
        select(table.c.pool, func.count().label("matches")).where(_OPEN).group_by(table.c.pool).subquery()
    )
    sizes = (
        select(pools.c.digest, func.length(components.c.content) * open_in.c.matches)
        .join_from(open_in, pools, open_in.c.pool == pools.c.key)
        .join(components, pools.c.components == components.c.digest)
    )
    in_use = dict(connection.execute(sizes).all())
    if len(in_use.keys() | {setup.digest}) > limits.LIVE_COMPONENT_SETS:
        reached = f"{limits.LIVE_COMPONENT_SETS} different setups with components of their own"
    elif sum(in_use.values()) + len(setup.components_json) > limits.LIVE_COMPONENT_BYTES:
        reached = f"{limits.LIVE_COMPONENT_BYTES >> 20} MiB of components"
    else:
        return
    raise Busy(f"the open live matches are at the server's limit of {reached}; try again later")


def _respelled(connection: Connection, holders: tuple[SeatHolder, ...]) -> tuple[SeatHolder, ...]:
    """With each client's name as it was first spelled. An exact match wins, since an old log may hold two."""
    clients = select(players.c.name).filter_by(version=CLIENT_VERSION)
    names = [holder.name for holder in holders if not holder.bot]
    known = connection.scalars(clients.where(players.c.name.in_(names))).all()
    if not (new := [name for name in names if name not in known]):
        return holders
    alike = clients.where(func.length(players.c.name).in_([len(name) for name in new])).order_by(
        players.c.key
    )
    first = {fold(name): name for name in reversed([*connection.scalars(alike), *new])}
    return tuple(each._replace(name=first[fold(each.name)]) if each.name in new else each for each in holders)


def _advancing(match: str, progress: MatchProgress) -> dict[str, object]:
    return _columns(progress) | {"match": match, "before": progress.revision - 1}


def _columns(progress: MatchProgress) -> dict[str, object]:
    return {
        "revision": progress.revision,
        "due": progress.due,
        "tally": compact_json(progress.situation),
        "actions": progress.actions,
    }
