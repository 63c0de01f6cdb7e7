"""Writing new matches' rows, a column at a time."""

from collections import Counter
from collections.abc import Callable
from itertools import chain

import msgspec
from sqlalchemy import Connection, bindparam, update

from showring.records.model import Outcome, Player, Record, forfeit_of, no_contest
from showring.records.query import FINISHES
from showring.store.bulk import insert_columns
from showring.store.keys import player_keys
from showring.store.schema import bot_logs, finishes, matches, tournaments
from showring_engine.setups import Setup

_WON, _TIED, _LOST, _FORFEITED = map(FINISHES.index, ("won", "tied", "lost", "forfeited"))
_COUNT = update(tournaments).where(tournaments.c.key == bindparam("home"))
_COUNT = _COUNT.values(played=tournaments.c.played + bindparam("more"))
_lines = msgspec.json.Encoder().encode_lines


def insert(
    connection: Connection,
    records: list[Record],
    pool_of: Callable[[Setup], int],
    homes: dict[str, int],
    last: int,
) -> None:
    """Insert records at the positions after `last`. `homes` has the key of each one's tournament."""
    outer = dict(zip(Record._fields, zip(*records, strict=True), strict=True))
    inner = dict(zip(Outcome._fields, zip(*outer["outcome"], strict=True), strict=True))
    positions, home_keys = range(last + 1, last + 1 + len(records)), list(map(homes.get, inner["tournament"]))
    keys = player_keys(connection, dict.fromkeys(chain.from_iterable(inner["players"])))
    seats = [
        [(keys[each], ranks[seat], scores[seat], *clocks[seat]) for seat, each in enumerate(players)]
        for players, (ranks, scores, _), clocks in zip(
            inner["players"], inner["result"], inner["clocks"], strict=True
        )
    ]
    insert_columns(
        connection,
        matches,
        position=positions,
        id=list(map(bytearray.fromhex, inner["id"])),
        pool=list(map(pool_of, inner["setup"])),
        tournament=home_keys,
        **{same: inner[same] for same in ("round", "deal", "rated", "played_at", "steps")},
        ending=[result.ending for result in inner["result"]],
        seats=_lines(seats).decode().splitlines(),
        forfeits=[_json(each) if each else None for each in inner["forfeits"]],
        seed=outer["seed"],
        checksum=list(map(bytearray.fromhex, outer["checksum"])),
        actions=list(map(bytearray, outer["actions"])),
        worker=[each or None for each in inner["worker"]],
        came_sealed=[each or None for each in outer["sealed"]],
        from_match=[each or None for each in outer["from_match"]],
        from_step=[each or None for each in outer["from_step"]],
        written_deal=[each or None for each in outer["written_deal"]],
        luck=[_json(each) if each else None for each in outer["luck"]],
    )
    _index(connection, dict(zip(positions, outer["outcome"], strict=True)), keys)
    if logs := [(at, *log) for at, own in zip(positions, outer["logs"], strict=True) for log in own]:
        owners, seats_logged, answers, texts = zip(*logs, strict=True)
        insert_columns(connection, bot_logs, position=owners, seat=seats_logged, answer=answers, log=texts)
    for key, count in Counter(home_keys).items():
        if key is not None:
            connection.execute(_COUNT, {"home": key, "more": count})


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _index(connection: Connection, outcomes: dict[int, Outcome], keys: dict[Player, int]) -> None:
    """Note how each bot finished in the match at each position. A bot has its name's lowest key."""
    bot_of: dict[str, int] = {}
    for player, key in keys.items():
        bot_of[player.name] = min(key, bot_of.get(player.name, key))
    rows = {
        (bot_of[player.name], _finish(outcome, seat), position)
        for position, outcome in outcomes.items()
        for seat, player in enumerate(outcome.players)
    }
    bots, kinds, positions = zip(*sorted(rows), strict=True)
    insert_columns(connection, finishes, bot=bots, finish=kinds, position=positions)


def _finish(outcome: Outcome, seat: int) -> int:
    if outcome.forfeits and (no_contest(outcome) or forfeit_of(seat, outcome.forfeits)):
        return _FORFEITED
    if outcome.result.ranks[seat] > 1:
        return _LOST
    return _WON if outcome.result.ranks.count(1) == 1 else _TIED
