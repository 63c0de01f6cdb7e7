"""A tournament's page, its rounds with no spoilers, and its standings as a file."""

from starlette.requests import Request
from starlette.responses import Response

from showring.backend.interface import Reader
from showring.errors import NotFound
from showring.records.query import Query
from showring.tournaments.model import Tournament
from showring.tournaments.spreadsheets import standings_csv
from showring.tournaments.standings.model import Standings
from showring.web.match_lists import latest, sealed_among
from showring.web.pages import FOLLOWING, View, bundle
from showring.web.responses import download
from showring.web.rounds import lay_out
from showring_engine.errors import quoted


def overview(backend: Reader, request: Request) -> View:
    found = backend.tournaments.get(request.path_params["id"])
    return tournament_view(backend, found, backend.tournaments.standings(found.id))


def rounds(backend: Reader, request: Request) -> View:
    found = backend.tournaments.get(request.path_params["id"])
    standings = backend.tournaments.standings(found.id)
    if not standings.tables:
        raise NotFound(f"{quoted(found.label)} has no rounds: only a knockout or a Swiss does")
    return rounds_view(found, standings)


def standings_file(backend: Reader, request: Request) -> Response:
    return download("standings.csv", standings_csv(backend.tournaments.standings(request.path_params["id"])))


def tournament_view(backend: Reader, tournament: Tournament, standings: Standings) -> View:
    query = Query(tournament.id)
    outcomes = latest(backend, query)
    return View(
        "tournament.html",
        [bundle("standings.css", "rounds.css"), FOLLOWING],
        tournament=tournament,
        standings=standings,
        rounds=lay_out(standings),
        outcomes=outcomes,
        sealed_matches=sealed_among(backend, query, outcomes),
    )


def rounds_view(tournament: Tournament, standings: Standings) -> View:
    context = {"tournament": tournament, "standings": standings, "rounds": lay_out(standings)}
    bundles = [FOLLOWING, bundle("rounds.css", "address.js", "reveal.js")]
    return View("reveal.html", bundles, **context, spoilers=False)
