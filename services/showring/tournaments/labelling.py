"""What a record gains between the referee and the log: its worker, and what its tournament decides."""

from collections.abc import Sequence

from showring.records.model import Record, make_record
from showring.records.rulings import RulingStore
from showring.tournaments.model import Tournament

EMBEDDED_WORKER = "local"


def labelled(
    records: Sequence[Record], tournament: Tournament, worker: str, rulings: RulingStore
) -> list[Record]:
    """The records of a batch, ready to store.

    A deal is always played in every rotation. So where only some of its matches are to be played again,
    those get their new ids, and the rest are dropped.
    """
    records = [
        each if each.outcome.worker == worker else each._replace(outcome=each.outcome._replace(worker=worker))
        for each in records
    ]
    rated = not tournament.spec.plan.unrated
    if rated and not tournament.replays:
        return records
    ids = [record.outcome.id for record in records]
    if tournament.replays and ids:
        ids = rulings.open_ids(ids)
    ready = []
    for record, match in zip(records, ids, strict=True):
        if match:
            outcome = record.outcome._replace(id=match, rated=rated)
            ready.append(
                make_record(outcome, record.seed, record.actions, record.logs)._replace(luck=record.luck)
            )
    return ready
