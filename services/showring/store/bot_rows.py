"""Stored bots in the database. It implements `showring.tournaments.bot_store.BotStore`."""

import json
import time
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Column, Connection, Table, delete, func, insert, select

from showring.bots.packages import Package, digest_of
from showring.errors import Conflict, NotFound
from showring.limits import BOT_PIECE_BYTES
from showring.store.bulk import present
from showring.store.database import Database
from showring.store.schema import (
    bot_packages,
    bot_pieces,
    bot_versions,
    league_submissions,
    leagues,
    tournaments,
)
from showring.tournaments.bot_store import StoredBot
from showring.tournaments.model import Entrant
from showring_engine.errors import InputError

_UNCLAIMED_SECONDS = 86_400
"""How long a piece or package is kept for the upload or tournament that was about to use it."""


class BotRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def package(self, digest: str) -> str:
        return str(self._read(bot_packages.c.description, digest))

    def piece(self, digest: str) -> bytes:
        return bytes(self._read(bot_pieces.c.content, digest))

    def lacking(self, digests: Sequence[str]) -> list[str]:
        with self._database.reading() as connection:
            return _lacking(connection, bot_pieces, _lacking(connection, bot_packages, digests))

    def add_pieces(self, contents: Sequence[bytes]) -> list[str]:
        if not all(0 < len(content) <= BOT_PIECE_BYTES for content in contents):
            raise InputError(f"a piece of a bot has from 1 to {BOT_PIECE_BYTES:,} bytes")
        digests, now = list(map(digest_of, contents)), int(time.time())
        by_digest = dict(zip(digests, contents, strict=True))
        with self._database.writing() as connection:
            if new := _lacking(connection, bot_pieces, list(by_digest)):
                rows = [{"digest": digest, "stored_at": now, "content": by_digest[digest]} for digest in new]
                connection.execute(insert(bot_pieces), rows)
        return digests

    def add_package(self, description: str) -> str:
        pieces = list(Package.read(description).pieces)
        with self._database.writing() as connection:
            if _lacking(connection, bot_pieces, pieces):
                raise Conflict("a file of the bot was deleted from the store meanwhile; try again")
            if _lacking(connection, bot_packages, [digest := digest_of(description.encode())]):
                row = {"digest": digest, "stored_at": int(time.time()), "description": description}
                connection.execute(insert(bot_packages).values(row))
        return digest

    def add_versions(self, entrants: Sequence[Entrant]) -> None:
        if not entrants:
            return
        with self._database.writing() as connection:
            last = connection.scalar(select(func.max(bot_versions.c.entry))) or 0
            for entry, entrant in enumerate(entrants, last + 1):
                key = {"name": entrant.name, "version": entrant.version}
                first = connection.scalar(select(bot_versions.c.stored_at).filter_by(**key))
                connection.execute(delete(bot_versions).filter_by(**key))
                row = {"package": entrant.package, "entrant": json.dumps(asdict(entrant)), "entry": entry}
                connection.execute(
                    insert(bot_versions).values(stored_at=first or int(time.time()), **key, **row)
                )

    def versions(self) -> list[StoredBot]:
        rows = self._database.rows(select(bot_versions))
        found, settled = [], set()
        for row in sorted(rows, key=lambda row: (row.name, -row.entry)):
            entrant = Entrant(**json.loads(row.entrant))
            current = not entrant.params and row.name not in settled
            if current:
                settled.add(row.name)
            found.append(StoredBot(entrant, current, row.stored_at))
        return found

    def _read(self, column: Column[Any], digest: str) -> Any:
        found = self._database.scalar(select(column).filter_by(digest=digest.replace("\0", "")))
        if found is None:
            raise NotFound("a file of the bot is not in the store; enter the bot again")
        return found


def drop_unused(connection: Connection, packages: Iterable[str], pieces: Iterable[str] = ()) -> None:
    """Delete those of these packages that no tournament or league uses, with their versions and pieces.

    So do those of `pieces` that nothing uses, and what unfinished uploads left behind.
    """
    long_ago = time.time() - _UNCLAIMED_SECONDS
    used = set(connection.scalars(select(league_submissions.c.package)))
    used.update(anchor_packages(connection))
    for spec in connection.scalars(select(tournaments.c.spec).filter_by(league=None)):
        used.update(entrant["package"] for entrant in json.loads(spec)["entrants"])
    unwanted, listed = set(packages), set(connection.scalars(select(bot_versions.c.package)))
    originals = connection.scalars(select(league_submissions.c.original))
    needed = {piece for original in originals for piece in original.split()}
    freed = set(pieces)
    for digest, stored_at, description in connection.execute(select(bot_packages)).all():
        own = Package.read(description).pieces
        if digest in used or not (digest in unwanted or (digest not in listed and stored_at < long_ago)):
            needed |= own
        else:
            freed |= own
            connection.execute(delete(bot_packages).filter_by(digest=digest))
            connection.execute(delete(bot_versions).filter_by(package=digest))
    freed.update(connection.scalars(select(bot_pieces.c.digest).where(bot_pieces.c.stored_at < long_ago)))
    for digest in freed - needed:
        connection.execute(delete(bot_pieces).filter_by(digest=digest))


def anchor_packages(connection: Connection, **which: str) -> list[str]:
    """The packages of the organisers' own anchors, in the leagues whose columns have these values."""
    terms = map(json.loads, connection.scalars(select(leagues.c.terms).filter_by(**which)))
    return [anchor["package"] for each in terms for anchor in each["anchors"] if anchor["package"]]


def _lacking(connection: Connection, table: Table, digests: Sequence[str]) -> list[str]:
    held = set(present(connection, table.c.digest, digests))
    return [digest for digest in digests if digest not in held]
