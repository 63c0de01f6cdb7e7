"""Writing new matches' rows, a column at a time."""

from collections import Counter, defaultdict
from functools import cache
from itertools import chain

import msgspec
from sqlalchemy import Connection, bindparam, update

from showring.records.model import Outcome, Player, Record, no_contest
from showring.records.query import FINISHES
from showring.store.bulk import insert_columns
from showring.store.keys import Keys
from showring.store.schema import bot_logs, finishes, matches, tournaments

_WON, _TIED, _LOST, _FORFEITED = map(FINISHES.index, ("won", "tied", "lost", "forfeited"))
_COUNT = update(tournaments).where(tournaments.c.key == bindparam("home"))
_COUNT = _COUNT.values(played=tournaments.c.played + bindparam("more"))
_lines = msgspec.json.Encoder().encode_lines


def insert(
    connection: Connection, keys: Keys, records: list[Record], homes: dict[str, int], last: int
) -> None:
    """Insert records at the positions after `last`. `homes` has the key of each one's tournament."""
    outer = dict(zip(Record._fields, zip(*records, strict=True), strict=True))
    inner = dict(zip(Outcome._fields, zip(*outer["outcome"], strict=True), strict=True))
    positions, home_keys = range(last + 1, last + 1 + len(records)), list(map(homes.get, inner["tournament"]))
    keys_at = cache(lambda players: [keys.of_player[each] for each in players])
    seats = [
        [(key, ranks[seat], scores[seat], *clocks[seat]) for seat, key in enumerate(keys_at(players))]
        for players, (ranks, scores, _), clocks in zip(
            inner["players"], inner["result"], inner["clocks"], strict=True
        )
    ]
    insert_columns(
        connection,
        matches,
        position=positions,
        id=list(map(bytearray.fromhex, inner["id"])),
        pool=[keys.of_pool[setup.digest] for setup in inner["setup"]],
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
        luck=[_json(each) if each else None for each in outer["luck"]],
    )
    _index(connection, keys, dict(zip(positions, outer["outcome"], strict=True)))
    if logs := [(at, *log) for at, own in zip(positions, outer["logs"], strict=True) for log in own]:
        owners, seats_logged, answers, texts = zip(*logs, strict=True)
        insert_columns(connection, bot_logs, position=owners, seat=seats_logged, answer=answers, log=texts)
    for key, count in Counter(home_keys).items():
        if key is not None:
            connection.execute(_COUNT, {"home": key, "more": count})


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _index(connection: Connection, keys: Keys, outcomes: dict[int, Outcome]) -> None:
    """Note how each bot finished in the match at each position."""
    alike = defaultdict[tuple[tuple[Player, ...], tuple[int, ...], tuple[int, ...]], list[int]](list)
    for position, outcome in outcomes.items():
        out = _out(outcome) if outcome.forfeits else ()
        alike[outcome.players, outcome.result.ranks, out].append(position)
    runs = defaultdict[tuple[int, int], list[int]](list)
    for (players, ranks, out), positions in alike.items():
        first = _WON if ranks.count(1) == 1 else _TIED
        by_seat = [
            _FORFEITED if seat in out else _LOST if rank > 1 else first for seat, rank in enumerate(ranks)
        ]
        for run in set(zip([keys.of_bot[each] for each in players], by_seat, strict=True)):
            runs[run] += positions
    insert_columns(
        connection,
        finishes,
        bot=list(chain.from_iterable([bot] * len(run) for (bot, _), run in runs.items())),
        finish=list(chain.from_iterable([finish] * len(run) for (_, finish), run in runs.items())),
        position=list(chain.from_iterable(map(sorted, runs.values()))),
    )


def _out(outcome: Outcome) -> tuple[int, ...]:
    """The seats that count as having forfeited."""
    if no_contest(outcome):
        return tuple(range(len(outcome.players)))
    return tuple(forfeit.seat for forfeit in outcome.forfeits)
