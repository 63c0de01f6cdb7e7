"""Marking the records that are sealed, and hiding those that are private."""

import json

from sqlalchemy import ColumnElement, Connection, select, true

from showring.live.model import read_situation
from showring.records.audience import Audience
from showring.records.model import Record
from showring.store import tournament_rows
from showring.store.keys import Keys
from showring.store.schema import matches, running_matches, tournaments
from showring.tournaments.model import State
from showring.tournaments.seal import DealsInUse

_UNFINISHED = select(tournaments).where(tournaments.c.state.not_in([State.COMPLETE, State.IMPORTED]))
_OPEN = select(running_matches.c.terms, running_matches.c.tally).where(running_matches.c.logged_at.is_(None))


def matches_seen_by(audience: Audience) -> ColumnElement[bool]:
    if audience.everything:
        return true()
    hidden = select(tournaments.c.key).where(tournament_rows.hidden_from(audience)).correlate(None)
    return matches.c.tournament.is_(None) | matches.c.tournament.not_in(hidden)


def mark_sealed(connection: Connection, keys: Keys, records: list[Record]) -> list[Record]:
    """Call it after reading the records, so that it knows of whatever was unfinished by then."""
    specs = {each.id: each.spec for each in tournament_rows.read_all(connection, keys, _UNFINISHED)}
    seeds = {record.seed for record in records}
    live = []
    for terms, tally in connection.execute(_OPEN).all():
        config = json.loads(terms)
        if config["seed"] in seeds and read_situation(tally).to_act is not None:
            live.append((config["seed"], config["seals_after"]))
    in_use = DealsInUse(specs, live)
    return [record._replace(sealed=True) if in_use.seals(record) else record for record in records]
