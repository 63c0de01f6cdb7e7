"""Pools and players, stored once and named by small keys. Their rows never change, so they are cached."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

from cachetools import FIFOCache
from sqlalchemy import Connection, func, insert, select

from showring.records.model import Player
from showring.store.database import Database
from showring.store.schema import components, players, pools
from showring_engine.setups import Setup

Key = TypeVar("Key")
Value = TypeVar("Value")

_CACHE_BYTES = 48 << 20
"""For each cache. It is more than the components of all open live matches."""
_ENTRY_BYTES = 500


class _Cache(FIFOCache[Key, Value]):
    """A cache for many threads, in which `read` finds a key that has been evicted. Only writers lock."""

    def __init__(self, read: Callable[[Key], Value] | None = None) -> None:
        super().__init__(_CACHE_BYTES, _size)
        self._read = read
        self._lock = threading.Lock()

    def __missing__(self, key: Key) -> Value:
        if self._read is None:
            raise KeyError(key)
        return self.keep(key, self._read(key))

    def keep(self, key: Key, value: Value) -> Value:
        with self._lock:
            self[key] = value
        return value


def _size(value: object) -> int:
    return _ENTRY_BYTES + (len(value.components_json) if isinstance(value, Setup) else 0)


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._setups = _Cache[int, Setup]()
        self._players = _Cache[int, Player]()
        self.of_pool = _Cache[str, int](lambda digest: self._enrolled(_stored_pool_key, digest))
        """By the setup's digest."""
        self.of_player = _Cache[Player, int](lambda player: self._enrolled(_player_key, player))
        self.of_bot = _Cache[Player, int](lambda player: self._enrolled(bot_key, player.name))
        """The lowest key among the players of that name."""

    def enrol(self, setups: Iterable[Setup], entered: Iterable[Player] = ()) -> None:
        """Give keys to any that have none. It commits by itself, so no rollback can spoil the cache."""
        new_setups = [setup for setup in dict.fromkeys(setups) if setup.digest not in self.of_pool]
        new_players = [player for player in dict.fromkeys(entered) if player not in self.of_player]
        if not new_setups and not new_players:
            return
        with self._database.writing() as connection:
            pool_keys = {setup: _pool_key(connection, setup) for setup in new_setups}
            player_keys = {player: _player_key(connection, player) for player in new_players}
            bot_keys = {player: bot_key(connection, player.name) or 0 for player in new_players}
        for setup, key in pool_keys.items():
            self.of_pool.keep(setup.digest, key)
        for player, key in player_keys.items():
            self.of_bot.keep(player, bot_keys[player])
            self.of_player.keep(player, key)

    def setup(self, connection: Connection, key: int) -> Setup:
        with suppress(KeyError):
            return self._setups[key]
        joined = pools.outerjoin(components, pools.c.components == components.c.digest)
        chosen = select(pools, components.c.content).select_from(joined).where(pools.c.key == key)
        row = connection.execute(chosen).one()
        return self._setups.keep(
            key, Setup(row.game, row.rules_version, row.players, row.options, row.content or "")
        )

    def player(self, connection: Connection, key: int) -> Player:
        with suppress(KeyError):
            return self._players[key]
        row = connection.execute(select(players).where(players.c.key == key)).one()
        return self._players.keep(key, Player(row.name, row.version, row.remote))

    def _enrolled(self, find: Callable[[Connection, Key], int | None], enrolled: Key) -> int:
        with self._database.reading() as connection:
            return find(connection, enrolled) or 0


def bot_key(connection: Connection, name: str) -> int | None:
    key: int | None = connection.scalar(select(func.min(players.c.key)).where(players.c.name == name))
    return key


def _stored_pool_key(connection: Connection, digest: str) -> int | None:
    key: int | None = connection.scalar(select(pools.c.key).filter_by(digest=digest))
    return key


def _pool_key(connection: Connection, setup: Setup) -> int:
    key = _stored_pool_key(connection, setup.digest)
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
        return _pool_key(connection, setup)
    return int(key)


def _player_key(connection: Connection, player: Player) -> int:
    key = connection.scalar(select(players.c.key).filter_by(**player._asdict()))
    if key is None:
        connection.execute(insert(players).values(player._asdict()))
        return _player_key(connection, player)
    return int(key)
