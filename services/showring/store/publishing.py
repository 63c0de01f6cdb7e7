"""Making a tournament or a league public, or private. Call these in a write transaction.

Each change is a ruling, since the public ladders must be worked out again after it.
"""

from sqlalchemy import Connection, func, or_, select, update

from showring.errors import Conflict
from showring.records.rulings import Order
from showring.store import ruling_marks, tournament_rows
from showring.store.schema import leagues, matches, rulings, tournaments
from showring_engine.errors import InputError
from showring_engine.names import fold


def set_private(connection: Connection, name_or_id: str, private: bool, order: Order) -> int:
    """Change a league and its rounds, or else a tournament, and give the ruling's number.

    Publishing also opens the matches that were imported as sealed.
    """
    if not name_or_id.strip():
        raise InputError("say which tournament or league, by its name or id")
    folded = fold(name_or_id).replace("\0", "")[:200]
    named = or_(leagues.c.id == folded, leagues.c.folded_name == folded)
    if league := connection.execute(select(leagues.c.id, leagues.c.name).where(named)).first():
        connection.execute(update(leagues).filter_by(id=league.id).values(private=private))
        subject, chosen = f"league {league.name}", tournaments.c.league == league.id
    else:
        row = tournament_rows.find(connection, name_or_id)
        if row.league:
            raise Conflict("this is a round of a league; name the league")
        subject, chosen = f"tournament {row.name or row.id[:8]}", tournaments.c.key == row.key
    connection.execute(update(tournaments).where(chosen).values(private=private))
    its = matches.c.tournament.in_(select(tournaments.c.key).where(chosen))
    if not private:
        connection.execute(update(matches).where(its, matches.c.came_sealed).values(came_sealed=None))
    number = ruling_marks.add_ruling(connection, kind_of_ruling(private), subject, order)
    count = select(func.count()).select_from(matches).where(its).scalar_subquery()
    connection.execute(update(rulings).filter_by(number=number).values(matches=count))
    return number


def kind_of_ruling(private: bool) -> str:
    return "unpublish" if private else "publish"
