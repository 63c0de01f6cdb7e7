"""The pages for playing. They hold a form and the game's drawing; their scripts then use the public API."""

from typing import NamedTuple

from starlette.requests import Request

from showring.backend.interface import Reader
from showring.live.guests import MENU
from showring.records.model import Outcome
from showring.records.positions import positions
from showring.web.match_lists import typed_number
from showring.web.pages import View, bundle, drawing
from showring.web.rules import players_rules
from showring.web.wording import LEVELS, LEVELS_BY_VERSION
from showring_engine.bots import built_in
from showring_engine.openspiel import installed_games
from showring_engine.openspiel.game import OpenSpielGame
from showring_engine.openspiel.rules import OPENING_MOVES
from showring_engine.registry import game_ids, load_game, working_games

_SPECS = {built_in(spec).version: spec for spec in MENU}
_SEATS = bundle("api.js", "stage.js", "seat.js", "open_matches.js")


class Branch(NamedTuple):
    """Where "Play on from here" was pressed."""

    outcome: Outcome
    step: int
    last: int
    """The last step that has an action."""
    to_act: int


def game_list(backend: Reader, request: Request) -> View:
    if not _may_play(request):
        return _play_is_off(request, 200)
    games = {game.id: game for game in working_games()}
    faults = [name for name in game_ids() if name not in games]
    return View(
        "games.html",
        [bundle("play.css"), _SEATS],
        games=games.values(),
        faults=faults,
        others=installed_games(),
        levels=LEVELS_BY_VERSION,
    )


def play(backend: Reader, request: Request) -> View:
    """A seat's token is in the fragment, so this is the same page for everyone, and for every match."""
    if not _may_play(request):
        return _play_is_off(request, 403)
    branch = _branch(backend, request) if "from" in request.query_params else None
    game = load_game(branch.outcome.setup.game if branch else request.path_params["game"])
    art, controls = drawing(game.id), drawing(game.id, "controls")
    scripts = bundle("taps.js", "new_match.js", "choices.js", "play.js")
    former = branch.outcome.players if branch else ()
    return View(
        "play.html",
        [bundle("viewer.css", "play.css"), _SEATS, scripts, art, controls],
        game=game,
        branch=branch,
        counts=[branch.outcome.setup.players] if branch else range(game.min_players, game.max_players + 1),
        own=branch.to_act if branch else 0,
        menu=LEVELS,
        levels=LEVELS_BY_VERSION,
        rivals={seat: _SPECS[each.version] for seat, each in enumerate(former) if each.version in _SPECS},
        usual=MENU[1],
        presets={OPENING_MOVES: 0} if isinstance(game, OpenSpielGame) else {},
        rules=players_rules(game.id),
        pointing=bool(controls.scripts),
        only_here=request.state.is_local,
        facts={
            "game": game.id,
            "title": game.title,
            "drawn": bool(art.scripts),
            "components": game.components(game.rules_version),
            "bots": _SPECS,
            "origin": request.state.public,
        },
    )


def _branch(backend: Reader, request: Request) -> Branch:
    """From the end of a replay, it goes back to the last action, since nothing can follow the end."""
    record = backend.matches.record(request.query_params["from"])
    asked = typed_number(request.query_params.get("step", "0"), "step is a number of actions", 17)
    last = max(record.outcome.steps - 1, 0)
    step = min(asked, last)
    return Branch(record.outcome, step, last, next(positions(record, None, step)).to_act or 0)


def _may_play(request: Request) -> bool:
    return getattr(request.state, "may_play", False)


def _play_is_off(request: Request, status: int) -> View:
    return View("play_off.html", (), status, origin=f"{request.url.scheme}://{request.url.netloc}")
