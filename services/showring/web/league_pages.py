"""A league's public page, an entrant's own page, and the organiser's."""

import re
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response

from showring import limits
from showring.backend.interface import Reader
from showring.bots.kits import kit_files
from showring.errors import NotFound, NotHosted, Unavailable
from showring.leagues.model import League
from showring.leagues.views import LeagueView, league_csv
from showring.web.editor import ace
from showring.web.pages import FOLLOWING, View, bundle
from showring.web.replay import viewer_bundles
from showring.web.responses import download
from showring_engine.errors import InputError
from showring_engine.registry import load_game
from showring_engine.toml_files import MAX_FILE_BYTES

_SCRIPTS = bundle("api.js", "stage.js", "league.js")


def league_page(view: LeagueView) -> View:
    return View("league.html", [bundle("standings.css", "league.css"), FOLLOWING], view=view)


def listed_leagues(backend: Reader) -> list[League]:
    """For the front page, which is shown even if the server has no leagues to give."""
    try:
        return backend.leagues.all()
    except (NotHosted, Unavailable):
        return []


def league_table(backend: Reader, request: Request) -> View:
    view = league_page(backend.leagues.show(request.path_params["id"]))
    view.bundles.append(bundle("own_page.js"))
    return view


def table_file(backend: Reader, request: Request) -> Response:
    return download("league.csv", league_csv(backend.leagues.show(request.path_params["id"])))


def entrant(backend: Reader, request: Request) -> View:
    """It is the same for everyone. Its script reads the token from the link's fragment.

    Only that token can find a private league, so any whole id gets the page, and the script fills it in.
    It then asks for the page again with `game`, for that game's starter and drawing.
    """
    asked = request.path_params["id"]
    try:
        league = backend.leagues.show(asked).league
    except NotFound:
        if not re.fullmatch("[0-9a-f]{32}", asked):
            raise
        league = None
    named = league.setup.game if league else request.query_params.get("game", "")
    bundles, starter = [bundle("standings.css", "league.css"), _SCRIPTS], ""
    with suppress(InputError):  # A league outlives the plug-in of its game.
        starter = kit_files(load_game(named).id, "python")["bot.py"]
        bundles += viewer_bundles(named)
    scripts = "editor.js", "drafts.js", "practice.js", "trends.js", "entrant.js"
    return View(
        "entrant.html",
        [*bundles, ace(), bundle("entrant.css", *scripts)],
        game=named,
        starter=starter,
        league=league,
        league_id=league.id if league else asked,
        most_bytes=limits.UPLOAD_BYTES,
        uploads_a_day=limits.UPLOADS_A_DAY,
    )


def organiser(backend: Reader, request: Request) -> View:
    """The organiser's page. It holds nothing of the league, which its script asks for with a token."""
    return View(
        "organiser.html",
        [bundle("standings.css", "organiser.css"), _SCRIPTS, bundle("organiser.js", "organiser_forms.js")],
        league=request.path_params["id"],
        most_bytes=limits.UPLOAD_BYTES,
        most_sheet_bytes=MAX_FILE_BYTES,
    )
