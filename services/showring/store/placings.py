"""Reading only who played each match and how they did, for the ladders, the schedules and the standings.

The database joins each column of a page into one text. SQLite's driver gives up the GIL for each row that it
fetches, and beside a busy thread that costs more than all the rest.
"""

from functools import cache, partial
from operator import itemgetter
from typing import Any

from msgspec.json import Decoder, decode
from sqlalchemy import Connection, Select, Text, bindparam, case, cast, func, select

from showring.limits import PAGE_MATCHES
from showring.records.audience import Audience
from showring.records.model import Clock, Forfeit, Luck, Placing, nobody_played
from showring.store.keys import Keys
from showring.store.schema import matches, pools, rulings, tournaments
from showring.store.sealing import matches_seen_by

_m = matches.c
_read_seats = Decoder(list[tuple[int, ...]]).decode
_read_forfeits = Decoder(list[tuple[Forfeit, ...]]).decode
_read_luck = Decoder(list[Luck]).decode
_RATED, _UNRATED, _VOIDED, _REPLACED = range(4)
_SEAT_NUMBERS = 6


def read(
    connection: Connection, keys: Keys, after: int, tournament: str, pool: str, audience: Audience
) -> list[Placing]:
    wanted = {"after": after, "tournament": tournament, "pool": pool}
    joined = connection.execute(_page(bool(tournament), bool(pool), audience), wanted).one()
    *numbers, seats, forfeits_text, luck = (f"[{column or ''}]" for column in joined)
    positions, pool_keys, rounds, deals, marks = map(decode, numbers)
    if not positions:
        return []
    # One run of numbers for each match is read much faster than a list for each seat.
    runs = _read_seats(seats.replace("]],[[", "], [").replace("],[", ",")[1:-1])
    tables, ranks, _scores, *clocks = (
        map(itemgetter(slice(field, None, _SEAT_NUMBERS)), runs) for field in range(_SEAT_NUMBERS)
    )
    digests = map(cache(lambda key: keys.setup(connection, key).digest), pool_keys)
    player = cache(partial(keys.player, connection))
    players = map(cache(lambda table: tuple(map(player, table))), tables)
    forfeits = _read_forfeits(forfeits_text)
    rows = zip(
        *(positions, digests, rounds, deals, players, ranks, *clocks, forfeits, _read_luck(luck)),
        [mark == _RATED for mark in marks],
        [mark >= _VOIDED for mark in marks],
        [mark == _REPLACED for mark in marks],
        [False] * len(marks),
        strict=True,
    )
    page = sorted(map(Placing._make, rows))
    return list(map(_marked_if_no_contest, page)) if any(forfeits) else page


def _marked_if_no_contest(placing: Placing) -> Placing:
    clocks = list(map(Clock, placing.moves, placing.total_us, placing.longest_us))
    if nobody_played(placing.forfeits, placing.ranks, clocks):
        return placing._replace(rated=False, no_contest=True)
    return placing


@cache
def _page(by_tournament: bool, by_pool: bool, audience: Audience) -> Select[*tuple[Any, ...]]:
    rated = _m.rated & matches_seen_by(audience)
    mark = case(
        (rulings.c.replay, _REPLACED), (_m.ruling.is_not(None), _VOIDED), (rated, _RATED), else_=_UNRATED
    )
    lists = _m.seats, func.coalesce(_m.forfeits, "[]"), func.coalesce(_m.luck, "[]")
    rows = select(_m.position, _m.pool, _m.round, _m.deal, mark, *lists)
    rows = rows.outerjoin_from(matches, rulings, _m.ruling == rulings.c.number)
    if by_tournament:
        named = select(tournaments.c.key).where(tournaments.c.id == bindparam("tournament"))
        rows = rows.where(_m.tournament == named.scalar_subquery())
    if by_pool:
        named = select(pools.c.key).where(pools.c.digest == bindparam("pool"))
        rows = rows.where(_m.pool == named.scalar_subquery())
    page = rows.where(_m.position > bindparam("after")).order_by(_m.position).limit(PAGE_MATCHES).subquery()
    return select(*(func.aggregate_strings(cast(column, Text), ",") for column in page.c))
