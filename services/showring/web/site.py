"""The site's routes. They are listed in docs/replays.md, and are kept in later releases.

No endpoint is async, because the backend's calls block.
"""

from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from showring.backend.access import seen_by
from showring.backend.interface import Reader
from showring.callers import Right
from showring.errors import Busy, Unavailable
from showring.web import (
    front_pages,
    game_pages,
    league_pages,
    match_lists,
    match_pages,
    play_pages,
    rating_pages,
    tournament_pages,
)
from showring.web.health import HealthGate, health
from showring.web.pages import View
from showring.web.responses import apology, page
from showring_engine.errors import InputError

_Endpoint = Callable[[Reader, Request], View | Response]


def create_app(backend: Reader, *, remote: bool = False, for_owner: bool = False) -> Starlette:
    """It shows what anyone may see, whatever the backend would allow. The caller closes the backend.

    With `remote`, each request first makes sure that the backend's server answers. `for_owner` adds private
    tournaments and leagues, but sealed matches stay sealed.
    """
    backend = seen_by(backend, Right.READ | Right.OVERSEE if for_owner else Right.READ)
    routes: dict[str, _Endpoint] = {
        "/": front_pages.home,
        "/live": front_pages.live_matches,
        "/ladders": front_pages.ladders,
        "/tournaments/{id}.csv": tournament_pages.standings_file,
        "/tournaments/{id}": tournament_pages.overview,
        "/tournaments/{id}/rounds": tournament_pages.rounds,
        "/leagues/{id}.csv": league_pages.table_file,
        "/leagues/{id}": league_pages.league_table,
        "/leagues/{id}/entrant": league_pages.entrant,
        "/leagues/{id}/organiser": league_pages.organiser,
        "/ladders/{pool}": rating_pages.ladder_page,
        "/bot": rating_pages.bot_page,
        "/matches": match_lists.matches,
        "/matches.csv": match_lists.matches_file,
        "/matches.jsonl": match_lists.records_file,
        "/matches/{id}.html": match_pages.replay_file,
        "/matches/{id}.jsonl": match_pages.record_file,
        "/matches/{id}": match_pages.replay_or_live,
        "/matches/{id}/instead": match_pages.instead,
        "/games/{game:path}/{lang}.zip": game_pages.kit_file,
        "/games/{game:path}": game_pages.game_page,
        "/play": play_pages.game_list,
        "/play/{game:path}": play_pages.play,
        "/healthz": lambda backend, _: health(backend),
    }
    gate = [Middleware(HealthGate, backend)] if remote else []
    return Starlette(
        routes=[Route(path, partial(_answer, endpoint, backend)) for path, endpoint in routes.items()],
        middleware=[Middleware(GZipMiddleware, compresslevel=3), *gate],
        exception_handlers=dict.fromkeys((HTTPException, InputError, Unavailable, Busy, Exception), apology),
    )


def _answer(endpoint: _Endpoint, backend: Reader, request: Request) -> Response:
    found = endpoint(backend, request)
    return page(request, found) if isinstance(found, View) else found
