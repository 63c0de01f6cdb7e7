"""A game's page, which has all that is needed to write a bot for it, and its starter kits."""

import io
from pprint import pformat
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from starlette.requests import Request
from starlette.responses import Response

from showring import limits
from showring.backend.interface import Reader
from showring.bots import installed
from showring.bots.kits import LANGUAGES, kit_files
from showring.errors import NotFound
from showring.tournaments.model import BotLimits
from showring.web.match_lists import typed_number
from showring.web.pages import View, bundle, drawing
from showring.web.reel import still_reel
from showring.web.responses import download
from showring.web.rules import sections
from showring_engine import Game, Rng
from showring_engine.errors import InputError, unknown
from showring_engine.history import Step, step_of
from showring_engine.registry import load_game, rules_page
from showring_engine.setups import make_setup

_EXAMPLE_STEPS = 300
_FOR_BOTS = ("Actions", "State")
_FINE_POINTS = ("Options", "Rulings")


class Example(NamedTuple):
    """A position, as the bot that is to act is given it."""

    reel: str
    seat: int | None
    """None once the match is over."""
    view: str
    choices: list[tuple[str, str]]
    """Each legal action's text, and the `played` that leads on from it."""
    greedy: str
    """The `played` that the built-in bot's choice leads to."""
    history: list[tuple[int, str]]


def game_page(backend: Reader, request: Request) -> View:
    game = named_game(request.path_params["game"])
    kit, rules = kit_files(game.id, "python"), sections(rules_page(game.id))
    return View(
        "game.html",
        [bundle("viewer.css", "game.css", "stage.js", "reel.js", "still.js"), drawing(game.id)],
        game=game,
        rules=[each for each in rules if each.heading not in _FOR_BOTS + _FINE_POINTS],
        fine_points=[each for each in rules if each.heading in _FINE_POINTS],
        for_bots=[each for each in rules if each.heading in _FOR_BOTS],
        view_keys=_view_keys(game),
        example=_example(game, request.query_params.get("played", "")),
        guide=dict(sections(kit["README.md"])),
        starter=kit["bot.py"],
        languages=LANGUAGES,
        installed=installed,
        usual=BotLimits(),
        limits=limits,
    )


def kit_file(backend: Reader, request: Request) -> Response:
    """The folder that `showring init` writes, as a zip that a league takes as it is."""
    game, lang = named_game(request.path_params["game"]), request.path_params["lang"]
    if lang not in LANGUAGES:
        raise NotFound(unknown("language", lang, LANGUAGES))
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in kit_files(game.id, lang).items():
            archive.writestr(f"my-bot/{name}", text)
    return download(f"my-bot-{lang}.zip", packed.getvalue())


def named_game(name: str) -> Game:
    try:
        return load_game(name)
    except InputError as error:
        raise NotFound(str(error)) from None


def _view_keys(game: Game) -> dict[str, str]:
    """What each key of the view means, as far as the game's schema says."""
    try:
        keys = game.view_schema().get("properties", {})
    except NotImplementedError:
        return {}
    return {key: each["description"] for key, each in keys.items() if "description" in each}


def _example(game: Game, played: str) -> Example:
    """The position after these actions, which are codes with dots between, on a deal that is nobody's."""
    codes = played.split(".") if played else []
    if len(codes) > _EXAMPLE_STEPS:
        raise InputError(f"the example goes no further than {_EXAMPLE_STEPS} actions")
    setup = make_setup(game.id, game.min_players)
    state, text = setup.rules.start("example"), setup.rules.action_text
    history: list[Step] = []
    for code in codes:
        action = typed_number(code, "an action's code is a number", 9)
        if (actor := state.to_act()) is None or action not in state.legal_actions():
            raise InputError(f"action {action} cannot be played at step {len(history)} of the example")
        history.append(step_of(state, actor, action))
        state.apply(action)

    def after(action: int) -> str:
        return ".".join([*codes, str(action)])

    seat = state.to_act()
    view = state.view(seat or 0)
    legal = state.legal_actions() if seat is not None and len(codes) < _EXAMPLE_STEPS else []
    return Example(
        reel=still_reel(setup, view),
        seat=seat,
        view=pformat(view, width=64, compact=True, sort_dicts=False),
        choices=[(text(action), after(action)) for action in legal],
        greedy=after(state.greedy_action(Rng(played))) if legal else "",
        history=[step.seen_by(seat) for step in history],
    )
