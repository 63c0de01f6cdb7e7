"""One match: its replay and files, or while it is being played, what a spectator may see."""

from contextlib import suppress

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from showring.backend.interface import Reader
from showring.errors import NotFound, Sealed
from showring.live.views import SpectatorView
from showring.records.jsonl import export_line
from showring.records.model import Outcome, Record
from showring.tournaments.model import Tournament
from showring.web.analysis import ANALYSIS, board_instead
from showring.web.match_lists import typed_number
from showring.web.pages import FOLLOWING, View, bundle, drawing
from showring.web.reel import still_reel
from showring.web.replay import prepare, replay_page, viewer_bundles
from showring.web.responses import download
from showring_engine.labels import labelled


def replay_or_live(backend: Reader, request: Request) -> View:
    """A running match has the address that its replay will have. It may end between two questions."""
    match = request.path_params["id"]
    with suppress(NotFound):
        return _replay(backend, request, backend.matches.outcome(match))
    with suppress(NotFound):
        return _spectator_page(backend.live.spectate(match))
    return _replay(backend, request, backend.matches.outcome(match))


def _replay(backend: Reader, request: Request, outcome: Outcome) -> View:
    tournament = backend.tournaments.get(outcome.tournament) if outcome.tournament else None
    try:
        record = backend.matches.record(outcome.id)
    except Sealed:
        spoilers = request.query_params.get("spoilers") != "no"
        return View(
            "sealed.html", [FOLLOWING], 403, outcome=outcome, tournament=tournament, spoilers=spoilers
        )
    view = replay_view(record, tournament)
    view.bundles = [bundle("api.js"), *view.bundles, ANALYSIS]
    return view


def instead(backend: Reader, request: Request) -> Response:
    """For the replay's own script, which shows a better action."""
    record = backend.matches.record(request.path_params["id"])
    step = typed_number(request.query_params.get("step", ""), "a step is a number", 9)
    return PlainTextResponse(board_instead(record, step, request.query_params.get("action", "")))


def replay_file(backend: Reader, request: Request) -> Response:
    record = backend.matches.record(request.path_params["id"])
    return download(f"{record.outcome.id}.html", [replay_page(record)])


def record_file(backend: Reader, request: Request) -> Response:
    record = backend.matches.record(request.path_params["id"])
    return download(f"{record.outcome.id}.jsonl", [export_line(record), "\n"])


def replay_view(record: Record, tournament: Tournament | None) -> View:
    """An export has it too, so it must not need the server."""
    bundles = viewer_bundles(record.outcome.setup.game)
    return View("replay.html", bundles, replay=prepare(record), tournament=tournament)


def _spectator_page(spectated: SpectatorView) -> View:
    setup = spectated.match.setup
    bundles = [FOLLOWING, bundle("viewer.css", "stage.js", "reel.js", "still.js"), drawing(setup.game)]
    reel = still_reel(setup, spectated.view)
    history = labelled(setup.rules, spectated.view, spectated.history)
    return View("spectator.html", bundles, spectated=spectated._replace(history=tuple(history)), reel=reel)
