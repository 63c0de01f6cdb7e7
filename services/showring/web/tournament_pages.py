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
from showring.web.responses import download, shown
from showring.web.rounds import lay_out
from showring_engine.errors import quoted


class TournamentPages:
    def __init__(self, backend: Reader) -> None:
        self._backend = backend

    def _standings(self, tournament: Tournament) -> Standings:
        return self._backend.tournaments.standings(tournament.id)

    def _find(self, request: Request) -> Tournament:
        return self._backend.tournaments.get(request.path_params["id"])

    def tournament(self, request: Request) -> Response:
        found = self._find(request)
        return shown(tournament_view(self._backend, found, self._standings(found)))

    def rounds(self, request: Request) -> Response:
        found = self._find(request)
        standings = self._standings(found)
        if not standings.tables:
            raise NotFound(f"{quoted(found.label)} has no rounds: only a knockout or a Swiss does")
        return shown(rounds_view(found, standings))

    def standings_file(self, request: Request) -> Response:
        return download("standings.csv", standings_csv(self._standings(self._find(request))))


def tournament_view(backend: Reader, tournament: Tournament, standings: Standings) -> View:
    query = Query(tournament.id)
    outcomes = latest(backend, query)
    context = {
        "tournament": tournament,
        "standings": standings,
        "rounds": lay_out(standings),
        "outcomes": outcomes,
        "sealed_matches": sealed_among(backend, query, outcomes),
    }
    return View("tournament.html", [bundle("standings.css", "rounds.css"), FOLLOWING], context)


def rounds_view(tournament: Tournament, standings: Standings) -> View:
    context = {"tournament": tournament, "standings": standings, "rounds": lay_out(standings)}
    return View(
        "reveal.html",
        [FOLLOWING, bundle("rounds.css", "address.js", "reveal.js")],
        context | {"spoilers": False},
    )
