"""One tournament as a page that needs nothing else."""

from contextlib import suppress

from showring.backend.access import seen_by
from showring.backend.interface import Reader
from showring.callers import Right
from showring.errors import Sealed
from showring.records.query import Query, every
from showring.web.pages import bundle, render
from showring.web.replay import prepare, viewer_bundles
from showring.web.rounds import TableMatches, lay_out, played_tables
from showring.web.story import tell

_LISTED_MATCHES = 1_500
"""Shared among the tables of a knockout or a Swiss."""


def report_page(backend: Reader, tournament: str) -> str:
    """An HTML file, with no bot's log, and with no replay while the deals are sealed.

    `tournament` is a name or an id, or empty for the newest.
    """
    backend = seen_by(backend, Right.READ | Right.OVERSEE)
    found = backend.tournaments.get(tournament)
    standings = backend.tournaments.standings(found.id)
    rounds = lay_out(standings)
    tables = TableMatches(played_tables(rounds), _LISTED_MATCHES)
    history, highlights = tell(standings, map(tables.add, every(backend.matches.outcomes, Query(found.id))))
    replays = []
    for each in [] if found.sealed else highlights:
        with suppress(Sealed):
            replays.append((each, prepare(backend.matches.record(each.match))))
    viewer = viewer_bundles(found.spec.setup.game) if replays else ()
    bundles = [bundle("standings.css", "rounds.css", "history.js"), *viewer]
    shown = {"tournament": found, "standings": standings, "history": history, "replays": replays}
    shown |= {"rounds": rounds, "by_table": tables.listed()}
    return render("report.html", bundles, site=False, sealed=len(replays) < len(highlights), **shown).html
