"""The site's routes. They are listed in docs/replays.md, and are kept in later releases.

No endpoint is async, because the backend's calls block.
"""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from showring.backend.access import seen_by
from showring.backend.interface import Reader
from showring.callers import Right
from showring.errors import Busy, Unavailable
from showring.web.front_pages import FrontPages
from showring.web.health import HealthGate, health
from showring.web.league_pages import LeaguePages
from showring.web.match_lists import MatchLists
from showring.web.match_pages import MatchPages
from showring.web.play_pages import PlayPages
from showring.web.rating_pages import RatingPages
from showring.web.responses import ReaderState, apology
from showring.web.tournament_pages import TournamentPages
from showring_engine.errors import InputError


def create_app(backend: Reader, *, remote: bool = False, for_owner: bool = False) -> Starlette:
    """It shows what anyone may see, whatever the backend would allow. The caller closes the backend.

    With `remote`, each request first makes sure that the backend's server answers. `for_owner` adds private
    tournaments and leagues, but sealed matches stay sealed.
    """
    backend = seen_by(backend, Right.READ | Right.OVERSEE if for_owner else Right.READ)
    front, tournaments, ratings = FrontPages(backend), TournamentPages(backend), RatingPages(backend)
    lists, matches = MatchLists(backend), MatchPages(backend)
    leagues, play = LeaguePages(backend), PlayPages(backend)
    routes = {
        "/": front.home,
        "/live": front.live,
        "/ladders": front.ladders,
        "/tournaments/{id}.csv": tournaments.standings_file,
        "/tournaments/{id}": tournaments.tournament,
        "/tournaments/{id}/rounds": tournaments.rounds,
        "/leagues/{id}.csv": leagues.table_file,
        "/leagues/{id}": leagues.league,
        "/leagues/{id}/entrant": leagues.entrant,
        "/ladders/{pool}": ratings.ladder,
        "/bot": ratings.bot,
        "/matches": lists.matches,
        "/matches.csv": lists.matches_file,
        "/matches.jsonl": lists.records_file,
        "/matches/{id}.html": matches.replay_file,
        "/matches/{id}.jsonl": matches.record_file,
        "/matches/{id}": matches.match,
        "/matches/{id}/instead": matches.board_instead,
        "/play": play.games,
        "/play/{game:path}": play.game,
        "/healthz": lambda _: health(backend),
    }
    gate = [Middleware(HealthGate, backend)] if remote else []
    return Starlette(
        routes=[Route(path, endpoint) for path, endpoint in routes.items()],
        middleware=[Middleware(GZipMiddleware, compresslevel=3), Middleware(ReaderState), *gate],
        exception_handlers=dict.fromkeys((HTTPException, InputError, Unavailable, Busy, Exception), apology),
    )
