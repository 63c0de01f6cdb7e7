"""One tournament or league as a page that needs nothing else."""

from collections.abc import Sequence
from contextlib import suppress

from showring.backend.access import league_meant, seen_by
from showring.backend.interface import Reader
from showring.callers import Right
from showring.errors import Sealed
from showring.leagues.views import LeagueView
from showring.records.query import Query, every
from showring.web.league_pages import league_page
from showring.web.pages import View, bundle, render
from showring.web.replay import Replay, prepare, viewer_bundles
from showring.web.rounds import TableMatches, lay_out
from showring.web.story import Highlight, tell

_LISTED_MATCHES = 1_500
"""Shared among the tables of a knockout or a Swiss."""


def report_page(backend: Reader, tournament: str) -> str:
    """An HTML file, with no bot's log, and with no replay while the deals are sealed.

    `tournament` is a name or an id, or empty for the newest.
    """
    backend = seen_by(backend, Right.READ | Right.OVERSEE)
    if league := league_meant(backend, tournament):
        return _league_report(backend, league)
    found = backend.tournaments.get(tournament)
    standings = backend.tournaments.standings(found.id)
    rounds = lay_out(standings)
    tables = TableMatches(rounds, _LISTED_MATCHES)
    history, highlights = tell(standings, map(tables.add, every(backend.matches.outcomes, Query(found.id))))
    replays = [] if found.sealed else _open_replays(backend, highlights)
    viewer = viewer_bundles(found.spec.setup.game) if replays else ()
    bundles = [bundle("standings.css", "rounds.css", "history.js"), *viewer]
    shown = {"tournament": found, "standings": standings, "history": history, "replays": replays}
    shown |= {"rounds": rounds, "by_table": tables.listed()}
    return render(View("report.html", bundles, sealed=len(replays) < len(highlights), **shown)).html


def _league_report(backend: Reader, view: LeagueView) -> str:
    """Its table, and some matches between the versions that are in it."""
    current = {(row.bot, row.version) for row in view.standings}
    outcomes = every(backend.matches.outcomes, Query(view.league.id))
    among = (each for each in outcomes if all(player[:2] in current for player in each.players))
    replays = _open_replays(backend, tell(view, among).highlights)
    page = league_page(view)
    viewer = viewer_bundles(view.league.setup.game) if replays else ()
    return render(View("league_report.html", [*page.bundles, *viewer], replays=replays, **page.context)).html


def _open_replays(backend: Reader, highlights: Sequence[Highlight]) -> list[tuple[Highlight, Replay]]:
    replays = []
    for each in highlights:
        with suppress(Sealed):
            replays.append((each, prepare(backend.matches.record(each.match))))
    return replays
