"""The pages that the menu leads to: tournaments, live matches and ladders."""

from starlette.requests import Request

from showring.backend.interface import Reader
from showring.errors import NotHosted, Unavailable
from showring.web.league_pages import listed_leagues
from showring.web.match_lists import FEW, PAGE
from showring.web.pages import FOLLOWING, View, link
from showring_engine.openspiel import installed_games
from showring_engine.registry import working_games

_MOST_LIVE = 200


def home(backend: Reader, request: Request) -> View:
    tournaments = backend.tournaments.all()
    ids, after = [each.id for each in tournaments], request.query_params.get("after")
    start = ids.index(after) + 1 if after in ids else 0
    try:
        live = backend.live.all()
    except (Unavailable, NotHosted):  # The rest of the page does not need the engine service.
        live = []
    return View(
        "home.html",
        [FOLLOWING],
        tournaments=tournaments[start : start + PAGE],
        older=link("/", after=ids[start + PAGE - 1]) if len(ids) > start + PAGE else "",
        leagues=listed_leagues(backend),
        pools=backend.matches.pools(),
        games=working_games(),
        others=installed_games(),
        live=live[:FEW],
        live_count=len(live),
    )


def live_matches(backend: Reader, request: Request) -> View:
    live = backend.live.all()
    return View("live.html", [FOLLOWING], live=live[:_MOST_LIVE], live_count=len(live))


def ladders(backend: Reader, request: Request) -> View:
    return View("ladders.html", [FOLLOWING], pools=backend.matches.pools())
