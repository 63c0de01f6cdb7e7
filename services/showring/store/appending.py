"""Adding validated matches to the log. The first record with an id wins."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

import msgspec
from sqlalchemy import Connection, bindparam, func, select, update

from showring.records.model import Outcome, Player, Record, no_contest
from showring.records.query import FINISHES
from showring.records.validation import Receipt
from showring.store import marking, queries, tournament_rows
from showring.store.bulk import insert_rows, present
from showring.store.keys import Keys
from showring.store.schema import bot_logs, deletions, finishes, matches, rulings, tournaments, voids
from showring.tournaments.fixtures import earlier_attempts
from showring.tournaments.model import State
from showring.tournaments.scheduled import Scheduled

_WON, _TIED, _LOST, _FORFEITED = map(FINISHES.index, ("won", "tied", "lost", "forfeited"))
_HEADS = select(
    *(select(func.max(each)).scalar_subquery() for each in (matches.c.position, deletions.c.head))
)
_STATE = select(tournaments.c.state).where(tournaments.c.id == bindparam("id"))
_PLANNED = select(tournaments).where(
    tournaments.c.id == bindparam("id"), tournaments.c.state != State.IMPORTED
)
_COUNT = update(tournaments).where(tournaments.c.key == bindparam("home"))
_COUNT = _COUNT.values(played=tournaments.c.played + bindparam("more"))


def append(connection: Connection, keys: Keys, records: Sequence[Record]) -> list[Receipt]:
    """Call it in a write transaction, with every setup and player enrolled."""
    ids = present(connection, matches.c.id, [bytes.fromhex(record.outcome.id) for record in records])
    held = (
        queries.read_records(connection, keys, queries.WHOLE.where(matches.c.id.in_(ids)), False)
        if ids
        else []
    )
    firsts = {record.outcome.id: record for record in held}
    homes: dict[str, tuple[int, int]] = {}
    receipts, fresh = [], []
    admission = _Admission(connection, records)
    for record in records:
        outcome = record.outcome
        if outcome.id in firsts:
            receipts.append(_repeat(firsts[outcome.id], record))
            continue
        if outcome.tournament and (fault := admission.fault(outcome)):
            receipts.append(Receipt(outcome.id, "conflict", fault))
            continue
        if outcome.tournament and outcome.tournament not in homes:
            homes[outcome.tournament] = tournament_rows.home_of(connection, keys, record)
        if outcome.tournament and homes[outcome.tournament][1] != keys.of_pool[outcome.setup]:
            receipts.append(
                Receipt(outcome.id, "conflict", "its tournament has another game or other options")
            )
            continue
        firsts[outcome.id] = record
        fresh.append(record)
        receipts.append(Receipt(outcome.id, "stored"))
    last = head(connection)
    if fresh:
        _insert(connection, keys, fresh, {tournament: key for tournament, (key, _) in homes.items()}, last)
    taken = zip(records, receipts, strict=True)
    if voided := [each.outcome for each, got in taken if each.outcome.voided and got.status != "conflict"]:
        marking.keep_imported_marks(connection, voided, last)
    return receipts


def unscheduled(connection: Connection, keys: Keys, records: Sequence[Record]) -> list[str]:
    """For each record, why its tournament does not plan it, or nothing.

    A plan can only grow, so this needs no lock. A match that is already stored passes, as a repeat.
    """
    named = {record.outcome.tournament for record in records}
    rows = [row for home in named for row in connection.execute(_PLANNED, {"id": home})]
    plans = {row.id: Scheduled(tournament_rows.read(connection, keys, row).spec) for row in rows}
    complete = {row.id for row in rows if row.state == State.COMPLETE}
    faults = []
    for record in records:
        plan = plans.get(record.outcome.tournament)
        fault = plan.fault_in(record) if plan else ""
        if not fault and record.outcome.tournament in complete and not earlier_attempts(record.outcome):
            fault = "its tournament is complete without it"
        if fault and connection.scalar(
            select(matches.c.position).filter_by(id=bytes.fromhex(record.outcome.id))
        ):
            fault = ""
        faults.append(fault)
    return faults


def head(connection: Connection) -> int:
    """The highest position ever used, by a match that may since have been deleted."""
    return max(each or 0 for each in connection.execute(_HEADS).one())


class _Admission:
    """The check on a batch that may have been on its way while a ruling was made."""

    def __init__(self, connection: Connection, records: Sequence[Record]) -> None:
        self._connection = connection
        self._replaced = {record.outcome.id for record in records if record.outcome.replaced}
        self._states: dict[str, str | None] = {}

    def fault(self, outcome: Outcome) -> str:
        connection, home = self._connection, outcome.tournament
        if not self._states.get(home):
            self._states[home] = connection.scalar(_STATE, {"id": home})
        if self._states[home] is None:
            closed = connection.scalar(select(func.max(deletions.c.closed_at)).filter_by(tournament=home))
            return "its tournament was deleted" if closed and outcome.played_at > closed else ""
        attempts = earlier_attempts(outcome)
        if attempts and self._states[home] != State.IMPORTED and not all(map(self._is_replaced, attempts)):
            return "it replaces a match that no ruling has voided to be played again"
        return ""

    def _is_replaced(self, match: str) -> bool:
        """As the store has it. A match that no ruling here has judged takes the mark that it came with."""
        held = select(matches.c.position, rulings.c.replay).where(matches.c.id == bytes.fromhex(match))
        row = self._connection.execute(held.outerjoin(rulings, matches.c.ruling == rulings.c.number)).first()
        if row and self._connection.execute(select(voids).filter_by(position=row.position)).first():
            return bool(row.replay)
        return match in self._replaced


def _repeat(first: Record, again: Record) -> Receipt:
    """A match played twice is the same match, though its clocks, date, worker and marks differ."""

    def play(record: Record) -> object:
        outcome = record.outcome._replace(clocks=(), played_at=0, position=0, worker="")
        return outcome._replace(voided="", replaced=False), record.seed, record.actions

    if play(first) == play(again):
        return Receipt(again.outcome.id, "duplicate")
    return Receipt(again.outcome.id, "conflict", "a different match with this id is stored, and is kept")


def _insert(
    connection: Connection, keys: Keys, records: list[Record], homes: dict[str, int], last: int
) -> None:
    rows: list[tuple[object, ...]] = []
    logs: list[tuple[object, ...]] = []
    index = defaultdict[tuple[int, int], list[int]](list)

    @cache
    def keys_of(players: tuple[Player, ...]) -> tuple[list[int], list[int]]:
        return [keys.of_player[each] for each in players], [keys.of_bot[each] for each in players]

    for position, record in enumerate(records, last + 1):
        outcome = record.outcome
        ranks, scores, ending = outcome.result
        players, bots = keys_of(outcome.players)
        seats = list(zip(players, ranks, scores, *zip(*outcome.clocks, strict=True), strict=True))
        for finish in set(zip(bots, _finishes(outcome), strict=True)):
            index[finish].append(position)
        for log in record.logs:
            logs.append((position, *log))
        rows.append(
            (
                position,
                bytes.fromhex(outcome.id),
                keys.of_pool[outcome.setup],
                homes.get(outcome.tournament),
                outcome.round,
                outcome.deal,
                outcome.rated,
                outcome.played_at,
                outcome.steps,
                ending,
                _compact(seats),
                _compact(outcome.forfeits) if outcome.forfeits else None,
                record.seed,
                bytes.fromhex(record.checksum),
                record.actions,
                outcome.worker or None,
                _compact(record.luck) if record.luck else None,
            )
        )
    insert_rows(connection, matches, rows)
    insert_rows(connection, finishes, [(bot, how, at) for (bot, how), run in index.items() for at in run])
    insert_rows(connection, bot_logs, logs)
    for key, count in Counter([homes.get(record.outcome.tournament) for record in records]).items():
        if key is not None:
            connection.execute(_COUNT, {"home": key, "more": count})


def _compact(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _finishes(outcome: Outcome) -> Sequence[int]:
    """By seat, as indices into `FINISHES`."""
    found = _by_rank(outcome.result.ranks)
    if not outcome.forfeits:
        return found
    out = range(len(found)) if no_contest(outcome) else [forfeit.seat for forfeit in outcome.forfeits]
    return [_FORFEITED if seat in out else finish for seat, finish in enumerate(found)]


@lru_cache(maxsize=1024)
def _by_rank(ranks: tuple[int, ...]) -> tuple[int, ...]:
    first = _WON if ranks.count(1) == 1 else _TIED
    return tuple(first if rank == 1 else _LOST for rank in ranks)
