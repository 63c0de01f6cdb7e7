"""Reading only who played each match and how they ranked, for the ladders and the schedules.

The database joins a page into one text. SQLite's driver gives up the GIL for each row that it fetches, and
beside a busy thread that costs more than all the rest.
"""

from functools import cache
from typing import Any

from msgspec.json import Decoder
from sqlalchemy import ColumnElement, Connection, Select, Text, bindparam, case, cast, func, literal, select

from showring.limits import PAGE_MATCHES
from showring.records.model import Clock, Forfeit, Luck, Placing, maker, nobody_played
from showring.store.keys import Keys
from showring.store.schema import matches, pools, rulings, tournaments

_m = matches.c
_RATED, _UNCOUNTED, _REPLACED = range(3)
_Seats = list[tuple[int, int, int, int, int, int]]
_decode = Decoder(list[tuple[int, int, int, int, int, list[Forfeit], Luck, _Seats]]).decode
_placing = maker(Placing)


def read(connection: Connection, keys: Keys, after: int, tournament: str, pool: str) -> list[Placing]:
    wanted = {"after": after, "tournament": tournament, "pool": pool}
    rows = sorted(_decode(f"[{connection.scalar(_page(bool(tournament), bool(pool)), wanted) or ''}]"))
    digest_of = cache(lambda key: keys.setup(connection, key).digest)
    players_at = cache(lambda table: tuple([keys.player(connection, key) for key in table]))
    found = []
    for position, pool_key, round, deal, standing, forfeits, luck, seats in rows:
        table, ranks, *_ = zip(*seats, strict=True)
        rated = standing == _RATED and not (
            forfeits and nobody_played(forfeits, ranks, [Clock(*seat[3:]) for seat in seats])
        )
        place = (position, digest_of(pool_key), round, deal)
        found.append(_placing((*place, players_at(table), ranks, rated, standing == _REPLACED, luck)))
    return found


@cache
def _page(by_tournament: bool, by_pool: bool) -> Select[str]:
    standing = case((rulings.c.replay, _REPLACED), (_m.ruling.is_(None) & _m.rated, _RATED), else_=_UNCOUNTED)
    numbers = [cast(each, Text) for each in (_m.position, _m.pool, _m.round, _m.deal, standing)]
    row: ColumnElement[Any] = literal("[")
    for field in (*numbers, func.coalesce(_m.forfeits, "[]"), func.coalesce(_m.luck, "[]")):
        row = row.concat(field).concat(",")
    rows = select(row.concat(_m.seats).concat("]").label("row")).where(_m.position > bindparam("after"))
    if by_tournament:
        named = select(tournaments.c.key).where(tournaments.c.id == bindparam("tournament"))
        rows = rows.where(_m.tournament == named.scalar_subquery())
    if by_pool:
        named = select(pools.c.key).where(pools.c.digest == bindparam("pool"))
        rows = rows.where(_m.pool == named.scalar_subquery())
    page = rows.outerjoin_from(matches, rulings, _m.ruling == rulings.c.number)
    return select(
        func.aggregate_strings(page.order_by(_m.position).limit(PAGE_MATCHES).subquery().c.row, ",")
    )
