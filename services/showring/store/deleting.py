"""Deleting a tournament or a league for good. Call these in a write transaction."""

import time

from sqlalchemy import ColumnElement, Connection, delete, insert, literal, select, update

from showring.records.rulings import Order
from showring.store import appending, bot_rows, people_rows, ruling_marks, schema
from showring.store.schema import bot_logs, deletions, finishes, matches, rulings, tournaments, voids
from showring.tournaments.model import Tournament
from showring.tournaments.organising import check_deletion

_IN_TRANSIT_SECONDS = 600
"""How long a batch of an unfinished tournament may take to reach the log after its last match."""
_OF_A_LEAGUE = (
    schema.league_members,
    schema.league_tokens,
    schema.league_submissions,
    schema.league_upload_parts,
    schema.league_history,
)


def delete_tournament(connection: Connection, tournament: Tournament, order: Order) -> int:
    """Gives the ruling's number."""
    check_deletion(tournament)
    number = ruling_marks.add_ruling(connection, "delete", f"tournament {tournament.label}", order)
    chosen = tournaments.c.id == tournament.id
    ruling_marks.outdate_leagues(connection, chosen)
    _delete_play(connection, number, chosen, is_in_transit=tournament.sealed)
    people_rows.write(connection, tournament.id, ())
    bot_rows.drop_unused(connection, [entrant.package for entrant in tournament.spec.entrants])
    return number


def delete_league(connection: Connection, league: str, name: str, order: Order) -> int:
    """Gives the ruling's number. Rounds that are being played go too, and their coordinators then stop."""
    number = ruling_marks.add_ruling(connection, "delete", f"league {name}", order)
    _delete_play(connection, number, tournaments.c.league == league, is_in_transit=True)
    uploads = connection.execute(select(schema.league_submissions).filter_by(league=league)).all()
    packages = [upload.package for upload in uploads] + bot_rows.anchor_packages(connection, id=league)
    for table in _OF_A_LEAGUE:
        connection.execute(delete(table).filter_by(league=league))
    connection.execute(delete(schema.leagues).filter_by(id=league))
    people_rows.write(connection, league, ())
    originals = [piece for upload in uploads for piece in upload.original.split()]
    bot_rows.drop_unused(connection, packages, pieces=originals)
    return number


def _delete_play(
    connection: Connection, ruling: int, chosen: ColumnElement[bool], is_in_transit: bool
) -> None:
    """Delete these tournaments with their matches, and leave a trace that keeps a late batch out."""
    closed_at = int(time.time()) - (_IN_TRANSIT_SECONDS if is_in_transit else 0)
    trace = select(literal(ruling), tournaments.c.id, literal(appending.head(connection)), literal(closed_at))
    columns = ["ruling", "tournament", "head", "closed_at"]
    connection.execute(insert(deletions).from_select(columns, trace.where(chosen)))
    theirs = matches.c.tournament.in_(select(tournaments.c.key).where(chosen))
    for table in (bot_logs, finishes, voids):
        connection.execute(
            delete(table).where(table.c.position.in_(select(matches.c.position).where(theirs)))
        )
    count = connection.execute(delete(matches).where(theirs)).rowcount
    connection.execute(update(rulings).filter_by(number=ruling).values(matches=count))
    connection.execute(delete(tournaments).where(chosen))
