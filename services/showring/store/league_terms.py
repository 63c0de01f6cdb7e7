"""The fields of a league that are stored together, as JSON."""

from collections.abc import Collection
from typing import NotRequired, TypedDict

from msgspec.json import decode
from sqlalchemy import Connection, select

from showring.leagues.model import Discarded
from showring.store.schema import leagues
from showring.tournaments.model import BotLimits, Entrant


class Terms(TypedDict):
    limits: BotLimits
    anchors: tuple[Entrant, ...]
    allow_connect: bool
    target: float
    extensions: NotRequired[dict[str, int]]
    discarded: NotRequired[tuple[Discarded, ...]]


def discarded(connection: Connection, ids: Collection[str | None]) -> dict[str, tuple[Discarded, ...]]:
    """The rounds that edits have discarded, by the id of their league."""
    rows = connection.execute(select(leagues.c.id, leagues.c.terms).where(leagues.c.id.in_(ids)))
    return {row.id: decode(row.terms, type=Terms).get("discarded", ()) for row in rows}
