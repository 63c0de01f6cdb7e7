"""Pools and players, stored once and named by small keys. Their rows never change, so they are cached."""

import threading
from collections.abc import Callable, Collection
from hashlib import sha256
from typing import TypeVar

from cachetools import FIFOCache, cached
from sqlalchemy import Connection, bindparam, func, insert, select

from showring.records.model import Player
from showring.store.schema import components, players, pools
from showring_engine.setups import Setup

Value = TypeVar("Value")

_CACHE_BYTES = 48 << 20
"""For each cache. It is more than the components of all open live matches."""
_ENTRY_BYTES = 500

_POOL = select(pools.c.key).filter_by(digest=bindparam("digest"))
_NAMESAKES = select(players).where(players.c.name.in_(bindparam("names", expanding=True)))
_BOT = select(func.min(players.c.key)).filter_by(name=bindparam("name"))


class Keys:
    """What one database's keys stand for. Ask only for committed ones, since a rollback frees a key."""

    def __init__(self) -> None:
        self.setup = _remembered(_setup)
        self.player = _remembered(_player)


def _remembered(read: Callable[[Connection, int], Value]) -> Callable[[Connection, int], Value]:
    return cached(FIFOCache(_CACHE_BYTES, _size), key=lambda _, key: key, lock=threading.Lock())(read)


def _size(value: object) -> int:
    return _ENTRY_BYTES + (len(value.components_json) if isinstance(value, Setup) else 0)


def _setup(connection: Connection, key: int) -> Setup:
    joined = pools.outerjoin(components, pools.c.components == components.c.digest)
    chosen = select(pools, components.c.content).select_from(joined).where(pools.c.key == key)
    row = connection.execute(chosen).one()
    return Setup(row.game, row.rules_version, row.players, row.options, row.content or "")


def _player(connection: Connection, key: int) -> Player:
    row = connection.execute(select(players).where(players.c.key == key)).one()
    return Player(row.name, row.version, row.remote)


def bot_key(connection: Connection, name: str) -> int | None:
    """The lowest key among the players of that name."""
    key: int | None = connection.scalar(_BOT, {"name": name})
    return key


def pool_key(connection: Connection, setup: Setup) -> int:
    """A new pool is stored, so call it in a write transaction. So is a new player, by `player_keys`."""
    key = connection.scalar(_POOL, {"digest": setup.digest})
    if key is None:
        digest = sha256(setup.components_json.encode()).hexdigest() if setup.components_json else None
        if digest and not connection.scalar(select(components.c.digest).filter_by(digest=digest)):
            connection.execute(insert(components).values(digest=digest, content=setup.components_json))
        row = insert(pools).values(
            digest=setup.digest,
            game=setup.game,
            rules_version=setup.rules_version,
            players=setup.players,
            options=setup.options_json,
            components=digest,
        )
        connection.execute(row)
        return pool_key(connection, setup)
    return int(key)


def player_keys(connection: Connection, wanted: Collection[Player]) -> dict[Player, int]:
    """The keys of these players, and of all others with their names."""
    rows = connection.execute(_NAMESAKES, {"names": list({player.name for player in wanted})}).all()
    known = {Player(name, version, remote): key for key, name, version, remote in rows}
    if new := [player._asdict() for player in dict.fromkeys(wanted) if player not in known]:
        connection.execute(insert(players), new)
        return player_keys(connection, wanted)
    return known
