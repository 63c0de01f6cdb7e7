"""Which server runs each tournament, where several share a database."""

import time
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, or_, select, update

from showring.store.database import Database
from showring.store.schema import tournaments
from showring.tournaments.model import State

TAKEOVER_SECONDS = 30
_RENEW_SECONDS = 5
_UNOWNED_SECONDS = 2
"""The server that has just stored a tournament has this long to take it."""

_t = tournaments.c
_ON_A_SERVER = and_(_t.state == State.RUNNING, _t.hosted)


def renew(database: Database, owner: str) -> None:
    """Keep a server's tournaments its own, and take a silent server's. It writes only if that is due."""
    if database.rows(select(_t.key).where(_claimable(owner, _RENEW_SECONDS)).limit(1)):
        assign(database, _claimable(owner, -1), owner)


def assign(database: Database, which: ColumnElement[bool], owner: str) -> None:
    with database.writing() as connection:
        connection.execute(update(tournaments).where(which).values(owner=owner, touched_at=int(time.time())))


def held(owner: str) -> Select[*tuple[Any, ...]]:
    """Newest first."""
    return select(tournaments).where(_ON_A_SERVER, _t.owner == owner).order_by(_t.key.desc())


def _claimable(owner: str, own_seconds: int) -> ColumnElement[bool]:
    now = int(time.time())
    return _ON_A_SERVER & or_(
        (_t.owner == owner) & (_t.touched_at < now - own_seconds),
        _t.owner.is_(None) & (_t.touched_at < now - _UNOWNED_SECONDS),
        _t.touched_at < now - TAKEOVER_SECONDS,
    )
