"""Adding validated matches to the log. The first record with an id wins."""

from collections.abc import Iterator, Sequence
from functools import cache

from sqlalchemy import Connection, bindparam, func, select, update

from showring.records.model import UNBUILT, Outcome, Record
from showring.records.rulings import Order
from showring.records.validation import Receipt
from showring.store import match_rows, publishing, queries, ruling_marks, tournament_rows
from showring.store.bulk import present
from showring.store.keys import Keys, pool_key
from showring.store.schema import deletions, matches, rulings, tournaments, voids
from showring.tournaments.fixtures import earlier_attempts
from showring.tournaments.model import State
from showring.tournaments.scheduled import Scheduled

_HEADS = select(
    *(select(func.max(each)).scalar_subquery() for each in (matches.c.position, deletions.c.head))
)
_PLANNED = select(tournaments).where(
    tournaments.c.id == bindparam("id"), tournaments.c.state != State.IMPORTED
)


def append(connection: Connection, keys: Keys, records: Sequence[Record], scheduled: bool) -> list[Receipt]:
    """Call it in a write transaction. Of `scheduled` matches, a complete tournament takes only replays."""
    ids = present(connection, matches.c.id, [bytearray.fromhex(record.outcome.id) for record in records])
    held = (
        queries.read_records(connection, keys, queries.WHOLE.where(matches.c.id.in_(ids)), False)
        if ids
        else []
    )
    firsts = {record.outcome.id: record for record in held}
    named = {record.outcome.tournament for record in records if record.outcome.id not in firsts} - {""}
    homes = {name: row for name in named if (row := tournament_rows.home(connection, name))}
    receipts, fresh = [], []
    admission = _Admission(connection, records)
    pools = {home.digest: home.pool for home in homes.values()}
    pool_of = cache(lambda setup: pools.get(setup.digest) or pool_key(connection, setup))
    for record in records:
        outcome = record.outcome
        if outcome.id in firsts:
            receipts.append(_repeat(firsts[outcome.id], record))
            continue
        if scheduled and _is_too_late(outcome, homes.get(outcome.tournament)):
            receipts.append(Receipt(outcome.id, "refused", "its tournament is complete without it"))
            continue
        if outcome.tournament and (fault := admission.fault(outcome, homes.get(outcome.tournament))):
            receipts.append(Receipt(outcome.id, "conflict", fault))
            continue
        if outcome.tournament and outcome.tournament not in homes:
            homes[outcome.tournament] = tournament_rows.new_home(connection, record)
        if outcome.tournament and homes[outcome.tournament].pool != pool_of(outcome.setup):
            receipts.append(
                Receipt(outcome.id, "conflict", "its tournament has another game or other options")
            )
            continue
        firsts[outcome.id] = record
        if record.sealed and outcome.tournament and homes[outcome.tournament].state != State.IMPORTED:
            record = record._replace(sealed=False)  # Its tournament's state decides.
        fresh.append(record)
        receipts.append(Receipt(outcome.id, "stored"))
    last = head(connection)
    if fresh:
        match_rows.insert(connection, fresh, pool_of, {home: row.key for home, row in homes.items()}, last)
    _keep_private(connection, {each.outcome.tournament for each in fresh if each.private})
    taken = list(zip(records, receipts, strict=True))
    _unseal(connection, [each for each, got in taken if got.status == "duplicate" and not each.sealed])
    if voided := [each.outcome for each, got in taken if each.outcome.voided and got.status != "conflict"]:
        ruling_marks.keep_marks(connection, voided, last, "import", "imported matches")
    if unbuilt := list(_unbuilt(fresh, homes)):
        ruling_marks.keep_marks(connection, unbuilt, last, "void", "a failed build")
    if any(home.ruling for home in homes.values()):
        ruling_marks.mark_onward(connection, last)
    return receipts


def _is_too_late(outcome: Outcome, home: tournament_rows.AnyRow | None) -> bool:
    return home is not None and home.state == State.COMPLETE and not earlier_attempts(outcome)


def _unbuilt(records: list[Record], homes: dict[str, tournament_rows.AnyRow]) -> Iterator[Outcome]:
    """Marked as voided, the matches that a bot forfeited for a failed build on a server, outside leagues.

    On a data folder such a hand-in is left out before play, and a league turns it away when it is uploaded.
    """
    for record in records:
        outcome = record.outcome
        if outcome.forfeits and (home := homes.get(outcome.tournament)) and home.hosted and not home.league:
            unstarted = [each.seat for each in outcome.forfeits if each.reason == "startup"]
            for log in record.logs:
                if log.seat in unstarted and log.unbuilt:
                    yield outcome._replace(voided=f"{outcome.players[log.seat].name} {UNBUILT}")


def _keep_private(connection: Connection, homes: set[str]) -> None:
    """Private matches have joined these tournaments. One that was imported as public becomes private."""
    if homes:
        public = select(tournaments.c.id).filter_by(state=State.IMPORTED, private=False)
        for home in connection.scalars(public.where(tournaments.c.id.in_(homes))).all():
            publishing.set_private(connection, home, True, Order(reason="private matches were imported"))


def _unseal(connection: Connection, copies: list[Record]) -> None:
    """Open the matches that came sealed, and of which these unsealed copies have come since."""
    if ids := [bytes.fromhex(copy.outcome.id) for copy in copies]:
        sealed = update(matches).where(matches.c.id.in_(ids), matches.c.came_sealed)
        connection.execute(sealed.values(came_sealed=None))


def unscheduled(connection: Connection, keys: Keys, records: Sequence[Record]) -> list[str]:
    """For each record, why its tournament does not plan it, or nothing.

    A plan can only grow, so this needs no lock. A match that is already stored passes, as a repeat.
    """
    named = {record.outcome.tournament for record in records}
    rows = [row for home in named for row in connection.execute(_PLANNED, {"id": home})]
    plans = {row.id: Scheduled(tournament_rows.read(connection, keys, row).spec) for row in rows}
    faults = []
    for record in records:
        plan = plans.get(record.outcome.tournament)
        fault = plan.fault_in(record) if plan else ""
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

    def fault(self, outcome: Outcome, home: tournament_rows.AnyRow | None) -> str:
        if home is None:
            deleted = select(func.max(deletions.c.closed_at)).filter_by(tournament=outcome.tournament)
            closed = self._connection.scalar(deleted)
            return "its tournament was deleted" if closed and outcome.played_at > closed else ""
        attempts = earlier_attempts(outcome)
        if attempts and home.state != State.IMPORTED and not all(map(self._is_replaced, attempts)):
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
        return outcome._replace(voided="", replaced=False), record.seed, record.written_deal, record.actions

    if play(first) == play(again):
        return Receipt(again.outcome.id, "duplicate")
    return Receipt(again.outcome.id, "conflict", "a different match with this id is stored, and is kept")
