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
from showring.web.pages import FOLLOWING, View, bundle, drawing
from showring.web.reel import still_reel
from showring.web.replay import prepare, replay_page, viewer_bundles
from showring.web.responses import download, page, shown
from showring_engine.errors import InputError, quoted
from showring_engine.labels import labelled


class MatchPages:
    def __init__(self, backend: Reader) -> None:
        self._backend = backend

    def match(self, request: Request) -> Response:
        """A running match has the address that its replay will have. It may end between two questions."""
        match = request.path_params["id"]
        with suppress(NotFound):
            return self._replay(request, self._backend.matches.outcome(match))
        with suppress(NotFound):
            return _spectator_page(self._backend.live.spectate(match))
        return self._replay(request, self._backend.matches.outcome(match))

    def _replay(self, request: Request, outcome: Outcome) -> Response:
        tournament = self._backend.tournaments.get(outcome.tournament) if outcome.tournament else None
        try:
            record = self._backend.matches.record(outcome.id)
        except Sealed:
            spoilers = request.query_params.get("spoilers") != "no"
            context = {"outcome": outcome, "tournament": tournament, "spoilers": spoilers}
            return page("sealed.html", [FOLLOWING], 403, **context)
        view = replay_view(record, tournament)
        return shown(view._replace(bundles=[bundle("api.js"), *view.bundles, ANALYSIS]))

    def board_instead(self, request: Request) -> Response:
        """For the replay's own script, which shows a better action."""
        record = self._backend.matches.record(request.path_params["id"])
        step = request.query_params.get("step", "")
        if not (step.isdecimal() and len(step) < 10):
            raise InputError(f"a step is a number, not {quoted(step)}")
        return PlainTextResponse(board_instead(record, int(step), request.query_params.get("action", "")))

    def replay_file(self, request: Request) -> Response:
        record = self._backend.matches.record(request.path_params["id"])
        return download(f"{record.outcome.id}.html", [replay_page(record)])

    def record_file(self, request: Request) -> Response:
        record = self._backend.matches.record(request.path_params["id"])
        return download(f"{record.outcome.id}.jsonl", [export_line(record), "\n"])


def replay_view(record: Record, tournament: Tournament | None) -> View:
    """An export has it too, so it must not need the server."""
    context = {"replay": prepare(record), "tournament": tournament}
    return View("replay.html", viewer_bundles(record.outcome.setup.game), context)


def _spectator_page(spectated: SpectatorView) -> Response:
    setup = spectated.match.setup
    art = drawing(setup.game)
    bundles = [FOLLOWING, bundle("viewer.css", "stage.js", "reel.js", "spectator.js"), art]
    reel = still_reel(setup, spectated.view, bool(art.scripts))
    history = labelled(setup.rules, spectated.view, spectated.history)
    return page("spectator.html", bundles, spectated=spectated._replace(history=tuple(history)), reel=reel)
