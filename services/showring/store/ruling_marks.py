"""Writing a ruling and its marks. Call these in a write transaction."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, literal, select, update

from showring.records.model import Outcome
from showring.records.rulings import Order
from showring.store.keys import bot_key
from showring.store.schema import finishes, leagues, matches, rulings, tournaments, voids
from showring.tournaments.model import State

_f, _m, _r, _t = finishes.c, matches.c, rulings.c, tournaments.c


def latest(connection: Connection) -> int:
    return connection.scalar(select(func.max(_r.number))) or 0


def add_ruling(connection: Connection, kind: str, subject: str, order: Order, replay: bool = False) -> int:
    number = latest(connection) + 1
    said = {"kind": kind, "subject": subject, "reason": order.reason, "made_by": order.by, "replay": replay}
    made = {"number": number, "request": order.request_id, "made_at": int(time.time())}
    connection.execute(insert(rulings).values(**said, **made, matches=0, undone_by=0))
    return number


def mark(connection: Connection, ruling: int, positions: Sequence[int]) -> None:
    """Put matches under a ruling. Any that was deleted since it was chosen is passed over."""
    held = select(literal(ruling), _m.position).where(_m.position.in_(bindparam("some", expanding=True)))
    adding = insert(voids).from_select(["ruling", "position"], held)
    for start in range(0, len(positions), 900):
        connection.execute(adding, {"some": positions[start : start + 900]})
    count = select(func.count()).select_from(voids).filter_by(ruling=ruling).scalar_subquery()
    connection.execute(update(rulings).filter_by(number=ruling).values(matches=count))
    apply(connection, ruling)


def mark_onward(connection: Connection, after: int) -> None:
    """Put a bot's matches past a position under each onward ruling that has touched their tournament.

    An imported tournament is passed over, since its matches bring their own marks.
    """
    onward = select(_r.number, _r.bot).filter_by(onward=True, undone_by=0)
    for number, bot in connection.execute(onward).all():
        covered = select(voids.c.position).filter_by(ruling=number)
        touched = select(_m.tournament).where(_m.position.in_(covered)).correlate(None)
        homes = select(_t.key).where(_t.key.in_(touched), _t.state != State.IMPORTED)
        its = select(_f.position).where(_f.bot == bot_key(connection, bot), _f.position > after)
        later = select(_m.position).where(_m.position.in_(its.except_(covered)), _m.tournament.in_(homes))
        if positions := connection.scalars(later).all():
            mark(connection, number, positions)


def apply(connection: Connection, ruling: int) -> None:
    """Bring a ruling's matches, and their tournaments, in line with all the rulings that stand."""
    covered = _m.position.in_(select(voids.c.position).filter_by(ruling=ruling))
    standing = select(_r.number).join(voids, voids.c.ruling == _r.number).where(_r.undone_by == 0)
    shown = standing.where(voids.c.position == _m.position).order_by(_r.replay.desc(), _r.number.desc())
    connection.execute(update(matches).where(covered).values(ruling=shown.limit(1).scalar_subquery()))
    homes = tournaments.c.key.in_(select(_m.tournament).where(covered))
    connection.execute(update(tournaments).where(homes).values(ruling=latest(connection)))
    outdate_leagues(connection, homes)
    if connection.scalar(select(_r.replay).filter_by(number=ruling)):
        for row in connection.execute(select(tournaments).where(homes)).all():
            replaced = select(_r.number).where(_r.number == _m.ruling, _r.replay).exists()
            kept = select(func.count()).select_from(matches).where(_m.tournament == row.key, ~replaced)
            played, state = connection.execute(kept).scalar_one(), row.state
            if state == State.COMPLETE and played < row.planned:
                state = State.RUNNING if row.hosted else State.INTERRUPTED
            elif state == State.INTERRUPTED and played == row.planned:
                state = State.COMPLETE
            # The new revision keeps a coordinator that has not heard from calling the tournament complete.
            counts = {"played": played, "replays": row.replays + 1, "revision": row.revision + 1}
            connection.execute(update(tournaments).filter_by(key=row.key).values(state=state, **counts))


def outdate_leagues(connection: Connection, rounds: ColumnElement[bool]) -> None:
    """Have the tables worked out again of the leagues to which any of these tournaments belong."""
    theirs = leagues.c.id.in_(select(tournaments.c.league).where(rounds))
    connection.execute(update(leagues).where(theirs).values(revision=leagues.c.revision + 1))


def keep_marks(
    connection: Connection, outcomes: Iterable[Outcome], head: int, kind: str, subject: str
) -> None:
    """Void stored matches as these outcomes are marked, unless a ruling here has already judged them.

    Matches past `head` were stored just now. No cache holds them, so they can join an earlier ruling.
    """
    marks = {bytes.fromhex(outcome.id): (outcome.voided, outcome.replaced) for outcome in outcomes}
    judged = select(voids).where(voids.c.position == _m.position).exists()
    groups = defaultdict[tuple[str, bool], list[int]](list)
    for match, position in connection.execute(select(_m.id, _m.position).where(_m.id.in_(marks), ~judged)):
        groups[marks[match]].append(position)
    for (reason, replay), positions in groups.items():
        alike = select(_r.number).filter_by(subject=subject, reason=reason, replay=replay, undone_by=0)
        number = connection.scalar(alike.limit(1)) if min(positions) > head else None
        number = number or add_ruling(connection, kind, subject, Order(reason=reason), replay)
        mark(connection, number, positions)
